import * as z from 'zod';
import { command, oneOrMany, seconds, text } from './common.ts';

const json = oneOrMany(text).optional().describe('Columns of a sheet whose cells hold JSON.');
const file = z.strictObject({ file: text, sheet: text.optional(), json });

export const caseSourceSchema = z.union([
  text.transform((path): z.output<typeof file> => ({ file: path })),
  file,
  z.strictObject({
    command,
    timeout: seconds.optional().describe('Seconds that the command may take.'),
    json,
  }),
]);

/** From a case's field, or the name of a segment, to the file's column. */
export const columnsSchema = z.record(text, oneOrMany(text));

export type CaseSource = z.output<typeof caseSourceSchema>;
export type Columns = z.output<typeof columnsSchema>;
