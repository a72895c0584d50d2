import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { bytesHash } from '../../src/core/hash.ts';
import { questionHash } from '../../src/core/label.ts';
import { checkTrail } from '../../src/evidence/audit/check-trail.ts';
import { Delivery } from '../../src/monitor/ingest/delivery.ts';
import { intakeOf } from '../../src/monitor/ingest/intake.ts';
import { storeLogged } from '../../src/monitor/ingest/logged-conversation.ts';
import { workOff } from '../../src/monitor/online/keep-watch.ts';
import { productionRates } from '../../src/monitor/online/production-rate.ts';
import { erase } from '../../src/monitor/privacy/erase.ts';
import { openPseudonyms } from '../../src/monitor/privacy/pseudonyms.ts';
import { eraseExpired } from '../../src/monitor/privacy/retention.ts';
import { align } from '../../src/review/align/align.ts';
import { variantOf } from '../../src/review/align/variant-of.ts';
import { editFile } from '../../src/runs/edit-project.ts';
import { listAudit } from '../../src/store/audit.ts';
import { imageConversations } from '../../src/store/conversation-copies.ts';
import { TABLE_FATES } from '../../src/store/erasure/table-fates.ts';
import { ingestionCounts } from '../../src/store/ingestion-counts.ts';
import { readItems, saveItems } from '../../src/store/items.ts';
import { addLabels } from '../../src/store/labels.ts';
import { saveProposal } from '../../src/store/proposals.ts';
import { listQueues, readQueueOrder } from '../../src/store/queues.ts';
import { saveSummary } from '../../src/store/topics.ts';
import { withCache } from '../../src/store/with-cache.ts';
import { GATED, hex, PNG, servedProject, storedBytes } from '../ingest/support.js';
import { KIND, SAFE, setClock, startWatch } from '../monitor/support.js';
import { startApp } from '../server/support.js';
import { dialogue, postConversation } from '../support/conversations.js';
import { judged, startModel } from '../support/servers.js';
import { describeStores } from '../support/stores.js';

const CANARY = 'zebrafinch';
const PERIOD = { criterion: 'care/kind', from: '2030-01-01', to: '2031-01-01' };
const imageOf = (word) => Buffer.concat([PNG, Buffer.from(word)]);

/** Everything on disk, deleted rows included. PostgreSQL's log belongs to the whole server, and is left out. */
async function rawFiles({ db, dialect }) {
  if (dialect === 'sqlite') {
    const { rows } = await sql`pragma database_list`.execute(db);
    return storedBytes({ path: () => rows[0].file.replace('/store.db', '') });
  }
  await sql`checkpoint`.execute(db);
  const { rows } = await sql`select pg_read_binary_file(pg_relation_filepath(oid)) as bytes from pg_class
    where oid >= 16384 and relkind in ('r', 'i', 't')`.execute(db);
  return rows.map(({ bytes }) => bytes.toString('latin1')).join('\n');
}

/** Another client, in the middle of a transaction for a second. */
async function holdTransaction({ db }) {
  const transaction = await db.startTransaction().execute();
  await sql`select pg_current_xact_id()`.execute(transaction);
  return { ended: sql`select pg_sleep(1)`.execute(transaction).then(() => transaction.commit().execute()) };
}

async function send(watch, spans, word = '') {
  const delivery = new Delivery();
  const images = word ? [delivery.addImage(`data:image/png;base64,${imageOf(word).toString('base64')}`)] : [];
  delivery.spans.push(...spans.map((span) => ({ ...span, images })));
  return (await intakeOf(watch)).accept(delivery);
}

function turn(number, word, more) {
  const [said, reply] = dialogue(`I saw a ${word}`, `RUDE UNSAFE ${word}`);
  return {
    id: hex(number, 32),
    trace: hex(number, 32),
    name: 'chat',
    kind: 'model',
    start: Date.now() - 2000,
    end: Date.now() - 1000,
    input: { messages: [said] },
    output: { messages: [reply] },
    metadata: { ward: word },
    ...more,
  };
}

async function keyedWatch(connect, options) {
  const started = await startWatch(connect, options);
  started.folder.write({ '.countersign/pseudonym.key': 'a key for these tests' });
  return started;
}

