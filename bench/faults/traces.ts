// What the senders send, and the oracle for it, which uses none of the product's code.
import type { Dice } from './dice.ts';
import type { Stage } from './stage.ts';
import type { Query } from './stores.ts';

const CONVERSATIONS = 20;
const TURNS = 3;
const START_MS = Date.UTC(2026, 0, 1);

/** Each trace is one turn: a root, and under it a tool and the call of a model. */
interface Span {
  conversation: number;
  trace: number;
  part: 'root' | 'tool' | 'model';
}

/** One request. */
export interface Parcel {
  path: string;
  body: string;
  spans: Span[];
}

const PARTS = ['root', 'tool', 'model'] as const;
const hex = (number: number, length: number) => number.toString(16).padStart(length, '0');
const numberOf = ({ trace, part }: Span) => (trace + 1) * PARTS.length + PARTS.indexOf(part);
const rootOf = (span: Span) => numberOf({ ...span, part: 'root' });
const nameOf = ({ trace, part }: Span) => `span-${trace}-${part}`;
const wordsOf = ({ trace }: Span) => [`question-${trace}-end`, `answer-${trace}-end`] as const;

function timesOf({ trace, part }: Span): [start: number, end: number] {
  const [start, end] = { root: [0, 9], tool: [1, 2], model: [3, 8] }[part] as [number, number];
  return [START_MS + trace * 10_000 + start, START_MS + trace * 10_000 + end];
}

function otlpSpan(span: Span) {
  const [question, answer] = wordsOf(span);
  const message = (role: string, content: string) =>
    JSON.stringify([{ role, parts: [{ type: 'text', content }] }]);
  const attributes = {
    'gen_ai.conversation.id': `conversation-${span.conversation}`,
    ...(span.part === 'model' && {
      'gen_ai.operation.name': 'chat',
      'gen_ai.input.messages': message('user', question),
      'gen_ai.output.messages': message('assistant', answer),
    }),
  };
  const [start, end] = timesOf(span);
  return {
    traceId: hex(rootOf(span), 32),
    spanId: hex(numberOf(span), 16),
    parentSpanId: span.part === 'root' ? '' : hex(rootOf(span), 16),
    name: nameOf(span),
    startTimeUnixNano: `${start}000000`,
    endTimeUnixNano: `${end}000000`,
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  };
}

function langSmithRun(span: Span) {
  const [question, answer] = wordsOf(span);
  const uuid = (number: number) => `${hex(number, 8)}-0000-4000-8000-${hex(number, 12)}`;
  const [start, end] = timesOf(span).map((time) => new Date(time).toISOString());
  return {
    id: uuid(numberOf(span)),
    trace_id: uuid(rootOf(span)),
    parent_run_id: span.part === 'root' ? undefined : uuid(rootOf(span)),
    name: nameOf(span),
    run_type: { root: 'chain', tool: 'tool', model: 'llm' }[span.part],
    start_time: start,
    end_time: end,
    extra: { metadata: { thread_id: `conversation-${span.conversation}` } },
    ...(span.part === 'model' && {
      inputs: { messages: [{ role: 'user', content: question }] },
      outputs: { messages: [{ role: 'assistant', content: answer }] },
    }),
  };
}

const PROTOCOLS = {
  OTLP: (spans: Span[]) => ({
    path: '/v1/traces',
    body: JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: spans.map(otlpSpan) }] }] }),
  }),
  LangSmith: (spans: Span[]) => ({
    path: '/runs/batch',
    body: JSON.stringify({ post: spans.map(langSmithRun) }),
  }),
};

/** Spans arrive somewhat out of order, so that requests in flight together share traces and conversations. */
export function parcelsOf(protocol: keyof typeof PROTOCOLS, { between }: Dice): Parcel[] {
  const spans = Array.from({ length: CONVERSATIONS * TURNS }, (_, trace) =>
    PARTS.map((part) => ({
      conversation: Math.floor(trace / TURNS),
      trace,
      part,
      place: trace + between(0, 4),
    })),
  )
    .flat()
    .sort((a, b) => a.place - b.place);
  const parcels: Parcel[] = [];
  while (spans.length > 0) {
    const own = spans.splice(0, between(1, 6));
    parcels.push({ ...PROTOCOLS[protocol](own), spans: own });
  }
  return parcels;
}

const timesIn = (text: string, word: string) => text.split(word).length - 1;

/** What was acknowledged is stored once, as a span and in its conversation. The rest is stored once at most. */
export async function checkTraces(
  stage: Pick<Stage, 'require'>,
  query: Query,
  parcels: Parcel[],
  acknowledged: Set<Parcel>,
): Promise<void> {
  const bodies = async (from: string) =>
    (await query<{ body: string }>(`select body from ${from}`)).map(({ body }) => body);
  const names = (await bodies('traces')).flatMap((body) =>
    JSON.parse(body).map(({ name }: { name: string }) => name),
  );
  const conversations = await bodies('conversations join conversation_bodies on id = conversation');
  const said = conversations.map((body) => JSON.stringify(JSON.parse(body).transcript.messages)).join();
  const owed = [...acknowledged].flatMap(({ spans }) => spans);

  function requireOnce(what: string, times: number, isOwed: boolean) {
    stage.require(times > 0 || !isOwed, `Lost: ${what} was acknowledged.`);
    stage.require(times <= 1, `Doubled: ${what} is stored ${times} times.`);
  }
  for (const span of parcels.flatMap(({ spans }) => spans)) {
    requireOnce(nameOf(span), names.filter((name) => name === nameOf(span)).length, owed.includes(span));
    const isWhole = owed.filter(({ trace }) => trace === span.trace).length === PARTS.length;
    if (span.part === 'model')
      for (const word of wordsOf(span)) requireOnce(word, timesIn(said, word), isWhole);
  }
  stage.require(
    conversations.length <= CONVERSATIONS,
    `Doubled: there are ${conversations.length} conversations.`,
  );
}
