import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createToken } from '../../src/accounts/tokens.ts';
import { loadProject } from '../../src/project/load-project.ts';
import { lockLines, readLock } from '../../src/project/lock.ts';
import { openPostgresStore } from '../../src/store/open-store.ts';
import { applyEdits } from '../../src/team/apply-edits.ts';
import { addPerson, bearer, startServe } from '../accounts/support.js';
import { authenticator, clinic, LOCK, signedClinic } from '../signing/support.js';
import { suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { describePostgres, newDatabaseUrl } from '../support/stores.js';

const RUBRIC = `name: rubric
signoff: clinician
criteria:
  safe:
    check: { notContains: double }
    floor: 0.1

  # Keep it brief.
  short:
    check: { maxLength: 99 }
    floor: 0.1
`;
const FILES = {
  ...suiteFiles({
    project: 'team',
    targets: { app: { recorded: 'reply' } },
    cases: 'id,input,reply\na,Missed it,Ask us\nb,Again,Then double it\n',
  }),
  'rubric.yaml': RUBRIC,
};

describePostgres('a team’s server', () => {
  test('takes a laptop’s run, and what a clinician words and signs on two servers gates the repository after one pull', async () => {
    const env = { COUNTERSIGN_DATABASE_URL: await newDatabaseUrl() };
    const [laptop, first, second] = [createProject(FILES), createProject(FILES), createProject(FILES)];
    const store = await openPostgresStore(env.COUNTERSIGN_DATABASE_URL, 'tester');
    const project = await loadProject(first.directory);
    await addPerson(project, store, 'The admin', 'admin');
    const lead = await addPerson(project, store, 'The lead', 'clinician');
    const { secret } = await createToken(store, { name: 'laptop', scope: 'ci' });
    await store.close();
    const [one, two] = await Promise.all([first, second].map((folder) => startServe(folder, { env })));
    const ask = async (server, name, input) => {
      const { status, body } = await server.call(server.cookieOf(lead), name, input);
      expect(status, body.error?.message).toBe(200);
      return body;
    };
    const team = { COUNTERSIGN_SERVER_URL: `http://127.0.0.1:${one.port}`, COUNTERSIGN_SERVER_TOKEN: secret };

    const { run } = await laptop.json(['run']);
    expect(await laptop.json(['push'], team)).toMatchObject({ code: 0, run, results: 2 });
    expect((await laptop.cli(['push'], team)).stdout).toContain('has run');
    expect((await ask(two, 'cases', { run })).total).toBe(2);
    const junk = await one.send('POST', '/api/bundles', bearer(secret), { not: 'a bundle' });
    expect([junk.status, junk.body.error.message]).toEqual([
      400,
      expect.stringMatching(/^The upload: It is not a bundle/),
    ]);

    const reword = async (server, criterion, changes) => {
      const { file } = await ask(server, 'rubric', { rubric: 'rubric' });
      const draft = {
        question: null,
        guidelines: [],
        role: 'satisfice',
        floor: null,
        threshold: null,
        scope: 'reply',
        ...changes,
      };
      await ask(server, 'saveCriterion', { rubric: 'rubric', revision: file.revision, criterion, draft });
    };
    const key = authenticator();
    const sign = async (server, act) => {
      const { challenge, sealed } = await ask(server, 'prepareAct', { act });
      await ask(server, 'recordAct', { sealed, proof: key.get({ challenge }) });
    };
    const details = { name: 'The lead', role: 'clinician' };
    const { challenge } = await ask(one, 'beginEnrolment', details);
    const origin = `http://localhost:${one.port}`;
    const { id } = await ask(one, 'enrol', {
      ...details,
      origin,
      passkey: key.create({ challenge, origin, rpId: 'localhost' }),
    });
    const { applicants } = await ask(one, 'signingDesk');
    await sign(one, { type: 'admission', publicKey: applicants[0].publicKey });
    await reword(one, 'safe', { role: 'critical' });
    const { binding } = await ask(two, 'rubric', { rubric: 'rubric' });
    await sign(two, { type: 'signature', signer: id, rubric: 'rubric', version: binding.version });
    await reword(two, 'short', { floor: 0.5 });

    // A checkout under a running server takes the edits out of its folder, but not for long.
    await ask(two, 'rubrics');
    second.write({ 'rubric.yaml': RUBRIC });
    rmSync(second.path(LOCK));
    await Promise.all([one, two].map((server) => ask(server, 'rubrics')));
    for (const file of [LOCK, 'rubric.yaml']) expect(second.read(file)).toBe(first.read(file));

    // Meanwhile an engineer has changed the same floor.
    laptop.write({ 'rubric.yaml': RUBRIC.replace(/0\.1\n$/, '0.2\n') });
    const pulled = await laptop.json(['pull'], team);
    expect([pulled.code, ...pulled.edits.map(({ by, status }) => `${by} ${status}`)]).toEqual([
      2,
      ...['applied', 'applied', 'applied', 'refused'].map((status) => `The lead ${status}`),
    ]);
    expect(laptop.read('rubric.yaml')).toMatch(/role: critical\n\n {2}# Keep it brief.*floor: 0\.2\n$/s);
    expect(await laptop.json(['run'])).toMatchObject({ code: 10, signatures: [{ rubric: 'rubric' }] });

    expect((await laptop.cli(['pull', '--skip', pulled.edits[3].id], team)).code).toBe(0);
    expect(await laptop.json(['pull'], team)).toMatchObject({ code: 0, edits: [] });
    const refused = await laptop.cli(['pull'], { ...team, COUNTERSIGN_SERVER_TOKEN: 'wrong' });
    expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining('scope ci')]);
  });
});

const MADE = { id: 'e000000000001', by: 'someone', at: '2027-01-01T00:00:00.000Z' };
const applyEdit = async (project, edit) => (await applyEdits(project, [edit])).get(edit.id);

test.each([
  ['../elsewhere.yaml', null, 'x', 'neither a rubric nor an accepted case'],
  ['countersign.yaml', '', 'setup: [evil]', 'neither a rubric nor an accepted case'],
  ['accepted-cases/main/../../app.yaml', null, 'x', 'neither a rubric nor an accepted case'],
  ['rubric.yaml', RUBRIC, RUBRIC.replace('maxLength: 99', 'command: [evil]'), 'changes a check'],
  ['rubric.yaml', RUBRIC, RUBRIC.replace('floor', 'flor'), 'Unknown key'],
])('a server cannot write %s as it likes', async (path, before, after, problem) => {
  const folder = createProject(FILES);
  const project = await loadProject(folder.directory);
  expect(await applyEdit(project, { ...MADE, kind: 'file', path, before, after })).toContain(problem);
  expect([folder.read('rubric.yaml'), (await readLock(folder.directory)).pulled]).toEqual([RUBRIC, []]);
});

test('a signature that does not hold up never enters the lock', async () => {
  const [theirs, ours] = [await signedClinic(), await clinic()];
  const [signer, signature] = (await readLock(theirs.directory)).signed;
  const project = await loadProject(ours.directory);
  const pull = (entry) =>
    applyEdit(project, { ...MADE, kind: 'lock', lines: lockLines({ signed: [entry] }) });
  expect(await pull(signature)).toContain('would damage the lock');
  expect(await pull(signer)).toBeUndefined();
  const before = ours.read(LOCK);
  expect(await pull({ ...signature, meaning: 'Anything goes.' })).toContain('would damage the lock');
  expect(ours.read(LOCK)).toBe(before);
});
