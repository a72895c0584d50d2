import * as z from 'zod';
import { READERS, ROLES } from '../../core/roles.ts';
import { runKind } from '../../core/schemas/run.ts';
import { comparison } from './comparison-schemas.ts';
import * as page from './page-schemas.ts';
import { pageOf, paging, type Route, run, text } from './route.ts';

const columns = text.describe(
  'Two to eight runs, between commas. `RUN:baseline` is the other side of a gate.',
);

export const runRoutes = {
  runs: {
    method: 'get',
    path: '/api/runs',
    allow: READERS,
    summary: 'Runs, the newest first',
    input: z.strictObject({ target: text.optional(), kind: runKind.optional(), ...paging }),
    response: pageOf(page.runSummary).extend({
      targets: z.array(z.string()).describe('Every target that has a run, whatever the filters.'),
    }),
  },
  trends: {
    method: 'get',
    path: '/api/trends',
    allow: READERS,
    summary: 'Each criterion’s rate over the latest finished runs, less those of cases chosen by hand',
    input: z.strictObject({ target: text.optional(), kind: runKind.optional(), limit: paging.limit }),
    response: z.object({ items: z.array(page.trend) }),
  },
  run: {
    method: 'get',
    path: '/api/runs/{run}',
    allow: READERS,
    summary: 'A run with its latest report',
    input: z.strictObject({ run }),
    response: page.runDetail,
  },
  cells: {
    method: 'get',
    path: '/api/runs/{run}/cells',
    allow: READERS,
    summary: 'A run’s cells grouped by a segment, whose values stand in `category`',
    input: z.strictObject({ run, by: text.default('category') }),
    response: page.grouping,
  },
  hotspots: {
    method: 'get',
    path: '/api/runs/{run}/hotspots',
    allow: READERS,
    summary:
      'Segment values that hold more than their share of failing cases, clear ones first and then by excess',
    input: z.strictObject({ run, suite: text.optional(), criterion: text.optional(), limit: paging.limit }),
    response: z.object({ items: z.array(page.hotspot) }),
  },
  cases: {
    method: 'get',
    path: '/api/runs/{run}/cases',
    allow: READERS,
    summary: 'A run’s cases: failures, then errors, then passes',
    input: z.strictObject({
      run,
      search: text.optional().describe('Text in the id, input, reply or a critique, in any letter case.'),
      suite: text.optional(),
      category: text.optional(),
      segment: text.optional().describe('Given together with `value`.'),
      value: text.optional(),
      criterion: text.optional().describe('Only cases that it applies to, with `outcome` under it alone.'),
      outcome: page.caseOutcome.optional(),
      ...paging,
    }),
    response: pageOf(page.caseSummary).extend({
      outcomes: z.record(page.caseOutcome, z.int()).describe('Counts under every filter but `outcome`.'),
    }),
  },
  case: {
    method: 'get',
    path: '/api/runs/{run}/case',
    allow: READERS,
    summary: 'One case with all its samples, verdicts and judge prompts',
    input: z.strictObject({ run, suite: text, id: z.string() }),
    response: page.caseDetail,
  },
  files: {
    method: 'get',
    path: '/api/runs/{run}/files',
    allow: READERS,
    summary: 'The prompts and rubrics that took part in a run',
    input: z.strictObject({ run }),
    response: z.object({ items: z.array(page.trackedText) }),
  },
  image: {
    method: 'get',
    path: '/api/images/{hash}',
    allow: ROLES,
    summary: 'An image of a case',
    input: z.strictObject({ hash: text }),
    response: 'image',
  },
  comparison: {
    method: 'get',
    path: '/api/comparison',
    allow: READERS,
    summary: 'Runs side by side, each against the first',
    input: z.strictObject({ columns }),
    response: comparison,
  },
  comparedCases: {
    method: 'get',
    path: '/api/comparison/cases',
    allow: READERS,
    summary: 'The cases of a comparison: regressions, then improvements, then the rest',
    input: z.strictObject({
      columns,
      show: z.enum(['all', 'regressions', 'improvements']).default('all'),
      suite: text.optional(),
      category: text.optional(),
      criterion: text.optional(),
      ...paging,
    }),
    response: pageOf(page.comparedCase).extend({
      counts: z
        .object({ all: z.int(), regressions: z.int(), improvements: z.int() })
        .describe('Counts under every filter but `show`.'),
    }),
  },
  savedRun: {
    method: 'get',
    path: '/api/runs/{run}/html',
    allow: READERS,
    summary: 'A run as one self-contained HTML file',
    input: z.strictObject({ run }),
    response: 'html',
  },
  savedComparison: {
    method: 'get',
    path: '/api/comparison/html',
    allow: READERS,
    summary: 'A comparison as one self-contained HTML file',
    input: z.strictObject({ columns }),
    response: 'html',
  },
} as const satisfies Record<string, Route>;
