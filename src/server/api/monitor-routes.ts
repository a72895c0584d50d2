import * as z from 'zod';
import type { Alert, AlertCause } from '../../core/alert.ts';
import type {
  BacklogCount,
  BudgetStatus,
  DriftStatus,
  MonitorStatus,
  MonitorSummary,
} from '../../core/monitor-status.ts';
import { EDITORS, READERS } from '../../core/roles.ts';
import { objectOf } from '../../core/schemas/object-of.ts';
import { pageOf, paging, type Route, text } from './route.ts';

const measure = z.enum(['failures', 'errors', 'fallbacks']);

const cause: z.ZodType<AlertCause> = z.union([
  z.object({ kind: z.enum(['critical', 'unchecked']), criterion: z.string() }),
  z.object({ kind: z.literal('tag'), tag: z.string() }),
  z.object({
    kind: z.literal('pattern'),
    pattern: z.string(),
    conversations: z.int(),
    matching: z.int(),
    days: z.int(),
  }),
  z.object({
    kind: z.literal('drift'),
    monitor: z.string(),
    measure,
    criterion: z.string().optional(),
    limit: z.number(),
  }),
  z.object({ kind: z.enum(['silence', 'delay']), minutes: z.number() }),
  z.object({ kind: z.literal('judge'), model: z.string(), refused: z.boolean() }),
  z.object({ kind: z.enum(['backfill', 'test']) }),
]);

const alert = objectOf<Alert & { text: string; waitingFor: string[] }>(
  {
    id: z.string(),
    cause,
    text: z.string(),
    waitingFor: z.array(z.string()).describe('The channels that have not yet taken it.'),
    conversation: z.string().optional(),
    source: z.string().optional(),
    historic: z.boolean(),
    raisedAt: z.string(),
    acknowledged: z.object({ by: z.string(), at: z.string() }).optional(),
  },
  'Alert',
);

const monitor = objectOf<MonitorSummary>({
  name: z.string(),
  critical: z.array(z.string()),
  sampled: z.array(z.string()),
  offlineOnly: z.array(z.object({ criterion: z.string(), reason: z.string() })),
  notAsSigned: z.array(z.string()),
  sample: z.number(),
  chance: z.number(),
  budget: objectOf<BudgetStatus>({
    mostCalls: z.int().optional(),
    mostCost: z.number().optional(),
    calls: z.int(),
    cost: z.number(),
    unpriced: z.int(),
    spent: z.boolean(),
    criticalCalls: z.int(),
    criticalCost: z.number(),
  }),
  errors: z.int(),
  drift: z.array(
    objectOf<DriftStatus>({
      measure,
      criterion: z.string().optional(),
      limit: z.number().optional(),
      note: z.string(),
    }),
  ),
});

const status = objectOf<MonitorStatus>({
  monitors: z.array(monitor),
  unplanned: z.int(),
  backlog: z.array(
    objectOf<BacklogCount>({
      kind: z.string(),
      jobs: z.int(),
      due: z.int(),
      retrying: z.int(),
      nextAt: z.string(),
    }),
  ),
  openAlerts: z.int(),
  channels: z.array(z.object({ name: z.string(), undelivered: z.int(), problem: z.string().optional() })),
  sources: z.array(z.object({ name: z.string(), heardAt: z.string().optional() })),
});

export const monitorRoutes = {
  alerts: {
    method: 'get',
    path: '/api/alerts',
    allow: READERS,
    summary: 'Alerts, the newest first',
    input: z.strictObject({
      state: z.enum(['open', 'acknowledged']).optional(),
      conversation: text.optional(),
      ...paging,
    }),
    response: pageOf(alert),
  },
  acknowledgeAlert: {
    method: 'post',
    path: '/api/alerts/{alert}/acknowledge',
    allow: EDITORS,
    summary: 'Records who has taken up an alert. The first to do so stands',
    input: z.strictObject({ alert: text, reviewer: text.trim().min(1).max(200) }),
    response: alert,
  },
  monitorStatus: {
    method: 'get',
    path: '/api/monitors',
    allow: READERS,
    summary: 'What the monitors grade, have spent today, watch for drift and have yet to do',
    input: z.strictObject({}),
    response: status,
  },
} as const satisfies Record<string, Route>;
