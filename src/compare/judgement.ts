import { groupBy } from '../core/collections.ts';
import type { Assessment, Comparison } from '../core/comparison.ts';
import { count, listOf, points } from '../core/words.ts';
import { type Contrast, findingOf, pairOf } from './contrasts.ts';
import type { Standing } from './standing.ts';

export interface Contestant extends Standing {
  reference: string;
  label: string;
  /** Its place among the columns. */
  index: number;
}

/** A criterion that has `regression: off` need only keep its floor, and an unsigned one binds nobody. */
const mustHold = ({ criterion }: Contrast) => !criterion.advisory && criterion.regression !== 'off';

/** What is shown to be worse. An optimizing criterion counts where its whole suite hides a category's fall. */
function fallen(cells: Contrast[], own: number, other: number): string[] {
  const worse = cells.filter((cell) => mustHold(cell) && findingOf(cell, own, other) === 'worse');
  return [...groupBy(worse, ({ criterion }) => criterion.name)].flatMap(([name, alike]) => {
    const whole = alike.find(({ category }) => category === null);
    if (whole) return whole.criterion.role === 'optimize' ? [] : name;
    return `${name} in ${listOf([...new Set(alike.flatMap(({ category }) => category ?? []))], 3)}`;
  });
}

const againstFirst = (cell: Contrast, { index }: Contestant) => pairOf(cell, index, 0)?.difference;

const doubtsAbout = (contestants: Contestant[]) =>
  contestants.flatMap(({ label, unknown }) => unknown.map((doubt) => `${label} ${doubt}`));

export function assess(cells: Contrast[], first: Contestant, own: Contestant): Assessment {
  const optimizing = cells.filter(
    ({ category, criterion }) => category === null && criterion.role === 'optimize',
  );
  const findings = optimizing.map((cell) => findingOf(cell, own.index, 0));
  const faults = [
    ...(own.broken.length > 0 ? [`it breaks ${listOf(own.broken)}`] : []),
    ...fallen(cells, own.index, 0).map((name) => `${name} fell`),
  ];
  const doubts = doubtsAbout([first, own]);
  const held = faults.length > 0 ? false : doubts.length > 0 ? null : true;

  const movements = optimizing.map((cell) => movementOf(cell, own, optimizing.length > 1));
  const rise = movements.length > 0 ? listOf(movements) : 'no optimizing criterion was compared';
  const rest = held
    ? heldInWords(cells, own)
    : held === null
      ? `whether the rest held is unknown: ${listOf(doubts)}`
      : `not everything held: ${listOf(faults)}`;
  return {
    optimizing:
      findings.length > 0
        ? ((['worse', 'better'] as const).find((way) => findings.includes(way)) ?? 'unclear')
        : null,
    held,
    summary: `With ${own.label} in place of ${first.label}, ${rise}, and ${rest}.`,
  };
}

function movementOf(cell: Contrast, own: Contestant, nameSuite: boolean): string {
  const name = nameSuite ? `${cell.criterion.name} in ${cell.suite}` : cell.criterion.name;
  const { finding = 'unclear', change = 0, lower = 0, upper = 0 } = againstFirst(cell, own) ?? {};
  // Gaps count against a rate, so the figure would show a change that nobody has seen.
  if (finding === 'unclear' && (cell.rates[0]?.error || cell.rates[own.index]?.error))
    return `the change in ${name} is unknown`;
  const verb = { better: 'rose', worse: 'fell', unclear: 'did not clearly change' }[finding];
  return `${name} ${verb} (${points(change)} points, ${points(lower)} to ${points(upper)})`;
}

/** That no fall is shown does not mean that no case broke, least of all under a rubric that is not yet signed. */
function heldInWords(cells: Contrast[], own: Contestant): string {
  const wholes = cells.filter(
    ({ category, criterion: { role, regression } }) =>
      category === null && role !== 'optimize' && regression !== 'off',
  );
  const slips = [...groupBy(wholes, ({ criterion }) => criterion.name)].flatMap(([name, alike]) => {
    const worse = alike.reduce((sum, cell) => sum + (againstFirst(cell, own)?.worse ?? 0), 0);
    const unsigned = alike.some(mustHold) ? '' : ' (advisory)';
    return worse > 0 ? [`${count(worse, 'case')} under ${name}${unsigned}`] : [];
  });
  const though = slips.length > 0 ? `, though ${listOf(slips)} got worse` : '';
  return `every satisficing criterion held${though}`;
}

export function winnerOf(
  cells: Contrast[],
  contestants: Contestant[],
): Pick<Comparison, 'winner' | 'conclusion'> {
  const none = (why: string) => ({ winner: null, conclusion: `No winner: ${why}.` });
  const doubts = doubtsAbout(contestants);
  if (doubts.length > 0) return none(listOf(doubts));

  const deciding = cells.filter((cell) => cell.deciding);
  const showing = (way: string, own: Contestant, other: Contestant) =>
    deciding.filter((cell) => findingOf(cell, own.index, other.index) === way);
  const othersThan = (own: Contestant) => contestants.filter((other) => other !== own);
  const leader = contestants.find((own) =>
    othersThan(own).every(
      (other) => showing('better', own, other).length > 0 && showing('worse', own, other).length === 0,
    ),
  );
  const namesOf = (among: Contrast[]) => listOf([...new Set(among.map(({ criterion }) => criterion.name))]);
  if (!leader) {
    const where = deciding.length > 0 ? ` on ${namesOf(deciding)}` : '';
    return none(`the data does not show one column ahead of every other${where}`);
  }

  const others = othersThan(leader);
  const lead = `${leader.label} is ahead on ${namesOf(others.flatMap((other) => showing('better', leader, other)))}`;
  if (leader.broken.length > 0) return none(`${lead}, but breaks ${listOf(leader.broken)}`);
  const behind = new Set(others.flatMap((other) => fallen(cells, leader.index, other.index)));
  if (behind.size > 0) return none(`${lead}, but behind on ${listOf([...behind])}`);
  return {
    winner: leader.reference,
    conclusion: `${lead} by more than chance explains, and breaks no rule.`,
  };
}
