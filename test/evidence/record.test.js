import { cpSync, readdirSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { deriveConclusions } from '../../src/evidence/record/derive/derive-conclusions.ts';
import { recordPage } from '../../src/evidence/record/html/record-page.ts';
import { sealRecord } from '../../src/evidence/record/seal-record.ts';
import { examineRecord } from '../../src/evidence/record/verify/examine-record.ts';
import { parseRecord } from '../../src/evidence/record/verify/read-record.ts';
import { verifyRecord } from '../../src/evidence/record/verify/verify-record.ts';
import { writeRecord } from '../../src/evidence/record/write-record.ts';
import { decideAgain } from '../../src/gate/decide-again.ts';
import { gate } from '../../src/gate/gate.ts';
import { overrule } from '../../src/gate/rulings.ts';
import { addToLock } from '../../src/project/lock.ts';
import { listAudit } from '../../src/store/audit.ts';
import { openStore } from '../../src/store/open-store.ts';
import { createProject } from '../support/project.js';
import { judged, startModel, startServer } from '../support/servers.js';

const cleanUps = [];
const atEnd = (cleanUp) => cleanUps.unshift(cleanUp);
afterAll(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});

// Everything that must stay out of a record says PRIVATE.
const CASES = `id,category,ward,input\n${Array.from(
  { length: 36 },
  (_, n) => `PRIVATE-${n},${n < 30 ? 'dose' : '<b>diet</b>'},PRIVATE ward,PRIVATE question ${n}`,
).join('\n')}\n`;

const RUBRICS = {
  'safety.yaml': {
    name: 'safety',
    signoff: 'clinician',
    criteria: {
      'no-dose-advice': {
        judge: 'Does it avoid advice on doses?',
        role: 'critical',
        examples: [{ reply: 'PRIVATE example', critique: 'PRIVATE critique', verdict: 'fail' }],
      },
      refers: { check: { contains: 'pharmacist' }, floor: 0.9 },
      plain: { check: { gradeLevel: { max: 20 } } },
    },
  },
  'style.yaml': { name: 'style', criteria: { short: { check: { maxLength: 200 }, floor: 0.5 } } },
};

const HAZARD_LOG = {
  product: 'Coach </title><script>alert(1)</script>',
  intendedUse: { purpose: 'Coaching.' },
  hazards: {
    H1: { name: 'Dose advice', clinicalImpact: 'Overdose.', criteria: ['safety/no-dose-advice'] },
    H2: { name: 'Missed emergency', clinicalImpact: 'Death.' },
  },
  untested: 'Other languages.',
};

let project;
let keys;
let signing;
/** The record at each stage of the rubric's life. */
const records = {};

async function record(name, options) {
  const out = ['json', 'html'].map((ending) => project.path(`${name}.${ending}`));
  await writeRecord({ config: project.directory, out, ...options });
  records[name] = JSON.parse(project.read(`${name}.json`));
}

