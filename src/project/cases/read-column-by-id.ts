import { resolve } from 'node:path';
import type { Json } from '../../core/json.ts';
import type { Columns } from '../schema/cases.ts';
import { readTable } from '../tables/read-table.ts';
import { findColumn, placeOf, requireColumn } from '../tables/table.ts';
import { distinctById } from './distinct-by-id.ts';
import { mappedColumns } from './layout.ts';
import { readName } from './read-values.ts';
import { faultAt } from './row-fault.ts';

/** One column of another file, by case id. A record without that key is left out. */
export async function readColumnById(
  file: string,
  column: string,
  columns: Columns | undefined,
  directory: string,
): Promise<Map<string, Json>> {
  const [mappedId = 'id'] = mappedColumns(columns ?? {}, 'id');
  const table = await readTable(resolve(directory, file), { landmarks: [mappedId, 'id', column] });
  const idName = [mappedId, 'id'].find((name) => findColumn(table, name) >= 0) ?? mappedId;
  const [idColumn, valueColumn] = [requireColumn(table, idName), requireColumn(table, column)];
  const items = table.rows.map((row) => {
    const fault = faultAt(placeOf(table, row));
    const id = readName(row.cells[idColumn], 'id', fault);
    if (id === undefined) throw fault('It has no id.', 'Give it the id of its case.');
    return { id, value: row.cells[valueColumn] ?? null };
  });
  return new Map(
    distinctById(table, items).flatMap(({ id, value }) => (value === null ? [] : [[id, value]])),
  );
}
