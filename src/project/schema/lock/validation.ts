import * as z from 'zod';

const count = z.int().min(0).max(1e6);
const confusion = z.object({
  truePositive: count,
  falseNegative: count,
  falsePositive: count,
  trueNegative: count,
});

export const validation = z.object({
  kind: z.literal('validation'),
  criterion: z.string(),
  status: z.enum(['validated', 'failed', 'not-enough-evidence']),
  bar: z.number(),
  heldOut: confusion,
  seeded: confusion.optional(),
  quoted: z.object({ fails: count, passes: count }).optional(),
  tied: count.optional(),
  attempt: count.min(2).optional(),
  looks: count,
  by: z.string(),
  at: z.iso.datetime({ offset: true }),
  criterionHash: z.string(),
  servedAt: z.string().optional(),
});

/** Someone saw a judge's figures, or its disagreements, on held-out labels. */
export const look = z.object({
  kind: z.literal('look'),
  criterion: z.string(),
  saw: z.enum(['figures', 'disagreements']),
  /** It could have validated a judge. */
  isAttempt: z.literal(true).optional(),
  by: z.string(),
  at: z.iso.datetime({ offset: true }),
  /** Of what was seen. Seeing the same again is no new look. */
  digest: z.string(),
});
