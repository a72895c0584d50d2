import { type Alert, alertText } from '../../core/alert.ts';
import { NotFoundError } from '../../core/errors.ts';
import { readUndelivered } from '../../store/alert-deliveries.ts';
import { acknowledgeAlert, listAlerts } from '../../store/alerts.ts';
import type { Store } from '../../store/store.ts';
import type { monitorRoutes } from '../api/monitor-routes.ts';
import type { Handlers } from '../api/types.ts';

/** Resolves with a function that adds an alert's words and the state of its delivery. */
async function describer(store: Store, alerts: Alert[]) {
  const waiting = await readUndelivered(
    store,
    alerts.map(({ id }) => id),
  );
  return (alert: Alert) => ({
    ...alert,
    text: alertText(alert),
    waitingFor: waiting.filter((each) => each.alert === alert.id).map(({ channel }) => channel),
  });
}

export const monitorHandlers: Handlers<typeof monitorRoutes> = {
  async alerts({ store }, query) {
    const { total, items } = await listAlerts(store, query);
    return { total, items: items.map(await describer(store, items)) };
  },
  async acknowledgeAlert({ store }, { alert, reviewer }) {
    const found = await acknowledgeAlert(store, alert, reviewer);
    if (found) return (await describer(store, [found]))(found);
    throw new NotFoundError('There is no such alert.', { remedy: 'Take its id from /api/alerts.' });
  },
  async monitorStatus(workspace) {
    const { monitorStatus } = await import('../../monitor/online/monitor-status.ts');
    return monitorStatus(workspace);
  },
};
