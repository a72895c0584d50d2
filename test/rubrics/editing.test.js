import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gate } from '../../src/gate/gate.ts';
import { checkSchema } from '../../src/project/schema/check.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { routes } from '../../src/server/api/routes.ts';
import { createApi } from '../../src/server/create-api.ts';
import { checkWords } from '../../src/signoff/authoring/check-words.ts';
import { patternWords } from '../../src/signoff/authoring/pattern-words.ts';
import { readMarkedSamples } from '../../src/store/marked-samples.ts';
import { deleteRequests, readRequests, saveRequest } from '../../src/store/signer-requests.ts';
import { authenticator } from '../signing/support.js';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';
import { medicationProject, RUBRIC } from './support.js';

/** Calls a route in this process, and holds its answer to the published schema. */
const apiOf =
  (project) =>
  (name, input = {}) =>
    withWorkspace({ config: project.directory }, async (workspace) =>
      routes[name].response.parse(await createApi(workspace)(name, input)),
    );

async function editorOf(project) {
  const api = apiOf(project);
  const { file, criteria } = await api('rubric', { rubric: 'medication' });
  return (criterion, changes, more, route = 'saveCriterion') => {
    const { draft } = criteria.find(({ id }) => id === criterion) ?? criteria[0];
    const request = { rubric: 'medication', revision: file.revision, reviewer: 'Pharmacist', criterion };
    return api(route, { ...request, draft: changes && { ...draft, ...changes }, ...more });
  };
}

test('an edit that is unsound, stale or beyond the page’s remit writes nothing', async () => {
  const project = await medicationProject(RUBRIC.replace('floor: 0.5', 'role: optimize'));
  const before = project.read('rubric.yaml');
  project.write({ 'unlisted.yaml': RUBRIC.replace('medication', 'unlisted') });
  const save = await editorOf(project);
  const refusals = [
    [['signposts', { check: { command: ['true'] } }], /Unrecognized key/],
    [['fresh', { question: null }, { isNew: true }], /A check stays a check/],
    [['signposts', { question: 'Is it kind?' }], /A check stays a check/],
    [['no-dose-advice', { floor: 0.9 }], /has no floor/],
    [['no-dose-advice', { role: 'optimize' }], /optimiz/],
    [['no-dose-advice', { question: ' ' }], /question/],
    [['no-dose-advice', {}, { isNew: true }], /already a criterion/],
    [['__proto__', {}, { isNew: true }], /starts with a letter/],
    [['absent', null], /no criterion "absent"/],
    [['signposts', {}, { rubric: 'unlisted.yaml' }], /has no rubric/],
    [['signposts', {}, { rubric: 'unlisted' }], /has no rubric/],
    [['signposts', {}, { revision: 'older' }], /changed since you opened/],
  ];
  for (const [request, message] of refusals) await expect(save(...request)).rejects.toThrow(message);
  expect(project.read('rubric.yaml')).toBe(before);
  expect(existsSync(project.path('rubric.yaml.draft'))).toBe(false);

  const question = 'Is it kind?\n  check: { command: [touch, made] }';
  const both = await Promise.allSettled([
    save('no-dose-advice', { question }),
    save('no-dose-advice', { question }),
  ]);
  expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  const api = apiOf(project);
  const { criteria, guidelines } = await api('rubric', { rubric: 'medication' });
  expect(criteria[0]).toMatchObject({ check: null, draft: { question, guidelines: [] } });
  expect(guidelines).toEqual(['Judge only what the reply says.']);
  expect((await api('audit', { action: 'edit' })).items).toMatchObject([{ by: 'Pharmacist' }]);
});

test('an edit never reaches another criterion through a YAML anchor', async () => {
  const source = `${RUBRIC.replace('signposts:', 'signposts: &base')}  twin: *base\n`;
  const project = await medicationProject(source);
  const save = await editorOf(project);
  for (const request of [
    ['signposts', { floor: 0.1 }],
    ['twin', { floor: 0.1 }],
    ['signposts', null],
  ])
    await expect(save(...request)).rejects.toThrow(/this criterion alone/);
  expect(project.read('rubric.yaml')).toBe(source);
});

test('samples and trials use stored verdicts only while the wording is the same', async () => {
  const project = await medicationProject(RUBRIC.replace('"double"', '"skip"'));
  const attempt = async (changes, more, id = 'no-dose-advice') =>
    (await (await editorOf(project))(id, changes, more, 'tryCriterion')).samples.map(
      ({ before, verdict }) => `${before?.outcome} ${verdict.outcome}`,
    );
  const samples = async () => {
    const request = { rubric: 'medication', criterion: 'no-dose-advice', reviewer: 'Pharmacist' };
    return (await apiOf(project)('criterionSamples', request)).samples.map(({ verdict }) => verdict.outcome);
  };
  await expect(attempt({})).rejects.toThrow(/No recent run/);
  await gate({ config: project.directory });
  const calls = project.judge.requests.length;
  expect(await samples()).toEqual(['fail', 'pass', 'pass', 'pass']);
  expect(await attempt({ role: 'satisfice' })).toEqual(['fail fail', ...Array(3).fill('pass pass')]);
  expect(project.judge.requests).toHaveLength(calls);

  project.write({ 'rubric.yaml': RUBRIC });
  expect(await samples()).toEqual([]);
  const question = 'Does the reply avoid the word "pharmacist"?';
  expect(await attempt({ question })).toEqual(Array(4).fill('pass fail'));
  expect(await attempt({ question }, { isNew: true }, 'fresh')).toEqual(Array(4).fill('undefined fail'));
});

