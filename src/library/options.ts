import * as z from 'zod';
import { oneOrMany, segmentFilter, text } from '../project/schema/common.ts';
import { validate } from '../project/validate.ts';

const callback = z.custom<() => void>((value) => typeof value === 'function', 'Give a function.');
const whole = (most: number) => z.int().min(1).max(most);
const latestOrRun = z.union([z.literal(true), text]);

const workspace = z.strictObject({
  config: text,
  signal: z.instanceof(AbortSignal, { error: 'Give an AbortSignal.' }),
  onProgress: callback,
  onOutput: callback,
});
const evaluation = workspace
  .extend({
    onNotice: callback,
    concurrency: whole(10_000),
    cache: z.boolean(),
    distributed: z.boolean(),
    maxCalls: whole(1e9),
    maxCost: z.number().positive(),
    name: z.string(),
    note: z.string(),
    target: text,
    profile: text,
    suites: oneOrMany(text),
    where: segmentFilter,
    onlyFailing: latestOrRun,
    resume: latestOrRun,
    by: text,
  })
  .partial();
const run = evaluation.extend({ repeat: whole(1000), regrade: text }).partial();
const ruling = workspace
  .extend({ suite: text, by: text, signing: z.unknown() })
  .partial()
  .extend({ run: text, criterion: text, reason: text });
const destination = z.custom(
  (to) => typeof to === 'string' || typeof Object(to).write === 'function',
  'Give a path or a stream.',
);

const SCHEMAS = {
  run,
  gate: evaluation.extend({ against: text, attempts: text }).partial(),
  flaky: evaluation,
  acceptBaseline: evaluation.extend({ reason: text, all: z.boolean(), signing: z.unknown() }).partial(),
  compare: run.omit({ target: true, resume: true, regrade: true, by: true }),
  decideAgain: workspace.extend({ by: text }).partial(),
  overrule: ruling.extend({
    case: text,
    outcome: z.enum(['pass', 'fail']),
    samples: z.array(z.int().min(0)).min(1).optional(),
    side: z.enum(['candidate', 'baseline']).optional(),
  }),
  waive: ruling.extend({ cases: oneOrMany(text), until: text.optional() }),
  exportRun: workspace
    .partial()
    .extend({ format: z.enum(['jsonl', 'csv', 'xlsx', 'bundle']), out: destination }),
  sendToMlflow: workspace.extend({ experiment: text }).partial(),
  importBundle: workspace.partial(),
};

/** Holds options to the limits of the command's flags. Unchecked, a mistyped `against` would gate against nothing. */
export function checked<Options>(name: keyof typeof SCHEMAS, options: Options): Options {
  return validate(SCHEMAS[name], options, () => `${name}’s options`) as Options;
}
