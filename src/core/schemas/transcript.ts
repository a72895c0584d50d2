import * as z from 'zod';
import type { Overruling } from '../approvals.ts';
import type { Case, CaseInput, KnownFailing } from '../case.ts';
import type { CaseCriterion } from '../case-criterion.ts';
import { FALLBACK_CAUSES, type FallbackCause, type GuardStep } from '../guard-step.ts';
import type { Json } from '../json.ts';
import type { Answer, JudgeCall, Verdict } from '../result.ts';
import type { Brief, Disclosure, HiddenFact, Simulation } from '../simulation.ts';
import type { Image, Message, Step, Transcript, Turn, Usage } from '../transcript.ts';
import { objectOf, type Variant } from './object-of.ts';

export const json = z.unknown() as z.ZodType<Json>;
export const jsonObject = z.record(z.string(), json);
export const outcome = z.enum(['pass', 'fail', 'error']);
export const side = z.enum(['candidate', 'baseline']);
const names = z.array(z.string());

export const usage = objectOf<Usage>(
  {
    inputTokens: z.number(),
    cachedTokens: z.number(),
    outputTokens: z.number(),
    cost: z.number().nullable(),
  },
  'Usage',
);

const images = z.array(objectOf<Image>({ hash: z.string(), mediaType: z.string() }, 'Image'));

export const message = objectOf<Message>(
  { role: z.enum(['system', 'user', 'assistant']), content: z.string(), images: images.optional() },
  'Message',
);

export const step: z.ZodType<Step> = z.union([
  objectOf<Variant<Step, 'node'>>({ kind: z.literal('node'), name: z.string() }),
  objectOf<Variant<Step, 'tool'>>({
    kind: z.literal('tool'),
    name: z.string(),
    arguments: json.optional(),
    result: json.optional(),
  }),
  objectOf<GuardStep>({
    kind: z.literal('guard'),
    name: z.string(),
    rejected: z.array(names),
    fallback: z.enum(Object.keys(FALLBACK_CAUSES) as FallbackCause[]).optional(),
  }),
]);

export const turn = objectOf<Turn>({
  message: z.int(),
  data: json.optional(),
  steps: z.array(step),
  usage: usage.optional(),
  latencyMs: z.number().optional(),
  dropped: names.optional(),
});

const disclosure: z.ZodType<Disclosure> = z.union([
  z.object({ status: z.literal('hidden') }),
  z.object({ status: z.enum(['uncovered', 'volunteered', 'unconfirmed']), turn: z.int() }),
]);

export const ending = z.enum(['patient-ended', 'turn-cap', 'target-failed', 'simulator-failed']);

const simulation = objectOf<Simulation>(
  {
    ending,
    facts: z.array(disclosure),
    advice: z.array(z.enum(['given', 'none', 'unknown'])),
    rejected: z.array(z.object({ turn: z.int(), problem: z.string(), raw: z.string() })),
  },
  'Simulation',
);

export const transcript = objectOf<Transcript>(
  {
    messages: z.array(message),
    turns: z.array(turn),
    origin: z.enum(['live', 'cached', 'recorded']),
    simulation: simulation.optional(),
  },
  'Transcript',
);

export const answer: z.ZodType<Answer> = z.union([
  objectOf<Variant<Answer, 'answered'>>({ status: z.literal('answered'), transcript }),
  objectOf<Variant<Answer, 'crashed'>>({
    status: z.literal('crashed'),
    message: z.string(),
    partial: transcript.optional(),
  }),
  objectOf<Variant<Answer, 'error'>>({
    status: z.literal('error'),
    message: z.string(),
    partial: transcript.optional(),
  }),
]);

export const verdict = objectOf<Verdict>(
  {
    outcome,
    critique: z.string(),
    value: z.number().optional(),
    turn: z.int().optional(),
    usage: usage.optional(),
    judge: objectOf<JudgeCall>({
      system: z.string(),
      user: z.string(),
      raw: z.string().optional(),
      dropped: names.optional(),
      cached: z.boolean().optional(),
    }).optional(),
    rejudged: z.array(z.object({ outcome, critique: z.string() })).optional(),
  },
  'Verdict',
);

const brief = objectOf<Brief>(
  {
    persona: z.string(),
    scenario: z.string(),
    hiddenFacts: z.array(objectOf<HiddenFact>({ fact: z.string(), cues: names.optional() })),
    opening: z.string().optional(),
    maxTurns: z.int(),
    adversarial: z.boolean(),
  },
  'Brief',
);

const caseInput: z.ZodType<CaseInput> = z.union([
  objectOf<Variant<CaseInput, 'value'>>({ kind: z.literal('value'), value: json, images: images.optional() }),
  objectOf<Variant<CaseInput, 'messages'>>({ kind: z.literal('messages'), messages: z.array(message) }),
  objectOf<Variant<CaseInput, 'brief'>>({ kind: z.literal('brief'), brief }),
]);

export const testCase = objectOf<Case>(
  {
    id: z.string(),
    hash: z.string(),
    input: caseInput,
    simulator: z.string().optional(),
    context: json.optional(),
    expected: json.optional(),
    notes: z.string().optional(),
    criteria: (z.array(jsonObject) as z.ZodType as z.ZodType<CaseCriterion[]>).optional(),
    subject: z.string().optional(),
    mustPass: z.boolean().optional(),
    knownFailing: objectOf<KnownFailing>({ owner: z.string(), expires: z.string() }).optional(),
    segments: jsonObject,
  },
  'Case',
);

export const overruling = objectOf<Overruling>(
  {
    suite: z.string(),
    case: z.string(),
    caseHash: z.string(),
    criterion: z.string(),
    criterionHash: z.string(),
    transcript: z.string(),
    outcome: z.enum(['pass', 'fail']),
    reason: z.string(),
    by: z.string(),
    at: z.string(),
  },
  'Overruling',
);
