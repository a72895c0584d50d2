import * as z from 'zod';
import type { CoverageCell, SuiteCoverage } from '../../core/coverage.ts';
import { type AcceptedCase, DRAFT_STATUSES, type DraftCase } from '../../core/draft-case.ts';
import { EDITORS, READERS } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { jsonObject } from '../../core/schemas/transcript.ts';
import { pageOf, paging, type Route, text, wholeNumber } from './route.ts';

const cell = objectOf<CoverageCell>(
  {
    segments: z.record(z.string(), z.string()),
    cases: z.int(),
    needed: z.int(),
    missing: z.int(),
    drafts: z.int(),
    limit: z.object({ criterion: z.string().optional(), floor: z.number(), cases: z.int() }).nullable(),
    supports: z.number(),
    impossible: z.boolean(),
  },
  'CoverageCell',
);

const coverage = objectOf<SuiteCoverage>({
  suite: z.string(),
  cases: z.int(),
  declared: z.boolean(),
  dimensions: z.array(z.object({ name: z.string(), values: z.array(z.string()) })),
  cells: z.array(cell),
  edgeCases: z.array(cell),
  categories: z.array(cell),
  undeclared: z.array(z.object({ segment: z.string(), value: z.string(), cases: z.int() })),
  unbounded: z.array(z.string()),
});

export const draftCase = objectOf<DraftCase>(
  {
    id: z.string(),
    suite: z.string(),
    origin: z.union([
      z.object({ kind: z.literal('generated'), model: z.string() }),
      z.object({ kind: z.literal('production'), conversation: z.string() }),
    ]),
    fields: jsonObject,
    status: z.enum(DRAFT_STATUSES),
    createdAt: z.string(),
    createdBy: z.string(),
    changedBy: z.string().optional(),
    reason: z.string().optional(),
    text: z.string().describe('Exactly what accepting it writes.'),
    digest: z.string(),
  },
  'DraftCase',
);

const decided = z.object({
  accepted: z.array(objectOf<AcceptedCase>({ id: z.string(), suite: z.string(), file: z.string() })),
  edited: z.array(z.string()),
  rejected: z.array(z.string()),
});

const suite = text.optional();
const reviewer = text.describe('Who is asking.');

export const draftRoutes = {
  coverage: {
    method: 'get',
    path: '/api/coverage',
    allow: READERS,
    summary: 'Which combinations of a suite, by default the first that declares some, have too few cases',
    input: z.strictObject({ suite }),
    response: z.object({
      suites: z.array(z.string()),
      coverage: coverage.nullable(),
      problem: z.string().optional().describe('Why the suite cannot be counted.'),
    }),
  },
  draftCases: {
    method: 'get',
    path: '/api/drafts',
    allow: READERS,
    summary: 'Proposed cases, the oldest first',
    input: z.strictObject({
      suite,
      status: z.enum(DRAFT_STATUSES).default('pending'),
      including: text.optional().describe('A draft of that status to put first, if it is on another page.'),
      ...paging,
      limit: wholeNumber.min(0).max(200).default(50).describe('0 for the counts alone.'),
    }),
    response: pageOf(draftCase).extend({
      suites: z.array(z.string()),
      counts: z.record(z.enum(DRAFT_STATUSES), z.int()),
    }),
  },
  decideDraft: {
    method: 'post',
    path: '/api/drafts/{id}/decision',
    allow: EDITORS,
    summary: 'Accepts a draft into its suite, edits it or rejects it',
    input: z.strictObject({
      id: text,
      digest: text.describe('Of the draft as it was shown.'),
      reviewer,
      action: z.enum(['accept', 'edit', 'reject']),
      parts: z.record(text, z.string()).optional().describe('For an edit: new texts, by the name of a part.'),
      reason: text.max(2000).optional(),
    }),
    response: decided,
  },
  exportDrafts: {
    method: 'post',
    path: '/api/drafts/workbook',
    allow: EDITORS,
    summary: 'An Excel workbook of the drafts that wait',
    input: z.strictObject({ suite, reviewer }),
    response: z.object({ drafts: z.int(), leftOut: z.int(), content: z.string().describe('In base64.') }),
  },
  importDrafts: {
    method: 'post',
    path: '/api/drafts/decisions',
    allow: EDITORS,
    summary: 'Takes back the edits and decisions in such a workbook, whole or not at all',
    input: z.strictObject({
      reviewer,
      file: text.max(255).describe('Its name, whose ending gives its format.'),
      content: z.string().describe('In base64.'),
    }),
    mostMebibytes: 40,
    response: decided.extend({ warnings: z.array(z.string()) }),
  },
} as const satisfies Record<string, Route>;
