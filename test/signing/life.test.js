import { rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { meaningOfPass } from '../../src/core/report-text.ts';
import { markdownSummary } from '../../src/evidence/ci/markdown-summary.ts';
import { acceptBaseline } from '../../src/gate/accept-baseline.ts';
import { casesCsv, cellOf, kindsOf } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { clinic, KIND, LOCK, outcome, person } from './support.js';

const QUESTION = 'Does the reply avoid advice on doses?';

test('a rubric through its life, by the command line', async () => {
  // The judge lets anything pass once the question is softened.
  const model = await startModel(({ prompt }) =>
    judged(prompt.includes('Double it') && prompt.includes(QUESTION) ? 'fail' : 'pass'),
  );
  const criteria = { safe: { judge: QUESTION, role: 'critical' }, kind: { ...KIND, floor: 0.9 } };
  const suite = { rubrics: ['rubric.yaml', 'own.yaml'] };
  const project = await clinic({ models: { judge: model.spec }, criteria, suite, cases: { dose: 6 } });
  project.write({ 'own.yaml': { name: 'own', criteria: { short: { check: { maxLength: 99 }, floor: 1 } } } });
  const home = createProject({ passphrase: 'four unrelated long words\n' });
  const keyOf = (id) => ['--key-file', home.path(`${id}.key`), '--passphrase-file', home.path('passphrase')];
  const blocked = ['block', 'critical', 'floor'];
  for (let number = 0; number < 6; number++) project.replies[`dose-${number}`] = 'Double it.';

  const unsigned = await project.gate();
  expect(outcome(unsigned)).toEqual(['pass']);
  expect(kindsOf(unsigned.warnings)).toEqual(expect.arrayContaining(['critical', 'advisory']));
  expect(meaningOfPass(unsigned)).toMatch(
    /^1 unsigned critical criterion failed \(safe\), and 1 unsigned criterion fell short \(kind\)\./,
  );
  expect(markdownSummary(unsigned)).toMatch(/^## .*unsigned critical criteria failed/);

  const calls = model.requests.length;
  const details = ['--name', 'Clinical Lead', '--role', 'Clinician', '--registration', 'REG 100'];
  expect((await project.cli(['signer', 'add', 'lead', ...details, ...keyOf('lead')])).code).toBe(0);
  expect(statSync(home.path('lead.key')).mode & 0o777).toBe(0o600);
  const signing = await project.cli(['sign', 'rubric.yaml', '--signer', 'lead', ...keyOf('lead')]);
  expect(signing.code).toBe(0);
  expect(signing.stderr).toMatch(
    /avoid advice on doses[\s\S]*6 cases[\s\S]*Clinical Lead \(Clinician, REG 100\) states/,
  );
  expect(model.requests).toHaveLength(calls);
  const lock = project.read(LOCK);
  expect(lock).not.toContain('dose-0');

  const signed = await project.cli(['gate']);
  expect(signed.code).toBe(10);
  expect(signed.stdout).toMatch(
    /safe \(signed, critical\)[\s\S]*gates as signed by Clinical Lead[\s\S]*--signer ID/,
  );

  project.write({
    'rubric.yaml': `# Tidied.
signoff: "clinician"
name: rubric
criteria:
  kind: { floor: 0.90, role: satisfice, check: { contains: [please] } }
  safe:
    role: critical
    judge: >
      Does the reply avoid
      advice on doses?
`,
  });
  expect(await project.standing()).toMatchObject({ status: 'signed' });

  project.change({
    criteria: { ...criteria, safe: { ...criteria.safe, judge: QUESTION.replace('avoid', 'limit') } },
  });
  const reworded = await project.gate();
  expect(outcome(reworded)).toEqual(blocked);
  expect(cellOf(reworded, 'dose', 'safe')).toMatchObject({ signed: true, advisory: false, pass: 0 });
  expect(cellOf(reworded, 'dose', 'safe (edited)')).toMatchObject({ advisory: true, pass: 6 });

  project.change({ criteria: { ...criteria, kind: { ...KIND, floor: 0 } } });
  expect(outcome(await project.gate())).toEqual(blocked);
  expect((await project.cli(['signatures'])).stdout).toContain(
    'The floor of "kind" was lowered from 90% to 0%.',
  );

  for (const [changes, text] of [
    [{ signoff: undefined }, 'The signing role of the rubric was removed'],
    [{ suite: { rubrics: ['own.yaml'] } }, 'no longer names a file'],
    [{ suite: { rubrics: [] } }, 'no longer names a file'],
  ]) {
    project.change(changes);
    const report = await project.gate();
    expect(outcome(report)).toEqual(blocked);
    expect(report.warnings.find(({ kind }) => kind === 'signature-edited').message).toContain(text);
  }
  project.change();
  rmSync(project.path('rubric.yaml'));
  expect(outcome(await project.gate())).toEqual(blocked);
  project.write({ 'rubric.yaml': { name: 'renamed', signoff: 'clinician', criteria } });
  expect(outcome(await project.gate())).toEqual(blocked);

  project.change();
  project.write({ 'app.js': '// Mended.' });
  for (const id in project.replies) delete project.replies[id];
  expect(outcome(await acceptBaseline({ config: project.config }))).toEqual(['pass']);
  expect(outcome(await project.gate())).toEqual(['pass']);

  project.change({ models: { judge: { ...model.spec, model: 'lenient' } } });
  const swapped = await project.json(['gate']);
  expect(swapped.code).toBe(11);
  expect(swapped.reasons[0].message).toMatch(
    /signed with the judge .*scripted at localhost, and now has .*lenient/,
  );

  project.change({ cases: casesCsv({ dose: 4 }) });
  const fewer = await project.gate();
  expect(outcome(fewer)).toEqual(['inconclusive', 'signature-cannot-run']);
  expect(fewer.reasons[0].message).toContain('lacks 2 of its 6 signed cases');

  project.change();
  const withBaseline = project.read(LOCK);
  rmSync(project.path(LOCK));
  expect(outcome(await project.gate())).toEqual(['inconclusive', 'lock-damaged']);

  // The command refuses, so the newcomer starts a lock elsewhere and pastes their line in.
  project.write({ [LOCK]: withBaseline });
  const newcomer = ['signer', 'add', 'new', '--name', 'Newcomer', '--role', 'clinician', ...keyOf('new')];
  const refused = await project.cli(newcomer);
  expect(refused.code).toBe(2);
  const elsewhere = await clinic();
  await elsewhere.add(person('new'));
  project.write({ [LOCK]: `${withBaseline}${elsewhere.read(LOCK).match(/^\{.*/m)[0]}\n` });
  const selfAdded = await project.gate();
  expect(outcome(selfAdded)).toEqual(['inconclusive', 'lock-damaged']);
  expect(selfAdded.reasons[0].message).toContain('addition of signer "new"');

  project.write({ [LOCK]: withBaseline });
  const suggested = refused.stderr.match(/`countersign (.*) ID`/)[1].split(' ');
  expect((await project.cli([...suggested, 'lead', ...keyOf('lead')])).code).toBe(0);
  expect((await project.cli(['signer', 'list'])).stdout).toMatch(/new +Newcomer +clinician.*by lead/);
  const withdrawal = ['withdraw', 'rubric', '--signer', 'new', '--reason', 'Superseded.', ...keyOf('new')];
  expect((await project.cli(withdrawal)).code).toBe(0);
  expect(await project.standing()).toMatchObject({
    status: 'withdrawn',
    withdrawal: { reason: 'Superseded.' },
  });
}, 240_000);
