import { expect } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { loadCases } from '../../src/project/cases/load-cases.ts';
import { caseSourceSchema, columnsSchema } from '../../src/project/schema/cases.ts';
import { createProject } from '../support/project.js';

/** `source` and `columns` are written as in a configuration. */
export function load(source, columns, directory = '.', signal = undefined) {
  return loadCases(
    caseSourceSchema.parse(source),
    columns && columnsSchema.parse(columns),
    directory,
    signal,
  );
}

export async function casesIn(file, content, { columns, ...source } = {}) {
  const { directory } = createProject({ [file]: content });
  return (await load({ file, ...source }, columns, directory)).cases;
}

export const jsonCases = (records, options) => casesIn('cases.json', JSON.stringify(records), options);

/** The message of the `UsageError` that a promise must be rejected with. */
export async function refusal(promise) {
  const error = await promise.then(
    () => expect.unreachable('It was accepted.'),
    (thrown) => thrown,
  );
  expect(error.name, error.stack).toBe('UsageError');
  return error.message;
}

/** `sheets` holds rows by sheet name. */
export function workbook(sheets) {
  return writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
}
