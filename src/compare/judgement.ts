import type { Assessment, Comparison } from '../core/comparison.ts';
import { count, listOf, points } from '../core/words.ts';
import { type Contrast, findingOf } from './contrasts.ts';
import type { Standing } from './standing.ts';

export interface Contestant extends Standing {
  reference: string;
  label: string;
  /** Its place among the columns. */
  index: number;
}

/** A criterion that has `regression: off` need only keep its floor, and an unsigned one binds nobody. */
const mustHold = ({ criterion }: Contrast) =>
  !criterion.advisory && criterion.role !== 'optimize' && criterion.regression !== 'off';

/** The criteria, among those that must hold, that are shown to be worse in any cell. */
function fallen(cells: Contrast[], own: number, other: number): string[] {
  const worse = cells.filter((cell) => mustHold(cell) && findingOf(cell, own, other) === 'worse');
  return [...new Set(worse.map(({ criterion }) => criterion.name))];
}

const againstFirst = ({ pairs }: Contrast, { index }: Contestant) =>
  pairs.find(({ before, after }) => before === 0 && after === index)?.difference;

const doubtsAbout = (contestants: Contestant[]) =>
  contestants.flatMap(({ label, unknown }) => unknown.map((doubt) => `${label} ${doubt}`));

export function assess(cells: Contrast[], first: Contestant, own: Contestant): Assessment {
  const optimizing = cells.filter(
    ({ category, criterion }) => category === null && criterion.role === 'optimize',
  );
  const findings = optimizing.map((cell) => findingOf(cell, own.index, 0));
  const faults = [
    ...own.broken.map((rule) => `it breaks ${rule}`),
    ...fallen(cells, own.index, 0).map((name) => `${name} fell`),
  ];
  const doubts = doubtsAbout([first, own]);
  const held = faults.length > 0 ? false : doubts.length > 0 ? null : true;

  const movements = optimizing.map((cell) => movementOf(cell, own, optimizing.length > 1));
  const rise = movements.length > 0 ? listOf(movements) : 'there is no optimizing criterion';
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
  const verb = { better: 'rose', worse: 'fell', unclear: 'did not clearly change' }[finding];
  return `${name} ${verb} (${points(change)} points, ${points(lower)} to ${points(upper)})`;
}

/** That no fall is shown does not mean that no case broke. */
function heldInWords(cells: Contrast[], own: Contestant): string {
  const slips = cells.flatMap((cell) => {
    const worse = cell.category === null && mustHold(cell) && againstFirst(cell, own)?.worse;
    return worse ? [`${count(worse, 'case')} under ${cell.criterion.name}`] : [];
  });
  const though = slips.length > 0 ? `, though ${listOf(slips)} got worse, which only a gate can confirm` : '';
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
