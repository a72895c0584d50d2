import * as z from 'zod';
import { command, json, moduleReference, seconds, text } from './common.ts';

const shared = {
  timeout: seconds.optional().describe('Seconds that one reply may take.'),
  prompts: z.record(text, text).optional().describe('Prompt files by name. Every call carries their text.'),
  options: z.record(text, json).optional().describe('Passed on every call, such as a sub-agent’s model.'),
  version: text
    .optional()
    .describe('Tells versions apart where the project’s files do not, as for a remote service.'),
};

export const targetSchema = z.union([
  z.strictObject({ module: moduleReference, ...shared }),
  z.strictObject({ model: text, prompt: text.optional(), ...shared }),
  z.strictObject({ http: z.url(), output: z.string().optional(), ...shared }),
  z.strictObject({ command, ...shared }),
  z.strictObject({ recorded: text, file: text.optional() }),
]);

export type TargetSpec = z.output<typeof targetSchema>;
