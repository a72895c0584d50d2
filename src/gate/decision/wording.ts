import { compareText } from '../../core/collections.ts';
import type { Exhibit, Reason } from '../../core/decision.ts';
import type { LedgerSuite } from '../../core/ledger.ts';
import { count, listOf, percent, shellWord } from '../../core/words.ts';
import { wilson } from '../../stats/intervals.ts';
import type { GateInput } from './gate-input.ts';
import type { Column, Group } from './groups.ts';

const MOST_IDS = 5;
export const ACCEPT_BASELINE = '`countersign baseline accept`';

/** The fields of a reason that say where it applies. */
export function placeOf(column: Column | Group): Pick<Reason, 'suite' | 'category' | 'criterion'> {
  const { suite, criterion } = column;
  return {
    suite: suite.name,
    ...('category' in column && { category: column.category }),
    criterion: criterion.name,
  };
}

/** `"signposts" in medication / refills`. */
export function nameOf(column: Column | Group): string {
  return `"${column.criterion.name}" in ${column.suite.name}${'category' in column ? ` / ${column.category}` : ''}`;
}

/** `27 of 30 cases (90%, 95% interval 74.4% to 96.5%)`. Repeats do not narrow the interval. */
export function rateInWords(passes: number, cases: number, repeats: number): string {
  const { lower, upper } = wilson(passes / repeats, cases);
  const whole =
    repeats === 1 ? count(cases, 'case') : `${count(cases * repeats, 'run')} of ${count(cases, 'case')}`;
  const interval = `95% interval ${percent(lower)} to ${percent(upper)}`;
  return `${passes} of ${whole} (${percent(passes / (cases * repeats))}, ${interval})`;
}

export function pInWords(p: number): string {
  return p < 0.0001 ? 'p < 0.0001' : `p = ${Number(p.toPrecision(2))}`;
}

/** The first exhibit of each case, by id. */
export function oncePerCase(exhibits: readonly Exhibit[]): Exhibit[] {
  return exhibits
    .toSorted(
      (a, b) => compareText(a.id, b.id) || compareText(a.run ?? '', b.run ?? '') || a.sample - b.sample,
    )
    .filter(({ id }, index, sorted) => id !== sorted[index - 1]?.id);
}

export function idsOf(exhibits: readonly Exhibit[]): string {
  return listOf(
    exhibits.map(({ id }) => id),
    MOST_IDS,
  );
}

/** Commands that act on the first of a reason's cases, ready to paste. A waiver takes all that the reason names. */
export function commandsFor(
  input: GateInput,
  suite: LedgerSuite,
  cases: readonly Exhibit[],
  criterion = 'NAME',
) {
  const { id = 'ID', sample = 0, run = input.run } = cases[0] ?? {};
  // An earlier run may have had other suites.
  const inSuite = input.suites.length > 1 || run !== input.run ? ` --suite ${shellWord(suite.name)}` : '';
  const on = (ids: string[]) =>
    `${shellWord(run)}${inSuite} ${ids.map((one) => `--case ${shellWord(one)}`).join(' ')}`;
  const under = `--criterion ${shellWord(criterion)}`;
  const isSigned = suite.criteria.some(({ name, signature }) => name === criterion && signature);
  const why = `--reason TEXT${isSigned ? ' --signer ID' : ''}`;
  const named = cases.slice(0, MOST_IDS).map((exhibit) => exhibit.id);
  return {
    show: `\`countersign runs show ${on([id])}\``,
    overrule: `\`countersign overrule ${on([id])} ${under} --sample ${sample} --pass ${why}\``,
    waive: `\`countersign waive ${on(named)} ${under} ${why}\``,
    again: `then \`countersign gate --from ${shellWord(input.run)}\``,
  };
}

/** The way forward from failures that count against the candidate. */
export function fixOrOverrule(
  input: GateInput,
  { suite, criterion }: Column,
  cases: readonly Exhibit[],
): string {
  const { show, overrule, again } = commandsFor(input, suite, cases, criterion.name);
  return `Read the replies with ${show} and fix the target. If a verdict is wrong: ${overrule}, ${again}.`;
}
