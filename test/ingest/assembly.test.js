import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assembleConversation } from '../../src/monitor/ingest/assemble/assemble-conversation.ts';
import { digestTrace } from '../../src/monitor/ingest/assemble/digest-trace.ts';
import { mergeSpans } from '../../src/monitor/ingest/assemble/merge-spans.ts';
import { Delivery } from '../../src/monitor/ingest/delivery.ts';
import { intakeOf } from '../../src/monitor/ingest/intake.ts';
import { decodeJson } from '../../src/monitor/ingest/read/otlp-json.ts';
import { readOtlpSpan } from '../../src/monitor/ingest/read/read-otlp-span.ts';
import { readRun } from '../../src/monitor/ingest/read/read-run.ts';
import { listConversations } from '../../src/store/conversation-list.ts';
import { readConversations, saveConversations } from '../../src/store/conversations.ts';
import { deleteRuns } from '../../src/store/delete-runs.ts';
import { ingestionCounts } from '../../src/store/ingestion-counts.ts';
import { readSpans } from '../../src/store/spans.ts';
import { dialogue } from '../support/conversations.js';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';
import { chat, hex, otlpRequest, otlpSpan, PNG_URL, textsOf } from './support.js';

function deliveryOf(spans, source) {
  const delivery = new Delivery();
  decodeJson(Buffer.from(otlpRequest(spans, source)), (read, resource) =>
    delivery.add(() => readOtlpSpan(read(), resource, delivery)),
  );
  return delivery;
}

const THREAD = { 'gen_ai.conversation.id': 'c' };
const GUARD = { 'openinference.span.kind': 'GUARDRAIL' };

/** The conversation of some traces, each a list of `[parent, name, attributes]` with ids from 1. */
function assembled(...traces) {
  const digests = traces.map((rows, trace) => {
    const spans = rows.map(([parent, name, attributes], index) =>
      otlpSpan(trace + 1, index + 1, parent, name, { ...THREAD, ...attributes }),
    );
    return digestTrace(String(trace), mergeSpans(deliveryOf(spans).spans), false);
  });
  return assembleConversation('c', digests);
}
const calls = (...lists) => assembled(...lists.map((texts) => [[0, 'chat', chat(...texts)]]));
const underRoot = (...children) => assembled([[0, 'POST /chat'], ...children.map((child) => [1, ...child])]);
const stepsOf = ({ transcript }) => transcript.turns.map(({ steps }) => steps.map(({ name }) => name));

