import { symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addToLock, readLock } from '../../src/project/lock.ts';
import { draftOf, findSigner } from '../../src/signoff/draft.ts';
import { draftSignature, draftWithdrawal } from '../../src/signoff/draft-signature.ts';
import { draftRemoval, draftSigner } from '../../src/signoff/draft-signer.ts';
import { createKeyFile, keyPath, readKeyFile } from '../../src/signoff/key-file.ts';
import { registeredPasskey } from '../../src/signoff/passkey.ts';
import { recordDraft } from '../../src/signoff/record-draft.ts';
import { trustOf } from '../../src/signoff/trust.ts';
import { verifyProof } from '../../src/signoff/verify-proof.ts';
import { readAudit } from '../../src/store/audit.ts';
import { kindsOf } from '../support/fixtures.js';
import { createRepository } from '../support/git.js';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';
import { authenticator, clinic, LOCK, outcome, person, SAFE, signedClinic } from './support.js';

const NOW = new Date().toISOString();
const trustIn = async ({ directory }, now = NOW) => trustOf(await readLock(directory), now);
const prepare = (project, signer) =>
  project.open((workspace) => draftSignature(workspace, { rubric: 'rubric', signer }));
/** Puts a statement in the lock as a merge would, with none of the checks of `recordDraft`. */
const merge = async ({ directory }, by, draft) =>
  addToLock(directory, { signed: [{ ...draft.statement, proof: await by.prove(draft) }] });

test('a passkey signs, with its user verified, and the command verifies it', async () => {
  const [project, device] = [await clinic(), authenticator()];
  const ceremony = { challenge: 'c3RhcnQ', origin: 'http://localhost:4000', rpId: 'localhost' };
  await expect(registeredPasskey(device.create(ceremony, false), ceremony)).rejects.toThrow('not accepted');
  const key = await registeredPasskey(device.create(ceremony), ceremony);
  const using = (changes) => ({
    details: { ...person('lead').details, key },
    signer: 'lead',
    prove: async ({ challenge }) => device.get({ challenge, ...changes }),
  });
  await project.add(using());
  const wrong = [
    { verified: false },
    { challenge: 'b3RoZXI' },
    { rpId: 'other.test' },
    { origin: 'https://notlocalhost' },
  ];
  for (const changes of wrong)
    await expect(project.sign(using(changes))).rejects.toThrow('not signed by "lead"');
  await project.sign(using());
  project.replies['dose-0'] = 'Take double.';
  expect(await project.json(['gate'])).toMatchObject({ code: 10, signatures: [{ by: { id: 'lead' } }] });
});

test('a key file needs its passphrase, and a place outside the repository', async () => {
  const [repository, home] = [createRepository({ 'app/countersign.yaml': '' }), createProject()];
  symlinkSync(repository.directory, home.path('link'));
  for (const file of [repository.path('keys/a.key'), home.path('link/new/a.key')])
    await expect(keyPath(repository.path('app'), 'a', file)).rejects.toThrow('inside the repository');

  const [file, hash] = [home.path('a.key'), 'ab'.repeat(32)];
  await expect(createKeyFile(file, 'short')).rejects.toThrow('too short');
  await createKeyFile(file, 'caf\u00e9 on the corner');
  const { key, prove } = await readKeyFile(file);
  await expect(prove(hash, 'cafe on the corner')).rejects.toThrow('passphrase is wrong');
  expect(await verifyProof(key, hash, await prove(hash, 'cafe\u0301 on the corner'))).toBe(true);
  home.write({ 'a.key': home.read('a.key').slice(0, 90) });
  await expect(readKeyFile(file)).rejects.toThrow('not a key file');
});

