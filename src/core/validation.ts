import { againstBar, labelsToClear } from '../stats/validation.ts';
import type { Role } from './criterion.ts';
import { count, percent } from './words.ts';

export type ValidationStatus = 'validated' | 'failed' | 'not-enough-evidence';

/** A judge against experts, where positive means `fail`. A judge's error counts as a disagreement. */
export interface Confusion {
  truePositive: number;
  falseNegative: number;
  falsePositive: number;
  trueNegative: number;
}

/** How one version of a judge did on held-out labels. It says nothing of any other version. */
export interface Validation {
  /** A `CriterionKey`. */
  criterion: string;
  /** The grading hash. */
  criterionHash: string;
  /** Where the judge was served, unless at its provider's own address. The hash leaves that out. */
  servedAt?: string;
  status: ValidationStatus;
  /** The least sensitivity and specificity that it had to show. */
  bar: number;
  /** At most one passing and one failing item of each scenario. */
  heldOut: Confusion;
  /** The part of `heldOut` that was seeded, if any. */
  seeded?: Confusion;
  /** Held-out scenarios, if any, that are not in `heldOut` because the judge's prompt quotes them. */
  quoted?: { fails: number; passes: number };
  /** Held-out scenarios, if any, that are not in `heldOut` because their panel is tied. */
  tied?: number;
  /** Which attempt to validate this criterion it was, in any version, if not the first. */
  attempt?: number;
  /** How often the held-out labels of this criterion had been looked at, this time included. */
  looks: number;
  by: string;
  /** An ISO time. */
  at: string;
}

/** The least sensitivity and specificity that a judge must show. */
export const barFor = (role: Role): number => (role === 'critical' ? 0.9 : 0.8);

export interface Assessment {
  status: ValidationStatus;
  /** The fewest further held-out labels that could validate it. Zero unless evidence is lacking. */
  needed: { fails: number; passes: number };
}

type Counts = Pick<Validation, 'heldOut' | 'seeded' | 'quoted' | 'tied' | 'attempt'>;

/**
 * Seeded faults may be easier to catch than real ones, so they cannot outvote real items that fail the judge.
 * People quote what a judge got wrong, so it must clear the bar even if every quoted scenario was a miss.
 * So it must for ties, since what experts find hard is where a judge errs most.
 */
export function assessJudge(counts: Counts, bar: number): Assessment {
  const { heldOut, seeded, quoted, tied = 0, attempt = 1 } = counts;
  const classes = classesOf(heldOut);
  const real = classesOf(withoutSeeded({ heldOut, seeded }));
  const place = ({ agreed, total }: Agreed) => againstBar(agreed, total, bar);
  if ([...Object.values(classes), ...Object.values(real)].some((each) => place(each) === 'below')) {
    return { status: 'failed', needed: { fails: 0, passes: 0 } };
  }
  const neededAt = (number: number) => {
    const more = ({ agreed, total }: Agreed, unseen = 0) =>
      labelsToClear(agreed, total + unseen + tied, bar, number);
    return { fails: more(classes.fails, quoted?.fails), passes: more(classes.passes, quoted?.passes) };
  };
  const needed = neededAt(attempt);
  if (needed.fails + needed.passes === 0) return { status: 'validated', needed };
  const next = isAttempt(heldOut, bar, attempt) ? attempt + 1 : attempt;
  return { status: 'not-enough-evidence', needed: neededAt(next) };
}

/** Labels too few to validate even a perfect judge give a weak one no chance, so measuring on them costs nothing. */
export function isAttempt(heldOut: Confusion, bar: number, attempt: number): boolean {
  return Object.values(classesOf(heldOut)).every(
    ({ total }) => againstBar(total, total, bar, attempt) === 'above',
  );
}

interface Agreed {
  agreed: number;
  total: number;
}

/** How many of the experts' fails, and of their passes, the judge agreed with. */
export function classesOf(confusion: Confusion): { fails: Agreed; passes: Agreed } {
  const { truePositive, falseNegative, falsePositive, trueNegative } = confusion;
  return {
    fails: { agreed: truePositive, total: truePositive + falseNegative },
    passes: { agreed: trueNegative, total: trueNegative + falsePositive },
  };
}