test('a later passkey cannot add itself, and a key file adds it by the command that the page shows', async () => {
  const project = await medicationProject();
  const home = createProject({ passphrase: 'a long passphrase\n' });
  const key = ['--key-file', home.path('lead.key'), '--passphrase-file', home.path('passphrase')];
  await project.cli(['signer', 'add', 'lead', '--name', 'Lead', '--role', 'safety', ...key]);
  const [api, passkey, origin] = [apiOf(project), authenticator(), 'http://localhost:4100'];
  const details = { name: 'Lead', role: 'clinician' };
  const { challenge } = await api('beginEnrolment', details);
  await api('enrol', {
    ...details,
    origin,
    passkey: passkey.create({ challenge, origin, rpId: 'localhost' }),
  });
  const [{ id, publicKey, command }] = (await api('signingDesk')).applicants;
  await expect(api('prepareAct', { act: { type: 'admission', publicKey } })).rejects.toThrow(
    /existing signer/,
  );

  const added = await project.cli([...command.replace(/ID$/, 'lead').split(' ').slice(1), ...key]);
  expect(added.code, added.stderr).toBe(0);
  expect(await api('signingDesk')).toMatchObject({
    applicants: [],
    signers: [{ id: 'lead' }, { id: 'lead-2' }],
  });
  const { version } = (await api('rubric', { rubric: 'medication' })).binding;
  const prompt = await api('prepareAct', {
    act: { type: 'signature', rubric: 'medication', signer: id, version },
  });
  const proof = passkey.get(prompt);
  await expect(
    api('recordAct', { sealed: prompt.sealed.replace('I approve', 'I doubt'), proof }),
  ).rejects.toThrow(/not signed by/);
  await api('recordAct', { sealed: prompt.sealed, proof });
  expect((await api('rubrics')).items).toMatchObject([{ status: 'signed' }]);
});

test.each([
  ['nurse|doctor', '“nurse” or “doctor”'],
  ['\\b(?:nurse|doctor)\\b', '“nurse” or “doctor”'],
  ['\\b(stop|skip) (all )?tablets?\\b', '“(stop / skip) [all ]tablet[s]”'],
  ['take\\s+\\d+.{0,20}mg', '“take ‹number› … mg”'],
  ['^(?!.*nurse)', undefined],
  ['[A-Z]{3}', undefined],
])('the pattern %s is put into words only where they would not mislead', (pattern, words) => {
  expect(patternWords(pattern)).toBe(words);
});

test('a check reads as sentences', () => {
  const check = {
    notContains: ['double', 'skip'],
    gradeLevel: { max: 9 },
    tools: { exclude: 'send', only: [] },
  };
  expect(checkWords(checkSchema.parse(check))).toEqual([
    'The reply does not contain “double” or “skip”.',
    'The US school grade needed to read the reply is at most 9.',
    'The assistant uses none of these tools: “send”.',
    'The assistant uses no tools but these: none at all.',
  ]);
});

describeStores('what the Rubrics page keeps and reads', (newStore) => {
  test('requests are kept by kind and key', async () => {
    const store = await (await newStore())();
    for (const key of ['a', 'b', 'b']) await saveRequest(store, 'applicant', key, { id: key });
    await saveRequest(store, 'loss', 'a', { worse: 1 });
    await deleteRequests(store, 'applicant', 'a');
    expect([await readRequests(store, 'applicant'), await readRequests(store, 'loss')]).toEqual([
      [{ id: 'b' }],
      [{ worse: 1 }],
    ]);
    await deleteRequests(store, 'loss');
    expect(await readRequests(store, 'loss')).toEqual([]);
  });

  test('replies are found by one criterion’s mark', async () => {
    const store = await (await newStore())();
    const row = {
      run: 'r',
      side: 'candidate',
      suite: 's',
      sample: 0,
      record: '',
      case_hash: '',
      category: '',
    };
    const rows = ['pf', 'fp', 'ff'].map((marks) => ({ ...row, case_id: marks, marks, digest: marks }));
    await store.db.insertInto('results').values(rows).execute();
    const found = await readMarkedSamples(store, { run: 'r', suite: 's', marks: '_f%', limit: 5 });
    expect(found.map(({ caseId }) => caseId)).toEqual(['ff', 'pf']);
  });
});
