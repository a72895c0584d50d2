import * as z from 'zod';
import { command, oneOrMany, text } from './common.ts';

const file = z.strictObject({ file: text, sheet: text.optional() });

export const caseSourceSchema = z.union([
  text.transform((path): z.output<typeof file> => ({ file: path })),
  file,
  z.strictObject({ command }),
]);

/** From a case's field, or the name of a segment, to the file's column. */
export const columnsSchema = z.record(text, oneOrMany(text));

export type CaseSource = z.output<typeof caseSourceSchema>;
export type Columns = z.output<typeof columnsSchema>;