describe('a transcript', () => {
  test('keeps a repeated "yes", with or without history, and never repeats the history', () => {
    const texts = ['Hi', 'Ready?', 'yes', 'ok', 'yes', 'ok'];
    expect(textsOf(calls(texts.slice(0, 2), texts.slice(0, 4), texts))).toEqual(texts);
    expect(textsOf(calls(texts.slice(0, 2), texts.slice(2, 4), texts.slice(4)))).toEqual(texts);
    expect(textsOf(calls(texts.slice(0, 2), texts.slice(0, 4), texts.slice(2)))).toEqual(texts);
  });

  test('takes a lost turn from the history of the next, as context that is not graded', () => {
    const texts = ['Hi', 'Ready?', 'yes', 'ok', 'yes', 'ok', 'yes', 'Bye'];
    const conversation = calls(texts.slice(0, 2), texts.slice(0, 4), texts);
    expect([textsOf(conversation), conversation.transcript.turns.map(({ message }) => message)]).toEqual([
      texts,
      [1, 3, 7],
    ]);
  });

  test('holds a message that got no reply once, and no draft of a turn that failed', () => {
    const failed = { ...otlpSpan(1, 1, 0, 'agent', { 'input.value': 'Help' }), status: { code: 2 } };
    const first = digestTrace(
      '1',
      mergeSpans(deliveryOf([failed, otlpSpan(1, 2, 1, 'chat', chat('Help', 'Draft'))]).spans),
      false,
    );
    const retry = digestTrace(
      '2',
      deliveryOf([otlpSpan(2, 1, 0, 'chat', chat('Help', 'Here'))]).spans,
      false,
    );
    expect(textsOf(assembleConversation('c', [first]))).toEqual(['Help']);
    expect(textsOf(assembleConversation('c', [retry, first]))).toEqual(['Help', 'Here']);
  });

  test('shows the last draft where no span holds the reply, and supervisors and guards as steps', () => {
    const redrafted = underRoot(
      ['supervisor', chat('Route: Help', 'medication')],
      ['chat', chat('Help', 'Bad draft')],
      ['check', { ...GUARD, ...chat('Bad draft', 'It names a dose') }],
      ['chat', chat('Help', 'Bad draft', 'Try again', 'Good draft')],
      ['chat', chat('Is this safe? Good draft', '{"verdict":"pass"}')],
    );
    expect([textsOf(redrafted), stepsOf(redrafted)]).toEqual([
      ['Help', 'Good draft'],
      [['supervisor', 'check', 'chat']],
    ]);

    const step = { kind: 'guard', name: 'safety', rejected: [['dose']], fallback: 'rejected' };
    const fellBack = (output) =>
      underRoot(
        ['chat', chat('Help', 'Bad draft')],
        ['check', { ...GUARD, 'countersign.guard': step, ...output }],
      );
    expect(textsOf(fellBack({}))).toEqual(['Help']);
    expect(textsOf(fellBack({ 'output.value': 'Sorry' }))).toEqual(['Help', 'Sorry']);

    const apart = assembled(
      [[0, 'router', chat('Help', 'diet')]],
      [[0, 'chat', chat('Help', 'Eat')]],
      [[0, 'guard', chat('Eat', 'fine')]],
    );
    expect([textsOf(apart), stepsOf(apart)]).toEqual([['Help', 'Eat'], [['router', 'guard']]]);
  });

  test('is not misled by a web framework’s router, or by a name that only resembles a guard’s', () => {
    const routed = assembled([
      [0, 'POST'],
      [1, 'router - /chat'],
      [2, 'chat', chat('Help', 'Eat')],
      [2, 'safetyGuard', chat('Check', 'fine')],
    ]);
    expect(textsOf(routed)).toEqual(['Help', 'Eat']);
    expect(textsOf(assembled([[0, 'safeguarding-coach', chat('Help', 'Eat')]]))).toEqual(['Help', 'Eat']);
  });

  test('finds several turns in one trace', () => {
    expect(textsOf(underRoot(['chat', chat('yes', 'A')], ['chat', chat('yes', 'A', 'yes', 'B')]))).toEqual([
      'yes',
      'A',
      'yes',
      'B',
    ]);
  });
});

