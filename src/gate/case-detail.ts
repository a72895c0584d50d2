import type { Overruling } from '../core/approvals.ts';
import { type Case, segmentOf } from '../core/case.ts';
import type { PlannedCriterion } from '../core/criterion.ts';
import type { Answer, Side, Verdict } from '../core/result.ts';
import { readLock } from '../project/lock.ts';
import { findCase } from '../runs/find-case.ts';
import { valueAtRow } from '../runs/scorecard/coded.ts';
import { readIdentities, readRoster } from '../runs/scorecard/read.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCaseSamples, readResult } from '../store/results.ts';
import { findRun } from '../store/runs.ts';
import { Rulings } from './decision/rulings.ts';

export interface CaseSample {
  side: Side;
  sample: number;
  /** False for a further sample, taken to confirm a doubt. */
  screening: boolean;
  answer: Answer;
  verdicts: { criterion: string; verdict: Verdict; overruling: Overruling | null }[];
}

export interface CaseDetail {
  run: string;
  suite: string;
  category: string;
  case: Case;
  /** Those that apply to it. */
  criteria: PlannedCriterion[];
  /** The candidate's first. */
  samples: CaseSample[];
}

/** One case of a stored run, with all its samples and the rulings on them. */
export async function caseDetail(
  { store, project }: Workspace,
  query: { run: string; id: string; suite?: string },
): Promise<CaseDetail> {
  const run = await findRun(store, query.run);
  const { suite, testCase } = await findCase(store, run, query.id, query.suite);
  const rulings = new Rulings((await readLock(project.directory)).overrulings);

  const samples: CaseSample[] = [];
  for (const stored of await readCaseSamples(store, run.id, suite.name, testCase.id)) {
    const { side, sample, summary } = stored;
    const result = await readResult(store, run.id, stored);
    if (!result) continue;
    const verdicts = suite.criteria.flatMap(({ name, hash }, position) => {
      const verdict = result.verdicts[position];
      const overruling = rulings.latest(testCase.hash, hash, summary.digest) ?? null;
      return verdict ? [{ criterion: name, verdict, overruling }] : [];
    });
    samples.push({ side, sample, screening: sample < run.plan.repeats, answer: result.answer, verdicts });
  }

  const { rules } = await readRoster(store, run, suite.name);
  const row = (await readIdentities(store, run, suite.name, 'ids')).indexOf(testCase.id);
  const applicable = row < 0 ? [] : valueAtRow(rules, row).criteria;
  return {
    run: run.id,
    suite: suite.name,
    category: segmentOf(testCase, 'category'),
    case: testCase,
    criteria: suite.criteria.filter((_, position) => applicable.includes(position)),
    samples,
  };
}
