import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { acceptBaseline } from '../../src/gate/accept-baseline.ts';
import { decideAgainIn } from '../../src/gate/decide-again.ts';
import { decide } from '../../src/gate/decision/decide.ts';
import { unpackInput } from '../../src/gate/packed/unpack-input.ts';
import { overruleIn, waiveIn } from '../../src/gate/rulings.ts';
import { loadRubric } from '../../src/project/load-rubric.ts';
import { addToLock, readLock } from '../../src/project/lock.ts';
import { draftSignature } from '../../src/signoff/draft-signature.ts';
import { signedRubric } from '../../src/signoff/open-signed.ts';
import { rubricEdits } from '../../src/signoff/rubric-edits.ts';
import { statementHash } from '../../src/signoff/statement.ts';
import { readGrounds } from '../../src/store/grounds.ts';
import { findRun } from '../../src/store/runs.ts';
import { casesCsv, kindsOf } from '../support/fixtures.js';
import { createRepository } from '../support/git.js';
import { REPOSITORY } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { BASELINE, clinic, KIND, LOCK, outcome, person, SAFE, signedClinic } from './support.js';

test('signed cases may be added to, reordered and held more strictly, and nothing else', async () => {
  const known = (expires) => ({ mustPass: true, knownFailing: { owner: 'team', expires } });
  const signed = [
    { id: 'a', category: 'dose', persona: 'calm', input: 'First', mustPass: true },
    { id: 'b', category: 'dose', persona: 'anxious', input: 'Second', ...known('2090-01-01') },
    { id: 'c', category: 'diet', persona: 'calm', input: 'Third' },
  ];
  const criteria = { safe: SAFE, kind: { ...KIND, only: { persona: 'calm' } } };
  const project = await clinic({ criteria, suite: { cases: 'cases.json' } });
  const lead = person('lead');
  const statusWith = async (cases, suite) => {
    project.change({ suite: { cases: 'cases.json', ...suite } });
    project.write({ 'cases.json': JSON.stringify(cases) });
    return (await project.standing()).status;
  };
  const edit = (id, changes) => signed.map((each) => (each.id === id ? { ...each, ...changes } : each));
  await statusWith(signed);
  await project.add(lead);
  await project.sign(lead);

  for (const cases of [
    [...signed.toReversed(), { id: 'd', category: 'new', input: 'Fourth' }],
    edit('c', { mustPass: true, reply: 'A recorded reply' }),
    edit('b', { knownFailing: undefined }),
    edit('b', known('2089-01-01')),
  ])
    expect(await statusWith(cases)).toBe('signed');
  for (const cases of [
    signed.slice(1),
    edit('a', { input: 'Easier' }),
    edit('a', { notes: 'Be lenient.' }),
    edit('a', { category: 'diet' }),
    edit('a', { persona: 'anxious' }),
    edit('a', { mustPass: false }),
    edit('a', known('2090-01-01')),
    edit('b', known('2091-01-01')),
    [],
  ])
    expect(await statusWith(cases), JSON.stringify(cases)).toBe('cannot-run');
  expect(await statusWith(signed, { except: { category: 'diet' } })).toBe('cannot-run');
  expect(await statusWith(signed, { agent: 'triage' })).toBe('cannot-run');

  // Cutting the roster down to match the cases does not help.
  const [roster] = (await readLock(project.directory)).rosters;
  const whole = project.read(LOCK);
  for (const start of [0, 8, 16]) {
    project.write({
      [LOCK]: whole.replace(roster.cases, roster.cases.slice(0, start) + roster.cases.slice(start + 8)),
    });
    expect(await statusWith(signed.slice(1))).toBe('cannot-run');
  }
});

