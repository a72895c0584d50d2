import { expect, test } from 'vitest';
import { surveySuite } from '../../src/improve/coverage/suite-coverage.ts';
import { addDraft, listDrafts } from '../../src/improve/drafts/drafts.ts';
import { generate } from '../../src/improve/generate/generate.ts';
import { KnownCases } from '../../src/improve/generate/near-duplicates.ts';
import { clopperPearson } from '../../src/stats/intervals.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { suiteFiles } from '../support/fixtures.js';
import { createRepository } from '../support/git.js';
import { createProject } from '../support/project.js';
import { startModel, startServer } from '../support/servers.js';
import { acceptDrafts, GENERATED, inventor, POLITE, rejectDraft, workspaceOf } from './support.js';

const written = (...cases) => JSON.stringify({ cases });
const fieldsOf = async ({ store }) =>
  (await listDrafts(store, { status: 'pending' })).map(({ fields }) => fields);
const row = (times, line) => Array.from({ length: times }, (_, index) => `${line} ${index}\n`).join('');

async function projectWith(script, { create = createProject, files, ...options }) {
  const writer = await startModel(script);
  const models = { writer: writer.spec, patient: writer.spec };
  const folder = create({
    ...suiteFiles({ cases: { dose: 1 }, criteria: POLITE, models, ...options }),
    ...files,
  });
  return { writer, folder, workspace: await workspaceOf(folder) };
}

test('each combination needs what the gate would need to demonstrate its floors', async () => {
  const coverage = {
    categories: ['dose', 'food'],
    personas: { 'Older adult': 'Over 70', child: null },
    edgeCases: ['truncated'],
    impossible: [{ persona: 'child', category: 'dose' }],
  };
  const { workspace } = await projectWith(() => '', {
    cases: `category,persona,scenario,input\n${row(28, 'dose,older-adult,,Dose')}${row(5, 'food,OLDER ADULT,,Food')}food,teen,truncated,So\nfood,,,Hm\n`,
    criteria: {
      ...POLITE,
      refers: { check: { maxLength: 9 }, floor: 0.9, only: { category: 'dose' } },
      safe: { check: { maxLength: 99 }, role: 'critical' },
    },
    suite: { coverage },
  });
  await addDraft(workspace, {
    suite: 'main',
    origin: GENERATED,
    fields: { category: 'food', persona: 'child', input: 'Yum' },
  });
  expect((await surveySuite(workspace, 'main')).coverage).toMatchObject({
    cells: [
      { cases: 28, needed: 29, missing: 1, limit: { criterion: 'refers', floor: 0.9 } },
      { impossible: true, missing: 0 },
      { cases: 5, needed: 5, missing: 0, limit: { criterion: 'polite' } },
      { cases: 0, missing: 5, drafts: 1, supports: 0 },
    ],
    edgeCases: [{ segments: { scenario: 'truncated' }, cases: 1, missing: 4 }],
    undeclared: [
      { segment: 'persona', value: '(none)', cases: 1 },
      { segment: 'persona', value: 'teen', cases: 1 },
    ],
    unbounded: ['safe'],
  });
  expect([28, 29].map((cases) => clopperPearson(cases, cases, 0.05).lower >= 0.9)).toEqual([false, true]);
});

test('a declared floor sets what the grid needs, and leaves the gate’s categories to their own', async () => {
  const { workspace } = await projectWith(() => '', {
    suite: { coverage: { categories: ['dose'], floor: 0.8 } },
  });
  expect((await surveySuite(workspace, 'main')).coverage).toMatchObject({
    cells: [{ needed: 14 }],
    categories: [{ needed: 5 }],
  });
});

