import { dirname, resolve } from 'node:path';
import type { Case } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import type { CaseSource, Columns } from '../schema/cases.ts';
import { readCommandTable } from '../tables/read-command-table.ts';
import { readTable } from '../tables/read-table.ts';
import { assignIds } from './assign-ids.ts';
import { distinctById } from './distinct-by-id.ts';
import { ImageShelf } from './image-shelf.ts';
import { caseLandmarks, layOut } from './layout.ts';
import { readCase } from './read-case.ts';
import { unifyCategories } from './unify-categories.ts';

export interface LoadedCases {
  cases: Case[];
  /** A reader for each image, by its hash. */
  images: Map<string, () => Promise<Uint8Array>>;
}

/** `directory` is that of the configuration. */
export async function loadCases(
  source: CaseSource,
  columns: Columns | undefined,
  directory: string,
  signal?: AbortSignal,
): Promise<LoadedCases> {
  const landmarks = caseLandmarks(columns ?? {});
  const table =
    'file' in source
      ? await readTable(resolve(directory, source.file), { landmarks, sheet: source.sheet })
      : await readCommandTable(source.command, { landmarks, directory, timeout: source.timeout, signal });
  if (table.rows.length === 0) {
    throw new UsageError('There are no cases.', {
      place: table.name,
      remedy: 'Add at least one. In a sheet, cases go below a row of column names.',
    });
  }

  const layout = layOut(table, columns ?? {}, source.json ?? []);
  const shelf = new ImageShelf('file' in source ? dirname(resolve(directory, source.file)) : directory);
  const cases: Case[] = [];
  for (const row of table.rows) {
    signal?.throwIfAborted();
    cases.push(await readCase(table, row, layout, shelf));
    // Or a large file would be in memory twice, as rows and as cases.
    row.cells.length = 0;
  }
  unifyCategories(cases);
  assignIds(cases);
  return { cases: distinctById(table, cases), images: shelf.readers };
}
