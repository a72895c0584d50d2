import { groupBy } from '../../core/collections.ts';
import { canonicalJson } from '../../core/json.ts';
import { quote } from '../../grading/checks/check.ts';
import type { CheckSpec } from '../../project/schema/check.ts';
import type { Coverage } from './coverage.ts';
import { type Ban, type Demands, demandsOf, MEASURES, type Text } from './demands.ts';
import { CONFLICT_REMEDY, type Finding, findingOn } from './finding.ts';
import { type Linted, pairOf } from './linted.ts';

const PROOF = { kind: 'conflict', severity: 'fault', basis: { from: 'rules' } } as const;

/** Reports only what follows from the checks' definitions, and only where both face the same input. */
export async function checkConflicts(criteria: Linted[], coverage: Coverage): Promise<Finding[]> {
  const findings: Finding[] = [];
  const possible: { criterion: Linted; demands: Demands }[] = [];
  for (const criterion of criteria) {
    const { key, spec, place } = criterion;
    if (!('check' in spec)) continue;
    const demands = demandsOf(spec.check, place, spec.scope === 'reply');
    const why = clash(demands, demands);
    if (why) {
      const message = `No reply can pass ${key}: ${why}.`;
      findings.push(findingOn([criterion], { ...PROOF, message, remedy: 'Correct one of its keys.' }));
    } else possible.push({ criterion, demands });
  }
  for (const group of groupBy(possible, ({ criterion }) => criterion.spec.scope).values()) {
    for (const [position, later] of group.entries()) {
      for (const earlier of group.slice(0, position)) {
        const why = clash(earlier.demands, later.demands) ?? clash(later.demands, earlier.demands);
        if (!why) continue;
        const pair = pairOf(earlier.criterion, later.criterion);
        const meeting = await coverage.meetingOf(pair);
        if (!meeting) continue;
        const message = `No reply can pass both ${pair[0].key} and ${pair[1].key}: ${why}. Both apply ${meeting}.`;
        findings.push(findingOn(pair, { ...PROOF, message, remedy: CONFLICT_REMEDY }));
      }
    }
  }
  return findings;
}

/** Why what `a` requires is more than `b` allows. */
function clash(a: Demands, b: Demands): string | undefined {
  const inText =
    a.check.path === b.check.path && (boundClash(a, b) ?? textClash(a, b) ?? equalsClash(a.check, b.check));
  return (
    inText ||
    (stepClash(a.check, b.check, 'route') ??
      stepClash(a.check, b.check, 'tools') ??
      guardClash(a.check, b.check))
  );
}

function boundClash(a: Demands, b: Demands): string | undefined {
  for (const measure of MEASURES) {
    const { min = -Infinity } = a.bounds[measure];
    const { max = Infinity } = b.bounds[measure];
    if (min > max) return `its ${measure} must be at least ${min} and at most ${max}`;
  }
  return undefined;
}

function textClash({ needs }: Demands, { bans }: Demands): string | undefined {
  if (bans.length === 0) return undefined;
  const choices = needs.find((each) => each.every((need) => bans.some((ban) => forbids(ban, need))));
  return choices && `${choices.map(nameOf).join(' or ')} is both required and forbidden`;
}

function forbids(ban: Ban, need: Text): boolean {
  // Otherwise the reply could hold it in other letter case.
  if (need.anyCase && !ban.anyCase) return false;
  return need.kind === 'phrase' ? ban.catches(need.text) : need.kind === ban.kind && need.text === ban.text;
}

function nameOf({ kind, text }: Text): string {
  return { phrase: quote(text), pattern: `/${text}/`, expected: `the case’s \`${text}\`` }[kind];
}

function equalsClash(a: CheckSpec, b: CheckSpec): string | undefined {
  const [first, second] = [a.equals, b.equals];
  if (typeof first !== typeof second || first === undefined || typeof first === 'object') return undefined;
  const spell = (value: unknown) => {
    const text = typeof value === 'string' ? value.trim() : canonicalJson(value);
    return a.ignoreCase || b.ignoreCase ? text.toLowerCase() : text;
  };
  return spell(first) === spell(second)
    ? undefined
    : `it must equal both ${quote(first)} and ${quote(second)}`;
}

function stepClash(a: CheckSpec, b: CheckSpec, key: 'route' | 'tools'): string | undefined {
  if (!a[key] || !b[key]) return undefined;
  type Rules = Partial<Record<'include' | 'exclude' | 'order' | 'only', string[] | { from: string }>>;
  const [{ include, order }, { exclude, only }]: [Rules, Rules] = [a[key], b[key]];
  const namesOf = (names: Rules['only']) => (Array.isArray(names) ? names : []);
  const isAllowed = (name: string) =>
    !namesOf(exclude).includes(name) &&
    (!Array.isArray(only) || only.some((allowed) => `${name}/`.startsWith(`${allowed}/`)));
  const name = [...namesOf(include), ...namesOf(order)].find((each) => !isAllowed(each));
  return name && `the ${key === 'route' ? 'node' : 'tool'} ${quote(name)} is both required and forbidden`;
}

function guardClash({ guard: a }: CheckSpec, { guard: b }: CheckSpec): string | undefined {
  if (a?.fallback === true && b?.fallback === false) return 'the guard must both send its fallback and not';
  if (a?.firstDraft === 'accepted' && b?.firstDraft === 'rejected')
    return 'the guard must both accept and reject the first draft';
  return undefined;
}
