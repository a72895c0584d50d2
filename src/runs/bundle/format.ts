import * as z from 'zod';
import type { Result, StandingFailure } from '../../core/result.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { report, run } from '../../core/schemas/run.ts';
import { answer, side, testCase, verdict } from '../../core/schemas/transcript.ts';

export const BUNDLE_FORMAT = 'countersign-bundle';
export const BUNDLE_VERSION = 1;

/** As for `--repeat`. With a gate's further samples, a case has fewer than twice as many. */
const MOST_REPEATS = 1000;

const text = z.string();
const sampleKey = {
  suite: text,
  caseId: text,
  sample: z
    .int()
    .min(0)
    .max(2 * MOST_REPEATS),
};

/** A bundle is these lines as gzipped JSON, in this order. */
export const bundleLine = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal(BUNDLE_FORMAT),
    version: z.literal(BUNDLE_VERSION),
    run: run.refine(
      ({ createdAt, plan: { repeats } }) =>
        Date.parse(createdAt) > 0 && repeats >= 1 && repeats <= MOST_REPEATS,
    ),
  }),
  /** The store hides keys in a text, so its hash cannot be worked out again. */
  z.object({ kind: z.literal('file'), hash: text, text }),
  z.object({ kind: z.literal('image'), mediaType: text, base64: text }),
  z.object({
    kind: z.literal('case'),
    suite: text,
    case: testCase,
    record: text,
    criteria: z.array(z.int().min(0)).readonly(),
  }),
  z.object({
    kind: z.literal('result'),
    result: objectOf<Result>({ ...sampleKey, side, answer, verdicts: z.array(verdict.nullable()) }),
  }),
  z.object({
    kind: z.literal('outcome'),
    report: report.nullable(),
    standing: z.array(
      objectOf<StandingFailure>({
        ...sampleKey,
        run: text,
        caseHash: text,
        criterionHash: text,
        digest: text,
      }),
    ),
  }),
  /** The SHA-256 of all the text before it. */
  z.object({ kind: z.literal('end'), digest: text }),
]);

export type BundleLine = z.output<typeof bundleLine>;