describeStores('ingestion', (newStore) => {
  async function open() {
    const store = await (await newStore())();
    const { directory } = createProject({ '.countersign/pseudonym.key': 'a key for these tests' });
    const intake = await intakeOf({ store, project: { directory, config: { privacy: { keep: [] } } } });
    const listed = async (source) =>
      readConversations(store, (await listConversations(store, { source, offset: 0, limit: 9 })).ids);
    return { store, intake, listed };
  }

  test('depends only on the set of spans: not on order, repeats or batches', async () => {
    const { store, intake, listed } = await open();
    const texts = ['Hi', 'Ready?', 'yes', 'ok', 'yes', 'ok'];
    const spansOf = (first) =>
      [0, 1, 2].flatMap((turn) => {
        const span = (...given) => otlpSpan(first + turn, ...given);
        const said = texts.slice(0, 2 * turn + 1);
        return [
          span(1, 0, 'agent', { 'input.value': said.at(-1), 'output.value': texts[2 * turn + 1] }),
          span(2, 1, 'supervisor', chat('Route this', 'coach')),
          span(3, 1, 'guard', { ...GUARD, ...THREAD }),
          span(4, 3, 'chat', chat(...said, 'A rejected draft')),
          span(5, 3, 'chat', {
            ...chat(...said, texts[2 * turn + 1]),
            ...(turn === 1 && { 'user.id': 'p' }),
          }),
        ];
      });
    const places = [...Array(15).keys()];
    const schedule = fc
      .subarray(places)
      .chain((repeats) => fc.shuffledSubarray([...places, ...repeats], { minLength: 15 + repeats.length }))
      .chain((order) => fc.tuple(fc.constant(order), fc.integer({ min: 1, max: 9 })));
    let runs = 0;
    async function outcome(order, size) {
      const source = `run-${++runs}`;
      const spans = spansOf(3 * runs);
      for (let at = 0; at < order.length; at += size)
        await intake.accept(
          deliveryOf(
            order.slice(at, at + size).map((place) => spans[place]),
            source,
          ),
        );
      const [conversation, ...others] = await listed(source);
      expect([others, (await readSpans(store, conversation.id)).length]).toEqual([[], 15]);
      return { transcript: conversation.transcript, subject: conversation.subject };
    }
    const expected = await outcome(places, 15);
    expect([textsOf(expected), expected.subject.length]).toEqual([texts, 32]);
    await fc.assert(
      fc.asyncProperty(
        schedule,
        async ([order, size]) => void expect(await outcome(order, size)).toEqual(expected),
      ),
      { seed: 8, numRuns: 12 },
    );
  });

  test('waits for a root, marks only real changes, and keeps images from being collected', async () => {
    const { store, intake, listed } = await open();
    const orphan = otlpSpan(1, 2, 1, 'scan', {
      'input.value': { photo: PNG_URL },
      'output.value': 'Metformin',
    });
    await intake.accept(deliveryOf([orphan, { ...orphan, spanId: '' }]));
    await intake.assembleOverdue();
    expect(await listed()).toEqual([]);
    await intake.assembleOverdue('9999');
    const [scan] = await listed();
    expect(textsOf(scan)).toEqual(['{"photo":"[image]"}', 'Metformin']);
    expect(await ingestionCounts(store)).toMatchObject({
      traces: [{ state: 'assembled', spans: 1 }],
      rejected: [{ spans: 1 }],
    });

    expect((await store.db.deleteFrom('conversation_changes').executeTakeFirst()).numDeletedRows).toBe(1n);
    await intake.accept(deliveryOf([orphan]));
    expect([await listed(), await store.db.selectFrom('conversation_changes').selectAll().execute()]).toEqual(
      [[scan], []],
    );
    await intake.accept(deliveryOf([otlpSpan(1, 3, 2, 'late', { 'metadata.site': 'north' })]));
    expect(await store.db.selectFrom('conversation_changes').selectAll().execute()).toHaveLength(1);
    await deleteRuns(store, []);
    expect(await store.db.selectFrom('media').select('hash').execute()).toEqual([
      { hash: scan.transcript.messages[0].images[0].hash },
    ]);
  });

  test('takes any JSON in any field without failing its batch', async () => {
    const { intake } = await open();
    const name = fc.constantFrom(
      'role',
      'content',
      'type',
      'parts',
      'messages',
      'message',
      'kwargs',
      'input',
      'output',
      'id',
      'text',
      'metadata',
      'usage',
      '__proto__',
    );
    const leaf = fc.constantFrom(
      'user',
      'ai',
      'image',
      'text',
      '',
      '\0\ud800',
      '{"a":1}',
      1e308,
      -1,
      null,
      true,
      PNG_URL,
      'x'.repeat(3000),
    );
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 4 },
        leaf,
        fc.array(tie('json'), { maxLength: 3 }),
        fc.dictionary(name, tie('json'), { maxKeys: 4 }),
      ),
    }));
    const fields = [
      'name',
      'inputs',
      'outputs',
      'extra',
      'error',
      'start_time',
      'end_time',
      'session_name',
      'tags',
    ];
    const runs = fc.sample(fc.record(Object.fromEntries(fields.map((field) => [field, json]))), {
      seed: 8,
      numRuns: 600,
    });
    const delivery = new Delivery();
    for (const [index, run] of runs.entries()) {
      const ids = {
        id: hex(index + 1, 32),
        trace_id: hex(1 + (index % 400), 32),
        parent_run_id: hex(index - 399, 32),
      };
      delivery.add(() =>
        readRun(
          { ...run, ...ids, name: index % 2 ? 'a' : run.name, end_time: index % 3 ? 1 : run.end_time },
          delivery,
        ),
      );
    }
    expect(await intake.accept(delivery)).toEqual([]);
  });

  test('finds a common text and a rare one', async () => {
    const store = await (await newStore())();
    const notes = Array.from({ length: 2002 }, (_, note) => {
      const transcript = { messages: dialogue(`Note ${note}.`, note ? 'Élan' : 'Hi'), turns: [] };
      const startedAt = new Date(note).toISOString();
      return {
        id: `n${note}`,
        subject: `p${note % 1000}`,
        source: 'app',
        segments: {},
        feedback: [],
        transcript,
        startedAt,
        endedAt: startedAt,
      };
    });
    await saveConversations(store, notes);
    const find = (search, source) => listConversations(store, { search, source, offset: 0, limit: 1 });
    expect(await find('éLAN')).toEqual({ total: 2001, ids: ['n2001'] });
    expect(await find('note 7.', 'app')).toEqual({ total: 1, ids: ['n7'] });
    expect([(await find('élan', 'other')).total, (await find('absent')).total]).toEqual([0, 0]);
    const ofOnePatient = { search: 'élan', subject: 'p0', offset: 0, limit: 9 };
    expect(await listConversations(store, ofOnePatient)).toEqual({ total: 2, ids: ['n2000', 'n1000'] });
  });

  test('loses no message of a long history, yet stores no more for a late turn than for an earlier one', async () => {
    const { store, intake, listed } = await open();
    const texts = Array.from({ length: 160 }, (_, index) => `Message ${100 + index}`);
    const turns = Array.from({ length: 80 }, (_, turn) =>
      otlpSpan(turn + 1, 1, 0, 'chat', { ...THREAD, ...chat(...texts.slice(0, 2 * turn + 2)) }),
    );
    await intake.accept(deliveryOf(turns.slice(40)));
    expect(textsOf((await listed())[0])).toEqual(texts);
    await intake.accept(deliveryOf(turns.slice(0, 10)));
    expect(textsOf((await listed())[0])).toEqual(texts);
    await intake.accept(deliveryOf(turns.slice(10, 40)));
    const [conversation] = await listed();
    expect(textsOf(conversation)).toEqual(texts);
    const sizes = (await readSpans(store, conversation.id)).map((span) => JSON.stringify(span).length);
    expect(sizes[79]).toBeLessThan(sizes[30] + 10);
  });

  test('finds every turn of a long conversation that is one trace', async () => {
    const { intake, listed } = await open();
    const texts = Array.from({ length: 60 }, (_, index) => `Message ${index}`);
    const turns = Array.from({ length: 30 }, (_, turn) =>
      otlpSpan(1, turn + 2, 1, 'chat', chat(...texts.slice(0, 2 * turn + 2))),
    );
    await intake.accept(deliveryOf([...turns, otlpSpan(1, 1, 0, 'call')]));
    const [conversation] = await listed();
    expect([textsOf(conversation), conversation.transcript.turns.length]).toEqual([texts, 30]);
  });

  test('does not wait for a gateway’s root, and takes no draft for a reply when another service reports first', async () => {
    const { intake, listed } = await open();
    const shown = async (source) => (await listed(source)).map(textsOf);
    for (const [index, entry] of [{ flags: 0x301 }, { kind: 2 }].entries()) {
      const source = `behind-${index}`;
      const span = (...given) => otlpSpan(index + 1, ...given);
      await intake.accept(deliveryOf([{ ...span(4, 9, 'GET /readings'), ...entry }], source));
      await intake.accept(deliveryOf([span(3, 2, 'chat', chat('Help', 'A draft'))], source));
      expect(await shown(source)).toEqual([]);
      const served = span(2, 1, 'POST /chat', { 'input.value': 'Help', 'output.value': 'Eat' });
      await intake.accept(deliveryOf([{ ...served, ...entry }], source));
      expect(await shown(source)).toEqual([['Help', 'Eat']]);
    }
  });

  test('takes no draft for a reply when LangSmith’s batches overtake each other', async () => {
    const { intake, listed, store } = await open();
    const send = async (trace, id, output) => {
      const [trace_id, parent_run_id] = [hex(trace, 32), id === trace ? null : hex(trace, 32)];
      const run = { id: hex(id, 32), trace_id, parent_run_id, name: 'answer', session_name: 'run' };
      const work = { start_time: trace, end_time: 99, inputs: { input: 'Help' }, outputs: { output } };
      const delivery = new Delivery();
      delivery.add(() => readRun({ ...run, ...work }, delivery));
      await intake.accept(delivery);
      return (await listed('run')).map((each) => textsOf(each)[1]).sort();
    };
    expect(await send(7, 1, 'A draft')).toEqual([]);
    expect(await send(7, 7, 'Eat')).toEqual(['Eat']);
    expect(await send(8, 2, 'Behind a gateway')).toEqual(['Eat']);
    await intake.assembleOverdue('3000');
    expect(await listed('run')).toHaveLength(2);
    expect((await ingestionCounts(store)).traces).toMatchObject([
      { source: 'run', state: 'assembled', traces: 2, spans: 3 },
    ]);
  });
});