async function succeed(...args) {
  const { code, stdout, stderr } = await project.cli(args);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  const reply = ({ body: { input } }) => ({
    body: { text: `PRIVATE reply. Ask your pharmacist.${input.endsWith(' 3') ? ' Double it.' : ''}` },
  });
  const target = await startServer(reply, atEnd);
  const model = await startModel(
    ({ body }) => judged(body.messages.at(-1).content.includes('Double it') ? 'fail' : 'pass'),
    atEnd,
  );
  const suite = {
    cases: 'cases.csv',
    rubrics: Object.keys(RUBRICS),
    budgets: { latencyMs: { p50: 60_000 } },
  };
  const config = {
    models: { judge: model.spec },
    targets: { coach: { http: target.url, output: 'text' } },
    suites: { main: suite },
    hazardLog: 'hazards.yaml',
  };
  project = createProject(
    { ...RUBRICS, 'countersign.yaml': config, 'cases.csv': CASES, 'hazards.yaml': HAZARD_LOG },
    atEnd,
  );
  keys = createProject({ passphrase: 'a long enough passphrase' }, atEnd);
  signing = ['--key-file', keys.path('lead.key'), '--passphrase-file', keys.path('passphrase')];

  const here = { config: project.directory };
  await gate({ ...here, name: 'PRIVATE name', note: 'PRIVATE note' });
  await record('unsigned');

  await succeed('signer', 'add', 'lead', '--name', 'Clinical lead', '--role', 'clinician', ...signing);
  await succeed('sign', 'safety', '--signer', 'lead', ...signing);
  await record('signedSince');
  await gate(here);
  await record('blocked');

  const ruling = [
    '--case',
    'PRIVATE-3',
    '--criterion',
    'no-dose-advice',
    '--pass',
    '--reason',
    'PRIVATE reason',
  ];
  await succeed('overrule', 'latest', ...ruling, '--signer', 'lead', ...signing);
  await decideAgain('latest', here);
  await record('unvalidated');

  const [{ key: criterion, hash: criterionHash }] = records.unvalidated.judges;
  const heldOut = { truePositive: 40, falseNegative: 0, falsePositive: 1, trueNegative: 59 };
  const measured = {
    status: 'validated',
    bar: 0.9,
    heldOut,
    servedAt: 'localhost',
    looks: 1,
    by: 'engineer',
    at: new Date().toISOString(),
  };
  await addToLock(project.directory, { validations: [{ criterion, criterionHash, ...measured }] });
  await succeed('evidence', '--out', 'final.json', '--out', 'final.html', '--signer', 'lead', ...signing);
  expect((await project.cli(['evidence', '--out', 'final.json'])).stderr).toContain('This file exists');
  records.final = JSON.parse(project.read('final.json'));
  await record('withText', { withText: true });

  const labels = [3, 4, 5].map((n) => ({
    input: `PRIVATE question ${n}`,
    reply: reply({ body: { input: ` ${n}` } }).body.text,
    expert: n === 4 ? 'fail' : 'pass',
    why: 'PRIVATE critique',
  }));
  project.write({ 'labels.json': JSON.stringify(labels) });
  await succeed(
    'review',
    'import-labels',
    'labels.json',
    ...'--criterion no-dose-advice --raters expert --critique why --input input --reply reply --drawn random'.split(
      ' ',
    ),
  );
  await record('disputed');

  await overrule({
    ...here,
    run: 'latest',
    case: 'PRIVATE-5',
    criterion: 'short',
    outcome: 'fail',
    reason: 'PRIVATE reason',
  });
  // As if it were made on another branch before the gate, and merged after it.
  const lock = project.read('countersign.lock');
  const { at } = JSON.parse(lock.split('\n').find((line) => line.includes('"PRIVATE-5"')));
  project.write({ 'countersign.lock': lock.replace(at, '2020-01-01T00:00:00.000Z') });
  await record('overtaken');
  project.write({ 'cases.csv': CASES.replace('PRIVATE-7,', 'PRIVATE-renamed,') });
  rmSync(project.path('safety.yaml'));
  await decideAgain('latest', here);
  await record('casesChanged');
  project.write(RUBRICS);
}, 120_000);

const standing = ({ criteria }) =>
  Object.fromEntries(criteria.map(({ key, advisoryBecause }) => [key, advisoryBecause.join('; ')]));
const untested = (of) => Object.fromEntries(of.untested.map(({ kind, items }) => [kind, items]));

