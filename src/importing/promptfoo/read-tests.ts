import { dirname, extname } from 'node:path';
import { isObject, type Json, type JsonObject } from '../../core/json.ts';
import { shownPath } from '../../project/paths.ts';
import { readTable } from '../../project/tables/read-table.ts';
import type { Table } from '../../project/tables/table.ts';
import type { Conversion } from '../conversion.ts';
import { recordsOf, SourceNode } from '../source-node.ts';
import { csvTest } from './csv-test.ts';
import { type Files, isFileReference } from './files.ts';
import { reasonOf, Unconvertible } from './unconvertible.ts';

const MOST_COMBINATIONS = 10_000;

/** A test as it is written, over its scenario, over the default test. */
export interface Test {
  layers: SourceNode[];
  /** Where a file of variables is looked for, if not beside the configuration. */
  directory?: string;
}

/** The tests that a list gives or refers to. */
export async function testsIn(list: SourceNode, files: Files, conversion: Conversion): Promise<Test[]> {
  const tests: Test[][] = [];
  for (const item of list.items) {
    const reference = item.at('path').value ?? item.value;
    try {
      if (typeof reference !== 'string') tests.push([{ layers: [item] }]);
      else {
        const [path = '', sheet] = reference.split(/(?<=\.xlsx)#/);
        for (const file of await files.matching(path)) tests.push(await testsInFile(file, sheet));
      }
    } catch (error) {
      conversion.remark('missing', `Tests: ${reasonOf(error)}`, item.place);
    }
  }
  return tests.flat();
}

async function testsInFile(file: string, sheet?: string): Promise<Test[]> {
  const nodes = /^\.(ya?ml|json)$/.test(extname(file))
    ? (await SourceNode.read(file)).items
    : rowsOf(await readTable(shownPath(file), { landmarks: ['__expected', '__expected1'], sheet }));
  return nodes.map((node) => ({ layers: [node], directory: dirname(file) }));
}

function rowsOf(table: Table): SourceNode[] {
  return recordsOf(table, true).map(({ place, record }) =>
    SourceNode.of(table.unit === 'row' ? csvTest(record) : record, place),
  );
}

/** The topmost layer that gives a value at this path. */
export function settingOf({ layers }: Test, key: string, inner?: string): SourceNode | undefined {
  return layers
    .map((layer) => (inner === undefined ? layer.at(key) : layer.at(key).at(inner)))
    .findLast(({ isGiven }) => isGiven);
}

/** Each combination of the test's variables, with files not yet read. A list of texts or a pattern makes several. */
export async function combinationsOf(test: Test, files: Files): Promise<JsonObject[]> {
  const vars = new Map<string, Json>();
  for (const layer of test.layers) {
    const given = layer.at('vars');
    for (const part of isObject(given.value) ? [given] : await varFiles(given, files, test.directory))
      for (const [name, value] of Object.entries(part.members)) vars.set(name, value);
  }
  if (settingOf(test, 'options', 'disableVarExpansion')?.value) return [Object.fromEntries(vars)];

  let combinations: JsonObject[] = [{}];
  for (const [name, value] of vars) {
    const values = await choicesOf(value, files);
    if (combinations.length * values.length > MOST_COMBINATIONS)
      throw new Unconvertible('Its variables have over 10,000 combinations.');
    combinations = combinations.flatMap((known) => values.map((each) => ({ ...known, [name]: each })));
  }
  return combinations;
}

async function varFiles(list: SourceNode, files: Files, directory?: string): Promise<SourceNode[]> {
  const found = await Promise.all(list.items.map(({ value }) => files.matching(String(value), directory)));
  return Promise.all(found.flat().map((file) => SourceNode.read(file)));
}

async function choicesOf(value: Json, files: Files): Promise<Json[]> {
  if (isFileReference(value)) return (await files.matching(value)).map((file) => `file://${file}`);
  return Array.isArray(value) && typeof value[0] === 'string' ? value : [value];
}