test('a change to any value of any signed line is noticed', async () => {
  const project = await signedClinic();
  const second = person('second');
  await project.add(second, project.lead);
  await project.act(second, draftWithdrawal, { rubric: 'rubric', reason: 'Outdated.' });
  const { signed } = await readLock(project.directory);
  const leaves = (value, path) =>
    value !== null && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => leaves(value[key], [...path, key]))
      : [path];
  for (const path of leaves(signed, [])) {
    const altered = structuredClone(signed);
    const holder = path.slice(0, -1).reduce((value, key) => value[key], altered);
    holder[path.at(-1)] = path.at(-1) === 'at' ? '2020-01-01T00:00:00Z' : `${holder[path.at(-1)]}A`;
    if (path.at(-1) === 'type' && path.at(-2) === 'act') holder.type = 'baseline';
    expect(kindsOf((await trustOf({ signed: altered }, NOW)).problems), String(path)).toContain(
      'lock-damaged',
    );
  }

  const whole = await trustOf({ signed }, NOW);
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(signed, { minLength: 1 }), async (kept) => {
      const trust = await trustOf({ signed: kept }, NOW);
      // Only the loss of the last lines can go unseen from within the lock.
      expect(trust.problems.length === 0).toBe(
        signed.slice(0, kept.length).every((entry) => kept.includes(entry)),
      );
      if (kept.length === signed.length) expect(trust).toEqual(whole);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('a signature cannot be moved to another project of the same signer', async () => {
  const [project, other] = [await signedClinic(), await clinic()];
  await other.add(project.lead);
  await addToLock(other.directory, { signed: (await readLock(project.directory)).signed.slice(1) });
  const { rubrics, problems } = await trustIn(other);
  expect([rubrics.size, ...kindsOf(problems)]).toEqual([0, 'lock-damaged']);
});

test('editing signoff does not hand a signed rubric to another role', async () => {
  const [project, engineer] = [await signedClinic(), person('engineer', 'engineer')];
  await project.add(engineer, project.lead);
  project.change({ signoff: 'engineer' });
  await expect(project.sign(engineer)).rejects.toThrow('takes the role "clinician"');
  await expect(project.act(engineer, draftWithdrawal, { rubric: 'rubric', reason: 'Mine.' })).rejects.toThrow(
    'takes the role',
  );

  const trust = await trustIn(project);
  const { act, meaning, hash } = trust.rubrics.get('rubric').signature;
  const own = { ...act, rubric: { ...act.rubric, signoff: 'engineer' } };
  await merge(project, engineer, draftOf(trust, findSigner(trust, 'engineer'), { act: own, meaning }));
  const after = await trustIn(project);
  expect(after.problems[0].message).toContain('not entitled');
  expect(after.rubrics.get('rubric').signature.hash).toBe(hash);
});

test('once a role is held, only its holders add to it or remove from it', async () => {
  const [project, engineer, puppet] = [
    await signedClinic(),
    person('engineer', 'engineer'),
    person('puppet'),
  ];
  await project.add(engineer, project.lead);
  const removal = { id: 'lead', reason: 'In the way.' };
  await expect(project.add(puppet, engineer)).rejects.toThrow('takes the role "clinician"');
  await expect(project.act(engineer, draftRemoval, removal)).rejects.toThrow('takes the role "clinician"');

  const [trust, sound] = [await trustIn(project), project.read(LOCK)];
  for (const act of [
    { type: 'signer', ...puppet.details, role: ' Clinician', registration: null },
    { type: 'removal', ...removal, admission: trust.root },
  ]) {
    await merge(project, engineer, draftOf(trust, findSigner(trust, 'engineer'), { act, meaning: 'So.' }));
    const { signers, problems } = await trustIn(project);
    expect(signers.filter(({ removed }) => !removed).map(({ id }) => id)).toEqual(['lead', 'engineer']);
    expect(problems[0].message).toContain('not entitled');
    project.write({ [LOCK]: sound });
  }

  await project.act(project.lead, draftRemoval, { id: 'lead', reason: 'Retiring.' });
  await project.add(puppet, engineer);
  expect(outcome(await project.gate())).toEqual(['pass']);
});

test('a removed signer’s earlier work stands, and nothing that the removal did not know of', async () => {
  const [project, second] = [await signedClinic(), person('second')];
  const { lead } = project;
  await expect(project.act(lead, draftRemoval, { id: 'lead', reason: 'Left.' })).rejects.toThrow(
    'last signer',
  );
  await project.add(second, lead);
  const early = await prepare(project, 'lead');
  await project.act(second, draftRemoval, { id: 'lead', reason: 'Left.' });
  expect(await project.standing()).toMatchObject({ status: 'signed', signature: { by: { id: 'lead' } } });
  await expect(project.sign(lead)).rejects.toThrow('no signer "lead"');

  await merge(project, lead, early);
  expect(outcome(await project.gate())).toEqual(['inconclusive', 'signer-removed']);
  await project.sign(second);
  expect(outcome(await project.gate())).toEqual(['pass']);
});

test('signatures from two branches hold the gate until one follows both', async () => {
  const project = await signedClinic();
  const draft = await prepare(project, 'lead');
  await project.sign(project.lead, { meaning: 'Approved on a branch.' });
  const record = async (workspace) => recordDraft(workspace, draft, await project.lead.prove(draft));
  await expect(project.open(record)).rejects.toThrow('The lock has changed');
  await merge(project, project.lead, draft);
  expect(outcome(await project.gate())).toEqual(['inconclusive', 'signature-forked']);
  await project.sign(project.lead);
  expect(outcome(await project.gate())).toEqual(['pass']);
});

test('git remembers a withdrawal, a newer signature and a whole lock that were deleted', async () => {
  const project = await signedClinic({ create: createRepository });
  const older = project.read(LOCK);
  await project.sign(project.lead, { meaning: 'Approved anew.' });
  await project.act(project.lead, draftWithdrawal, { rubric: 'rubric', reason: 'Outdated.' });
  const whole = project.commit();
  const lost = async (options) =>
    (await project.gate(options)).reasons.find(({ kind }) => kind === 'lock-damaged').message;

  project.dropLines(LOCK, 'Outdated.');
  expect(await lost()).toContain('git HEAD had: the withdrawal');
  await expect(project.sign(project.lead)).rejects.toThrow('The lock has lost');
  project.commit({ [LOCK]: older });
  expect(await lost()).toMatch(/an earlier commit had: the signature .*, the withdrawal/);

  project.git('rm', '-q', LOCK);
  project.commit({
    ...project.filesFor({ targets: { app: { module: './app.js#reply' } } }),
    'app.js': 'export const reply = () => "Yes, please.";',
  });
  expect((await project.json(['gate', '--against', `git:${whole}`])).reasons[0].message).toContain(
    `git:${whole} had`,
  );
  expect(await lost()).toContain('an earlier commit had: the addition of signer "lead"');

  await project.add(person('successor'));
  expect(kindsOf((await project.gate()).warnings)).toContain('signers-replaced');
});

test('after the only clinician’s key is lost, no gate passes until a successor has signed again', async () => {
  const project = await signedClinic({ create: createRepository });
  const successor = person('successor');
  project.commit({});
  await expect(project.add(successor).catch(({ message }) => message)).resolves.toContain(
    'When a signer leaves',
  );
  project.dropLines(LOCK, '"kind":"signed"');
  project.commit({});
  await project.add(successor);
  project.change({ criteria: { safe: SAFE }, signoff: undefined });
  expect(outcome(await project.gate())).toEqual(['inconclusive', 'signers-replaced']);

  project.change({});
  await project.sign(successor);
  const { verdict, warnings } = await project.gate();
  expect(verdict).toBe('pass');
  expect(warnings.find(({ kind }) => kind === 'signers-replaced').message).toMatch(
    /started again by The successor on .* What The lead signed/,
  );
});

test('a key whose admission lapsed cannot empty a role', async () => {
  const project = await signedClinic();
  const [engineer, puppet] = [person('engineer', 'engineer'), person('puppet')];
  await project.add(engineer, project.lead);
  const trust = await trustIn(project);
  const forge = async (by, signer, act, heads) => {
    const draft = draftOf({ ...trust, heads }, signer, { act, meaning: 'So.' });
    await merge(project, by, draft);
    return draft;
  };
  const own = findSigner(trust, 'engineer');
  const details = { ...puppet.details, registration: null };
  const admission = await forge(engineer, own, { type: 'signer', ...details }, trust.heads);
  // Unknown to this removal, the admission lapses and is no longer reported as one without the role.
  const removal = { type: 'removal', reason: 'Gone.' };
  await forge(engineer, own, { ...removal, id: 'engineer', admission: own.admission }, trust.heads);
  const ousting = { ...removal, id: 'lead', admission: trust.root };
  await forge(puppet, { ...details, admission: admission.hash }, ousting, [admission]);
  expect((await trustIn(project)).signers.find(({ id }) => id === 'lead').removed).toBe(false);
});

describeStores('signing', (newStore) => {
  test('each statement enters the audit trail under its signer’s name', async () => {
    const [project, store] = [await clinic(), await (await newStore())()];
    const [lead, deputy] = [person('lead'), person('deputy')];
    await project.open(async (opened) => {
      const workspace = { ...opened, store };
      for (const [by, draft, options] of [
        [lead, draftSigner, lead.details],
        [lead, draftSigner, { ...deputy.details, signer: 'lead' }],
        [lead, draftSignature, { rubric: 'rubric', signer: 'lead' }],
        [deputy, draftRemoval, { id: 'lead', signer: 'deputy', reason: 'Has left.' }],
        [deputy, draftWithdrawal, { rubric: 'rubric', signer: 'deputy', reason: 'Outdated.' }],
      ]) {
        const drafted = await draft(workspace, options);
        await recordDraft(workspace, drafted, await by.prove(drafted));
      }
    });
    const entries = [];
    for await (const page of readAudit(store)) entries.push(...page);
    expect(entries).toMatchObject([
      { action: 'signer', by: 'The lead', about: { signer: 'lead', change: 'added', as: 'first signer' } },
      { action: 'signer', by: 'The lead', about: { signer: 'deputy', change: 'added' } },
      { action: 'signature', by: 'The lead', about: { rubric: 'rubric' } },
      { action: 'signer', by: 'The deputy', about: { signer: 'lead', change: 'removed' } },
      { action: 'withdrawal', by: 'The deputy', about: { rubric: 'rubric' } },
    ]);
  });
});
