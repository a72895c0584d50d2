import * as z from 'zod';
import { EDITORS, READERS } from '../../core/roles.ts';
import { alignment, finding, judgeDetail, judgeSummary, proposal } from './judge-schemas.ts';
import { pageOf, paging, type Route, text } from './route.ts';

const criterion = text.describe('`rubric/id`.');
const recorded = text
  .min(1)
  .optional()
  .describe('A judge whose verdicts were imported, in place of the configured one.');
const reviewer = text.describe('Who is asking.');

export const judgeRoutes = {
  judges: {
    method: 'get',
    path: '/api/judges',
    allow: READERS,
    summary: 'Where each judge stands against the experts',
    input: z.strictObject({}),
    response: z.object({ items: z.array(judgeSummary) }),
  },
  judge: {
    method: 'get',
    path: '/api/judge',
    allow: READERS,
    summary: 'One judge, with the alignments of all its versions and any proposal',
    input: z.strictObject({ criterion }),
    response: judgeDetail,
  },
  judgeFindings: {
    method: 'get',
    path: '/api/judge/findings',
    allow: READERS,
    summary: 'The disagreements and self-contradicting critiques of a judge’s latest alignment',
    input: z.strictObject({ criterion, recorded, ...paging }),
    response: pageOf(finding),
  },
  alignJudge: {
    method: 'post',
    path: '/api/judge/align',
    allow: EDITORS,
    summary: 'Grades the labelled items, and records how well the judge agrees',
    input: z.strictObject({
      criterion,
      recorded,
      reviewer,
      heldOut: z
        .enum(['nothing', 'figures', 'disagreements'])
        .describe(
          'What to see of the held-out items. Their figures are a look, and their disagreements another.',
        ),
    }),
    response: z.object({ alignments: z.array(alignment) }),
  },
  tuneJudge: {
    method: 'post',
    path: '/api/judge/tune',
    allow: EDITORS,
    summary: 'Proposes guidelines and examples, and changes no file',
    input: z.strictObject({ criterion, reviewer }),
    response: proposal,
  },
  approveProposal: {
    method: 'post',
    path: '/api/judge/approve',
    allow: EDITORS,
    summary: 'Writes the approved changes to the rubric, and drops the rest of the proposal',
    input: z.strictObject({ criterion, changes: z.array(text).describe('Their ids.') }),
    response: z.object({ criterion: z.string(), path: z.string(), approved: z.int(), declined: z.int() }),
  },
} as const satisfies Record<string, Route>;
