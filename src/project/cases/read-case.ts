import { type Case, caseHash } from '../../core/case.ts';
import { asText, type Json, type JsonObject } from '../../core/json.ts';
import { requireJson } from '../tables/require-json.ts';
import { isBlank, placeOf, type Row, type Table } from '../tables/table.ts';
import { BRIEF_PARTS, type Field } from './fields.ts';
import type { ImageShelf } from './image-shelf.ts';
import type { Column, Layout, Source } from './layout.ts';
import { readBrief } from './read-brief.ts';
import { readCriteria } from './read-criteria.ts';
import { readInput } from './read-input.ts';
import { checkNumbers, readFlag, readKnownFailing, readName } from './read-values.ts';
import { faultAt, type RowFault } from './row-fault.ts';

/** The id is empty where the row gives none. */
export async function readCase(table: Table, row: Row, layout: Layout, shelf: ImageShelf): Promise<Case> {
  const place = placeOf(table, row);
  const fault = faultAt(place);
  const cells = row.cells.map((cell, index) =>
    layout.json.has(index) && typeof cell === 'string' && !isBlank(cell)
      ? requireJson(cell, `${place}, column "${table.columns[index]}"`)
      : cell,
  );
  const value = (field: Field) => {
    const source = layout.fields[field];
    const found = source && valueFrom(source, cells, fault);
    checkNumbers(found, field, fault);
    return found;
  };

  const images = layout.fields.images?.columns.map(({ index }) => cells[index] ?? null) ?? [];
  const segments = segmentsFrom(layout.segments, cells, readName(value('category'), 'category', fault));
  const parts = BRIEF_PARTS.map((part) => value(`brief.${part}`));
  const brief = readBrief({ whole: value('brief'), parts, segments }, place);
  if (brief) segments.adversarial = brief.adversarial;
  const input = await readInput(
    { input: value('input'), messages: value('messages'), images, brief },
    shelf,
    fault,
  );
  const testCase: Case = { id: readName(value('id'), 'id', fault) ?? '', hash: '', input, segments };
  const set = <Key extends keyof Case>(key: Key, member: Case[Key] | undefined) => {
    if (member !== undefined) testCase[key] = member;
  };
  const notes = value('notes');
  const flat = { owner: value('knownFailingOwner'), expires: value('knownFailingExpires') };
  set('context', value('context'));
  set('expected', value('expected'));
  set('notes', notes === undefined ? undefined : asText(notes));
  set('criteria', readCriteria(value('criteria'), place));
  set('subject', readName(value('subject'), 'subject', fault));
  set('mustPass', readFlag(value('mustPass'), 'mustPass', fault) || undefined);
  set('knownFailing', readKnownFailing(value('knownFailing'), flat, fault));
  testCase.hash = caseHash(testCase);
  return testCase;
}

/** Undefined where the row leaves it blank. */
function valueFrom(source: Source, cells: Row['cells'], fault: RowFault): Json | undefined {
  const [first, second] = source.columns.filter(({ index }) => !isBlank(cells[index]));
  if (!first) return undefined;
  if (source.kind === 'object') {
    return Object.fromEntries(source.columns.map(({ name, index }) => [name, cells[index] ?? null]));
  }
  if (second)
    throw fault(`"${first.name}" and "${second.name}" mean the same, and both are filled.`, 'Keep one.');
  return cells[first.index];
}

function segmentsFrom(columns: Column[], cells: Row['cells'], category: string | undefined): JsonObject {
  const segments: JsonObject = category === undefined ? {} : { category };
  for (const { name, index } of columns) {
    const cell = cells[index];
    // Assignment is safe: no segment name has two underscores in a row, so none is `__proto__`.
    if (cell !== undefined && cell !== null) segments[name] = cell;
  }
  return segments;
}
