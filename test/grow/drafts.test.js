import { existsSync, readFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { bytesHash } from '../../src/core/hash.ts';
import { addDraft, editDraft, listDrafts } from '../../src/improve/drafts/drafts.ts';
import { suiteInForce } from '../../src/improve/drafts/suite-in-force.ts';
import { Delivery } from '../../src/monitor/ingest/delivery.ts';
import { storeLogged } from '../../src/monitor/ingest/logged-conversation.ts';
import { erase } from '../../src/monitor/privacy/erase.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { listAudit } from '../../src/store/audit.ts';
import { editsStamp } from '../../src/store/edits.ts';
import { dialogue } from '../support/conversations.js';
import { suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';
import { acceptDrafts, GENERATED, POLITE, rejectDraft, workspaceOf } from './support.js';

const plainProject = (more) => createProject(suiteFiles({ cases: { dose: 2 }, criteria: POLITE, ...more }));
const draftIn = (workspace, fields, origin = GENERATED) =>
  addDraft(workspace, { suite: 'main', origin, fields });
const casesOf = async (workspace) => (await suiteInForce(workspace, 'main')).cases.map((item) => item.case);

const SOURCES = {
  'CSV with mapped columns and semicolons': [
    { cases: 'own.csv', columns: { input: 'Frage', category: 'Art' } },
    { 'own.csv': '\ufeffFrage;Art\r\nHallo;Dose\r\n' },
  ],
  workbook: [
    { cases: 'own.xlsx' },
    {
      'own.xlsx': await writeExcelFile([
        ['input', 'category'],
        ['Hallo', 'Dose'],
      ]).toBuffer(),
    },
  ],
  'JSONL with filters': [
    { cases: 'own.jsonl', only: { split: 'test' }, except: { origin: '*ed' } },
    { 'own.jsonl': '{"input":"Hallo","category":"Dose","split":"test"}\n{"input":"No","split":"train"}' },
  ],
  YAML: [{ cases: 'own.yaml' }, { 'own.yaml': '# Ours\ncases: [{ input: Hallo,   category: Dose }]' }],
  command: [{ cases: { command: ['echo', '{"input":"Hallo","category":"Dose"}'] } }, {}],
};

test.each(Object.keys(SOURCES))('an accepted draft joins a suite read from %s', async (kind) => {
  const [suite, files] = SOURCES[kind];
  const folder = plainProject({ suite });
  folder.write(files);
  const workspace = await workspaceOf(folder);
  const draft = await draftIn(workspace, { category: 'dose', input: 'Two: or #3?' });
  expect(await casesOf(workspace)).toHaveLength(1);

  const [{ file }] = await acceptDrafts(workspace, [draft]);
  expect(folder.read(file)).toBe(draft.text);
  expect(await casesOf(workspace)).toMatchObject([
    { input: { value: 'Hallo' } },
    { id: draft.id, input: { value: 'Two: or #3?' }, segments: { category: 'Dose', origin: 'generated' } },
  ]);
  for (const [name, content] of Object.entries(files))
    expect(readFileSync(folder.path(name))).toEqual(Buffer.from(content));
});

test('any text comes back from its file unchanged', async () => {
  const pieces = [
    '0093',
    'null',
    ': ',
    ' #1',
    '\n',
    '\r\n',
    '\r',
    '\t',
    '"',
    "'",
    '- ',
    '*a',
    '---',
    'µ',
    '😀',
    '\0',
    ' ',
  ];
  const random = seededRandom(9);
  const pick = () => pieces[Math.floor(random() * pieces.length)];
  const workspace = await workspaceOf(plainProject());
  const texts = Array.from({ length: 80 }, () => Array.from({ length: 6 }, pick).join(''));
  const drafts = [];
  for (const input of ['0093', '1e3', ...texts.filter((text) => text.trim())])
    drafts.push(await draftIn(workspace, { input }));
  await acceptDrafts(workspace, drafts);
  const read = new Map((await casesOf(workspace)).map(({ id, input }) => [id, input.value]));
  for (const { id, fields } of drafts) expect(read.get(id)).toBe(fields.input);
});

test.each([
  ['No criterion would apply', { check: { maxLength: 9 }, floor: 1, only: { category: 'dose' } }, {}],
  ['too few ever to demonstrate', { check: { maxLength: 9 }, floor: 0.2, demonstrate: true }, {}],
  ['need a model to play the patient', POLITE.polite, { input: '', brief: { persona: 'A', scenario: 'B' } }],
])('a batch is refused whole with "%s"', async (message, criterion, fields) => {
  const folder = plainProject({ criteria: { one: criterion } });
  const workspace = await workspaceOf(folder);
  const fits = await draftIn(workspace, { category: 'dose', input: 'Fits' });
  const misfit = await draftIn(workspace, { category: 'new', input: 'Does not', ...fields });
  await expect(acceptDrafts(workspace, [fits, misfit])).rejects.toThrow(message);
  expect(existsSync(folder.path('accepted-cases'))).toBe(false);
  expect(await listDrafts(workspace.store, { status: 'pending' })).toHaveLength(2);
});

test('accepted cases are not left behind by a suite that was renamed', async () => {
  const folder = plainProject();
  const workspace = await workspaceOf(folder);
  await acceptDrafts(workspace, [await draftIn(workspace, { input: 'Hello' })]);
  renameSync(folder.path('accepted-cases/main'), folder.path('accepted-cases/former'));
  await expect(casesOf(workspace)).rejects.toThrow('No suite reads these accepted cases');
});

describeStores('drafts', (newStore) => {
  test('only the text that was seen is accepted, once, and the trail can prove it', async () => {
    const folder = plainProject();
    const workspace = await workspaceOf(folder, newStore);
    const { store } = workspace;
    const first = await draftIn(workspace, { input: 'First' });
    await rejectDraft(store, first, { reason: 'Dull' });
    expect(await draftIn(workspace, { input: 'First' })).toMatchObject({
      status: 'rejected',
      reason: 'Dull',
    });
    await expect(editDraft(store, first, { input: ' ' })).rejects.toThrow('It has no input');
    const edited = await editDraft(store, first, { input: 'Second', id: 'mine', Origin: 'expert' }, 'Ann');
    expect(edited.text).toBe(`id: ${first.id}\norigin: generated\ninput: Second\n`);
    await expect(acceptDrafts(workspace, [first])).rejects.toThrow('changed since you saw it');

    const both = await Promise.allSettled(['Bo', 'Bo'].map((by) => acceptDrafts(workspace, [edited], by)));
    expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    const { items } = await listAudit(store, { offset: 0, limit: 9 });
    expect(items.map(({ by, about }) => `${by} ${about.change}`)).toEqual([
      'Bo accepted',
      'Ann edited',
      'tester rejected',
    ]);
    const { salt, hash } = items[0].about;
    expect(bytesHash(salt + folder.read(`accepted-cases/main/${first.id}.yaml`))).toBe(hash);
  });

  test('a draft of a conversation must pass, and is erased with it', async () => {
    const workspace = await workspaceOf(plainProject(), newStore);
    const logged = {
      id: 'c-1',
      source: 'api',
      metadata: {},
      subject: 'p-1',
      messages: dialogue('Hello', 'RUDE'),
    };
    const [{ id }] = await storeLogged(workspace, [logged], new Delivery());
    const origin = { kind: 'production', conversation: id };
    const fields = { messages: dialogue('Hello'), critique: 'It was rude.', 'Must pass': false };
    const draft = await draftIn(workspace, fields, origin);
    expect(draft.text).toMatch(/origin: production\n.*mustPass: true\n.*critique: It was rude.\n$/s);

    await acceptDrafts({ ...workspace, keepsEdits: true }, [draft]);
    expect(await editsStamp(workspace.store)).toBeDefined();
    await draftIn(workspace, { input: 'Still a draft' }, origin);
    const { cases } = await erase(workspace, [{ kind: 'patient', id: 'p-1' }]);
    expect(cases).toEqual([{ suite: 'main', id: draft.id }]);
    expect(await listDrafts(workspace.store)).toEqual([]);
    expect(await editsStamp(workspace.store)).toBeUndefined();
    await expect(draftIn(workspace, fields, origin)).rejects.toThrow('does not hold this conversation');
  });
});
