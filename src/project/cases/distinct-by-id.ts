import { UsageError } from '../../core/errors.ts';
import { canonicalJson } from '../../core/json.ts';
import { count, listOf } from '../../core/words.ts';
import { rowList, type Table } from '../tables/table.ts';

/** Counts identical items once, and refuses different ones that share an id. There is one item a row. */
export function distinctById<Item extends { id: string }>(table: Table, items: readonly Item[]): Item[] {
  const firsts = new Map<string, Item>();
  const conflicts = new Map<string, number[]>();
  for (const item of items) {
    const first = firsts.get(item.id);
    if (!first) firsts.set(item.id, item);
    else if (canonicalJson(first) !== canonicalJson(item)) conflicts.set(item.id, []);
  }
  if (conflicts.size === 0) return [...firsts.values()];

  for (const [index, { id }] of items.entries()) conflicts.get(id)?.push(table.rows[index]?.number ?? 0);
  const shown = [...conflicts].map(([id, rows]) => `"${id}" (${rowList(table, rows)})`);
  throw new UsageError(
    `${count(conflicts.size, 'id is', 'ids are')} repeated with different content: ${listOf(shown, 5)}.`,
    {
      place: table.name,
      remedy: 'Give each its own id.',
    },
  );
}
