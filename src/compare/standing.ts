import type { Reason } from '../core/decision.ts';
import { type LedgerSuite, Mark } from '../core/ledger.ts';
import type { Side } from '../core/result.ts';
import { criticalReasons } from '../gate/decision/critical.ts';
import { floorReasons } from '../gate/decision/floors.ts';
import { Inquiry } from '../gate/decision/inquiry.ts';
import { mustPassReasons } from '../gate/decision/must-pass.ts';
import type { OpenColumn, SharedSuite } from './line-up.ts';

/** How one column does under the rules that need no other. */
export interface Standing {
  /** The rules that it breaks, in words. */
  broken: string[];
  /** Why it may break others. */
  unknown: string[];
}

/** Over all of a column's cases and criteria, shared or not, by the gate's own rules and with no further samples. */
export function standingOf({ input, side }: OpenColumn, shared: SharedSuite[]): Standing {
  const suites = input.suites.map((suite) => asCandidate(suite, side, shared));
  const standing = side === 'candidate' ? input.standing : [];
  const inquire = (among: LedgerSuite[]) =>
    new Inquiry({ ...input, suites: among, comparison: 'none', standing });
  // Where no failure is allowed, one of each kind of case tells as much as all of them.
  const kinds = inquire(suites.map((suite) => ({ ...suite, cases: [...new Set(suite.cases)] })));
  const floors = inquire(
    suites.filter(({ criteria }) => criteria.some(({ floor, threshold }) => floor || threshold)),
  );
  const reasons = [...criticalReasons(kinds), ...mustPassReasons(kinds), ...floorReasons(floors, null)];
  const rules = (effect: Reason['effect']) => [
    ...new Set(reasons.filter((reason) => reason.effect === effect).map(ruleOf)),
  ];
  return {
    broken: rules('block'),
    unknown: [
      ...rules('inconclusive').map((rule) => `cannot be shown to keep ${rule}`),
      ...(kinds.gaps.length + floors.gaps.length > 0 ? [HAS_GAPS] : []),
      ...suites.filter(crashedThroughout).map(({ name }) => `crashed on every case of ${name}`),
    ],
  };
}

export const HAS_GAPS = 'has errors or missing results';

function asCandidate(suite: LedgerSuite, side: Side, shared: SharedSuite[]): LedgerSuite {
  const newest = shared.find(({ name }) => name === suite.name) ?? suite;
  const criteria = suite.criteria.map((own) => newest.criteria.find(({ hash }) => hash === own.hash) ?? own);
  if (side === 'candidate') return { ...suite, criteria };
  const swapped = new Map(
    Array.from(new Set(suite.cases), (alike) => [alike, { ...alike, candidate: alike.baseline }]),
  );
  return { ...suite, criteria, cases: suite.cases.map((testCase) => swapped.get(testCase) ?? testCase) };
}

function crashedThroughout({ cases }: LedgerSuite): boolean {
  return cases.every(
    ({ criteria, candidate }) =>
      criteria.length === 0 ||
      (candidate.length > 0 && candidate.every((sample) => sample?.marks.includes(Mark.crash))),
  );
}

function ruleOf({ kind, criterion }: Reason): string {
  if (kind === 'floor' || kind === 'threshold') return `the ${kind} of ${criterion}`;
  return kind === 'must-pass' ? `a mustPass case under ${criterion}` : `the critical criterion ${criterion}`;
}
