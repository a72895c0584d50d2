import { type LedgerCase, Mark } from '../../core/ledger.ts';
import { named } from '../../core/named.ts';
import { isFailure, markOf } from '../../gate/decision/marks.ts';

/** The worst first. */
export const CASE_OUTCOMES = ['fail', 'error', 'missing', 'pass'] as const;
export type CaseOutcome = (typeof CASE_OUTCOMES)[number];

export function byOutcome<Value>(make: (outcome: CaseOutcome) => Value): Record<CaseOutcome, Value> {
  return { fail: make('fail'), error: make('error'), missing: make('missing'), pass: make('pass') };
}

interface Named {
  name: string;
}

export interface Scope {
  suite?: string;
  criterion?: string;
}

/** A mistyped name is refused, rather than taken for one with no failures. */
export function checkScope(suites: (Named & { criteria: Named[] })[], { suite, criterion }: Scope): void {
  const byName = (items: Named[]) => Object.fromEntries(items.map((item) => [item.name, item]));
  if (suite !== undefined) named(byName(suites), suite, 'suite');
  if (criterion !== undefined)
    named(byName(suites.flatMap(({ criteria }) => criteria)), criterion, 'criterion');
}

/** A filter that was left out fits everything. */
export function fits(wanted: string | undefined, actual: string): boolean {
  return wanted === undefined || wanted === actual;
}

/**
 * Gives a case's worst outcome in screening, under one criterion or else all, and undefined where none of them
 * applies to it.
 */
export function outcomeReader(criteria: Named[], criterion: string | undefined, repeats: number) {
  const inQuestion = criteria.map(({ name }) => fits(criterion, name));
  return (testCase: LedgerCase): CaseOutcome | undefined => {
    let outcome: CaseOutcome | undefined;
    for (const position of testCase.criteria) {
      for (let sample = 0; inQuestion[position] && sample < repeats; sample++) {
        const mark = markOf(testCase.candidate[sample], position);
        if (isFailure(mark)) return 'fail';
        if (mark === Mark.error) outcome = 'error';
        else if (mark === Mark.none && outcome !== 'error') outcome = 'missing';
        else outcome ??= 'pass';
      }
    }
    return outcome;
  };
}
