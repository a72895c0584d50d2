import { UsageError } from '../../core/errors.ts';
import type { CriterionKey } from '../../core/label.ts';
import type { Outcome } from '../../core/result.ts';
import type { Transcript } from '../../core/transcript.ts';
import { listOf, shellWord } from '../../core/words.ts';
import { criterionKey } from '../../project/rubric.ts';
import type { SuiteCriterion } from '../../runs/suite.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { storedImages } from '../../store/cases.ts';
import { withCache } from '../../store/with-cache.ts';
import type { Placed } from './place-case.ts';

interface Tried {
  /** The criteria that fail the faulty reply in this case. */
  caughtBy: CriterionKey[];
  /** Grading notes, where a judge needs them to see the fault. */
  notes?: string;
  warnings: string[];
}

interface Fault {
  conversation: string;
  /** Ends with the faulty reply. */
  transcript: Transcript;
  failed: CriterionKey[];
  critique: string;
}

const keysOf = (criteria: SuiteCriterion[]) => criteria.map(({ source }) => criterionKey(source));

/** Grades the faulty reply as the suite would grade it. A case that passes this very reply would guard against nothing. */
export async function tryOnFault(
  { store, signal }: Workspace,
  { testCase, criteria }: Placed,
  fault: Fault,
): Promise<Tried> {
  async function grade(among: SuiteCriterion[], notes?: string): Promise<Record<Outcome, SuiteCriterion[]>> {
    const found: Record<Outcome, SuiteCriterion[]> = { pass: [], fail: [], error: [] };
    for (const criterion of among) {
      const { outcome } = await withCache(
        store,
        { scope: criterion.cacheScope, owner: fault.conversation },
        (cache) =>
          criterion.grader.grade(
            fault.transcript,
            { ...testCase, notes },
            { readImage: storedImages(store), signal, cache },
          ),
      );
      found[outcome].push(criterion);
    }
    return found;
  }
  const named = (among: SuiteCriterion[]) =>
    among.filter(({ source }) => fault.failed.includes(criterionKey(source)));

  const { pass, fail, error } = await grade(criteria);
  if (fail.length > 0) {
    const doubt = `Experts named no criterion. Check that ${listOf(keysOf(fail))} fails the reply for their reason.`;
    return {
      caughtBy: keysOf(fail),
      warnings: [...(named(fail).length > 0 ? [] : [doubt]), ...unsigned(fail)],
    };
  }
  const missing = named(pass).filter(({ planned }) => planned.kind === 'judge');
  const notes = `An expert failed an earlier answer, which is not the one being graded. Fail an answer with the same fault: ${fault.critique}`;
  const told = fault.critique === '' ? [] : (await grade(missing, notes)).fail;
  if (told.length > 0) {
    const why = `The judge of ${listOf(keysOf(told))} misses this fault unless it is told, so the critique is also the case’s grading notes.`;
    return { caughtBy: keysOf(told), notes, warnings: [why, ...unsigned(told)] };
  }
  if (named(error).length > 0) {
    const why = `${listOf(keysOf(named(error)))} gave no verdict just now, so it is not known that it fails the faulty reply.`;
    return { caughtBy: [], warnings: [why, ...unsigned(named(error))] };
  }
  const [judge] = keysOf(missing);
  throw new UsageError(
    `The faulty reply itself is not failed by ${listOf(keysOf(criteria))}, so the case would guard against nothing.`,
    {
      remedy: `Check that the right reply and suite are chosen. ${judge ? `If so, correct the judge first, starting with \`countersign align ${shellWord(judge)}\`.` : 'If so, add a criterion that fails it first.'}`,
    },
  );
}

function unsigned(criteria: SuiteCriterion[]): string[] {
  if (criteria.some(({ planned }) => !planned.advisory)) return [];
  return [`The case cannot block a release until the rubric of ${listOf(keysOf(criteria))} is signed.`];
}
