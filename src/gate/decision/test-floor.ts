import type { Exhibit } from '../../core/decision.ts';
import { type LedgerCase, Mark } from '../../core/ledger.ts';
import { count } from '../../core/words.ts';
import { atMost } from '../../stats/at-most.ts';
import { binomialAtMost } from '../../stats/binomial.ts';
import { isFailure } from './marks.ts';
import { oncePerCase, pInWords } from './wording.ts';

const LOOKS = [3, 6, 12];

/** The chance of a false breach that all of a run's floors, thresholds and latency budgets share. */
export const FLOOR_ALPHA = 0.01;

export interface FloorQuestion {
  cases: LedgerCase[];
  floor: number;
  repeats: number;
  /** This floor's share of `FLOOR_ALPHA`, or null where screening alone decides. */
  alpha: number | null;
  /** Calls for one sample of the candidate. */
  read: (testCase: LedgerCase, sample: number) => Mark;
}

interface Tally {
  /** Errors and missing results count as passes, so that a breach never rests on them. */
  passes: number;
  rate: number;
  errors: number;
  missing: number;
  /** By case, in order. */
  fails: number[];
}

export interface FloorFinding {
  status: 'breached' | 'unresolved';
  /** In screening. */
  passes: number;
  /** Sentences on what the fresh samples showed, if any were taken. */
  confirmation: string;
  cases: Exhibit[];
}

/** Null where the floor is kept, or where samples that it calls for are still to come. */
export function testFloor(question: FloorQuestion): FloorFinding | null {
  const { cases, floor, repeats, alpha } = question;
  const screening = tally(question, 0, repeats);
  if (atMost(floor, screening.rate)) return null;

  const found = (
    status: FloorFinding['status'],
    confirmation: string,
    fresh?: Tally,
    runs = 0,
  ): FloorFinding => ({
    status,
    passes: screening.passes - screening.errors - screening.missing,
    confirmation,
    cases: exhibitsOf(question, screening, fresh, runs),
  });
  if (alpha === null) return found('breached', '');

  for (const runs of LOOKS) {
    const fresh = tally(question, repeats, runs);
    if (atMost(floor, fresh.rate)) return null;
    const seen = ` In fresh samples it was ${fresh.passes - fresh.errors - fresh.missing} of ${count(cases.length * runs, 'run')}`;
    if (isUnanimous(screening, repeats, fresh, runs)) {
      return found('breached', `${seen}, and every case gave the same result every time.`, fresh, runs);
    }
    const p = binomialAtMost(fresh.passes, cases.length * runs, floor);
    if (atMost(p, alpha / LOOKS.length)) return found('breached', `${seen} (${pInWords(p)}).`, fresh, runs);
    if (fresh.missing > 0) return null;
    if (runs === LOOKS.at(-1)) {
      return found('unresolved', `${seen}, too close to tell from chance (${pInWords(p)}).`, fresh, runs);
    }
  }
  return null;
}

function tally({ cases, read }: FloorQuestion, first: number, runs: number): Tally {
  let passes = cases.length * runs;
  let errors = 0;
  let missing = 0;
  const fails = cases.map((testCase) => {
    let own = 0;
    for (let sample = first; sample < first + runs; sample++) {
      const mark = read(testCase, sample);
      if (isFailure(mark)) own++;
      else if (mark === Mark.error) errors++;
      else if (mark === Mark.none) missing++;
    }
    passes -= own;
    return own;
  });
  return { passes, rate: passes / (cases.length * runs), errors, missing, fails };
}

function isUnanimous(screening: Tally, repeats: number, fresh: Tally, runs: number): boolean {
  if (screening.errors + screening.missing + fresh.errors + fresh.missing > 0) return false;
  return screening.fails.every((fails, index) =>
    [0, repeats + runs].includes(fails + (fresh.fails[index] ?? 0)),
  );
}

function exhibitsOf(
  { cases, read, repeats }: FloorQuestion,
  screening: Tally,
  fresh: Tally | undefined,
  runs: number,
) {
  return oncePerCase(
    cases.flatMap((testCase, index): Exhibit[] => {
      const candidateFails = fresh?.fails[index] ?? 0;
      if (!screening.fails[index] && !candidateFails) return [];
      let sample = screening.fails[index] ? 0 : repeats;
      while (!isFailure(read(testCase, sample))) sample++;
      return [{ id: testCase.id, sample, ...(fresh && { fresh: { runs, candidateFails } }) }];
    }),
  );
}
