import { groupBy } from '../../core/collections.ts';
import { canonicalJson } from '../../core/json.ts';
import { sharedSuites } from './can-meet.ts';
import type { Coverage } from './coverage.ts';
import { type Finding, findingOn } from './finding.ts';
import { type Linted, pairOf } from './linted.ts';

const UNORDERED = ['contains', 'notContains', 'matches', 'notMatches'];

/** Word for word, on the same cases. Asking again under stricter rules for fewer cases is no duplicate. */
export async function duplicates(criteria: Linted[], coverage: Coverage): Promise<Finding[]> {
  const findings = [];
  for (const twins of groupBy(criteria, askedOf).values()) {
    for (const [position, later] of twins.entries()) {
      for (const earlier of twins.slice(0, position)) {
        if (!isRedundant(earlier, later)) continue;
        const pair = pairOf(earlier, later);
        if (!(await coverage.meetingOf(pair))) continue;
        findings.push(
          findingOn(pair, {
            kind: 'duplicate',
            severity: 'fault',
            message: `${later.key} repeats ${earlier.key} on the same cases, so one mistake counts twice.`,
            remedy: 'Remove one of them.',
            basis: { from: 'rules' },
          }),
        );
        break;
      }
    }
  }
  return findings;
}

function askedOf({ spec }: Linted): string {
  if ('fromCase' in spec) return canonicalJson([spec.scope, spec.model, spec.fromCase, spec.guidelines]);
  if ('check' in spec) {
    const keys = Object.entries(spec.check).map(([key, option]) => [
      key,
      UNORDERED.includes(key) && Array.isArray(option) ? option.toSorted() : option,
    ]);
    return canonicalJson([spec.scope, Object.fromEntries(keys)]);
  }
  const words = [spec.judge, ...(spec.guidelines ?? [])].map((text) =>
    text
      .toLowerCase()
      .replace(/[\s?.]+$/, '')
      .replace(/\s+/g, ' '),
  );
  return canonicalJson([spec.scope, spec.model, words]);
}

function isRedundant(a: Linted, b: Linted): boolean {
  const same = (of: (criterion: Linted) => unknown) => canonicalJson(of(a)) === canonicalJson(of(b));
  // An engineering rubric may repeat one that awaits a signature, so that something gates meanwhile.
  if (sharedSuites(a, b).length === 0 || !same(({ rules }) => rules.advisory)) return false;
  return same(({ spec }) => [spec.only, spec.except]) || same(({ rules }) => rules);
}
