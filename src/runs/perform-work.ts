import type { Cache } from '../core/cache.ts';
import type { Case } from '../core/case.ts';
import type { Result, Verdict, Work } from '../core/result.ts';
import type { Usage } from '../core/transcript.ts';
import type { Responder } from './responder.ts';
import type { Suite, SuiteCriterion } from './suite.ts';

export interface Assignment {
  work: Work;
  suite: Suite;
  testCase: Case;
  /** What the store already holds for this sample. */
  stored: Result | undefined;
  respond: Responder;
  signal: AbortSignal;
  targetCache: Cache | undefined;
  judgeCache(criterion: SuiteCriterion): Cache | undefined;
  onUsage(usage: Usage): void;
  /** Also called when grading is interrupted, so that a transcript once obtained is kept. */
  save(result: Result): Promise<void>;
}

/** Does what a work item still lacks, one call at a time, so that concurrency bounds the calls in flight. */
export async function performWork(assignment: Assignment): Promise<void> {
  const { work, suite, testCase, signal } = assignment;
  const result = keepable(assignment.stored) ?? (await answerAfresh(assignment));
  const { answer, verdicts } = result;

  async function grade(position: number, cached: boolean): Promise<Verdict> {
    const criterion = suite.criteria[position];
    if (!criterion) throw new Error(`Suite "${suite.name}" has no criterion ${position}.`);
    if (answer.status !== 'answered') {
      return { outcome: answer.status === 'crashed' ? 'fail' : 'error', critique: answer.message };
    }
    const cache = cached ? assignment.judgeCache(criterion) : undefined;
    const verdict = await criterion.grader.grade(answer.transcript, testCase, {
      readImage: suite.readImage,
      signal,
      cache,
    });
    if (verdict.usage) assignment.onUsage(verdict.usage);
    return verdict;
  }

  try {
    for (const position of work.criteria) {
      const known = verdicts[position];
      if (!known || known.outcome === 'error') verdicts[position] = await grade(position, true);
    }
    for (const { criterion, times } of work.rejudge ?? []) {
      const verdict = verdicts[criterion];
      if (!verdict) continue;
      verdict.rejudged = (verdict.rejudged ?? []).filter(({ outcome }) => outcome !== 'error');
      while (verdict.rejudged.length < times) {
        const { outcome, critique } = await grade(criterion, false);
        verdict.rejudged.push({ outcome, critique });
      }
    }
  } finally {
    await assignment.save(result);
  }
}

/** A transcript, or a crash of the candidate, is a finding: asking again could only hide it. */
function keepable(stored: Result | undefined): Result | undefined {
  const status = stored?.answer.status;
  return status === 'answered' || (status === 'crashed' && stored?.side === 'candidate') ? stored : undefined;
}

async function answerAfresh({
  work,
  suite,
  testCase,
  respond,
  signal,
  targetCache,
  onUsage,
}: Assignment): Promise<Result> {
  const { side, caseId, sample } = work;
  const call = {
    suite: suite.name,
    caseId,
    sample,
    readImage: suite.readImage,
    signal,
    cache: targetCache,
    onUsage,
    patient: suite.patient?.model,
  };
  const answer = await respond(testCase, call);
  return { side, suite: suite.name, caseId, sample, answer, verdicts: suite.criteria.map(() => null) };
}
