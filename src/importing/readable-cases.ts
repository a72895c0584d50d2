import { dirname, resolve } from 'node:path';
import type { Case } from '../core/case.ts';
import { keepUsageError } from '../core/errors.ts';
import { asText, type Json, type JsonObject } from '../core/json.ts';
import { fieldNamed } from '../project/cases/fields.ts';
import { ImageShelf } from '../project/cases/image-shelf.ts';
import { layOut } from '../project/cases/layout.ts';
import { readCase } from '../project/cases/read-case.ts';
import { imageReferences } from '../project/cases/read-input.ts';
import { relativePath } from '../project/paths.ts';
import { recordTable } from '../project/tables/parse-records.ts';
import { placeOf, type Row } from '../project/tables/table.ts';
import type { Conversion } from './conversion.ts';

/**
 * The converted cases that a suite can read, each with an id of its own. The others are listed. `file` is their
 * source, and `folder` is where they will be.
 */
export async function readableCases(
  conversion: Conversion,
  file: string,
  folder: string,
): Promise<{ fields: JsonObject; read: Case }[]> {
  const shelf = new ImageShelf(folder);
  const uses = new Map<string, number>();
  const moved = (reference: Json) =>
    typeof reference === 'string' && !/^[a-z]{2,}:/i.test(reference)
      ? relativePath(folder, resolve(dirname(file), reference))
      : reference;
  const readable = [];
  for (const { place, fields } of conversion.cases) {
    for (const [name, cell] of Object.entries(fields))
      if (fieldNamed(name) === 'images') fields[name] = imageReferences(cell).map(moved);
    try {
      const table = recordTable('', 'item', [[0, { input: null, ...fields }]]);
      const row: Row = table.rows[0] ?? { number: 0, cells: [] };
      const read = await readCase(table, row, layOut(table, {}, []), shelf);
      const idName = Object.keys(fields).find((name) => fieldNamed(name) === 'id');
      if (idName !== undefined && uses.has(read.id)) {
        conversion.remark('changed', 'An earlier case has its id, so a number was added.', place);
        fields[idName] = numbered(read.id, uses);
      }
      if (idName !== undefined) uses.set(asText(fields[idName] ?? '').trim(), 1);
      readable.push({ fields, read });
    } catch (error) {
      const problem = keepUsageError(error).message.replace(
        placeOf({ name: '', unit: 'item' }, { number: 0 }),
        '',
      );
      conversion.remark('missing', `A case${problem}`, place);
    }
  }
  return readable;
}

function numbered(id: string, uses: Map<string, number>): string {
  let number = uses.get(id) ?? 1;
  do number++;
  while (uses.has(`${id}-${number}`));
  uses.set(id, number);
  return `${id}-${number}`;
}