function withoutSeeded({ heldOut, seeded }: Counts): Confusion {
  const real = (cell: keyof Confusion) => heldOut[cell] - (seeded?.[cell] ?? 0);
  return {
    truePositive: real('truePositive'),
    falseNegative: real('falseNegative'),
    falsePositive: real('falsePositive'),
    trueNegative: real('trueNegative'),
  };
}

export type StandingStatus = ValidationStatus | 'voided' | 'never-measured';

export const STANDING_WORDS: Record<StandingStatus, string> = {
  validated: 'Validated',
  failed: 'Failed validation',
  'not-enough-evidence': 'Not enough evidence',
  voided: 'Voided by a change',
  'never-measured': 'Never measured',
};

/** `explanation` is whole sentences, to follow the status's entry in `STANDING_WORDS`. */
export type JudgeStanding = { bar: number; explanation: string } & (
  | ({ validation: Validation } & Assessment)
  /** `validation` is the latest, of another version. */
  | { status: 'voided'; validation: Validation }
  | { status: 'never-measured' }
);

export interface JudgeVersion {
  criterion: string;
  /** The grading hash. */
  hash: string;
  servedAt?: string;
}

export function isValidationOf(validation: Validation, { criterion, hash, servedAt }: JudgeVersion): boolean {
  return (
    validation.criterion === criterion &&
    validation.criterionHash === hash &&
    validation.servedAt === servedAt
  );
}

/**
 * Where this version of a judge stands. `validations` are oldest first, as the lock lists them.
 * The status is worked out again from the counts, since the criterion's role may have changed the bar.
 */
export function judgeStanding(
  validations: readonly Validation[],
  { bar, ...judge }: JudgeVersion & { bar: number },
): JudgeStanding {
  const all = validations.filter((each) => each.criterion === judge.criterion);
  const validation = all.findLast((each) => isValidationOf(each, judge));
  if (validation) {
    const assessment = assessJudge(validation, bar);
    return { ...assessment, bar, validation, explanation: explainAssessment(validation, bar) };
  }
  const latest = all.at(-1);
  if (!latest) {
    return { status: 'never-measured', bar, explanation: 'It has not been compared with experts’ labels.' };
  }
  const explanation = `Its question, guidance, examples, prompt, model or address changed after it was measured on ${latest.at.slice(0, 10)}.`;
  return { status: 'voided', bar, validation: latest, explanation };
}

export function explainAssessment(counts: Counts & { looks?: number }, bar: number): string {
  const { status, needed } = assessJudge(counts, bar);
  const { fails, passes } = classesOf(counts.heldOut);
  const real = classesOf(withoutSeeded(counts)).fails;
  const wanted = [
    needed.fails > 0 && count(needed.fails, 'more failure'),
    needed.passes > 0 && count(needed.passes, 'more pass', 'more passes'),
  ];
  const conclusions = {
    validated: `That shows both rates to be at least ${percent(bar)}.`,
    failed: `It needs ${percent(bar)} on both, and falls short by more than chance.`,
    'not-enough-evidence': `To show ${percent(bar)} on both, it needs at least ${wanted.filter(Boolean).join(' and ')} held out.`,
  };
  const sentences = [
    `On held-out labels it caught ${fails.agreed} of ${count(fails.total, 'failure')} and agreed with ${passes.agreed} of ${count(passes.total, 'pass', 'passes')}.`,
    real.total < fails.total &&
      (real.total === 0
        ? 'Every failure was seeded, so it is untested on real ones.'
        : `Leaving out seeded failures, it caught ${real.agreed} of ${real.total}.`),
    counts.quoted &&
      `Its prompt quotes ${count(counts.quoted.fails + counts.quoted.passes, 'more held-out item')}, which it must be assumed to miss.`,
    counts.tied &&
      `Experts are tied on ${count(counts.tied, 'more held-out item')}, which it must be assumed to miss until someone settles the tie.`,
    conclusions[status],
    counts.attempt &&
      `This is attempt ${counts.attempt}, and each attempt takes more evidence than the last.`,
    (counts.looks ?? 0) > 1 && `That was look ${counts.looks} at those labels.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