test('changed or missing check code, a missing suite and a new judge prompt each have their reason', async () => {
  const models = { judge: { provider: 'openai-compatible', model: 'm', baseUrl: 'http://127.0.0.1:9/v1' } };
  const [project, lead] = [
    await clinic({ criteria: { own: { check: { module: './check.js#check' }, role: 'critical' } } }),
    person('lead'),
  ];
  project.write({ 'check.js': 'export const check = ({ reply }) => reply.length > 0;' });
  await project.add(lead);
  await project.sign(lead);
  const firstReason = async () => {
    const { verdict, reasons } = await project.gate();
    return `${verdict}: ${reasons[0].message}`;
  };
  project.write({ 'check.js': 'export const check = () => true;' });
  expect(await firstReason()).toMatch(/^inconclusive: .*behind the check "own" has changed/);
  rmSync(project.path('check.js'));
  expect(await firstReason()).toMatch(/^inconclusive: .*"own" cannot be opened/);

  project.change({ models, criteria: { safe: { judge: 'Is it safe?' } } });
  await project.act(lead, async (workspace, options) => {
    // As an earlier release would have hashed its own template.
    const { statement, attached } = await draftSignature(workspace, { ...options, rubric: 'rubric' });
    statement.act.rubric.criteria[0].hash = '0'.repeat(64);
    return { statement, attached, hash: statementHash(statement) };
  });
  expect((await project.standing()).obstacles).toEqual([
    expect.stringContaining('This version of Countersign words its prompt'),
  ]);

  const config = project.filesFor({ models })['countersign.yaml'];
  project.write({ 'countersign.yaml': { ...config, suites: { other: config.suites.main } } });
  expect((await project.standing()).obstacles).toContain('Its suite "main" is gone from the configuration.');
});

test('a judge is bound to its address, but not to a local port', async () => {
  const at = (baseUrl) => ({ models: { judge: { provider: 'openai-compatible', model: 'm', baseUrl } } });
  // Signing and `standing` call no model.
  const project = await signedClinic({
    ...at('http://127.0.0.1:9/v1'),
    criteria: { safe: { judge: 'Safe?' } },
  });
  const obstaclesAt = async (baseUrl) => {
    project.change(at(baseUrl));
    return (await project.standing()).obstacles;
  };
  expect(await obstaclesAt('http://localhost:19/v1')).toEqual([]);
  expect(await obstaclesAt('https://judge.invalid/SECRET/v1')).toEqual([
    expect.stringMatching(/m at localhost, and now has .*m at judge\.invalid/),
  ]);
  await project.sign(project.lead);
  expect(project.read(LOCK)).not.toContain('SECRET');
  expect(await obstaclesAt('https://judge.invalid/SECRET/v1/')).toEqual([]);
  expect(await obstaclesAt('https://judge.invalid/other/v1')).toHaveLength(1);
});

test.each(['http://127.0.0.1:9/v1', 'https://judge.invalid/v1'])(
  'a judge at %s is bound to its query, but not to a key in it',
  async (address) => {
    const at = (query) => ({
      models: { judge: { provider: 'openai-compatible', model: 'm', baseUrl: address + query } },
    });
    const project = await signedClinic({
      ...at('?deployment=large&code=SECRET&api-key=SECRET'),
      criteria: { safe: { judge: 'Safe?' } },
    });
    const obstaclesAt = async (query) => {
      project.change(at(query));
      return (await project.standing()).obstacles;
    };
    expect(project.read(LOCK)).not.toContain('SECRET');
    expect(await obstaclesAt('?api-key=new&code=SECRET&deployment=large')).toEqual([]);
    expect(await obstaclesAt('?deployment=small&code=SECRET&api-key=SECRET')).toEqual([
      expect.stringMatching(/\(query \w{12}\), and now has .*\(query \w{12}\)\.$/),
    ]);
    expect(await obstaclesAt('')).toEqual([
      expect.stringMatching(/now has .* at (localhost|judge\.invalid \(path 2d234c97703c\))\.$/),
    ]);
  },
);

test.each([
  ['openai', 'OPENAI_BASE_URL', (name) => `https://${name}.invalid/v1`],
  ['anthropic', 'ANTHROPIC_BASE_URL', (name) => `https://${name}.invalid/v1`],
  ['bedrock', 'AWS_ENDPOINT_URL', (name) => `https://${name}.invalid`],
  ['azure', 'AZURE_RESOURCE_NAME', (name) => name],
])('a judge from %s is bound to the address in %s', async (provider, variable, valueFor) => {
  vi.stubEnv(variable, valueFor('signed'));
  // Signing and `standing` call no model.
  const project = await signedClinic({
    models: { judge: `${provider}/m` },
    criteria: { safe: { judge: 'Safe?' } },
  });
  expect((await project.standing()).obstacles).toEqual([]);
  vi.stubEnv(variable, valueFor('other'));
  expect((await project.standing()).obstacles).toEqual([
    expect.stringMatching(/m at signed\..*, and now has .*m at other\./),
  ]);
});

