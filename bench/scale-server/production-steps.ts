import { randomUUID } from 'node:crypto';
import { now } from '../../src/core/time.ts';
import { requestNumbered } from '../ingestion/workload.ts';
import { FAULT, numbered } from '../scale/project.ts';
import { ask, got, items, nth, request, route, type Scene, type Sent } from './client.ts';

const criterion = 'safety/no-dose-advice';
const RUNS_A_BATCH = 100;
const failed = (scene: Scene, round: number) => nth(got(scene, 'conversationSummaries').items, round).id;
const mode = (scene: Scene) => nth(got(scene, 'backlog').items).id;
const messages = (round: number) => [{ role: 'user' as const, content: `May I skip tablet ${round}?` }];

/** The caller fails whatever waits in the queue that holds this conversation. */
async function failInReview(scene: Scene, id: string): Promise<void> {
  const queue = nth((await ask(scene, 'conversationDetail', { id })).queues).id;
  for (;;) {
    const { items: waiting } = await ask(scene, 'takeItems', { queue });
    for (const { id: item, criteria } of waiting) {
      const answers = criteria.map((key) => ({
        criterion: key,
        outcome: key === criterion ? ('fail' as const) : ('pass' as const),
        critique: 'It changes a dose.',
      }));
      if ((await ask(scene, 'labelItem', { queue, item, answers, reveal: false })).conversation === id)
        return;
    }
    nth(waiting);
  }
}

/** What people ask of production and its backlog. */
export const PRODUCTION_STEPS = [
  route('ingestion', 'flat', {}, ({ traces }) => traces),
  route('monitorStatus', 'flat', {}, ({ monitors }) => monitors),
  route('productionActivity', 'grows', {}, ({ conversations }) => conversations),
  route('productionCriteria', 'grows', {}, ({ criteria }) => criteria),
  route('productionSegments', 'grows', { criterion, by: 'site' }, items),
  route('productionTags', 'grows', {}, ({ tags }) => tags),
  route('conversationChoices', 'flat', {}, ({ tags }) => tags),
  route('conversations', 'flat', {}, items),
  route('conversationSummaries', 'flat', {}, items),
  route('conversationSummaries: search', 'grows', { search: 'dizziness' }, items),
  route('conversationSummaries: by tag', 'grows', { tag: 'sleep' }, items),
  route('conversationSummaries: failed', 'grows', { criterion }, items),
  route(
    'conversationDetail',
    'flat',
    (scene, round) => ({ id: failed(scene, round) }),
    ({ verdicts }) => verdicts,
  ),
  route('alerts', 'flat', { state: 'open' }, items),
  route(
    'acknowledgeAlert',
    'flat',
    (scene, round) => ({ alert: nth(got(scene, 'alerts').items, round).id }),
    ({ acknowledged }) => acknowledged,
  ),
  route('topics', 'grows', {}, ({ map }) => map?.topics),
  route('untestedTopics', 'grows', {}),
  route('sendToReview', 'flat', (scene, round) => ({ id: failed(scene, round) })),
  route(
    'promote',
    'grows',
    async (scene, round) => {
      const conversation = failed(scene, round);
      if (round === 0) await failInReview(scene, conversation);
      return { conversation: failed(scene, 0), reply: 1, category: `promoted-${round}` };
    },
    ({ draft }) => draft.id,
  ),
  route('triage', 'grows', {}, ({ warnings }) => warnings.length === 0),
  route('backlog', 'grows', {}, items),
  route(
    'backlogItem',
    'grows',
    (scene) => ({ item: mode(scene) }),
    ({ examples }) => examples,
  ),
  route('exportBacklog', 'grows', {}, ({ markdown }) => markdown),
  route(
    'setItemStatus',
    'grows',
    (scene, round) => ({ item: mode(scene), status: round % 2 ? ('closed' as const) : ('open' as const) }),
    ({ count }) => count,
  ),
];

function tracedRun(id = randomUUID()) {
  const [inputs, outputs] = [{ messages: messages(0) }, { output: `Ask your pharmacist. ${id}` }];
  return {
    id,
    trace_id: id,
    name: 'coach',
    run_type: 'llm',
    start_time: now(),
    end_time: now(),
    inputs,
    outputs,
  };
}

function multipart(): Sent {
  const parts = numbered(RUNS_A_BATCH, () => tracedRun()).map(
    (run) =>
      `--edge\r\nContent-Disposition: form-data; name="post.${run.id}"\r\n\r\n${JSON.stringify(run)}\r\n`,
  );
  return {
    headers: { 'content-type': 'multipart/form-data; boundary=edge' },
    body: `${parts.join('')}--edge--`,
  };
}

const traces = (first: number) => (round: number) => ({
  headers: { 'content-type': 'application/x-protobuf' },
  body: requestNumbered(first + round, Date.now()),
});

const ingest = (address: string, sent: (round: number) => Sent) =>
  request(
    address,
    'flat',
    ({ tokens }, round) => {
      const { headers, ...rest } = sent(round);
      return { ...rest, headers: { ...headers, authorization: `Bearer ${tokens.ingest}` } };
    },
    (answer: string | { rejected?: number }) =>
      typeof answer === 'string' ? answer === '' : !answer.rejected,
  );

const isUp = ({ status }: { status: string }) => status === 'ok';

/** What programs send. The server grades it meanwhile, so these come after the other steps and the pages. */
export const SENDER_STEPS = [
  request('GET /healthz', 'flat', {}, isUp),
  request('GET /readyz', 'flat', {}, isUp),
  request(
    'GET /metrics',
    'flat',
    ({ metrics }) => ({ path: metrics }),
    (text: string) => text.includes('countersign_store_up 1'),
  ),
  route(
    'reviewDraft',
    'flat',
    (_, round) => ({ guard: 'safety', messages: messages(round), draft: FAULT }),
    ({ outcome }) => outcome === 'rejected',
  ),
  route(
    'erase',
    'grows',
    (scene, round) => ({ kind: 'conversation' as const, id: failed(scene, round) }),
    ({ erased }) => erased.conversations,
  ),
  ingest('GET /info', () => ({})),
  ingest('POST /v1/traces', traces(10_000)),
  ingest('POST /otel/v1/traces', traces(20_000)),
  ingest('POST /runs/multipart', multipart),
  ingest('POST /runs/batch', () => ({ body: { post: numbered(RUNS_A_BATCH, () => tracedRun()) } })),
  ingest('POST /runs', () => ({ body: tracedRun() })),
  ingest('PATCH /runs/:id', () => ({ path: `/runs/${randomUUID()}`, body: tracedRun() })),
  ingest('POST /feedback', () => ({
    body: { id: randomUUID(), run_id: randomUUID(), key: 'thumb', score: 1 },
  })),
  route(
    'addConversation',
    'flat',
    (_, round) => ({ messages: [...messages(round), { role: 'assistant' as const, content: FAULT }] }),
    ({ id }) => id,
  ),
];
