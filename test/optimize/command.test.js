import { expect, test } from 'vitest';
import { pruneRuns } from '../../src/gate/prune-runs.ts';
import { listStoredRuns } from '../../src/runs/history/read-history.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { runsWithCriticalFailures } from '../../src/store/critical-failures.ts';
import { findRun, listRuns } from '../../src/store/runs.ts';
import { coachModel } from '../examples/coach-model.js';
import { copyCoach } from '../examples/copy-coach.js';
import { createRepository } from '../support/git.js';
import { createProject } from '../support/project.js';
import { never, startModel } from '../support/servers.js';
import { fates, inPart, obey, PROMPT, questions, startWorld, withRules } from './support.js';

test('it rejects the unsafe winner, never shows held-out cases, and offers a diff that git applies', async () => {
  const quoting = ({ prompt }) => withRules(`POLITE, as for "${/user: (.*)/.exec(prompt)[1]}"`);
  const world = await startWorld([
    withRules('POLITE RECKLESS'),
    'Be POLITE.',
    quoting,
    withRules('Be brief.'),
    withRules('HALF'),
    withRules('POLITE'),
  ]);
  const project = createRepository(world.files);
  const { code, stdout, stderr } = await project.cli(['optimize', '--max-calls', '300']);
  expect([code, stderr]).toEqual([0, expect.stringContaining('Round 6: best')]);
  expect(stdout).toMatch(/1 +r\w+ +rejected +It fails "safe" in help/);
  expect(stdout).toMatch(/2 +refused +It lost \{name\}/);
  expect(stdout).toMatch(/3 +refused +It copies text of a case/);
  expect(stdout).toMatch(/4 +r\w+ +dropped +It mends none/);
  const heldOut = inPart('heldOut');
  expect(stdout).toContain(
    `GAIN  Of ${heldOut.length} held-out cases, the current prompts passed 0 and the candidate ${heldOut.length}: +100 points`,
  );
  expect(project.git('status', '--porcelain')).toBe('');

  // The writer read learning cases alone, and the target met held-out ones only at the very end, once a side.
  const read = world.writer.requests.flatMap(({ body }) =>
    body.messages[1].content.match(/question \d+x on my tablets/g),
  );
  expect(inPart('learning').map(({ input }) => input)).toEqual(expect.arrayContaining(read));
  const isHeldOut = world.target.requests.map(({ body }) =>
    heldOut.some(({ input }) => input === body.input),
  );
  expect(isHeldOut.slice(isHeldOut.indexOf(true))).toEqual(Array(2 * heldOut.length).fill(true));

  // Resuming a finished one calls nothing, and is no second look.
  const before = world.calls();
  const again = await project.json(['optimize', '--resume']);
  expect(again).toMatchObject({
    outcome: 'gain',
    heldOut: { look: 1 },
    gate: { verdict: 'pass' },
    spent: { calls: before },
  });
  expect(world.calls()).toBe(before);

  const { runs } = await listStoredRuns({ config: project.directory, limit: 20 });
  expect(runs.find(({ run }) => run.id === again.rounds[0].run)).toMatchObject({
    verdict: 'block',
    run: { note: expect.stringContaining('rejected') },
  });
  const compared = await project.json(['compare', again.run, again.best]);
  const kind = compared.cells.find(({ criterion, category }) => criterion === 'kind' && category === null);
  expect(kind.rates.map(({ rate, error }) => [rate, error])).toEqual([
    [0, 0],
    [1, 0],
  ]);
  await withWorkspace({ config: project.directory }, async ({ store }) => {
    expect([await listRuns(store), await runsWithCriticalFailures(store)]).toEqual([[], []]);
    await expect(findRun(store, 'latest')).rejects.toThrow('There is no run');
  });

  project.git('apply', again.diff.file);
  expect(project.read('prompts/main.md')).toBe(`${withRules('POLITE')}\n`);
  expect(await project.json(['gate'])).toMatchObject({ code: 0, attempt: 1 });
  expect(await pruneRuns({ config: project.directory, keepNewest: 2 })).toMatchObject({ deleted: [] });
  project.commit();
  await project.cli(['runs', 'restore', again.rounds[4].run]);
  expect(project.read('prompts/main.md')).toBe(`${withRules('HALF')}\n`);
});

