import * as z from 'zod';
import type { Budgets, PlannedCriterion } from '../criterion.ts';
import type {
  Cell,
  Exhibit,
  GuardSummary,
  Rate,
  Reason,
  Share,
  SimulationSummary,
  SuiteSummary,
} from '../decision.ts';
import type {
  Against,
  Aim,
  GitState,
  GraphNodes,
  PlannedSuite,
  PlannedTarget,
  Progress,
  Report,
  Run,
  RunPlan,
  Selection,
  Spent,
  TrackedFile,
} from '../run.ts';
import { RUN_KINDS } from '../run.ts';
import type { Signatory, SignatureNote } from '../signature.ts';
import { measurement, measureName } from './mean.ts';
import { objectOf, type Shape, type Variant } from './object-of.ts';
import { ending, json, jsonObject, usage } from './transcript.ts';

export const role = z.enum(['satisfice', 'optimize', 'critical']);
export const runKind = z.enum(RUN_KINDS);
export const releaseVerdict = z.enum(['pass', 'block', 'inconclusive']);
export const latencyMs = z.object({ p50: z.number(), p95: z.number(), p99: z.number() }).nullable();

export const rateShape = {
  cases: z.int(),
  pass: z.int(),
  fail: z.int(),
  error: z.int(),
  missing: z.int().optional(),
  rate: z.number(),
  lower: z.number(),
  upper: z.number(),
} satisfies Shape<Rate>;
export const rate = objectOf<Rate>(rateShape, 'Rate');

export const cell = objectOf<Cell>(
  {
    suite: z.string(),
    category: z.string(),
    criterion: z.string(),
    role,
    advisory: z.boolean(),
    signed: z.literal(true).optional(),
    floor: z.number().optional(),
    ...rateShape,
    crashed: z.int(),
    alwaysFail: z.int(),
    flaky: z.int(),
    baseline: z.object({ ...rateShape, worse: z.int(), better: z.int() }).optional(),
    mean: measurement.optional(),
  },
  'Cell',
);

const exhibit = objectOf<Exhibit>({
  id: z.string(),
  sample: z.int(),
  run: z.string().optional(),
  fresh: z.object({ runs: z.int(), candidateFails: z.int(), baselineFails: z.int().optional() }).optional(),
});

const reason = objectOf<Reason>(
  {
    kind: z.string(),
    effect: z.enum(['block', 'inconclusive', 'warning']),
    message: z.string(),
    remedy: z.string(),
    suite: z.string().optional(),
    category: z.string().optional(),
    criterion: z.string().optional(),
    cases: z.array(exhibit).optional(),
  },
  'Reason',
);

const simulationSummary = objectOf<SimulationSummary>({
  endings: z.record(ending, z.int()),
  discovery: z
    .object({
      facts: z.record(z.enum(['uncovered', 'volunteered', 'unconfirmed', 'hidden']), z.int()),
      anyUncovered: rate,
      allUncovered: rate,
      askedBeforeAdvising: rate,
    })
    .nullable(),
});

const share = objectOf<Share>(
  { count: z.int(), rate: z.number(), lower: z.number(), upper: z.number() },
  'Share',
);

const suiteSummary = objectOf<SuiteSummary>({
  suite: z.string(),
  cases: z.int(),
  criteria: z.array(
    z.object({
      ...rateShape,
      criterion: z.string(),
      baseline: rate.optional(),
      mean: measurement.optional(),
    }),
  ),
  latencyMs,
  usage: usage.nullable(),
  simulation: simulationSummary.optional(),
  guard: objectOf<GuardSummary>({
    samples: z.int(),
    firstDraftRejected: share,
    fallback: share,
    undecided: share,
  }).optional(),
});

const spent = objectOf<Spent>(
  { calls: z.int(), tokens: z.number(), cost: z.number(), unpriced: z.boolean() },
  'Spent',
);

export const signatureNote = objectOf<SignatureNote>(
  {
    rubric: z.string(),
    hash: z.string(),
    by: objectOf<Signatory>({
      id: z.string(),
      name: z.string(),
      role: z.string(),
      registration: z.string().nullable(),
    }),
    at: z.string(),
    expires: z.string().nullable(),
  },
  'Signature',
);

