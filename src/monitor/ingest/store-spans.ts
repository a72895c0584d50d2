import type { Rejection, Span } from '../../core/span.ts';
import { deleteConversations, saveConversations } from '../../store/conversations.ts';
import { encodeSpans } from '../../store/encoded-spans.ts';
import { lockArrivals } from '../../store/in-ingestion.ts';
import { digestsOf, readTraces, type StoredTrace, saveTraces } from '../../store/spans.ts';
import type { Store } from '../../store/store.ts';
import { keepOutErased } from '../privacy/keep-out-erased.ts';
import { assembleConversation } from './assemble/assemble-conversation.ts';
import { digestTrace, type TraceDigest } from './assemble/digest-trace.ts';
import { mergeSpans } from './assemble/merge-spans.ts';
import { shortenHistories } from './assemble/shorten-histories.ts';
import { keepSpanImages } from './keep-span-images.ts';

const MOST_SPANS = 5000;
const MOST_SPAN_LENGTH = 2 * 2 ** 20;
const MOST_TRACE_LENGTH = 32 * 2 ** 20;

export interface Arrival {
  /** By trace. A trace without any is only assembled again. */
  spans: Map<string, Span[]>;
  images: Map<string, Uint8Array>;
  /** Whether to stop waiting for the roots of these traces. */
  isOverdue: boolean;
}

/** Adds spans to their traces, and assembles each conversation that they touch. Call it within `inIngestion`. */
export async function storeSpans(store: Store, { spans, images, isOverdue }: Arrival) {
  const rejected = new Map<Span, Rejection>();
  await lockArrivals(store, 'trace', [...spans.keys()]);
  const stored = await readTraces(store, [...spans.keys()]);
  const arrived = [...spans].flatMap(([id, added]) => {
    const before = stored.get(id);
    const { merged, body } = withinLimits(before, added, rejected);
    if (merged.length === 0) return [];
    const digest = digestTrace(id, merged, isOverdue || isInTranscript(before));
    return {
      id,
      conversation: digest.conversation,
      subject: digest.subject,
      digest,
      body,
      spans: merged.length,
      start: merged.reduce((first, { start = first }) => Math.min(first, start), Date.now()),
      merged,
    };
  });

  // A conversation's id may come after the spans that it holds, which then leave the one they were in.
  const left = [...stored.values()].map(({ conversation }) => conversation);
  await lockArrivals(store, 'conversation', [...left, ...arrived.map(({ conversation }) => conversation)]);

  const refused = await keepOutErased(store, arrived);
  for (const trace of refused) for (const span of spans.get(trace) ?? []) rejected.set(span, 'erased');
  const traces = arrived.filter(({ id }) => !refused.has(id));

  const touched = new Map(
    [...left, ...traces.map(({ conversation }) => conversation)].map((id) => [id, [] as TraceDigest[]]),
  );
  const named = traces
    .filter(({ id, conversation }) => id !== conversation)
    .map(({ conversation }) => conversation);
  const others = await digestsOf<TraceDigest>(store, [...new Set([...left, ...named])]);
  for (const digest of [
    ...others.filter(({ trace }) => !spans.has(trace)),
    ...traces.map(({ digest }) => digest),
  ])
    touched.get(digest.conversation)?.push(digest);
  const conversations = [...touched].flatMap(([id, digests]) => assembleConversation(id, digests) ?? []);

  const whole = new Map(traces.map(({ id, merged }) => [id, merged]));
  const shortened = new Map([...touched.values()].flatMap((digests) => shortenHistories(digests, whole)));
  await saveTraces(
    store,
    traces.map((row) => {
      const short = shortened.get(row.id);
      return short ? { ...row, digest: digestTrace(row.id, short, true), body: encodeSpans(short) } : row;
    }),
    [...stored.keys()].filter((id) => whole.has(id)),
  );
  for (const { id, merged } of traces) await keepSpanImages(store, id, merged, images);
  const assembled = new Set(conversations.map(({ id }) => id));
  await deleteConversations(
    store,
    left.filter((id) => !assembled.has(id)),
  );
  const changed = await saveConversations(store, conversations);
  return { rejected, isChanged: changed.length > 0 };
}

/** A late span never takes back what a conversation already shows. */
const isInTranscript = (trace?: StoredTrace) => trace?.state === 'assembled' || trace?.state === 'steps-only';

function withinLimits(before: StoredTrace | undefined, added: Span[], rejected: Map<Span, Rejection>) {
  const kept = before?.spans ?? [];
  const whole = (spans: Span[]) => {
    const merged = mergeSpans([...kept, ...spans]);
    return { merged, body: encodeSpans(merged) };
  };
  const all = whole(added);
  if (all.body.length <= MOST_SPAN_LENGTH && all.merged.length <= MOST_SPANS) return all;

  const ids = new Set(kept.map(({ id }) => id));
  let length = JSON.stringify(kept).length;
  return whole(
    added.filter((span) => {
      const size = JSON.stringify(span).length;
      // The root comes last, and is what says which reply was sent.
      const hasRoom = (ids.has(span.id) || ids.size < MOST_SPANS) && length + size <= MOST_TRACE_LENGTH;
      const isFirstRoot =
        span.parent === undefined &&
        span.name !== undefined &&
        ids.size <= MOST_SPANS &&
        length <= MOST_TRACE_LENGTH;
      if (size > MOST_SPAN_LENGTH) rejected.set(span, 'too-large');
      else if (!hasRoom && !isFirstRoot) rejected.set(span, 'trace-full');
      else {
        ids.add(span.id);
        length += size;
      }
      return !rejected.has(span);
    }),
  );
}