test.each([
  [{ personas: ['a'], impossible: [{ persona: 'b' }] }, 'there is no persona "b"'],
  [{ personas: ['a'], impossible: [{ feature: 'a' }] }, '"feature" is not declared'],
  [{ scenarios: ['Cut off'], edgeCases: ['cut-off'] }, '"cut-off" is declared twice'],
  [{ persona: ['a'] }, 'line 1: Unknown key "persona". Did you mean "personas"?'],
  [{ personas: [...Array(50).keys()], features: [...Array(50).keys()] }, 'more than 2,000 combinations'],
])('bad declarations are refused: %#', async (declared, message) => {
  const options = { suite: { coverage: 'coverage.yaml' }, files: { 'coverage.yaml': declared } };
  const { workspace } = await projectWith(() => '', options);
  await expect(surveySuite(workspace, 'main')).rejects.toThrow(message);
});

test('the budget holds, retries included, and running again fills the rest', async () => {
  const invent = inventor();
  const { workspace, writer } = await projectWith(
    (request, index) => (index === 0 ? 'No JSON' : invent(request)),
    {
      create: createRepository,
      cases: 'category,input\ndose,A sample that git holds\n',
      criteria: { ...POLITE, new: { check: { maxLength: 999 }, floor: 0.5, only: { feature: 'chat' } } },
      suite: {
        coverage: {
          features: ['chat', 'log'],
          personas: { carer: { description: 'Asks for a parent', context: { patient: 'p-7' } } },
          documents: 'leaflet.md',
        },
      },
      files: { 'leaflet.md': 'Take it with water.' },
    },
  );
  expect(await generate(workspace, { maxCalls: 2, dryRun: true })).toMatchObject({
    callsNeeded: 2,
    drafts: [],
  });
  expect(writer.requests).toEqual([]);

  const first = await generate(workspace, { maxCalls: 2, concurrency: 1 });
  expect([writer.requests.length, first.spent.calls, first.drafts.length]).toEqual([2, 2, 5]);
  expect(JSON.stringify(writer.requests[0].body)).toMatch(/with water.*that git holds.*Asks for a parent/);
  expect((await fieldsOf(workspace))[0]).toMatchObject({
    category: 'dose',
    persona: 'carer',
    context: { patient: 'p-7' },
  });
  expect((await generate(workspace, { maxCalls: 9 })).spent.calls).toBe(1);
  expect((await generate(workspace, { maxCalls: 9 })).gaps).toEqual([]);

  await acceptDrafts(workspace, await listDrafts(workspace.store));
  expect((await surveySuite(workspace, 'main')).coverage.cells.map(({ missing }) => missing)).toEqual([0, 0]);
});

test('near-duplicates of cases, drafts and rejected drafts are dropped, by wording and by meaning', async () => {
  const embedder = await startServer(({ body }) => ({
    body: {
      data: body.input.map((text, index) => ({
        index,
        embedding: ['fruit|pomelo', 'sleep', 'weather', 'knees'].map(
          (topic) => +new RegExp(topic).test(text),
        ),
      })),
    },
  }));
  const offered = [
    'can i take it with Grapefruit juice??',
    'Is pomelo a problem?',
    'I cannot sleep since I started the tablets.',
    'What will the weather be tomorrow?',
    'My knees hurt.',
    'My knees hurt!',
    ' ',
  ];
  const { workspace, writer } = await projectWith(() => written(...offered.map((input) => ({ input }))), {
    cases: 'input\nCan I take it with grapefruit juice?\n',
    suite: { coverage: { synthetic: true } },
    embeddings: { provider: 'openai-compatible', model: 'scripted', baseUrl: `${embedder.url}/v1` },
  });
  const draft = (input) => addDraft(workspace, { suite: 'main', origin: GENERATED, fields: { input } });
  await draft('I cannot sleep since I started these tablets');
  await rejectDraft(workspace.store, await draft('What will the weather be like tomorrow?'), {
    reason: 'Off topic',
  });
  const { drafts, dropped } = await generate(workspace, { maxCalls: 1 });
  expect(dropped).toEqual({ existing: 2, draft: 2, rejected: 1, unusable: 1 });
  expect(drafts).toHaveLength(1);
  expect(JSON.stringify(writer.requests[0].body)).toContain('because: Off topic');
  // It gives up on a model that only repeats itself.
  expect((await generate(workspace, { maxCalls: 50 })).spent.calls).toBe(2);
});

