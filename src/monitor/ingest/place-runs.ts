import type { Span } from '../../core/span.ts';
import { erasedAmong } from '../../store/erasure/erased-ids.ts';
import { lockArrivals } from '../../store/in-ingestion.ts';
import { saveLooseRuns, saveRunTraces, takeLooseRuns, tracesOfRuns } from '../../store/loose-runs.ts';
import type { Store } from '../../store/store.ts';
import { keepSpanImages } from './keep-span-images.ts';

const RUN_ID_LENGTH = 32;

/**
 * Groups spans by trace. LangSmith's feedback and single runs may name only a run, which may itself come later:
 * those wait in the store, and join the trace of that run as soon as it is known. Those of an erased run are
 * refused.
 */
export async function placeRuns(
  store: Store,
  spans: Span[],
  images: Map<string, Uint8Array>,
): Promise<{ traces: Map<string, Span[]>; refused: Span[] }> {
  const traces = new Map<string, Span[]>();
  let loose: Span[] = [];
  for (let arriving = spans; arriving.length > 0; ) {
    const runs = new Map<string, string>();
    for (const span of arriving) {
      if (span.trace === undefined) loose.push(span);
      else {
        const others = traces.get(span.trace) ?? [];
        others.push(span);
        traces.set(span.trace, others);
        if (span.id.length === RUN_ID_LENGTH) runs.set(span.id, span.trace);
      }
    }
    // Or a run and what waits for it could reach two servers together, and neither see the other.
    await lockArrivals(store, 'run', [...runs.keys(), ...loose.map(anchorOf)]);
    await saveRunTraces(store, runs);
    loose = loose.concat(await takeLooseRuns(store, [...runs.keys()]));
    const known = await tracesOfRuns(store, loose.map(anchorOf));
    arriving = loose
      .filter((span) => known.has(anchorOf(span)))
      .map((span) => ({ ...span, trace: known.get(anchorOf(span)) }));
    loose = loose.filter((span) => !known.has(anchorOf(span)));
  }
  const erased = await erasedAmong(store, loose.map(anchorOf));
  const waiting = loose.filter((span) => !erased.has(anchorOf(span)));
  await saveLooseRuns(
    store,
    waiting.map((span) => ({ anchor: anchorOf(span), span })),
  );
  for (const span of waiting) await keepSpanImages(store, span.id, [span], images);
  return { traces, refused: loose.filter((span) => erased.has(anchorOf(span))) };
}

const anchorOf = ({ id, parent }: Span) => parent ?? id;