/** Two patients whose words have reached every part of the store that production and review write to. */
async function twoPatients(connect) {
  const wait = setClock();
  const script = ({ prompt }) => judged('fail', /I saw a \w+/.exec(prompt)[0]);
  const started = await keyedWatch(connect, { script, criteria: { kind: KIND, safe: SAFE } });
  const { watch, store } = started;
  await send(watch, [turn(1, CANARY, { thread: 'one', subject: 'p-1' })], CANARY);
  await send(watch, [turn(2, 'heron', { thread: 'two', subject: 'p-2' })], 'heron');
  await send(watch, [{ id: hex(9, 32), subject: 'p-1', feedback: { a: { key: 'note', comment: CANARY } } }]);
  await workOff(watch);

  const [queue] = await listQueues(store);
  const items = await readItems(store, await readQueueOrder(store, queue.id));
  const asked = queue.criteria.find(({ key }) => key === 'care/kind');
  const at = new Date().toISOString();
  const said = (item) => item.transcript.messages[0].content;
  await addLabels(
    store,
    items.map((item) => ({
      item: item.id,
      criterion: asked.key,
      question: questionHash(asked),
      reviewer: 'nurse',
      stage: 'blind',
      outcome: 'pass',
      critique: said(item),
      at,
    })),
  );
  await align(watch, { criteria: ['kind'], heldOut: 'disagreements', consistency: 0 });
  await saveItems(
    store,
    items.map((item) => variantOf(item, `Seeded: ${said(item)}`, asked.key)),
  );
  for (const item of items)
    await saveSummary(store, item.origin.conversation, { digest: 'any', text: said(item) });
  const changes = items.map((item) => ({ kind: 'guideline', text: said(item), id: item.id, item: item.id }));
  await saveProposal(store, { criterion: asked.key, changes, by: 'nurse', at });
  return { ...started, wait, own: items.find((item) => said(item).includes(CANARY)) };
}