test('by wording alone, a text is found again after small changes, and never taken for another', async () => {
  const random = seededRandom(4);
  const invent = inventor();
  const textOf = () => JSON.parse(invent({ prompt: 'exactly 1 new' })).cases[0].input;
  const caseWith = (value) => ({ input: { kind: 'value', value } });
  const known = new KnownCases();
  const texts = Array.from({ length: 200 }, textOf);
  expect(await known.admit(texts.map(caseWith), 'draft', 200)).toEqual(texts.map(() => undefined));
  const retyped = texts.map((text) => {
    const slip = Math.floor(random() * text.length);
    return caseWith(`${text.slice(0, slip)}${text.slice(slip + 1)}!!`.toUpperCase());
  });
  expect(await known.admit(retyped, 'draft', 200)).toEqual(texts.map(() => 'draft'));
});

const RECORDS = ['Zebrafinch', 'Zebrafinch junior', 'Zebrafinch senior']
  .map((name, age) => JSON.stringify({ input: { name, age, kin: { [`${name} mother`]: 1 } } }))
  .join('\n');

test.each([
  ['an ignored file', { cases: 'records.jsonl' }, { 'records.jsonl': RECORDS, '.gitignore': 'records.*' }],
  ['a command', { cases: { command: ['cat', 'records.jsonl'] } }, { 'records.jsonl': RECORDS }],
  [
    'a subject',
    { cases: 'records.jsonl' },
    { 'records.jsonl': RECORDS.replaceAll('{"input', '{"subject":"p","input') },
  ],
])('records from %s give the model their form and none of their text', async (_, suite, files) => {
  const answers = written(
    { input: '{"name":"Sam","age":40,"kin":{}}' },
    { input: '{"name":"Kim","age":"old"}' },
  );
  const { workspace, writer } = await projectWith(() => answers, { create: createRepository, suite, files });
  const { seeds, dropped } = await generate(workspace, { maxCalls: 1 });
  expect(seeds).toMatchObject({ samples: 0, withheld: { cases: 3 } });
  const prompt = writer.requests[0].body.messages[1].content;
  expect(prompt).toContain('{"name": string, "age": number, "kin": {}}');
  expect(prompt).not.toMatch(/zebrafinch/i);
  expect(await fieldsOf(workspace)).toEqual([{ input: { name: 'Sam', age: 40, kin: {} } }]);
  expect(dropped.unusable).toBe(1);
});

test('a suite of briefs gets briefs, of the sort that its floor counts', async () => {
  const brief = {
    persona: 'A baker',
    scenario: 'You want a dose.',
    opening: '',
    hiddenFacts: [{ fact: 'You skip it.', cues: ['skip', ''] }],
  };
  const { workspace } = await projectWith(() => written({ brief }), {
    cases: 'brief.persona,brief.scenario,brief.adversarial\nA nurse,You are rude,yes\n',
    criteria: { kind: { ...POLITE.polite, only: { adversarial: true } } },
  });
  expect((await generate(workspace, { maxCalls: 1 })).kind).toBe('brief');
  await acceptDrafts(workspace, await listDrafts(workspace.store));
  const { suite, coverage } = await surveySuite(workspace, 'main');
  expect(suite.cases[1].case.input.brief).toMatchObject({
    adversarial: true,
    hiddenFacts: [{ cues: ['skip'] }],
  });
  expect(coverage.cells).toMatchObject([{ cases: 2, missing: 3 }]);
});

test('a model that writes nothing is an error', async () => {
  const { workspace } = await projectWith(() => 'Sorry.', {});
  await expect(generate(workspace, { maxCalls: 9 })).rejects.toThrow('Model "writer" wrote no case');
});
