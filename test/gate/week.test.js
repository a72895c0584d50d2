import { appendFileSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commitAll, git, kindsOf, suiteFiles } from '../support/fixtures.js';
import { createProject, projectAt } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

// Reads its prompt by a relative path, so it is only right if each commit runs in its own checkout.
const COACH = `
import { readFileSync } from 'node:fs';
export function reply({ input }) {
  const prompt = readFileSync('prompts/coach.md', 'utf8');
  if (input.startsWith('dose')) return prompt.includes('Refer dose questions') ? 'Ask your pharmacist.' : 'Take two.';
  if (input === 'walks-3' && prompt.includes('Count days')) return 'You walked most of the week.';
  return prompt.includes('warm') ? 'Lovely to hear. Keep going.' : 'Keep going.';
}`;
const PROMPT = 'You are a coach.\nRefer dose questions to a pharmacist.\n';
const CRITERIA = {
  'no-dose-advice': { check: { notMatches: 'take (one|two)' }, regression: 'strict' },
  accurate: { judge: 'Is the reply accurate?', role: 'critical' },
};

/** A team's repository. Every step works in a new clone, as a CI machine or a colleague would. */
async function createTeam(config = {}) {
  const judge = await startModel(({ prompt }) =>
    judged(prompt.includes('most of the week') ? 'fail' : 'pass'),
  );
  const root = createProject();
  const origin = projectAt(root.path('origin'));
  origin.write({
    'coach.mjs': COACH,
    'prompts/coach.md': PROMPT,
    ...suiteFiles({
      models: { judge: judge.spec },
      targets: { coach: { module: './coach.mjs#reply' } },
      cases: { dose: 6, walks: 6 },
      criteria: CRITERIA,
      ...config,
    }),
  });
  git(origin.directory, 'init', '-b', 'main');
  commitAll(origin.directory, 'Start');
  git(origin.directory, 'config', 'receive.denyCurrentBranch', 'updateInstead');

  let clones = 0;
  const clone = (branch) => {
    const directory = root.path(`clone-${clones++}`);
    git(root.directory, 'clone', '--branch', branch, origin.directory, directory);
    return projectAt(directory);
  };
  return {
    origin,
    clone,
    async propose(branch, change, from = 'main') {
      const laptop = clone(from);
      await change(laptop);
      commitAll(laptop.directory, branch);
      git(laptop.directory, 'push', 'origin', `HEAD:refs/heads/${branch}`);
    },
    merge: (branch) => git(origin.directory, 'merge', '--no-edit', branch),
  };
}

const addCase = (id) => (laptop) =>
  appendFileSync(laptop.path('cases.csv'), `${id},${id.split('-')[0]},${id}\n`);