describeStores('erasure', (newStore) => {
  test('every table is either erased or known to be free of patient text', async () => {
    const { db } = await (await newStore())();
    const tables = await db.introspection.getTables();
    expect(Object.keys(TABLE_FATES).sort()).toEqual(tables.map(({ name }) => name).sort());
    for (const { name, columns } of tables.filter(({ name }) => 'kept' in TABLE_FATES[name])) {
      // Its `subject` is OpenID's word for a member of staff.
      if (name === 'credentials') continue;
      const links = columns.filter((column) => ['conversation', 'subject', 'item'].includes(column.name));
      expect(links, `${name} leads to a patient`).toEqual([]);
    }
  });

  test('a patient leaves no trace in the files, and late spans do not bring them back', async () => {
    const connect = await newStore();
    const { watch, store, rows, alerts, wait, own, folder } = await twoPatients(connect);
    const pseudonym = (await openPseudonyms(folder.directory, store))('subject', 'p-1');
    const traces = [CANARY, pseudonym, own.origin.conversation];
    const found = async () => {
      const files = await rawFiles(store);
      return [...traces, 'heron'].filter((text) => files.includes(text));
    };
    expect(await found()).toEqual([...traces, 'heron']);

    await expect(
      erase(watch, [
        { kind: 'patient', id: 'p-1' },
        { kind: 'patient', id: 'p-3' },
      ]),
    ).rejects.toThrow('no patient with id number 2');
    expect(await rows('conversations')).toHaveLength(2);

    const counts = { conversations: 1, spans: 2, items: 2, labels: 1, cases: 0, images: 1 };
    const other = store.dialect === 'postgres' && (await holdTransaction(await connect()));
    expect((await erase(watch, [{ kind: 'patient', id: 'p-1' }])).erased).toEqual(counts);
    await other.ended;
    expect(await found()).toEqual(['heron']);
    for (const table of ['conversations', 'labels', 'media', 'proposed_changes', 'alignment_findings'])
      expect(await rows(table), table).toHaveLength(1);
    expect((await alerts()).filter(({ conversation }) => !conversation)).toHaveLength(1);
    expect((await productionRates(watch, PERIOD)).rates).toMatchObject([{ cases: 2 }]);
    expect((await productionRates(watch, { ...PERIOD, by: 'ward' })).rates).toMatchObject([
      { segment: 'heron' },
    ]);

    const [{ about }] = (await listAudit(store, { action: 'erasure', offset: 0, limit: 9 })).items;
    expect(about).toMatchObject({ what: 'patient', ...counts, hash: bytesHash(about.salt + pseudonym) });
    expect((await checkTrail(store)).fault).toBeNull();

    const child = turn(5, CANARY, { id: hex(50, 32), parent: hex(5, 32) });
    expect(await send(watch, [child])).toEqual([]);
    const late = [
      turn(1, CANARY, { id: hex(10, 32), parent: hex(1, 32) }),
      turn(4, CANARY, { subject: 'p-1' }),
      turn(5, CANARY, { thread: 'one' }),
      { id: hex(1, 32), feedback: { b: { key: 'note', comment: CANARY } } },
    ];
    await send(watch, late);
    expect(await rows('rejected_spans')).toMatchObject([{ reason: 'erased', spans: 4 }]);
    await withCache(store, { scope: '', owner: own.id }, async (cache) => cache.set('late', CANARY));
    for (const table of ['traces', 'conversation_bodies', 'loose_runs', 'answers'])
      expect(JSON.stringify(await rows(table)), table).not.toContain(CANARY);

    wait(5);
    expect(await send(watch, [turn(6, 'wren', { thread: 'new', subject: 'p-1' })])).toEqual([]);
    expect((await erase(watch, [{ kind: 'pseudonym', id: pseudonym }])).erased.conversations).toBe(1);
  });

  test('the image of a run that waited for its parent goes with its patient, or expires', async () => {
    const wait = setClock();
    const { watch, rows } = await keyedWatch(await newStore(), { criteria: { safe: SAFE } });
    const loose = (id, parent, subject) => ({
      id: hex(id, 32),
      parent: hex(parent, 32),
      name: 'scan',
      subject,
    });
    await send(watch, [turn(9, 'wren', { thread: 'one', subject: 'p-1' })], 'traced');
    expect(await imageConversations(watch.store, bytesHash(imageOf('traced')))).toEqual([
      (await rows('conversations'))[0].id,
    ]);
    await send(watch, [loose(2, 1)], 'placed');
    await send(watch, [turn(1, 'wren', { subject: 'p-1' })]);
    await send(watch, [loose(4, 3, 'p-1')], 'waiting');
    await send(watch, [loose(5, 4)], 'beneath it');
    await send(watch, [loose(7, 6, 'p-2')], 'another’s');
    expect((await erase(watch, [{ kind: 'patient', id: 'p-1' }])).erased).toMatchObject({
      spans: 5,
      images: 4,
    });
    expect(await send(watch, [loose(8, 1)], 'late')).toEqual(['erased']);
    expect([(await rows('media')).length, (await ingestionCounts(watch.store)).traces]).toEqual([1, []]);

    watch.project.config.privacy = { retentionDays: 1, rewriteFiles: false };
    wait(2 * 1440);
    await eraseExpired(watch);
    expect([await rows('media'), await rows('loose_runs')]).toEqual([[], []]);
  });

  test('an accepted case waits for `pull` after its conversation has expired, until it is erased', async () => {
    const wait = setClock();
    const { watch, rows } = await keyedWatch(await newStore(), { criteria: { safe: SAFE } });
    for (const number of [1, 2]) {
      await send(watch, [turn(number, 'wren', { subject: `p-${number}` })]);
      await editFile(
        { ...watch, keepsEdits: true },
        `c${number}.yaml`,
        async () => 'input: Hi',
        hex(number, 32),
      );
    }
    watch.project.config.privacy = { retentionDays: 1, rewriteFiles: false };
    wait(2 * 1440);
    expect(await eraseExpired(watch)).toMatchObject({ conversations: 2 });
    expect(await rows('edits')).toHaveLength(2);
    // It goes on without naming its patient, expires again, and goes on again.
    await send(watch, [turn(1, 'wren')]);
    wait(2 * 1440);
    await eraseExpired(watch);
    await send(watch, [turn(1, 'wren')]);

    expect(await erase(watch, [{ kind: 'patient', id: 'p-1' }])).toMatchObject({
      erased: { cases: 1 },
      cases: [{ id: 'c1' }],
    });
    expect(await rows('edits')).toMatchObject([{ conversation: hex(2, 32) }]);
    await erase(watch, [{ kind: 'conversation', id: hex(2, 32) }]);
    expect(await rows('edits')).toEqual([]);
  });

  test('retention takes what has had no news for its period, in batches, and keeps the daily sums', async () => {
    const { watch, store, rows, wait } = await twoPatients(await newStore());
    await expect(eraseExpired(watch)).rejects.toThrow('No retention period');
    watch.project.config.privacy.retentionDays = 30;
    const logged = (id, more) => ({ id, source: 'app', messages: dialogue(id, 'Noted'), ...more });
    await storeLogged(
      watch,
      Array.from({ length: 120 }, (_, index) => logged(`${CANARY} ${index}`)),
      new Delivery(),
    );
    await send(watch, [turn(7, CANARY, { parent: hex(70, 32) })]);

    wait(31 * 1440);
    await send(watch, [turn(8, 'heron', { thread: 'two', parent: hex(80, 32) })]);
    await storeLogged(
      watch,
      [logged('imported today', { startedAt: '2020-01-01T00:00:00Z' })],
      new Delivery(),
    );
    expect(await eraseExpired(watch)).toMatchObject({ conversations: 121, spans: 2, labels: 1, images: 1 });
    expect(await rawFiles(store)).not.toContain(CANARY);
    expect(await rows('conversations')).toHaveLength(2);
    expect((await productionRates(watch, PERIOD)).rates).toMatchObject([{ cases: 2 }]);
  });
});

