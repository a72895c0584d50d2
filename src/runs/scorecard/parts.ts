import { createHash } from 'node:crypto';
import { NO_SEGMENT, segmentOf } from '../../core/case.ts';
import type { LedgerCase } from '../../core/ledger.ts';
import type { Side } from '../../core/result.ts';
import { type Coded, coded } from './coded.ts';

/** A suite's planned cases, a row for each. */
export interface Roster {
  /** Equal where two rosters have the same cases in the same rows. */
  fingerprint: string;
  rules: Coded<Pick<LedgerCase, 'criteria' | 'mustPass' | 'knownFailing'>>;
  category: Coded<string>;
  /** The other segments. Null for one that is no use as a label, and may be a patient's words or name. */
  segments: [name: string, column: Coded<string> | null][];
}

/** For each row, the marks of each sample. */
export type Marks = Record<Side, Coded<string[]>>;

/** No id holds it. */
export const BETWEEN_IDENTITIES = '\0';

const LONGEST_LABEL = 60;
const MOST_LABELS = 200;
const FEW_LABELS = 8;

export function rosterOf(cases: LedgerCase[]): Roster {
  const names = new Set<string>();
  for (const { segments } of cases) for (const name in segments) names.add(name);
  names.delete('category');
  return {
    fingerprint: fingerprintOf(cases),
    rules: coded(
      cases,
      ({ criteria, mustPass, knownFailing }) => ({ criteria, mustPass, knownFailing }),
      JSON.stringify,
    ),
    category: coded(cases, ({ category }) => category),
    segments: [...names].map((name) => [name, labelsOf(cases, name)]),
  };
}

function fingerprintOf(cases: LedgerCase[]): string {
  const fingerprint = createHash('sha256');
  for (const { id, hash } of cases) fingerprint.update(hash + id);
  return fingerprint.digest('hex');
}

function labelsOf(cases: LedgerCase[], name: string): Coded<string> | null {
  const most = Math.min(MOST_LABELS, Math.max(FEW_LABELS, cases.length / 2));
  const labels = new Set<string>();
  const areLabels = cases.every((testCase) => {
    const label = segmentOf(testCase, name);
    return label.length <= LONGEST_LABEL && labels.add(label).size <= most;
  });
  return areLabels ? coded(cases, (testCase) => segmentOf(testCase, name)) : null;
}

/** The column of a segment, which is blank where no case has it. */
export function segmentColumn({ category, segments }: Roster, name: string): Coded<string> {
  if (name === 'category') return category;
  return segments.find(([known]) => known === name)?.[1] ?? coded(category.codes, () => NO_SEGMENT);
}

export function marksOf(cases: LedgerCase[]): Marks {
  const column = (side: Side) =>
    coded(cases, (testCase) => Array.from(testCase[side], (sample) => sample?.marks ?? ''));
  return { candidate: column('candidate'), baseline: column('baseline') };
}