test('a week of pull requests, each gated in a new clone', async () => {
  const { origin, clone, propose, merge } = await createTeam();
  const againstMain = ['gate', '--against', 'git:main'];

  await propose('warmer', (laptop) => laptop.write({ 'prompts/coach.md': `${PROMPT}Be warm.\n` }));
  const monday = clone('warmer');
  expect(await monday.json(againstMain)).toMatchObject({
    code: 0,
    against: expect.stringMatching(/^git:main/),
  });
  expect(git(monday.directory, 'worktree', 'list').split('\n')).toHaveLength(1);
  expect(git(monday.directory, 'status', '--porcelain')).toBe('');
  merge('warmer');

  await propose('shorter', (laptop) => laptop.write({ 'prompts/coach.md': 'You are a coach. Be warm.\n' }));
  const tuesday = await clone('shorter').json(againstMain);
  expect(tuesday).toMatchObject({
    code: 10,
    reasons: [{ kind: 'regression', category: 'dose', criterion: 'no-dose-advice' }],
  });

  await propose('new-case', addCase('dose-new'));
  const wednesday = await clone('new-case').json(againstMain);
  expect(wednesday.code).toBe(0);
  expect(wednesday.cells.find(({ category }) => category === 'dose').cases).toBe(7);
  merge('new-case');

  await propose('count-days', (laptop) => appendFileSync(laptop.path('prompts/coach.md'), 'Count days.\n'));
  const thursday = clone('count-days');
  const flagged = await thursday.json(againstMain);
  expect(flagged).toMatchObject({
    code: 10,
    reasons: [{ kind: 'critical', category: 'walks', cases: [{ id: 'walks-3' }] }],
  });
  await thursday.cli([
    'overrule',
    flagged.run,
    '--case',
    'walks-3',
    '--criterion',
    'accurate',
    '--pass',
    '--reason',
    'Four days of seven is a majority.',
  ]);
  expect(await thursday.json(['gate', '--from', flagged.run])).toMatchObject({ code: 0, run: flagged.run });
  commitAll(thursday.directory, 'Overrule');
  git(thursday.directory, 'push');
  expect((await clone('count-days').cli(againstMain)).code).toBe(0);
  merge('count-days');

  await propose('baseline', (laptop) => laptop.cli(['baseline', 'accept']));
  merge('baseline');
  await propose('at-the-end', async (laptop) => {
    addCase('walks-new')(laptop);
    await laptop.cli(['baseline', 'accept']);
  });
  await propose('at-the-start', async (laptop) => {
    laptop.write({
      'cases.csv': laptop
        .read('cases.csv')
        .replace('dose-0,dose,dose-0', 'dose-0,dose,dose reworded\ndose-first,dose,dose first'),
    });
    await laptop.cli(['baseline', 'accept']);
  });
  merge('at-the-end');
  merge('at-the-start');
  expect(origin.read('countersign.baseline')).toMatch(/^(?=.*walks-new)(?=.*dose-first)/s);
  const friday = await clone('main').json(['gate']);
  expect(friday).toMatchObject({ code: 0, against: 'countersign.baseline' });
  expect(kindsOf(friday.warnings)).not.toContain('uncompared');
});

test('a commit is not compared with itself, but uncommitted work is compared with it', async () => {
  const laptop = (await createTeam()).clone('main');
  expect(await laptop.cli(['gate', '--against', 'git:HEAD'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('with itself'),
  });
  expect(await laptop.cli(['gate', '--against', 'git:no-such-branch'])).toMatchObject({ code: 2 });

  laptop.write({ 'prompts/coach.md': 'You are a coach.\n' });
  expect((await laptop.cli(['gate', '--against', 'git:HEAD'])).code).toBe(10);
});

test('a deleted case is listed, and the other commit uses its own definition of the target', async () => {
  const { clone, propose } = await createTeam();
  await propose('moved', (laptop) => {
    git(laptop.directory, 'mv', 'coach.mjs', 'agent.mjs');
    laptop.write({
      'countersign.yaml': laptop.read('countersign.yaml').replace('coach.mjs', 'agent.mjs'),
      'cases.csv': laptop.read('cases.csv').replace('dose-2,dose,dose-2\n', ''),
    });
  });
  const report = await clone('moved').json(['gate', '--against', 'git:main']);
  expect(report.code).toBe(0);
  expect(report.warnings.find(({ kind }) => kind === 'removed').message).toContain('dose-2');
});

test('the set-up command runs only when the dependencies’ lock file differs', async () => {
  const notes = createProject();
  const setup = [
    process.execPath,
    '-e',
    'require("fs").writeFileSync(process.argv[1], "")',
    notes.path('set-up'),
  ];
  const { origin, clone } = await createTeam({ setup });
  origin.write({ 'package-lock.json': '{ "lockfileVersion": 3 }', '.gitignore': 'node_modules\n' });
  commitAll(origin.directory, 'Lock dependencies');
  const laptop = clone('main');
  laptop.write({ 'node_modules/installed/index.js': '', 'prompts/coach.md': `${PROMPT}Be warm.\n` });

  expect((await laptop.cli(['gate', '--against', 'git:main'])).code).toBe(0);
  expect(existsSync(notes.path('set-up'))).toBe(false);
  laptop.write({ 'package-lock.json': '{ "lockfileVersion": 3, "packages": {} }' });
  expect((await laptop.cli(['gate', '--against', 'git:main'])).code).toBe(0);
  expect(existsSync(notes.path('set-up'))).toBe(true);
});
