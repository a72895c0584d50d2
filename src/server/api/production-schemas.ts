import * as z from 'zod';
import type { ErasureCounts } from '../../core/erasure.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { rate, rateShape } from '../../core/schemas/run.ts';
import { outcome } from '../../core/schemas/transcript.ts';
import type { Span } from '../../core/span.ts';
import { conversation } from './conversation-routes.ts';
import { correctedShape } from './corrected-schemas.ts';

const names = z.array(z.string());
const share = z.object({
  count: z.int(),
  of: z.int(),
  rate: z.number(),
  lower: z.number(),
  upper: z.number(),
});
const reportedBy = { conversations: z.int().describe('Those that reported it.') };

export const activity = z.object({
  from: z.string(),
  last: z.string(),
  sources: names.describe('Of every stored conversation, whatever the period.'),
  retentionDays: z.int().nullable(),
  conversations: z.int(),
  replies: z.int(),
  patients: z.int(),
  returning: z.int().describe('Patients who started conversations on more than one day.'),
  days: z.array(z.object({ day: z.string(), conversations: z.int() })),
  withFeedback: z.int(),
  scores: z.object({ mean: z.number(), low: share }).nullable(),
  latencyMs: z.object({ ...reportedBy, p50: z.number(), p95: z.number(), p99: z.number() }).nullable(),
  tokens: z.object({ ...reportedBy, input: z.number(), output: z.number() }).nullable(),
  cost: z.object({ ...reportedBy, dollars: z.number() }).nullable(),
});

export const segmentRate = z.object({
  segment: z.string(),
  ...rateShape,
  corrected: z.object(correctedShape).nullable(),
});

export const criteria = z.object({
  gate: z.object({ run: z.string(), createdAt: z.string() }).nullable(),
  segments: names,
  criteria: z.array(
    z.object({
      criterion: z.string(),
      question: z.string(),
      critical: z.boolean(),
      floor: z.number().optional(),
      production: segmentRate.nullable(),
      days: z.array(z.object({ day: z.string(), ...rateShape })),
      development: z.array(z.object({ suite: z.string(), rate, sameGrading: z.boolean() })),
      unfinishedDays: names,
      otherVersions: z.int(),
    }),
  ),
});

export const tags = z.object({
  versions: names,
  uncounted: z
    .array(z.object({ tag: z.string(), conversations: z.int() }))
    .describe('In conversations that the tagger has yet to read whole, so in no share.'),
  tags: z.array(
    z.object({
      tag: z.string(),
      share,
      days: z.array(share.extend({ day: z.string() })),
      versions: z.array(share).describe('In the order of `versions`.'),
    }),
  ),
});

export const choices = z.object({ sources: names, versions: names, tags: names, criteria: names });

export const conversationSummary = z.object({
  id: z.string(),
  source: z.string(),
  startedAt: z.string(),
  excerpt: z.string(),
  replies: z.int(),
  feedback: z.int(),
  failed: names,
  tags: names,
});

const span = z.looseObject({ id: z.string() }).describe('As it was stored, whichever protocol sent it.');

export const conversationDetail = z.object({
  conversation,
  verdicts: z.array(
    z.object({ criterion: z.string(), outcome, critique: z.string(), turn: z.int().optional() }),
  ),
  tags: names,
  queues: z.array(z.object({ id: z.string(), name: z.string() })),
  spans: z.array(span as z.ZodType as z.ZodType<Span>),
});

export const erasure = z.object({
  erased: objectOf<ErasureCounts>({
    conversations: z.int(),
    spans: z.int(),
    items: z.int(),
    labels: z.int(),
    cases: z.int(),
    images: z.int(),
  }),
  cases: z.array(z.object({ suite: z.string(), id: z.string() })),
});
