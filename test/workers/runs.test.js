import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { commitAll, git, kindsOf, startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject, projectAt } from '../support/project.js';
import { judged, startModel, startServer } from '../support/servers.js';
import { describePostgres, newDatabaseUrl } from '../support/stores.js';
import { query, reportOf, said, startWorker, stopWorker, until, valve } from './support.js';

const RUN = ['run', '--distributed', '--json', '--no-cache'];
const newEnv = async () => ({ COUNTERSIGN_DATABASE_URL: await newDatabaseUrl() });
const stopOf = ({ reasons }) => reasons.find(({ kind }) => kind === 'stopped')?.message;

/** Counts the calls in flight, each of which takes a moment. */
function gauge() {
  let now = 0;
  const self = {
    most: 0,
    async pass() {
      self.most = Math.max(self.most, ++now);
      await setTimeout(15);
      now--;
    },
  };
  return self;
}

describePostgres('distributed runs', () => {
  test('a worker with other files says what differs and leaves the run to one that has the same', async () => {
    const env = await newEnv();
    const app = (reply) => ({ 'app.js': `export const reply = () => '${reply}';` });
    const criteria = { short: { check: { maxLength: 5 }, role: 'critical' } };
    const files = (more) =>
      suiteFiles({
        project: 'coach',
        cases: { all: 3 },
        criteria,
        targets: { app: { module: './app.js#reply' } },
        ...more,
      });
    const project = createProject({ ...files({ workers: { wait: 3 } }), ...app('Hello') });
    git(project.directory, 'init', '-b', 'main');
    commitAll(project.directory, 'Start');
    project.write(app('Hello again'));
    commitAll(project.directory, 'Say more');
    const machines = createProject();
    for (const name of ['same', 'stale']) git(machines.directory, 'clone', project.directory, name);
    const stale = projectAt(machines.path('stale'));
    stale.write({ ...files({ criteria: { short: { check: { maxLength: 99 } } } }), ...app('Hi') });

    const refusing = await startWorker(stale, env, 'stale');
    const gate = ['gate', '--distributed', '--against', 'git:HEAD~1'];
    const alone = await project.json(gate, env);
    const differs =
      'It differs from the run in the code of target "app"; the rubric rubric.yaml; the criteria of suite "main".';
    expect(alone.stderr).toContain(`Worker stale refuses this run. ${differs} The run is at commit`);
    expect(alone.stderr).toContain('Every worker refuses this run.');
    expect([alone.code, stopOf(alone)]).toEqual([
      11,
      'The run found no worker to take it, after 0 of 6 samples.',
    ]);
    expect(alone.spent.calls).toBe(0);

    const willing = await startWorker(projectAt(machines.path('same')), env, 'same');
    const resumed = await project.json([...gate, '--resume'], env);
    expect(resumed).toMatchObject({ code: 10, run: alone.run, cells: [{ fail: 3 }] });
    const others = `select distinct marks from results where side = 'baseline'`;
    expect(await query(env, others)).toEqual([{ marks: 'p' }]);
    expect(await stopWorker(refusing)).toMatchObject({
      samples: 0,
      stderr: expect.stringContaining(differs),
    });
    await stopWorker(willing);
    expect(git(machines.path('same'), 'worktree', 'list').split('\n')).toHaveLength(1);
  });

  test('a worker whose environment moves the judge to another server refuses the run', async () => {
    const env = await newEnv();
    const judgeSaying = async (verdict) => {
      const content = [{ type: 'output_text', text: judged(verdict), annotations: [] }];
      const output = [{ type: 'message', role: 'assistant', id: 'm', content }];
      const { url } = await startServer(() => ({ body: { output } }));
      return { ...env, OPENAI_BASE_URL: url, OPENAI_API_KEY: 'a-key-for-tests' };
    };
    const project = createProject(
      suiteFiles({
        cases: { all: 2 },
        criteria: { kind: { judge: 'Is it kind?', role: 'critical' } },
        models: { judge: 'openai/gpt-4o' },
        targets: { logged: { recorded: 'input' } },
        workers: { wait: 1 },
      }),
    );
    const worker = await startWorker(project, await judgeSaying('pass'), 'moved');
    const { code, stderr } = await project.cli(RUN, await judgeSaying('fail'));
    expect([code, stderr]).toEqual([11, expect.stringContaining('the settings of model "judge"')]);
    await stopWorker(worker);
  });

  test('a worker stores nothing of an erased patient, and grades by no check that it may hold a stale copy of', async () => {
    const env = await newEnv();
    const calls = valve();
    const target = await startTarget(async (input) => {
      await calls.pass();
      return `On ${input}`;
    });
    const check = (verdict) => ({ 'check.mjs': `export default () => ${verdict};` });
    const files = suiteFiles({
      project: 'coach',
      cases: 'id,subject,input\na,mrn-1,Private words\n',
      criteria: { own: { check: { module: './check.mjs' }, role: 'critical' } },
      targets: { app: target.spec },
      privacy: { rewriteFiles: false },
    });
    const [project, machine] = [1, 2].map(() => createProject({ ...files, ...check(false) }));
    const other = createProject({ ...files, ...check(false) });
    const [worker, stale] = await Promise.all([
      startWorker(machine, env, 'steady'),
      startWorker(other, env, 'stale'),
    ]);
    other.write(check(true));
    calls.shut();
    const killed = project.start(RUN, env);
    await said(stale, 'refused. It differs');
    await until(() => expect(calls.waiting).toBe(1));
    killed.child.kill('SIGKILL');
    await killed.finished;
    expect(await project.json(['erase', 'mrn-1'], env)).toMatchObject({ erased: { cases: 1 } });
    calls.open();
    expect(await stopWorker(worker)).toMatchObject({ samples: 0 });
    expect(await query(env, 'select body from transcripts')).toEqual([]);

    // Its files are the run's again, but it has loaded the check that passes everything.
    other.write(check(false));
    for (const each of [project, other]) each.write({ 'cases.csv': 'id,input\nb,Hello\n' });
    await said(project.start(RUN, env), 'Its code has changed since it started');
  });

  test('limits and caps hold over two workers, and a run can be stopped in every way and resumed', async () => {
    const env = await newEnv();
    const [calls, targetCalls, judgeCalls] = [valve(), gauge(), gauge()];
    const target = await startTarget(async (input) => {
      await Promise.all([targetCalls.pass(), calls.pass()]);
      return `On ${input}`;
    });
    const judge = await startModel(async () => {
      await judgeCalls.pass();
      return judged('pass');
    });
    const project = createProject(
      suiteFiles({
        cases: { all: 60 },
        criteria: { kind: { judge: 'Is it kind?', role: 'critical' } },
        // A call of 100 tokens costs a dollar.
        models: { judge: { ...judge.spec, maxConcurrency: 1, price: { input: 10_000, output: 0 } } },
        targets: { app: { ...target.spec, concurrency: 3 } },
      }),
    );
    expect((await project.cli(RUN, { COUNTERSIGN_DATABASE_URL: '' })).stderr).toContain(
      'this store is SQLite',
    );

    const capped = project.start([...RUN, '--max-cost', '20'], env);
    await said(capped, 'No worker is running. Start `countersign worker`');
    const [first, second] = await Promise.all(
      ['first', 'second'].map((name) => startWorker(project, env, name)),
    );
    const { run, ...report } = await reportOf(capped);
    expect(stopOf(report)).toContain('reached its cost cap at $20.00');
    expect(judge.requests).toHaveLength(20);

    /** Resumes the run, and resolves once the target holds as many calls as it allows. */
    async function resume() {
      calls.open();
      calls.shut();
      const before = target.requests.length;
      const coordinator = project.start([...RUN, '--resume'], env);
      await until(() => expect(target.requests.length).toBe(before + 3));
      return coordinator;
    }
    const hasLeft = (times) =>
      until(() => {
        for (const { output } of [first, second])
          expect(output.stderr.split(': left')).toHaveLength(times + 1);
      });
    const bothWork = (coordinator) => said(coordinator, '2 workers on this run, with 8 slots');
    await until(() => {
      for (const { output } of [first, second])
        expect(output.stderr.split(': left').length).toBe(output.stderr.split(': joined').length);
    });
    for (const { output } of [first, second]) output.stderr = '';

    const cancelled = await resume();
    await bothWork(cancelled);
    expect(await project.json(['runs', 'cancel', run], env)).toMatchObject({ code: 0, run });
    expect(stopOf(await reportOf(cancelled))).toContain('was cancelled, after 20 of 60');
    await hasLeft(1);

    const interrupted = await resume();
    await bothWork(interrupted);
    interrupted.child.kill('SIGINT');
    expect(stopOf(await reportOf(interrupted))).toContain('was interrupted, after 20 of 60');
    await hasLeft(2);

    // The workers go on with what a killed run has queued, and its cost is not forgotten.
    const killed = await resume();
    await bothWork(killed);
    killed.child.kill('SIGKILL');
    await killed.finished;
    first.child.kill('SIGTERM');
    await said(first, 'Finishing 4 samples before it stops');
    const abandoned = target.requests.length - 23;
    calls.open();
    expect(await reportOf(first)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('left, after 4 samples'),
    });
    await until(async () =>
      expect(await query(env, `select 1 from results where marks = 'p'`)).toHaveLength(60),
    );

    const finished = await project.json(['run', '--resume'], env);
    expect(finished).toMatchObject({ code: 0, run, cells: [{ pass: 60 }], spent: { cost: 60 } });
    expect(kindsOf(finished.reasons)).not.toContain('stopped');
    expect([target.requests.length - abandoned, judge.requests.length]).toEqual([60, 60]);
    expect([targetCalls.most, judgeCalls.most]).toEqual([3, 1]);
    await stopWorker(second);
  });
});
