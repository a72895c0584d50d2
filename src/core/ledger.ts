import type { Case } from './case.ts';
import type { Budgets, PlannedCriterion } from './criterion.ts';
import { gradedTranscript, isCrash, type Result, type Side, transcriptOf } from './result.ts';
import type { Findings } from './simulation.ts';
import {
  guardFaultIn,
  guardStepsOf,
  latencyOf,
  type Origin,
  type Turn,
  transcriptDigest,
  type Usage,
  usageOf,
} from './transcript.ts';

/** One letter for a verdict. A crash is the target's; `none` was not graded. */
export const Mark = { pass: 'p', fail: 'f', crash: 'x', error: 'e', none: '-' } as const;
export type Mark = (typeof Mark)[keyof typeof Mark];

/** One bit for each thing that a guard did in some turn. */
export const GuardFlag = { rejected: 1, fallback: 2, undecided: 4 } as const;

/** A result without its text: all that a decision needs, and small enough to hold for every case. */
export interface Sample {
  /** One `Mark` for each of the suite's criteria, in order. */
  marks: string;
  /** By criterion position, one `Mark` for each further judging of the same transcript. */
  rejudged?: Record<number, string>;
  /** By criterion position, what each check measured. Absent where none did. */
  values?: readonly (number | null)[];
  /** These four are absent where the target gave no answer, or did not report them. */
  digest?: string;
  origin?: Origin;
  latencyMs?: number;
  usage?: Usage;
  simulation?: Findings;
  /** A sum of `GuardFlag`s. Absent where no guard took part. */
  guard?: number;
}

export interface LedgerCase
  extends Pick<Case, 'id' | 'hash' | 'mustPass' | 'knownFailing' | 'segments'>,
    /** Samples by number, screening first. A hole is a sample not yet taken. */
    Record<Side, (Sample | undefined)[]> {
  category: string;
  /** Positions of the criteria that apply to this case. */
  criteria: readonly number[];
}

export interface LedgerSuite {
  name: string;
  criteria: PlannedCriterion[];
  budgets: Budgets;
  /** The other side has nothing that this suite could test, so it faces only the absolute rules. */
  uncompared?: boolean;
  /** By a signature's hash, the positions of the cases that it does not cover. */
  unsigned?: Record<string, number[]>;
  /** Every planned case, taken or not: the denominator of every rate. */
  cases: LedgerCase[];
}

/** What every side starts with. `enterSample` replaces it. */
export const NO_SAMPLES = Object.freeze([]) as never[];

const MOST_GRADINGS = 4096;
/** Most samples of a large run have the marks and values of some earlier one. */
const gradings = new Map<string, Pick<Sample, 'marks' | 'values'>>();

export function enterSample(entry: LedgerCase, side: Side, number: number, sample: Sample): void {
  shareGrading(sample);
  // An array that grows in place reserves room for 17 samples, and most cases have one.
  if (entry[side].length === 0) entry[side] = new Array(number + 1);
  entry[side][number] = sample;
}

function shareGrading(sample: Sample): void {
  const { marks, values } = sample;
  const key = values ? `${marks} ${values}` : marks;
  const known = gradings.get(key);
  if (known) Object.assign(sample, known);
  else if (gradings.size < MOST_GRADINGS) gradings.set(key, values ? { marks, values } : { marks });
}

/** NaN where there is none. */
export function measuredValue(sample: Sample | undefined, position: number): number {
  return sample?.values?.[position] ?? Number.NaN;
}

export function sampleOf(result: Result): Sample {
  const { answer, verdicts } = result;
  const marks = verdicts.map((verdict) =>
    verdict && isCrash(answer, verdict) ? Mark.crash : Mark[verdict?.outcome ?? 'none'],
  );
  const transcript = gradedTranscript(result);
  const turns = transcript && answer.status === 'answered' ? transcript.turns : [];
  // The usual fields come at once and the rare ones only where set, which keeps the object small.
  const sample: Sample = {
    marks: marks.join(''),
    values: valuesOf(result),
    digest: transcript && transcriptDigest(transcript),
    origin: transcript?.origin,
    latencyMs: latencyOf(turns),
    usage: usageOf(turns),
  };
  verdicts.forEach((verdict, position) => {
    if (!verdict?.rejudged) return;
    sample.rejudged ??= {};
    sample.rejudged[position] = verdict.rejudged.map(({ outcome }) => Mark[outcome]).join('');
  });
  const simulation = transcriptOf(answer)?.simulation;
  if (simulation)
    sample.simulation = { ending: simulation.ending, facts: simulation.facts, advice: simulation.advice };
  const guard = guardFlagsOf(turns);
  if (guard !== undefined) sample.guard = guard;
  return sample;
}

function valuesOf({ verdicts }: Result): Sample['values'] {
  if (verdicts.every((verdict) => verdict?.value === undefined)) return undefined;
  return verdicts.map((verdict) => (verdict?.outcome === 'error' ? null : (verdict?.value ?? null)));
}

function guardFlagsOf(turns: Turn[]): number | undefined {
  const steps = guardStepsOf(turns);
  if (steps.length === 0) return undefined;
  return (
    (steps.some(({ rejected }) => rejected.length > 0) ? GuardFlag.rejected : 0) +
    (steps.some(({ fallback }) => fallback) ? GuardFlag.fallback : 0) +
    (guardFaultIn(turns) ? GuardFlag.undecided : 0)
  );
}