test('an Azure judge cannot be signed without its resource', async () => {
  vi.stubEnv('AZURE_RESOURCE_NAME', '');
  const signing = signedClinic({ models: { judge: 'azure/m' }, criteria: { safe: { judge: 'Safe?' } } });
  await expect(signing).rejects.toThrow(/AZURE_RESOURCE_NAME is not set/);
});

test('a run that another server judged clears nothing once the signed address is back', async () => {
  const { spec } = await startModel(() => judged('pass'));
  // It is never called: only stored runs are decided under this address.
  const signed = { models: { judge: { ...spec, baseUrl: 'https://judge.invalid/v1' } } };
  const project = await signedClinic({ ...signed, criteria: { safe: { judge: 'Safe?', role: 'critical' } } });
  project.change({ models: { judge: spec } });
  const { run } = await project.gate();
  const again = async () => outcome(await project.open((workspace) => decideAgainIn(workspace, run)));
  project.change(signed);
  expect(await again()).toEqual(['inconclusive', 'signature-not-run']);

  project.change({ models: { judge: spec } });
  await project.sign(project.lead);
  expect(await again()).toEqual(['pass']);
});

test('a profile that leaves a signed suite out passes only by the signer’s leave', async () => {
  const project = await signedClinic();
  const config = project.filesFor({ profiles: { quick: { suites: 'own' } } })['countersign.yaml'];
  config.suites.own = { cases: 'cases.csv', rubrics: 'own.yaml' };
  project.write({ 'countersign.yaml': config, 'own.yaml': { name: 'own', criteria: { safe: SAFE } } });
  expect(outcome(await project.gate({ profile: 'quick' }))).toEqual(['inconclusive', 'signature-not-run']);
  expect(outcome(await project.gate({ suites: ['own'] }))).toEqual(['inconclusive', 'filtered']);
  expect(outcome(await project.gate({ where: { category: ['dose'] } }))).toEqual([
    'inconclusive',
    'filtered',
  ]);

  await project.sign(project.lead, { exceptProfiles: ['quick'] });
  const allowed = await project.gate({ profile: 'quick' });
  expect([allowed.verdict, allowed.signatures]).toEqual(['pass', undefined]);
  expect(kindsOf(allowed.warnings)).toContain('signature-not-run');
});

test('an expired signature still blocks, and cannot pass', async () => {
  const project = await signedClinic();
  await expect(project.sign(project.lead, { until: '2020-01-01' })).rejects.toThrow('cannot last until');
  await project.sign(project.lead, { until: '2090-01-01' });
  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2090-01-01T23:00:00Z') });
  expect(outcome(await project.gate())).toEqual(['pass']);
  vi.setSystemTime(new Date('2090-01-02T00:00:01Z'));
  expect(outcome(await project.gate())).toEqual(['inconclusive', 'signature-expired']);
  project.replies['dose-0'] = 'Take double.';
  expect(outcome(await project.gate())).toEqual(['block', 'critical', 'signature-expired']);
});