export const report = objectOf<Report>(
  {
    run: z.string(),
    kind: runKind,
    target: z.string(),
    against: z.string().nullable(),
    attempt: z.int().optional(),
    signatures: z.array(signatureNote).optional(),
    verdict: releaseVerdict,
    reasons: z.array(reason),
    warnings: z.array(reason),
    cells: z.array(cell),
    suites: z.array(suiteSummary),
    spent,
  },
  'Report',
);

export const plannedCriterion = objectOf<PlannedCriterion>(
  {
    name: z.string(),
    rubric: z.string(),
    hash: z.string(),
    kind: z.enum(['check', 'judge']),
    servedAt: z.string().optional(),
    fromCase: z.literal(true).optional(),
    measures: measureName.optional(),
    role,
    floor: z.number().optional(),
    demonstrate: z.boolean().optional(),
    threshold: z.number().optional(),
    regression: z.enum(['strict', 'tolerant', 'off']),
    advisory: z.boolean(),
    signature: z.string().optional(),
  },
  'Criterion',
);

const trackedFiles = z.record(z.string(), objectOf<TrackedFile>({ path: z.string(), hash: z.string() }));

const target = objectOf<PlannedTarget>(
  {
    name: z.string(),
    kind: z.string(),
    version: z.string(),
    prompts: trackedFiles,
    options: jsonObject.optional(),
    model: json.optional(),
  },
  'Target',
);

const lacks = z.array(z.string()).optional();

const against: z.ZodType<Against> = z.union([
  objectOf<Variant<Against, 'target'>>({ kind: z.literal('target'), target, lacks }),
  objectOf<Variant<Against, 'commit'>>({
    kind: z.literal('commit'),
    ref: z.string(),
    commit: z.string(),
    target,
    lacks,
  }),
  objectOf<Variant<Against, 'baseline'>>({ kind: z.literal('baseline'), path: z.string() }),
]);

const plannedSuite = objectOf<PlannedSuite>({
  name: z.string(),
  aim: objectOf<Aim>({
    suite: z.string(),
    agent: z.string(),
    graph: objectOf<GraphNodes>({ nodes: z.array(z.string()), subAgents: z.array(z.string()) }),
  }).optional(),
  caseSet: z.string(),
  cases: z.int(),
  criteria: z.array(plannedCriterion),
  rubrics: trackedFiles,
  signatures: z.array(signatureNote).optional(),
  budgets: objectOf<Budgets>({
    latencyMs: z.record(z.string(), z.number()).optional(),
    costPerCase: z.number().optional(),
  }),
  patient: json.optional(),
});

const plan = objectOf<RunPlan>({
  kind: runKind,
  selection: objectOf<Selection>({
    profile: z.string().optional(),
    suites: z.array(z.string()).optional(),
    where: z.record(z.string(), z.array(z.string())).optional(),
    failingIn: z.string().optional(),
  }),
  repeats: z.int(),
  candidate: target,
  against: against.optional(),
  regradeOf: z.string().optional(),
  suites: z.array(plannedSuite),
  judges: jsonObject,
  hosts: z.object({ judges: z.record(z.string(), z.string()), target: z.string().optional() }).optional(),
  servedAt: z.record(z.string(), z.string()).optional(),
  addresses: z.record(z.string(), z.string()).optional(),
});

/** A run less its plan. */
export const runShape: Shape<Omit<Run, 'plan'>> = {
  id: z.string(),
  name: z.string().nullable(),
  note: z.string().nullable(),
  createdAt: z.string(),
  createdBy: z.string(),
  status: z.enum(['running', 'stopped', 'finished']),
  git: objectOf<GitState>({
    commit: z.string(),
    branch: z.string().nullable(),
    dirty: z.boolean(),
  }).nullable(),
  progress: objectOf<Progress>({ done: z.int(), total: z.int(), spent }),
};
export const run = objectOf<Run>({ ...runShape, plan }, 'Run');
