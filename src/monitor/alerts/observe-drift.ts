import type { Conversation } from '../../core/conversation.ts';
import { contentHash } from '../../core/hash.ts';
import { dayOf, earlier, later, now, today } from '../../core/time.ts';
import { stepCusum } from '../../stats/cusum.ts';
import { beginObservations, type DriftState, saveDriftStates } from '../../store/drift.ts';
import { whileStored } from '../../store/while-stored.ts';
import { isHistoric } from '../online/is-historic.ts';
import type { Monitor } from '../online/open-monitors.ts';
import type { Watch } from '../online/watch.ts';
import { cusumOf, isCollecting, type Series, seriesOf } from './drift-series.ts';
import { raiseAlert } from './raise-alert.ts';

export interface Observation extends Pick<Series, 'measure' | 'criterion'> {
  failed: boolean;
}

/** Adds a sampled conversation to its series. Each counts it once, and only one for each patient and day. */
export async function observeDrift(
  watch: Watch,
  monitor: Monitor,
  conversation: Conversation,
  observations: Observation[],
): Promise<void> {
  if (observations.length === 0) return;
  const own = seriesOf(monitor);
  const all = watch.monitors.flatMap(seriesOf).length;
  const { id, subject = id, startedAt } = conversation;
  const day = dayOf(earlier(startedAt, now()));
  const unit = contentHash('patient-day/1', [subject, day]).slice(0, 16);
  const observed = own.flatMap((series) => {
    const found = observations.find(
      ({ measure, criterion }) => measure === series.measure && criterion === series.criterion,
    );
    return found ? { series, failed: found.failed } : [];
  });

  await whileStored(watch.store, id, async (store) => {
    const ids = observed.map(({ series }) => series.id);
    const states = await beginObservations(store, ids, { unit, conversation: id });
    const changed = new Map<string, DriftState>();
    for (const { series, failed } of observed) {
      const { measure, criterion } = series;
      const before = states.get(series.id);
      if (!before) continue;
      // Old logs come in any order and are past helping, so they only ever set the reference.
      if (isHistoric(conversation)) {
        if (isCollecting(series, before)) changed.set(series.id, inReference(before, failed));
        continue;
      }
      const { state, exceeded } = advance(series, counted(before, day), failed, all);
      changed.set(series.id, state);
      if (exceeded === undefined) continue;
      const cause = {
        kind: 'drift',
        monitor: monitor.name,
        measure,
        criterion: criterion?.key,
        limit: exceeded,
      } as const;
      await raiseAlert({ ...watch, store }, { cause, key: [series.id, today()] });
    }
    await saveDriftStates(store, changed);
  });
}

/** `exceeded` is the limit that the series has been shown to pass. */
function advance(
  series: Series,
  state: DriftState,
  failed: boolean,
  all: number,
): { state: DriftState; exceeded?: number } {
  if (isCollecting(series, state)) return { state: inReference(state, failed) };
  const cusum = cusumOf(series, state, all);
  if (!cusum) return { state };
  const { sum, alert } = stepCusum(cusum, state.sum, failed);
  return { state: { ...state, sum }, exceeded: alert ? cusum.limit : undefined };
}

function inReference(state: DriftState, failed: boolean): DriftState {
  const { conversations, failures } = state.reference;
  return { ...state, reference: { conversations: conversations + 1, failures: failures + (failed ? 1 : 0) } };
}

function counted(state: DriftState, day: string): DriftState {
  const [first, last] = state.days ?? [day, day];
  return { ...state, seen: state.seen + 1, days: [earlier(day, first), later(day, last)] };
}
