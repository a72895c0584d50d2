import * as z from 'zod';
import type { AuditEntry, TrailFault, TrailState } from '../../core/audit.ts';
import { AUDIT_ACTIONS } from '../../core/audit-actions.ts';
import { READERS } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { pageOf, paging, type Route, run, text, wholeNumber } from './route.ts';

const action = z.enum(AUDIT_ACTIONS);
const day = z.iso.date().optional();

const auditEntry = objectOf<AuditEntry>(
  {
    number: z.int(),
    at: z.string(),
    by: z.string(),
    action,
    about: z.record(z.string(), z.union([z.string(), z.number()])),
    previous: z.string(),
    hash: z.string(),
  },
  'AuditEntry',
);

const trailState = objectOf<TrailState>({
  head: z.object({ number: z.int(), hash: z.string() }),
  first: z.int(),
  fault: objectOf<TrailFault>({
    kind: z.enum(['altered', 'missing', 'reordered', 'rewritten', 'truncated']),
    entry: z.int(),
    message: z.string(),
  }).nullable(),
});

const recordRequest = z.strictObject({
  run,
  text: z.enum(['omit', 'include']).default('omit').describe('Patient text and the cases’ ids.'),
});

export const evidenceRoutes = {
  recordPage: {
    method: 'get',
    path: '/api/runs/{run}/evidence/html',
    allow: READERS,
    summary: 'The release record of a gate, as one HTML file. Its digest enters the audit trail',
    input: recordRequest,
    response: 'html',
  },
  record: {
    method: 'get',
    path: '/api/runs/{run}/evidence',
    allow: READERS,
    summary: 'The release record of a gate. Its digest enters the audit trail',
    input: recordRequest,
    response: z.looseObject({
      format: z.string(),
      version: z.int(),
      seal: z.looseObject({ digest: z.string() }),
    }),
  },
  audit: {
    method: 'get',
    path: '/api/audit',
    allow: ['admin', 'auditor'],
    summary: 'The audit trail, the newest entry first',
    input: z.strictObject({
      action: action.optional(),
      by: text.optional(),
      about: text.optional().describe('Part of an id or name that the entry is about.'),
      since: day.describe('The first day, in UTC.'),
      until: day.describe('The last day, in UTC.'),
      ...paging,
    }),
    response: pageOf(auditEntry).extend({
      people: z.array(z.string()).describe('Everyone who has an entry, whatever the filters.'),
    }),
  },
  auditChain: {
    method: 'get',
    path: '/api/audit/chain',
    allow: ['admin', 'auditor'],
    summary: 'The audit trail’s head, and the first fault in its chain',
    input: z.strictObject({
      newest: wholeNumber.min(1).optional().describe('Check only this many entries.'),
    }),
    response: trailState,
  },
} as const satisfies Record<string, Route>;
