import { randomUUID } from 'node:crypto';
import { bytesHash } from '../core/hash.ts';
import { repeatedly } from '../core/repeatedly.ts';
import type { Models } from '../models/model.ts';
import { openModels } from '../models/open-models.ts';
import type { Throttle } from '../models/throttle.ts';
import { negotiateShare } from '../store/workers/endpoint-shares.ts';
import type { Workspace } from './workspace.ts';

const NEGOTIATE_MS = 200;

type Host = Pick<Workspace, 'project' | 'store' | 'defer'>;

/** The project's models, keeping each endpoint's limit and pauses together with the database's other processes. */
export function sharedModels(host: Host): Models {
  const models = openModels(host.project.config.models, (endpoint, throttle) =>
    shareThrottle(host, bytesHash(endpoint), throttle),
  );
  host.defer(() => models.close());
  return models;
}

/** Calls never touch the database: a process renews its share a few times a second, and only while it has calls. */
function shareThrottle({ project, store, defer }: Host, endpoint: string, throttle: Throttle): void {
  const { most } = throttle;
  const terms = { endpoint, most, holder: randomUUID(), silence: project.config.workers.takeOver };
  const isLimited = Number.isFinite(most);
  let isIdle = true;
  let gotAllItWanted = true;

  async function negotiate(): Promise<void> {
    const demand = throttle.takeDemand();
    const needsNothing = demand.wanted === 0 && demand.pauseMs === 0;
    if (needsNothing && isIdle) return;
    // Given up first, so that one negotiation frees it for the others.
    if (needsNothing && isLimited) throttle.allot(0);
    const { granted, pauseMs } = await negotiateShare(store, {
      ...terms,
      ...demand,
      held: needsNothing ? 0 : demand.held,
    });
    isIdle = needsNothing;
    gotAllItWanted = granted >= demand.wanted;
    throttle.pause(pauseMs);
    if (isLimited) throttle.allot(granted);
  }

  // While the database is away nobody's share can grow, so each keeps the one that it has.
  const renewal = repeatedly(NEGOTIATE_MS, () => negotiate().catch(() => {}));
  if (isLimited) throttle.allot(0);
  throttle.onPressure = (cause) => {
    // A call need not wait for the timer while there may be more to be had.
    if (cause === 'throttled' || (isLimited && gotAllItWanted)) setImmediate(renewal.now);
  };
  defer(async () => {
    await renewal.stop();
    if (!isIdle) await negotiateShare(store, { ...terms, wanted: 0, held: 0, pauseMs: 0 }).catch(() => {});
  });
}