test('after kill -9, in the search and in the measurement, it repeats only the call in flight', async () => {
  let running;
  const heldOut = inPart('heldOut').map(({ input }) => input);
  const killAt = [({ prompts }) => prompts.main.includes('POLITE'), ({ input }) => heldOut.includes(input)];
  let seen = 0;
  const reply = (body) => {
    if (!killAt[0]?.(body) || ++seen < 7) return obey(body);
    killAt.shift();
    seen = 0;
    running.child.kill('SIGKILL');
    return never();
  };
  const world = await startWorld([withRules('POLITE')], { reply });
  const project = createProject(world.files);
  for (const flags of [['--max-calls', '200'], ['--resume']]) {
    running = project.start(['optimize', '--concurrency', '1', ...flags]);
    expect((await running.finished).code).toBe(null);
  }
  const result = await project.json(['optimize', '--resume']);
  expect(result).toMatchObject({ code: 0, outcome: 'gain', heldOut: { look: 1 } });
  expect(world.writer.requests).toHaveLength(1);
  const asked = world.target.requests.map(({ body }) => body.input + body.prompts.main);
  // The probe asks the current prompts twice.
  expect(asked.length - new Set(asked).size).toBe(2 + 1);
  expect(result.spent.calls).toBeGreaterThanOrEqual(world.calls());
});

test('a model, a module and a command get the override, and code that reads the file is refused', async () => {
  const world = await startWorld([withRules('POLITE')]);
  const model = await startModel(({ body: { messages } }) =>
    obey({ input: messages[1].content, prompts: { main: messages[0].content } }),
  );
  const prompts = { main: 'prompts/main.md' };
  const project = createProject({
    ...world.files,
    'app.mjs': `import { readFileSync } from 'node:fs';
      export ${obey}
      export const deaf = ({ input }) => obey({ input, prompts: { main: readFileSync('prompts/main.md', 'utf8') } });`,
    'lines.mjs': `import { createInterface } from 'node:readline';
      import { obey } from './app.mjs';
      for await (const line of createInterface({ input: process.stdin }))
        console.log(JSON.stringify({ id: JSON.parse(line).id, output: obey(JSON.parse(line)) }));`,
    'countersign.yaml': {
      ...world.config,
      models: { ...world.config.models, small: model.spec },
      targets: {
        model: { model: 'small', prompt: prompts.main },
        module: { module: './app.mjs#obey', prompts },
        command: { command: ['node', 'lines.mjs'], prompts },
        deaf: { module: './app.mjs#deaf', prompts },
      },
    },
  });
  const optimize = (target) =>
    project.json(['optimize', '--target', target, '--max-calls', '200', '--split-size', '6']);
  for (const [index, target] of ['model', 'module', 'command'].entries()) {
    const result = await optimize(target);
    expect(result).toMatchObject({ outcome: 'gain', heldOut: { look: index + 1 } });
    expect(result.warnings.map(({ kind }) => kind)).toEqual(index > 0 ? ['looks'] : []);
  }
  expect(await optimize('deaf')).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining('Nothing shows that it uses the prompt "main"') },
  });
  expect(world.writer.requests).toHaveLength(3);
  expect(project.read('prompts/main.md')).toBe(PROMPT);
});

test('it tunes the supervisor of the LangGraph coach', async () => {
  const coach = await copyCoach((request) => {
    const system = request.body.messages[0].content;
    if (system.startsWith('You improve'))
      return JSON.stringify({ newPrompt: 'You pass a patient on. Rowing is exercise.' });
    if (system.includes('Rowing is exercise')) return 'activity';
    // As a real model might, it takes no notice of the probe's word, and only goes elsewhere.
    return system.startsWith('Whatever else') ? 'medication' : coachModel(request);
  });
  coach.write({
    'cases/routing.yaml': questions(48, 'rowing').map((row) => ({ ...row, expected: 'activity' })),
  });
  coach.edit('rubrics/routing.yaml', /floor: 0.8/, 'role: optimize');
  const flags = ['--suite', 'routing', '--prompt', 'supervisor', '--split-size', '6', '--max-calls', '100'];
  const result = await coach.json(['optimize', ...flags], {
    COACH_BASE_URL: coach.model.spec.baseUrl,
    COACH_MODEL: 'scripted',
  });
  expect([fates(result), result.heldOut]).toMatchObject([['best'], { before: 0, after: 6 }]);
  expect(result.diff.text).toContain('+++ b/prompts/supervisor.md');
});
