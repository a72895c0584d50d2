import { seriesName } from '../../core/alert.ts';
import type { BudgetStatus, MonitorStatus, MonitorSummary } from '../../core/monitor-status.ts';
import { count, dollars, percent } from '../../core/words.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { table } from './table.ts';
import { timeText } from './text.ts';

export function presentMonitorStatus(status: MonitorStatus): string {
  const { monitors, openAlerts, channels, sources } = status;
  const alerts = [
    `${paint('bold', 'Alerts')}: ${openAlerts} open`,
    ...(channels.length === 0 ? ['  None are sent. Add a webhook or Slack under `alerts.channels`.'] : []),
    ...channels.map(({ name, undelivered, problem = '' }) =>
      wrap(`Channel ${name}: ${undelivered} undelivered. ${problem}`, '  '),
    ),
    ...sources.map(({ name, heardAt }) =>
      wrap(`Source ${name}: last heard ${heardAt ? timeText(heardAt) : 'never'}.`, '  '),
    ),
  ];
  return [
    ...(monitors.length > 0
      ? monitors.map(presentMonitor)
      : ['There are no monitors. Add one under `monitors`.']),
    presentBacklog(status),
    alerts.join('\n'),
  ].join('\n\n');
}

function presentMonitor(monitor: MonitorSummary): string {
  const { name, critical, sampled, offlineOnly, notAsSigned, sample, chance, budget, errors, drift } =
    monitor;
  const thinned = chance < sample ? ` (${percent(sample)} would not fit the budget)` : '';
  const lines = [
    `Every reply: ${critical.join(', ') || 'no criterion is critical'}`,
    `A sample of ${percent(chance)}${thinned}: ${sampled.join(', ') || 'no criteria'}`,
    ...offlineOnly.map(({ criterion, reason }) => `Offline only: ${criterion}. ${reason}`),
    ...notAsSigned.map((criterion) => `Not as signed: ${criterion}. Its judge or code has changed since.`),
    `Today: ${budgetText(budget)}; ${count(errors, 'error')}.`,
    ...(budget.spent
      ? ['The budget is spent. The rest of the sample waits for tomorrow; critical criteria go on.']
      : []),
    'Drift:',
  ];
  return [
    paint('bold', `Monitor ${oneLine(name)}`),
    ...lines.map((line) => wrap(line, '  ')),
    ...drift.map((series) => wrap(`${seriesName(series)}. ${series.note}`, '    ')),
  ].join('\n');
}

function budgetText({ calls, mostCalls, cost, mostCost, unpriced, criticalCalls }: BudgetStatus): string {
  const made = mostCalls === undefined ? count(calls, 'call') : `${calls} of ${count(mostCalls, 'call')}`;
  const known = `${dollars(cost)}${mostCost === undefined ? '' : ` of ${dollars(mostCost)}`}`;
  const paid = unpriced > 0 ? `${unpriced} at an unknown cost` : known;
  return `${made} for the sample (${paid}); ${count(criticalCalls, 'critical call')}`;
}

function presentBacklog({ backlog, unplanned }: MonitorStatus): string {
  const title = paint('bold', 'Backlog');
  if (backlog.length === 0 && unplanned === 0) return `${title}: empty`;
  const rows = backlog.map(({ kind, jobs, due, retrying, nextAt }) => [
    kind,
    ...[jobs, due, retrying].map(String),
    timeText(nextAt),
  ]);
  return [
    title,
    ...(rows.length > 0 ? [table([['work', 'jobs', 'due', 'retrying', 'next'], ...rows])] : []),
    ...(unplanned > 0
      ? [
          `  ${count(unplanned, 'conversation')} not looked at yet. Run \`countersign monitor work\`, or start the server.`,
        ]
      : []),
  ].join('\n');
}

export function presentTestAlert({ channels }: { channels: { name: string; problem?: string }[] }): string {
  return channels
    .map(
      ({ name, problem }) =>
        `${oneLine(name)}: ${problem ? paint('red', `not delivered. ${problem}`) : 'delivered.'}`,
    )
    .join('\n');
}