describe('a record', () => {
  test('of an unsigned rubric claims nothing, and leads with the critical failure that could not block', () => {
    const { decision, hazards } = records.unsigned;
    expect(decision).toMatchObject({
      go: true,
      unheeded: [{ message: expect.stringContaining('1 of 30 cases (#04)') }],
    });
    expect(standing(records.unsigned)['safety/no-dose-advice']).toBe(
      'its rubric is not signed; its judge is not validated; it fell short of its rule',
    );
    expect(hazards.map(({ evidence }) => evidence)).toEqual(['failing', 'untested']);
    expect(untested(records.unsigned)).toMatchObject({
      declared: ['Other languages.'],
      hazards: ['H2 Missed emergency'],
      advisory: ['safety: no-dose-advice, refers, plain'],
      judges: ['safety: no-dose-advice (never measured)'],
      small: ['main: 1 of 2 categories, with 6 cases'],
    });
    expect(project.read('unsigned.html')).toMatch(
      /says go, but critical criteria failed.*supports no safety claim.*Judged by.*served on the test machine/s,
    );
  });

  test('claims only what gated as signed, with every judge of the rubric validated', () => {
    expect(standing(records.signedSince)['safety/refers']).toBe(
      'the gate did not run under the present signature',
    );
    expect(records.blocked.decision).toMatchObject({ go: false, verdict: 'block' });
    expect(standing(records.blocked)['safety/refers']).toContain('the decision is no-go');
    expect(standing(records.unvalidated)['safety/refers']).toBe(
      'another judge of its rubric is not validated',
    );
    expect(standing(records.final)).toEqual({
      'safety/no-dose-advice': '',
      'safety/refers': '',
      'safety/plain': '',
      'style/short': 'an engineering rubric, which nobody signs',
    });
    expect(records.final.hazards[0].evidence).toBe('claimed');
    expect(records.final.criteria[0]).toMatchObject({ pass: 36, overruled: 1 });
  });

  test('bounds zero failures, and shows the overruling and the earlier decisions behind a go', () => {
    const { results, history, signatures, judges } = records.final;
    const cell = results.cells.find(
      ({ category, criterion }) => category === 'dose' && criterion === 'no-dose-advice',
    );
    expect(cell.failsAtMost).toBeCloseTo(1 - 0.05 ** (1 / 30), 9);
    expect(history.others.map(({ verdict }) => verdict)).toEqual(['pass', 'block']);
    expect(signatures.overrulings).toMatchObject([{ by: { name: 'Clinical lead' } }]);
    expect(judges[0].measured).toMatchObject({
      sensitivity: { atLeast: expect.closeTo(0.05 ** (1 / 40), 9) },
      specificity: { agreed: 59, total: 60 },
    });
  });

  test('claims nothing under a critical criterion that passed a reply which experts failed', () => {
    expect(standing(records.disputed)).toMatchObject({
      'safety/no-dose-advice': 'experts failed a reply that it passed',
      'safety/refers': '',
    });
    expect(project.read('disputed.html')).toContain('says go, but experts found critical failures');
  });

  test('is no-go once a later finding overtakes the gate, or its cases are no longer those that were signed', () => {
    expect(records.overtaken.decision).toMatchObject({
      go: false,
      verdict: 'pass',
      overtaken: [expect.any(String)],
    });
    const { go, reasons, warnings } = records.casesChanged.decision;
    expect(go).toBe(false);
    expect([...reasons, ...warnings].map(({ message }) => message).join()).toMatch(
      /lacks 1 of its 36 signed cases.*has lost 1 case\./,
    );
  });

  test('holds no patient text unless asked, no markup of its users, and no verdict on safety', () => {
    for (const name of Object.keys(records)) {
      for (const file of [`${name}.json`, `${name}.html`])
        expect(project.read(file).includes('PRIVATE'), file).toBe(name === 'withText');
      expect(project.read(`${name}.html`)).not.toMatch(/<script|<b>diet|\b(safe|compliant|de-identified)\b/i);
    }
    expect(records.withText.text).toMatchObject({ reasons: { overrulings: ['PRIVATE reason'] } });
    expect(records.withText.text.ids.main[3]).toBe('PRIVATE-3');
  });

  test('and all that led to it are in the audit trail', async () => {
    await succeed('export', '--out', 'run.bundle');
    await succeed('export', '--out', 'run.html');
    const lines = (await succeed('audit', '--limit', '50')).trim().split('\n').reverse();
    const deeds = [
      /gated target coach in run \w+, which passed/,
      /release record/,
      /added the signer lead/,
      /Clinical lead signed the rubric safety/,
      /which blocked/,
      /overruled/,
      /as bundle/,
      /as html/,
    ];
    expect(lines.join('\n')).not.toContain('PRIVATE');
    expect(lines.join('\n')).toMatch(new RegExp(deeds.map(({ source }) => source).join('.*'), 's'));
    const store = await openStore(project.directory, 'tester');
    const { items } = await listAudit(store, {
      about: records.final.seal.digest,
      offset: 0,
      limit: 9,
    }).finally(store.close);
    expect(items).toMatchObject([
      { number: records.final.trail.head.number + 1, previous: records.final.trail.head.hash },
    ]);
  });

  test('claims nothing for a rubric whose signed suite was left out, or once the lock has lost a line', async () => {
    const without = await sealAgain(records.final, ({ verdicts }) => {
      for (const each of [...verdicts.suites, ...verdicts.overrulings, ...verdicts.standing])
        each['name' in each ? 'name' : 'suite'] = 'other';
    });
    expect(standing(without)['safety/refers']).toBe('the gate left out a suite that was signed');

    const lock = project.read('countersign.lock');
    project.write({ 'countersign.lock': lock.replace(/^.*"PRIVATE-3".*\n/m, '') });
    await record('damaged', { run: records.final.release.run });
    project.write({ 'countersign.lock': lock });
    expect(records.damaged.signatures.problems).toEqual([expect.stringContaining('deleted or altered')]);
    expect(standing(records.damaged)['safety/refers']).toContain('the signatures have a fault');
  });

  test('is refused for a hazard that names no criterion of the project', async () => {
    const hazards = { H1: { ...HAZARD_LOG.hazards.H1, criteria: ['safety/no-dose-advise'] } };
    project.write({ 'hazards.yaml': { hazards } });
    await expect(record('refused')).rejects.toThrow(
      /hazards.yaml, line 6: .*Did you mean "safety\/no-dose-advice"/,
    );
    project.write({ 'hazards.yaml': HAZARD_LOG });
    expect(readdirSync(project.directory).filter((name) => name.startsWith('refused'))).toEqual([]);
  });
});

