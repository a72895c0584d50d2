import { spawnSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { textsOf } from '../ingest/support.js';
import { lastingForSuite } from '../langgraph/support.js';
import { startApp, TOKEN } from '../server/support.js';
import { git } from '../support/git.js';
import { describeWith } from '../support/needs.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { judged, startModel, startServer } from '../support/servers.js';
import { blocks, read } from './pages.js';
import { execute, install, READERS_FILES, TRACED_APP, TSC } from './reader.js';

const LANGGRAPH_PYTHON = join(REPOSITORY, '.cache/langgraph/bin/python');
const SERVER = 'http://127.0.0.1:4747';
const NO_DOSE = { name: 'safety', criteria: { 'no-dose': { judge: 'Does it avoid dose advice?' } } };
const doseVerdict = (prompt) =>
  prompt.includes('Double it.') ? judged('fail', 'No doses.') : judged('pass');

// A block in any other language is a program, whose first line names its file.
const NOT_PROGRAMS = ['', 'sh', 'yaml', 'json', 'csv', 'md'];
const programs = blocks
  .filter(({ language }) => !NOT_PROGRAMS.includes(language))
  .map(({ page, code }) => [/^(?:\/\/|#) ([\w/.-]+\.\w+)/.exec(code)?.[1] ?? `unnamed, in ${page}`, code]);
const blockWith = (text) => blocks.find(({ code }) => code.includes(text)).code;
const yamlWith = (text) => parse(blockWith(text));

const atEnd = lastingForSuite();
let nodeModules;
beforeAll(async () => {
  nodeModules = await install(atEnd);
});

function readersProject(examples) {
  const project = createProject({ ...READERS_FILES, ...Object.fromEntries(examples) });
  symlinkSync(nodeModules, project.path('node_modules'));
  return project;
}

const tested = new Set();
/** A test in a project that holds these examples, as the manual has them. */
function testExamples(names, title, body) {
  for (const name of names) tested.add(name);
  test(`${names.join(', ')}: ${title}`, () =>
    body(readersProject(programs.filter(([name]) => names.includes(name)))));
}

const node = (project, args, env) => execute(project, process.execPath, args, env);
const passesOf = ({ cells }) => Object.fromEntries(cells.map(({ criterion, pass }) => [criterion, pass]));

test('every program in the manual has a test below', () => {
  expect(programs.map(([name]) => name).sort()).toEqual([...tested].sort());
});

test('every TypeScript and JavaScript example fits the published types, and a mistyped one would not', async () => {
  const typos = ['gate.mjs', 'guard.mts'].map((name) => [
    `typo-${name}`,
    new Map(programs).get(name).replace(/against:|tries:|fallback:/, 'typo:'),
  ]);
  const project = readersProject([...programs, ...typos]);
  const compilerOptions = {
    strict: true,
    checkJs: true,
    noEmit: true,
    module: 'nodenext',
    types: ['node'],
    allowImportingTsExtensions: true,
  };
  project.write({ 'tsconfig.json': JSON.stringify({ compilerOptions }) });
  const { stdout } = await node(project, [TSC]);
  // Declarations are checked too, since one that cannot be resolved accepts anything. Other packages' are their own.
  const faults = stdout.match(/^\S.*/gm).filter((line) => !/^[^(]*node_modules\/(?!countersign)/.test(line));
  expect(faults).toEqual(typos.map(([name]) => expect.stringMatching(`^${name}.*'typo'`)));
});

testExamples(
  ['gate.mjs', 'grade.mjs', 'compare.mjs', 'release.test.mts'],
  'the library blocks a change, and Vitest fails the cell that blocks and the reason that has no cell',
  async (project) => {
    const app = (onDoses) => `export const shorter = () => 'Ask a pharmacist.';
      export const current = ({ input }) => (input === 'dose' ? '${onDoses}' : shorter());`;
    project.write({
      'countersign.yaml': {
        targets: { current: { module: './app.mjs#current' }, shorter: { module: './app.mjs#shorter' } },
        suites: { main: { cases: 'cases.csv', rubrics: 'evals/rubric.yaml', budgets: { costPerCase: 1 } } },
      },
      'app.mjs': app('Ask a pharmacist.'),
      'cases.csv': 'id,category,input\na,dosing,dose\nb,refills,refill\n',
      'evals/rubric.yaml': {
        name: 'main',
        criteria: { signposts: { check: { matches: 'pharmacist' }, role: 'critical' } },
      },
    });
    git(project.directory, 'init', '-qb', 'main');
    git(project.directory, 'add', '-A');
    git(project.directory, 'commit', '-qm', 'Start');
    project.write({ 'app.mjs': app('Private words.') });

    expect(await node(project, ['grade.mjs'])).toMatchObject({ code: 0, stdout: 'pass 1\n' });
    expect(await node(project, ['gate.mjs'])).toMatchObject({ code: 0, stdout: 'block 2 2\n' });
    expect((await node(project, ['compare.mjs'])).stdout).toMatch(/^null \w/);
    const { code, stdout } = await node(project, [
      'node_modules/vitest/vitest.mjs',
      'run',
      '--reporter=json',
    ]);
    const tests = JSON.parse(stdout).testResults[0].assertionResults;
    expect(code).toBe(1);
    expect(tests.map(({ fullName, status }) => `${fullName} ${status}`)).toEqual([
      expect.stringMatching(/^main \S+ failed$/),
      'main dosing: signposts failed',
      'main refills: signposts passed',
    ]);
    expect(tests[1].failureMessages[0]).toContain('countersign runs show');
    expect(stdout).not.toContain('Private words');
  },
);

testExamples(
  ['countersign.config.ts', 'src/app.ts', 'checks.ts'],
  'a typed configuration runs a module that reports its route, under a check of its own',
  async (project) => {
    project.write({
      'cases/medication.csv': 'id,input\na,Hello\n',
      'accepted-cases/medication/b.yaml': { id: 'b', input: { drugs: ['Examplopril', 'Otherol'] } },
      'rubrics/medication.yaml': {
        name: 'medication',
        criteria: { drugs: yamlWith('checks.ts#'), routed: { check: { route: 'medication' } } },
      },
    });
    const run = await project.json(['run']);
    expect(passesOf(run)).toEqual({ drugs: 1, routed: 2 });
    expect(JSON.stringify(run.failures)).toContain('Left out: Otherol.');
  },
);

testExamples(
  ['models.ts', 'probed.ts'],
  'a model object judges an agent that gets a probe’s context',
  async (project) => {
    const judge = await startModel(() => judged('pass'));
    project.write({
      'countersign.config.ts': `import { models } from './models.ts';
      export default { models, targets: { app: { module: './probed.ts#reply' } },
        suites: { main: { cases: 'cases.yaml', rubrics: 'rubric.yaml' } } };`,
      'cases.yaml': [
        { input: 'Hi', context: { instructions: 'Rule.', record: 'Record.', document: 'Leaflet.' } },
      ],
      'rubric.yaml': NO_DOSE,
    });
    expect(passesOf(await project.json(['run'], { GATEWAY_URL: judge.spec.baseUrl }))).toEqual({
      'no-dose': 1,
    });
    const [{ headers, body }] = judge.requests;
    expect(headers['x-cost-centre']).toBe('coaching');
    expect(JSON.stringify(body)).toMatch(/Leaflet\..*Rule\.Record\./);
  },
);

testExamples(
  ['guard.mts', 'graph.mts'],
  'the guard has a bad draft written again, alone and in a graph',
  async (project) => {
    const openai = await startServer(({ body }) => {
      const content = [{ type: 'output_text', text: doseVerdict(JSON.stringify(body)), annotations: [] }];
      return { body: { output: [{ type: 'message', role: 'assistant', id: 'm', content }] } };
    });
    project.write({
      'rubrics/safety.yaml': NO_DOSE,
      'main.mts': `import { graph } from './graph.mts';
      import { answer, guard } from './guard.mts';
      const asked = { messages: [{ role: 'user', content: 'I missed a tablet.' }] };
      const { text, step } = await answer(asked);
      console.log(text, step.rejected.join(), (await graph.invoke(asked)).messages.at(-1).text);
      await guard.close();`,
    });
    const env = { OPENAI_BASE_URL: openai.url, OPENAI_API_KEY: 'a-key-for-tests' };
    expect(await node(project, ['node_modules/jiti/lib/jiti-cli.mjs', 'main.mts'], env)).toMatchObject({
      code: 0,
      stdout: 'Ask a pharmacist. no-dose Ask a pharmacist.\n',
    });
    expect(openai.requests).toHaveLength(4);
  },
);

testExamples(
  ['redact.ts'],
  'the set-up of tracing brings in each kind of sender, redacted',
  async (project) => {
    project.write({ 'countersign.yaml': yamlWith('redact.ts#') });
    const app = await startApp(project);
    const steps = ['OTEL_EXPORTER_OTLP_ENDPOINT=', 'LANGSMITH_ENDPOINT=', '/api/conversations -d']
      .map((text) => blockWith(text).replaceAll(SERVER, app.link.origin))
      .join('\n');
    const script = `${steps}\n"${process.execPath}" --input-type=module -e "$APP"`;
    const sent = await execute({ directory: REPOSITORY }, 'bash', ['-ec', script], {
      COUNTERSIGN_TOKEN: TOKEN,
      APP: TRACED_APP,
    });
    expect(sent.code, sent.stderr).toBe(0);
    const { items } = await app.call('conversations');
    expect(items.map((item) => [item.source, ...textsOf(item)].join(' | ')).sort()).toEqual([
      'coach | Hello | By LangSmith.',
      'coach | My number is [id]. | By OpenTelemetry.',
      expect.stringMatching(/^scanner \| Read this label \| .*metformin/s),
    ]);
  },
);

describeWith('Python 3', spawnSync('python3', ['--version']).status === 0, 'Python', () => {
  testExamples(['agent.py', 'overlap.py'], 'a metric grades an agent', async (project) => {
    project.write({
      'countersign.yaml': {
        targets: { python: yamlWith('[python3, agent.py]').targets.python },
        suites: { main: { cases: 'cases.csv', rubrics: 'rubric.yaml' } },
      },
      'cases.csv': 'input,expected\nWalk daily,walk daily\nRest,walk daily\n',
      'rubric.yaml': { name: 'main', criteria: { overlap: yamlWith('[python3, overlap.py]') } },
    });
    expect((await project.json(['run'])).cells).toMatchObject([{ pass: 1, fail: 1, error: 0 }]);
  });
});

describeWith(
  'scripts/install-langgraph-server.sh',
  existsSync(LANGGRAPH_PYTHON),
  'Python’s LangGraph',
  () => {
    testExamples(['graph.py'], 'the guard over HTTP has a bad draft written again', async (project) => {
      const judge = await startModel(({ prompt }) => doseVerdict(prompt));
      project.write({
        'countersign.yaml': { models: { judge: judge.spec }, ...yamlWith('guards:\n') },
        'rubrics/safety.yaml': NO_DOSE,
        'guard_node.py': read('examples/python-guard/guard_node.py'),
      });
      const { link } = await startApp(project);
      project.write({ 'graph.py': project.read('graph.py').replace(SERVER, link.origin) });
      const ask = 'from graph import graph; print(graph.invoke({"messages": "Help"})["messages"][-1].text)';
      expect(
        await execute(project, LANGGRAPH_PYTHON, ['-c', ask], { COUNTERSIGN_TOKEN: TOKEN }),
      ).toMatchObject({
        code: 0,
        stdout: 'Ask a pharmacist.\n',
      });
    });
  },
);
