import { NO_SEGMENT, segmentName } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/words.ts';
import { type Roster, segmentColumn } from './parts.ts';

/** `category`, then each segment that holds short labels in every suite that has it. */
export function groupableSegments(rosters: Roster[]): { name: string; values: string[] }[] {
  const all = rosters.flatMap(({ segments }) => segments);
  const prose = new Set(all.filter(([, column]) => !column).map(([name]) => name));
  return ['category', ...new Set(all.map(([name]) => name).filter((name) => !prose.has(name)))]
    .map((name) => ({
      name,
      values: [...new Set(rosters.flatMap((roster) => segmentColumn(roster, name).values))].sort(),
    }))
    .filter(({ name, values }) => name === 'category' || values.some((value) => value !== NO_SEGMENT));
}

export function requireGroupable(rosters: Roster[], given: string): string {
  const name = segmentName(given);
  const names = groupableSegments(rosters).map((segment) => segment.name);
  if (names.includes(name)) return name;
  throw new UsageError(`This run cannot be grouped by "${given}".`, { remedy: didYouMean(name, names) });
}