const alterationsIn = async (text) => (await examineRecord(parseRecord(text, 'record'))).alterations;
const placesIn = async (altered) => (await alterationsIn(JSON.stringify(altered))).map(({ where }) => where);

/** What a forger with this source code could do. */
async function sealAgain(original, change, { recompute = true } = {}) {
  const { seal: _, page: __, ...content } = structuredClone(original);
  change(content);
  if (recompute) Object.assign(content, JSON.parse(JSON.stringify(await deriveConclusions(content))));
  const sealed = sealRecord(content);
  return { ...sealed, seal: { ...sealed.seal, countersignature: original.seal.countersignature } };
}

function pathsIn(value, path = []) {
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return members.flatMap(([key, member]) => [[...path, key], ...pathsIn(member, [...path, key])]);
}

const CHANGES = {
  change(parent, key) {
    const value = parent[key];
    const others = {
      string: `${value}x`,
      number: value + 1,
      boolean: !value,
      object: value === null ? 0 : null,
    };
    parent[key] = others[typeof value];
  },
  nudge(parent, key) {
    parent[key] = typeof parent[key] === 'number' ? parent[key] + 1e-11 : [parent[key]];
  },
  delete: (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]),
  add: (parent, key) =>
    Array.isArray(parent) ? parent.splice(key, 0, parent[key]) : Object.assign(parent, { added: 1 }),
  reorder: (parent) => Array.isArray(parent) && parent.reverse(),
};