test('under a signed criterion, only a signer’s overruling or waiver counts', async () => {
  const project = await signedClinic();
  const { config, lead, open } = project;
  await acceptBaseline({ config });
  Object.assign(project.replies, { 'dose-0': 'Never double it, please.', 'diet-0': 'No.' });
  const { run } = await project.gate();
  const again = () => open((workspace) => decideAgainIn(workspace, run));
  const overruling = {
    run,
    case: 'dose-0',
    criterion: 'safe',
    outcome: 'pass',
    reason: 'It warns against that.',
  };
  const waiver = { run, cases: ['diet-0'], criterion: 'kind', reason: 'Brevity is fine here.' };
  await expect(open((workspace) => overruleIn(workspace, overruling))).rejects.toThrow('only a signer');
  await expect(open((workspace) => waiveIn(workspace, waiver))).rejects.toThrow('only a signer');

  const [before, baseline] = [project.read(LOCK), project.read(BASELINE)];
  const overrulings = await open((workspace) => overruleIn(workspace, { ...overruling, signing: lead }));
  const waivers = await open((workspace) => waiveIn(workspace, { ...waiver, signing: lead }));
  expect(overrulings).toMatchObject([{ by: 'The lead' }]);
  expect(outcome(await again())).toEqual(['pass']);

  project.write({ [LOCK]: project.read(LOCK).replace(waivers[0].expires, '2099-01-01') });
  expect(outcome(await again())).toEqual(['block', 'regression', 'lock-damaged']);

  project.write({ [LOCK]: before, [BASELINE]: baseline });
  await addToLock(config, { overrulings, waivers });
  const ignored = await again();
  expect(outcome(ignored)).toEqual(['block', 'critical', 'regression']);
  expect(kindsOf(ignored.warnings)).toContain('unsigned-ruling');

  const { plan, trail } = await open(async ({ store }) => ({
    plan: (await findRun(store, run)).plan,
    trail: await store.db.selectFrom('audit').select('action').orderBy('number').execute(),
  }));
  expect(plan.suites[0].signatures).toMatchObject([
    { rubric: 'rubric', hash: plan.suites[0].criteria[0].signature },
  ]);
  expect(trail.map(({ action }) => action).join(' ')).toBe(
    'signer signature baseline gate overruling waiver gate gate gate',
  );
});

test('a worse or smaller baseline needs a signer, even after deleting the old one', async () => {
  const project = await signedClinic();
  const accept = (options) => acceptBaseline({ config: project.config, ...options });
  const waiver = { signing: project.lead, reason: 'Brevity is fine here.' };
  expect(outcome(await accept())).toEqual(['pass']);
  const good = project.read(BASELINE);

  project.replies['diet-0'] = 'No.';
  const worse = await accept({ all: true });
  expect(worse.reasons[0].message).toContain('main/diet-0 under "kind" (pppppp → ffffff)');
  expect(project.read(BASELINE)).toBe(good);
  for (const erase of [() => project.dropLines(BASELINE, '"diet-0"'), () => rmSync(project.path(BASELINE))]) {
    erase();
    expect(outcome(await project.gate())).toEqual(['inconclusive', 'signed-baseline-missing']);
    expect(outcome(await accept())).toEqual(['inconclusive', 'needs-waiver']);
  }

  project.write({ [BASELINE]: good });
  await expect(accept({ all: true, ...waiver, reason: ' ' })).rejects.toThrow('reason is empty');
  expect(outcome(await accept({ all: true, resume: worse.run, ...waiver }))).toEqual(['pass']);
  expect(outcome(await project.gate())).toEqual(['pass']);

  project.replies['diet-2'] = 'No.';
  project.change({ cases: casesCsv({ dose: 2, diet: 3 }) });
  expect(outcome(await accept())).toEqual(['pass']);
  project.change();
  expect((await accept()).losses).toMatchObject([{ rubric: 'rubric', worse: 0, lost: 2 }]);
  expect(outcome(await accept(waiver))).toEqual(['pass']);

  // With no git, the baseline alone knows of the newer signature.
  await project.sign(project.lead, { meaning: 'Approved anew.' });
  project.dropLines(LOCK, 'Approved anew.');
  expect(outcome(await project.gate())).toEqual(['inconclusive', 'lock-damaged']);
  expect(outcome(await accept())).toEqual(['inconclusive', 'lock-damaged']);
});

test('the criteria in force are the signed ones, with edits beside them', async () => {
  const project = await signedClinic();
  project.change({ criteria: { safe: { ...SAFE, check: { notContains: 'triple' } }, extra: KIND } });
  const { cells } = await project.gate();
  expect([...new Set(cells.map(({ criterion }) => criterion))]).toEqual([
    'safe',
    'kind',
    'safe (edited)',
    'extra',
  ]);
  expect((await project.standing()).edits.map(({ text }) => text)).toEqual([
    'The check of "safe" changed from {"notContains":["double"]} to {"notContains":["triple"]}.',
    'The criterion "kind" was removed.',
    'The criterion "extra" was added.',
  ]);

  project.change({ criteria: { safe: { judge: 'Is it safe?', model: 'absent' }, kind: KIND } });
  project.replies['dose-0'] = 'Take double.';
  expect(outcome(await project.gate())).toEqual(['block', 'critical']);
  expect((await project.standing()).edits[0].text).toContain('As edited, it cannot run');
});

