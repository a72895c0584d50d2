import * as z from 'zod';

const made = { id: z.string().regex(/^e[\da-f]{12}$/), by: z.string(), at: z.iso.datetime() };

/** A change that someone made on a team's server to what belongs in git. */
const editSchema = z.discriminatedUnion('kind', [
  z.object({ ...made, kind: z.literal('lock'), lines: z.array(z.string()) }),
  z.object({
    ...made,
    kind: z.literal('file'),
    /** Relative to the configuration. */
    path: z.string(),
    /** Null for a new file. */
    before: z.string().nullable(),
    after: z.string(),
  }),
]);

export const EDITS_FORMAT = 1;
export const editPage = z.object({ format: z.int(), edits: z.array(editSchema), more: z.boolean() });

export type Edit = z.output<typeof editSchema>;
export type FileEdit = Extract<Edit, { kind: 'file' }>;