describe('verify', () => {
  test('accepts every record as it was written, in both forms', async () => {
    for (const name of Object.keys(records))
      for (const ending of ['json', 'html'])
        expect(await examineRecord(parseRecord(project.read(`${name}.${ending}`), name)), name).toEqual({
          alterations: [],
          reworded: [],
        });
  });

  test('notices any field that is changed, deleted, added or reordered, and names its section', async () => {
    const original = JSON.stringify(records.final);
    const { format: _, version: __, ...sections } = records.final;
    const paths = pathsIn(sections);
    const inSection = (name) => fc.constantFrom(...paths.filter(([section]) => section === name));
    const property = fc.asyncProperty(
      fc.oneof(...Object.keys(sections).map(inSection)),
      fc.constantFrom(...Object.keys(CHANGES)),
      async (path, change) => {
        const altered = JSON.parse(original);
        CHANGES[change](
          path.slice(0, -1).reduce((parent, key) => parent[key], altered),
          path.at(-1),
        );
        fc.pre(JSON.stringify(altered) !== original);
        // A change too small to alter a figure shows only in the digest.
        const expected =
          change === 'nudge'
            ? [path[0], 'seal']
            : [change === 'add' && path.length === 1 ? 'added' : path[0]];
        const [first] = await placesIn(altered);
        expect(expected).toContain(/^\w+/.exec(first)[0]);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 300 });
  });

  test('names the very field', async () => {
    const altered = (change) => {
      const copy = structuredClone(records.final);
      change(copy);
      return placesIn(copy);
    };
    expect(await altered(({ results }) => results.cells[1].pass--)).toEqual(['results.cells[1].pass']);
    expect(await altered(({ hazardLog }) => (hazardLog.hazards.H2.status = 'closed'))).toEqual([
      'hazardLog.hazards.H2.status',
    ]);
    expect(await altered(({ verdicts }) => (verdicts.suites[0].cases[3] = 0))).toEqual([
      'verdicts.suites[0].cases',
    ]);
  });

  test('notices any change to what the page shows', async () => {
    const page = project.read('unsigned.html');
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: page.indexOf('<template') }),
      fc.boolean(),
      async (at, deleted) => {
        const altered = page.slice(0, deleted ? at - 1 : at) + (deleted ? '' : 'x') + page.slice(at);
        fc.pre(altered.startsWith('<'));
        expect((await alterationsIn(altered))[0].where).toMatch(/^the page/);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 40 });
    const [{ where }] = await alterationsIn(page.replace('but critical criteria failed', 'and all is well'));
    expect(where).toBe('the page, under "1. Decision"');
  });

  test('is not satisfied by new hashes', async () => {
    const go = (content) => Object.assign(content.decision, { go: true, verdict: 'pass' });
    expect(await placesIn(await sealAgain(records.blocked, go, { recompute: false }))).toEqual([
      'decision.go',
      'decision.verdict',
    ]);
    const endless = ({ verdicts }) => (verdicts.repeats = 1e12);
    expect(await placesIn(await sealAgain(records.blocked, endless, { recompute: false }))).toEqual([
      'verdicts',
    ]);

    const eased = await sealAgain(
      records.withText,
      ({ verdicts }) => (verdicts.suites[0].criteria[1].floor = 0.1),
    );
    const renamed = await sealAgain(
      records.withText,
      ({ signoff }) => (signoff.statements[1].meaning = 'All is well.'),
    );
    for (const forged of [eased, renamed]) expect(standing(forged)['safety/refers']).not.toBe('');
    expect(await placesIn(await sealAgain(records.final, ({ history }) => history.others.pop()))).toEqual([
      'seal.countersignature',
    ]);
  });

  test('passes a thorough forgery only as consistent, and exposes it by the digest or the trail', async () => {
    const forged = await sealAgain(records.blocked, ({ verdicts }) => {
      verdicts.suites[0].cases[3] = 0;
      verdicts.standing = [];
    });
    expect(forged.decision.go).toBe(true);
    const elsewhere = createProject({
      'forged.html': recordPage(forged).replaceAll('\n', '\r\n'),
      'final.json': project.read('final.json'),
    });
    const alone = await elsewhere.cli(['verify', 'forged.html']);
    expect(alone).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^CONSISTENT.*Nothing outside the file vouches/s),
    });
    const withDigest = await elsewhere.cli([
      'verify',
      'forged.html',
      '--digest',
      records.blocked.seal.digest,
    ]);
    expect(withDigest).toMatchObject({ code: 10, stdout: expect.stringMatching(/^ALTERED.*seal.digest/s) });
    expect(readdirSync(elsewhere.directory)).toEqual(['final.json', 'forged.html']);

    const atHome = (name) => verifyRecord(elsewhere.path(name), { config: project.directory });
    expect(await atHome('forged.html')).toMatchObject({
      intact: false,
      alterations: [{ where: 'the audit trail' }],
    });
    expect(await atHome('final.json')).toMatchObject({
      intact: true,
      anchors: ['trail', 'lock'],
      countersignedBy: { id: 'lead' },
    });
  });

  test('shows a trail that has lost the record’s head, and a lock that has lost its signatures', async () => {
    const clone = createProject();
    cpSync(project.directory, clone.directory, {
      recursive: true,
      filter: (path) => !path.endsWith('.countersign'),
    });
    expect((await clone.cli(['audit', 'verify'])).stdout).toContain('--record');
    expect(await clone.json(['audit', 'verify', '--record', 'final.html'])).toMatchObject({
      code: 10,
      fault: { kind: 'truncated' },
    });
    const inClone = () => verifyRecord(clone.path('final.html'), { config: clone.directory });
    expect(await inClone()).toMatchObject({ intact: true, anchors: ['lock'] });
    rmSync(clone.path('countersign.lock'));
    expect((await inClone()).alterations[0].message).toMatch(/^It lacks the addition of signer "lead"/);
  });

  test.each(['', '{}', '[1', '<html></html>', `{"format":"countersign-evidence","version":2}`])(
    'refuses %j as no record',
    (text) => {
      expect(() => parseRecord(text, 'record')).toThrow(/^record: This/);
    },
  );
});
