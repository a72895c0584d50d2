import * as z from 'zod';
import { json, oneOrMany, text } from './common.ts';

export const EXPECTED_PATH = /^expected(\.[^.]+)*$/;

/** Keys that adjust the checks beside them, and check nothing themselves. */
export const SETTING_KEYS = ['path', 'ignoreCase'] as const;

export const EMPTY_CHECK = {
  problem: 'This check tests nothing.',
  remedy: 'Give it a key such as matches, maxLength or jsonSchema.',
};

const expectedPath = z.string().regex(EXPECTED_PATH, 'Write expected, or a path such as expected.route.');
const fromExpected = z.strictObject({ from: expectedPath });
const size = z.int().min(0);
const phrases = z.union([oneOrMany(z.union([text, z.number().transform(String)])), fromExpected]);

export const checkSchema = z
  .strictObject({
    path: text.describe('Checks this field of a JSON reply, as in summary.text.'),
    ignoreCase: z
      .boolean()
      .describe('By default patterns and phrases ignore letter case, and equals does not.'),
    matches: oneOrMany(text).describe('Regular expressions that must all match.'),
    notMatches: oneOrMany(text).describe('Regular expressions of which none may match.'),
    contains: phrases,
    notContains: phrases,
    equals: json.describe('A value, or { from: expected }.'),
    minLength: size,
    maxLength: size,
    minWords: size,
    maxWords: size,
  })
  .partial();

export type CheckSpec = z.output<typeof checkSchema>;
