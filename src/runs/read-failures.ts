import type { Decision } from '../core/decision.ts';
import { Mark } from '../core/ledger.ts';
import { gradedTranscript, isCrash, type Outcome } from '../core/result.ts';
import type { Run } from '../core/run.ts';
import { exchangeAt } from '../core/transcript.ts';
import { readFailing, readResult } from '../store/results.ts';
import type { Store } from '../store/store.ts';

export interface Failure {
  suite: string;
  category: string;
  case: string;
  sample: number;
  criterion: string;
  outcome: Exclude<Outcome, 'pass'> | 'crash';
  critique: string;
  /** The reply at fault and the message before it. Absent where the target gave no answer. */
  exchange?: { input: string; reply: string };
}

type Pointer = Pick<Failure, 'suite' | 'category' | 'case' | 'sample' | 'criterion'> & { position: number };

const MOST_FAILURES = 12;

/** The failures worth reading first: those behind the verdict, then one from each of the worst cells in turn. */
export async function readFailures(store: Store, run: Run, { reasons, cells }: Decision): Promise<Failure[]> {
  const pointers = await failingVerdicts(store, run);
  const cellRanks = new Map(
    cells.map((cell, rank) => [keyOf(cell.suite, cell.category, cell.criterion), { cell, rank }]),
  );
  const exhibits = new Set(
    reasons.flatMap(({ suite, criterion, cases = [] }) =>
      cases.map(({ id, sample }) => keyOf(suite, criterion, id, sample)),
    ),
  );

  const takenFromCell = new Map<number, number>();
  const ranked = pointers.flatMap((pointer) => {
    const { suite, category, criterion, sample } = pointer;
    const found = cellRanks.get(keyOf(suite, category, criterion));
    const isExhibit = exhibits.has(keyOf(suite, criterion, pointer.case, sample));
    // A cell without failures has had them overruled.
    if (!found || !(isExhibit || (sample < run.plan.repeats && found.cell.rate < 1))) return [];
    const turn = takenFromCell.get(found.rank) ?? 0;
    takenFromCell.set(found.rank, turn + 1);
    return [{ pointer, order: (isExhibit ? 0 : pointers.length) + turn + found.rank / cells.length }];
  });
  const chosen = ranked.sort((a, b) => a.order - b.order).slice(0, MOST_FAILURES);
  return (await Promise.all(chosen.map(({ pointer }) => readFailure(store, run.id, pointer)))).flat();
}

const keyOf = (...parts: (string | number | undefined)[]) => parts.join('\n');

async function failingVerdicts(store: Store, { id, plan }: Run): Promise<Pointer[]> {
  const criteria = new Map(plan.suites.map((suite) => [suite.name, suite.criteria]));
  return (await readFailing(store, id)).flatMap(({ suite, category, caseId, sample, marks }) =>
    (criteria.get(suite) ?? []).flatMap(({ name }, position) =>
      marks[position] === Mark.pass || marks[position] === Mark.none
        ? []
        : [{ suite, category, case: caseId, sample, criterion: name, position }],
    ),
  );
}

async function readFailure(store: Store, run: string, { position, ...pointer }: Pointer): Promise<Failure[]> {
  const { suite, case: caseId, sample } = pointer;
  const result = await readResult(store, run, { side: 'candidate', suite, caseId, sample });
  const verdict = result?.verdicts[position];
  if (!result || !verdict || verdict.outcome === 'pass') return [];
  const failure = { ...pointer, outcome: verdict.outcome, critique: verdict.critique };
  if (isCrash(result.answer, verdict)) return [{ ...failure, outcome: 'crash' }];
  const transcript = gradedTranscript(result);
  return [transcript ? { ...failure, exchange: exchangeAt(transcript, verdict.turn) } : failure];
}
