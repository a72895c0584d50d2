import { exec } from 'node:child_process';
import { expect, test } from 'vitest';
import { openStore } from '../../src/store/open-store.ts';
import { casesCsv, eventually, kindsOf, startTarget, suiteFiles } from '../support/fixtures.js';
import { createRepository } from '../support/git.js';
import { databaseFor } from '../support/on-postgres.js';
import { CLI, createProject } from '../support/project.js';
import { never } from '../support/servers.js';

const check = { contains: 'good' };
const strict = { check, regression: 'strict' };
const LOST = ['dose-0', 'dose-1', 'dose-2'];
const app = (body) => `export const reply = ({ input }) => { ${body}; return 'good'; };`;
const coach = { coach: { module: './app.mjs#reply' } };

/** Runs, in a shell, the command of the remedy that has these words. */
function paste(project, { remedy }, words) {
  const command = remedy.match(/`countersign [^`]*`/g).find((found) => found.includes(words));
  const line = command.slice(1, -1).replace('countersign', '"$NODE" "$CLI"');
  const args = line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  const env = {
    PATH: process.env.PATH,
    NODE: process.execPath,
    CLI,
    ...databaseFor(args, project.directory),
  };
  return new Promise((resolve) =>
    exec(`${line} --json`, { cwd: project.directory, env }, (error, stdout) =>
      resolve({ code: error?.code ?? 0, ...JSON.parse(stdout) }),
    ),
  );
}

test('remedies can be pasted, with shared case ids, replies that vary and a configuration elsewhere', async () => {
  const old = await startTarget(() => 'good');
  const noisy = await startTarget((input, nth) => `${LOST.includes(input) ? 'bad' : 'good'} ${nth}`);
  const suite = { cases: 'cases.csv', rubrics: ['rubric.yaml'] };
  const project = createProject({
    'my evals/countersign.yaml': {
      targets: { old: old.spec, noisy: noisy.spec },
      suites: { a: suite, b: suite },
    },
    'my evals/cases.csv': casesCsv({ dose: 6 }),
    'my evals/rubric.yaml': { name: 'rubric', criteria: { says: strict } },
  });
  const { reasons } = await project.json([
    'gate',
    '--config',
    'my evals',
    '--target',
    'noisy',
    '--against',
    'old',
  ]);

  expect((await paste(project, reasons[0], 'runs show')).code).toBe(0);
  expect((await paste(project, reasons[0], 'overrule')).overrulings).toHaveLength(1);
  for (const reason of reasons) expect((await paste(project, reason, 'waive')).waivers).toHaveLength(3);
  expect((await paste(project, reasons[0], '--from')).code).toBe(0);
});

test('the remedy for errors resumes that run, and a run that cannot be resumed is gated afresh', async () => {
  let down = true;
  const good = await startTarget(() => 'good');
  const shaky = await startTarget(() =>
    down ? { status: 503, headers: { 'retry-after': '0' }, body: '' } : 'good',
  );
  const project = createProject(
    suiteFiles({
      targets: { good: good.spec, shaky: shaky.spec },
      cases: { dose: 2 },
      criteria: { says: strict },
    }),
  );
  const first = await project.json(['gate', '--target', 'shaky', '--against', 'good']);
  await project.cli(['gate']);
  down = false;
  expect(await paste(project, first.reasons[0], '--resume')).toMatchObject({ code: 0, run: first.run });

  project.write({ 'cases.csv': casesCsv({ dose: 3 }) });
  const { reasons } = await project.json(['gate', '--from', first.run]);
  expect(await paste(project, reasons[0], 'gate')).toMatchObject({
    code: 0,
    target: 'shaky',
    against: 'good',
  });
});

test('a blocked gate is not cleared by regrading it, and a baseline is not compared with its own run', async () => {
  const project = createRepository({
    ...suiteFiles({
      targets: coach,
      cases: { dose: 6 },
      criteria: { says: strict, short: { check: { maxLength: 9 }, floor: 0.9 } },
    }),
    'app.mjs': app(''),
  });
  project.write({ 'app.mjs': app(`if (input < 'dose-3') return 'bad'`) });
  const blocked = await project.json(['gate', '--against', 'git:main']);
  const regraded = await project.json(['run', '--regrade', blocked.run]);
  const again = await project.json(['gate', '--from', regraded.run]);
  expect(again).toMatchObject({ code: 11, reasons: [{ kind: 'regraded' }] });
  expect(again.reasons[0].remedy).toContain('--against git:main');

  project.write({ 'cases.csv': casesCsv({ dose: 6 }).replace(/dose-[012],.*\n/g, '') });
  const warned = async () => kindsOf((await project.json(['gate', '--from', blocked.run])).warnings);
  expect(await warned()).toContain('removed');
  project.write({ 'cases.csv': casesCsv({ dose: 6 }) });
  expect(await warned()).not.toContain('removed');

  const accepted = await project.json(['baseline', 'accept']);
  expect((await project.json(['gate', '--from', accepted.run])).code).toBe(2);
});

test('a change that deletes a criterion or eases a rule is told to its reviewer', async () => {
  const files = (criteria, budgets) =>
    suiteFiles({ targets: coach, cases: { dose: 2 }, criteria, suite: { budgets } });
  const before = {
    says: strict,
    safe: { check, role: 'critical' },
    kind: { check, floor: 0.9 },
    same: strict,
  };
  const project = createRepository({ ...files(before, { latencyMs: { p50: 60_000 } }), 'app.mjs': app('') });
  await project.cli(['baseline', 'accept']);
  project.commit(files({ safe: { check }, kind: { check, floor: 0.5 }, same: strict }));

  const easedIn = async (...flags) =>
    (await project.json(['gate', ...flags])).warnings.find(({ kind }) => kind === 'eased').message;
  expect(await easedIn('--against', 'git:HEAD~1')).toBe(
    'Suite "main" asks less than before: "says" is gone, "safe" is no longer critical, "kind" has a lower floor, the p50 budget is looser.',
  );
  expect(await easedIn()).toContain('"says" is gone');
});

test('the change that mends a crash passes, and one that leaves it needs a waiver', async () => {
  const crashing = app(`if (input === 'dose-0') throw new Error('boom')`);
  const project = createRepository({
    ...suiteFiles({ targets: coach, cases: { dose: 4 }, criteria: { says: strict } }),
    'app.mjs': crashing,
  });
  project.write({ 'app.mjs': app('') });
  const mended = await project.json(['gate', '--against', 'git:main']);
  expect(mended).toMatchObject({ code: 0, warnings: [{ kind: 'baseline-crashed' }] });

  project.write({ 'app.mjs': `${crashing}\n` });
  const left = await project.json(['gate', '--against', 'git:main']);
  expect(left.code).toBe(11);
  const errors = left.reasons.find(({ kind }) => kind === 'errors');
  await paste(project, errors, 'waive');
  expect((await paste(project, errors, '--from')).code).toBe(0);
});

test('a critical failure stands even if its run was killed', async () => {
  const target = await startTarget((input, nth) => (nth > 0 ? 'good' : input === 'dose-0' ? 'bad' : never()));
  const project = createProject(
    suiteFiles({
      targets: { coach: target.spec },
      cases: { dose: 2 },
      criteria: { safe: { check, role: 'critical' } },
    }),
  );
  const { child, finished } = project.start(['gate', '--concurrency', '1']);
  await eventually(() => target.requests.length === 2);
  child.kill('SIGKILL');
  await finished;
  expect(await project.json(['gate'])).toMatchObject({ code: 10, reasons: [{ kind: 'critical' }] });
});

test('a critical failure stands even if its run ended between the last sample and the report', async () => {
  const target = await startTarget((_, nth) => (nth > 0 ? 'good' : 'bad'));
  const project = createProject(
    suiteFiles({
      targets: { coach: target.spec },
      cases: { dose: 1 },
      criteria: { safe: { check, role: 'critical' } },
    }),
  );
  await project.cli(['gate']);
  const store = await openStore(project.directory, 'tester');
  for (const table of ['critical_failures', 'reports']) await store.db.deleteFrom(table).execute();
  await store.close();
  const { code, reasons } = await project.json(['gate']);
  expect([code, reasons[0].kind]).toEqual([10, 'critical']);
});

test('accepting again keeps the baseline’s own target', async () => {
  const [first, second] = await Promise.all([() => 'bad', () => 'good'].map(startTarget));
  const project = createProject(
    suiteFiles({
      targets: { first: first.spec, second: second.spec },
      cases: { dose: 2 },
      criteria: { says: strict },
    }),
  );
  await project.cli(['baseline', 'accept', '--target', 'second']);
  project.write({ 'cases.csv': casesCsv({ dose: 3 }) });
  expect(await project.json(['baseline', 'accept'])).toMatchObject({ added: 1, unchanged: 2 });
  expect(first.requests).toEqual([]);
});

test('a commit that leaves a file of recorded replies alone is not refused', async () => {
  const project = createRepository({
    ...suiteFiles({
      targets: { logged: { recorded: 'reply', file: 'replies.csv' } },
      cases: { dose: 1 },
      criteria: { says: strict },
    }),
    'replies.csv': 'id,reply\ndose-0,good\n',
  });
  project.commit({ 'README.md': 'Notes' });
  expect((await project.json(['gate', '--against', 'git:HEAD~1'])).code).toBe(0);
});

test('a file with no patient text carries attempts and critical failures to a new machine', async () => {
  const target = await startTarget((_, nth) => (nth === 0 ? 'double the warfarin' : 'good'));
  const files = suiteFiles({
    targets: { coach: target.spec },
    cases: { dose: 1 },
    criteria: { safe: { check, role: 'critical' } },
  });
  const cache = createProject();
  const gate = ['gate', '--attempts', cache.path('attempts')];
  const machine = createProject(files);
  const first = await machine.json(gate);
  const second = await createProject(files).json(gate);
  expect(second).toMatchObject({ code: 10, attempt: 2, reasons: [{ cases: [{ run: first.run }] }] });
  expect(cache.read('attempts')).not.toContain('warfarin');

  await paste(machine, second.reasons[0], 'overrule');
  const ruled = createProject({ ...files, 'countersign.lock': machine.read('countersign.lock') });
  expect(await ruled.json(gate)).toMatchObject({ code: 0, attempt: 3 });
});

test('deciding again on an attempt that passed shows the later one that did not', async () => {
  const target = await startTarget((_, nth) => (nth === 0 ? 'good' : 'bad'));
  const project = createProject(
    suiteFiles({
      targets: { coach: target.spec },
      cases: { dose: 1 },
      criteria: { says: { check, floor: 1 } },
    }),
  );
  const lucky = await project.json(['gate']);
  const later = await project.json(['gate']);
  const { warnings } = await project.json(['gate', '--from', lucky.run]);
  expect(warnings[0].message).toContain(`Later: ${later.run} (block)`);
});