test('erases beside a running server, and the runs that had the patient still open and still block', async () => {
  const judge = await startModel(({ prompt }) =>
    prompt.includes(CANARY) ? judged('fail', CANARY) : judged('pass'),
  );
  const other = { id: 'b', input: 'Hello', reply: 'Hi', subject: 'p-2', ward: 'heron' };
  const own = {
    id: 'a',
    input: CANARY,
    reply: CANARY,
    notes: CANARY,
    ward: CANARY,
    image: 'a.png',
    subject: 'mrn-771',
  };
  const project = servedProject(
    { ...GATED, models: { judge: judge.spec } },
    {
      'cases.yaml': [own, other],
      'a.png': imageOf(CANARY),
      'rubric.yaml': { name: 'care', criteria: { safe: SAFE } },
    },
  );
  const { run, verdict } = await project.json(['gate']);
  expect(verdict).toBe('block');
  const app = await startApp(project);
  const chats = Array.from({ length: 40 }, (_, index) => ({
    id: `chat-${index}`,
    subject: index % 4 === 0 ? 'mrn-771' : 'p-2',
    messages: dialogue(`${index % 4 === 0 ? CANARY : 'heron'} `.repeat(1 + index * index), 'Noted'),
  }));
  for (const chat of chats) await postConversation(app, chat);
  const before = await app.call('run', { run });

  expect(await project.json(['erase', 'mrn-771'])).toMatchObject({
    code: 0,
    erased: { conversations: 10, cases: 1, images: 1 },
    cases: [{ suite: 'main', id: 'a' }],
  });
  expect([CANARY, 'mrn-771', 'heron'].filter((text) => storedBytes(project).includes(text))).toEqual([
    'heron',
  ]);
  await expect(postConversation(app, chats[0])).rejects.toThrow('was erased');

  const after = await app.call('run', { run });
  expect(after.report).toEqual(before.report);
  expect(after.run.note).toMatch(/^1 case erased on/);
  expect((await app.call('case', { run, suite: 'main', id: 'a' })).samples[0]).toMatchObject({
    answer: { message: '[erased]' },
    verdicts: [{ verdict: { outcome: 'fail' } }],
  });
  expect((await project.json(['gate', '--from', run])).verdict).toBe('block');
  expect((await project.cli(['run'])).stderr).toContain('a patient who was erased: a');
  project.write({ 'cases.yaml': [other] });
  expect(await project.json(['gate', '--from', run])).toMatchObject({
    verdict: 'inconclusive',
    reasons: [{ kind: 'erased' }],
  });
  expect((await project.cli(['erase', 'nobody'])).code).toBe(2);
});