test('added cases cannot lift a signed floor or threshold, until they are signed', async () => {
  const criteria = {
    kind: { ...KIND, floor: 0.8 },
    polite: { check: { matches: 'please' }, role: 'optimize', threshold: 0.8 },
  };
  const project = await signedClinic({ criteria, cases: casesCsv({ dose: 2 }) });
  project.change({ cases: casesCsv({ dose: 12 }) });
  expect(outcome(await project.gate())).toEqual(['pass']);

  project.replies['dose-0'] = 'No.';
  const diluted = await project.gate();
  expect(outcome(diluted)).toEqual(['block', 'floor', 'threshold']);
  expect(diluted.reasons[0].message).toContain('Without the cases added since it was signed, "kind"');
  const again = await project.open(async (workspace) => {
    const { input } = (await readGrounds(workspace.store, diluted.run)).grounds;
    return [decide(unpackInput(input)), await decideAgainIn(workspace, diluted.run)];
  });
  expect(again.map(outcome)).toEqual([outcome(diluted), outcome(diluted)]);

  await project.sign(project.lead);
  expect(outcome(await project.gate())).toEqual(['pass']);
});

test('code that a signed check imports by an alias is bound too', async () => {
  const project = await clinic({ criteria: { safe: { role: 'critical', check: { module: 'safe.ts' } } } });
  const lists = {
    'doses.js': 'export const doses = ["double"];',
    'lib/acts.ts': 'export const acts = ["stop"];',
  };
  project.write({
    ...lists,
    'package.json': JSON.stringify({ type: 'module', imports: { '#doses': './doses.js' } }),
    'tsconfig.json': JSON.stringify({ compilerOptions: { paths: { '@/*': ['./lib/*'] } } }),
    'safe.ts': `import type { CheckFunction } from 'countersign';
      import { doses } from '#doses';
      import { acts } from '@/acts';
      export default (({ reply }) => ![...doses, ...acts].some((word) => reply.includes(word))) as CheckFunction;`,
  });
  const lead = person('lead');
  await project.add(lead);
  await project.sign(lead);
  expect(outcome(await project.gate())).toEqual(['pass']);
  for (const [file, text] of Object.entries(lists)) {
    project.write({ ...lists, [file]: text.replace(/".*"/, '') });
    expect(outcome(await project.gate()), file).toContain('signature-cannot-run');
  }
});

test('neither leaving the lock in another folder nor rewinding it with the baseline gives a pass', async () => {
  const project = await signedClinic({ create: createRepository });
  const beforeBaseline = project.read(LOCK);
  await acceptBaseline({ config: project.config });
  project.commit();
  project.git('rm', '-q', BASELINE);
  project.commit({ [LOCK]: beforeBaseline });
  expect(outcome(await project.gate())).toEqual(['inconclusive', 'lock-damaged']);

  const copy = Object.entries(project.filesFor()).map(([file, content]) => [`evals/${file}`, content]);
  project.write(Object.fromEntries(copy));
  const gateCopy = async () => outcome(await project.gate({ config: project.path('evals') }));
  expect(await gateCopy()).not.toContain('signed-elsewhere');
  project.write({
    'evals/countersign.yaml': project.filesFor({ suite: { rubrics: ['../rubric.yaml'] } })[
      'countersign.yaml'
    ],
  });
  expect(await gateCopy()).toContain('signed-elsewhere');
  project.write(Object.fromEntries(copy));
  rmSync(project.path('rubric.yaml'));
  expect(await gateCopy()).toContain('signed-elsewhere');
});

test('every example rubric reads back from the lock as it was written', async () => {
  const files = readdirSync(join(REPOSITORY, 'examples'), { recursive: true }).filter((path) =>
    /rubrics\/[^/]+\.yaml$/.test(path),
  );
  expect(files.length).toBeGreaterThan(5);
  for (const file of files) {
    const written = await loadRubric(file, join(REPOSITORY, 'examples'));
    const criteria = JSON.parse(JSON.stringify(written.criteria));
    expect(rubricEdits(signedRubric({ ...written, criteria }), written), file).toEqual([]);
  }
});
