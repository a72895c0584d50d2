import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { withAdditions } from '../../src/project/add-to-config.ts';
import { noticeModel } from '../../src/setup/init/notice-model.ts';
import { noticeOllama } from '../../src/setup/init/notice-ollama.ts';
import { startProject } from '../../src/setup/init/start-project.ts';
import { graphProject } from '../langgraph/support.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';
import { bare, withStatus } from './support.js';

afterEach(() => vi.unstubAllEnvs());

const manifest = (size) =>
  JSON.stringify({ layers: [{ mediaType: 'application/vnd.ollama.image.model', size }] });
const LIBRARY = 'models/manifests/registry.ollama.ai/library';
const OLLAMA = {
  'bin/ollama': 'A stand-in, which cannot be run.',
  [`${LIBRARY}/small/latest`]: manifest(1),
  [`${LIBRARY}/medium/8b`]: manifest(5),
  [`${LIBRARY}/large-embed/latest`]: manifest(9),
  [`${LIBRARY}/huge/cloud`]: '{"layers":[]}',
  [`${LIBRARY}/damaged/latest`]: '{',
};

test('init writes a project that gates at once, with editor completion, and whose judge works when uncommented', async () => {
  const project = createProject();
  const started = await project.cli(['init', '--config', 'app'], bare(project));
  expect(started).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('`countersign --config app doctor`'),
  });
  expect(await project.json(['gate', '--config', 'app'])).toMatchObject({ code: 0, cells: { length: 4 } });
  for (const file of ['app/countersign.yaml', 'app/evals/rubric.yaml']) {
    const schema = resolve(dirname(project.path(file)), /\$schema=(.*)/.exec(project.read(file))[1]);
    expect(JSON.parse(readFileSync(schema, 'utf8'))).toHaveProperty('properties');
  }

  const judge = await startModel(() => judged('fail'));
  project.write({
    'app/countersign.yaml': `models: { judge: ${JSON.stringify(judge.spec)} }\n${project.read('app/countersign.yaml')}`,
    'app/evals/rubric.yaml': project.read('app/evals/rubric.yaml').replace(/^ {2}# (?!This)/gm, '  '),
  });
  expect(await project.json(['run', '--config', 'app'])).toMatchObject({ code: 10 });
});

test('init replaces nothing', async () => {
  const project = createProject({ 'evals/cases.csv': 'mine' });
  expect(await project.cli(['init'], bare(project))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cases.csv'),
  });
  expect(project.read('evals/cases.csv')).toBe('mine');
  expect(existsSync(project.path('countersign.yaml'))).toBe(false);
});

test('init notices a LangGraph.js project and Ollama without contacting it, and the start works', async () => {
  const ollama = await startModel(({ prompt }) =>
    prompt.includes('# Criterion') ? judged(prompt.includes('colour') ? 'fail' : 'pass') : '{"word":"ready"}',
  );
  const project = graphProject({
    ...OLLAMA,
    '.env': 'A=1\n',
    'langgraph.json': JSON.stringify({ graphs: { agent: { path: './src/agent.mjs:graph' } }, env: '.env' }),
    'src/agent.mjs': `import { MessagesAnnotation, StateGraph } from '@langchain/langgraph';
export const graph = new StateGraph(MessagesAnnotation)
  .addNode('answer', () => ({ messages: [{ role: 'assistant', content: 'Welcome.' }] }))
  .addEdge('__start__', 'answer').compile();`,
  });
  const env = {
    OLLAMA_HOST: new URL(ollama.url).host,
    OLLAMA_MODELS: project.path('models'),
    OPENAI_API_KEY: 'sk-not-a-real-key',
  };
  const { stdout } = await project.cli(['init'], bare(project, env));
  expect(stdout).toMatch(/LangGraph\.js.*medium:8b.*OPENAI_API_KEY is set.*\. \.\/\.env/s);
  expect(stdout + project.read('countersign.yaml')).not.toContain('sk-not');
  expect(ollama.requests).toEqual([]);
  expect(parse(project.read('countersign.yaml')).models.judge.baseUrl).toBe(`${ollama.url}/v1`);
  expect(await project.json(['gate'])).toMatchObject({ code: 0, cells: { length: 3 } });
  expect(ollama.requests[0].body.model).toBe('medium:8b');
});

test('what a Python graph’s server keeps stays out of git, wherever the project is started', async () => {
  const project = createProject({
    'langgraph.json': JSON.stringify({ graphs: { coach: './coach.py:graph' } }),
    '.langgraph_api/checkpoint.pckl': 'what a patient said',
  });
  for (const folder of ['first', 'second'])
    expect((await project.cli(['init', '--config', folder], bare(project))).code).toBe(0);
  const git = (...args) => execFileSync('git', args, { cwd: project.directory, encoding: 'utf8' });
  git('init', '-q');
  expect(git('status', '--porcelain')).toBe('?? first/\n?? langgraph.json\n?? second/\n');
});

test('init notices a Python graph and a key, and refuses a langgraph.json that it cannot read', async () => {
  const project = createProject({
    'py/langgraph.json': `\ufeff${JSON.stringify({ graphs: { 'my coach': './coach.py:graph', other: 'pkg.graphs:make' } })}`,
    'bad/langgraph.json': '{',
  });
  const env = bare(project, { ANTHROPIC_API_KEY: 'not-a-real-key' });
  expect((await project.json(['init', '--config', 'py'], env)).next[0]).toContain('langgraph dev');
  expect(parse(project.read('py/countersign.yaml'))).toMatchObject({
    models: { judge: 'anthropic/claude-haiku-4-5' },
    targets: {
      'my coach': { langgraph: 'http://127.0.0.1:2024', assistant: 'my coach' },
      other: { assistant: 'other' },
    },
  });
  expect(project.read('py/.langgraph_api/.gitignore')).toBe('*\n');
  await expect(startProject(project.path('bad'))).rejects.toThrow(/langgraph.json: This is not JSON/);
});

test.each([
  ['', 'http://127.0.0.1:11434/v1'],
  ['0.0.0.0', 'http://127.0.0.1:11434/v1'],
  [':8000', 'http://127.0.0.1:8000/v1'],
  ['box.invalid:80', 'http://box.invalid/v1'],
  ['https://box.invalid/ollama/', 'https://box.invalid/ollama/v1'],
  ['not an address', undefined],
])('OLLAMA_HOST=%s is only read, as %s', async (host, baseUrl) => {
  const project = createProject(OLLAMA);
  const env = bare(project, { OLLAMA_HOST: host, OLLAMA_MODELS: project.path('models') });
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect(await noticeOllama()).toEqual({ baseUrl, model: 'medium:8b' });
});

test('an Ollama with no model is not chosen', async () => {
  const project = createProject({ 'bin/ollama': '' });
  const env = bare(project, { OLLAMA_MODELS: project.path('models'), OPENAI_API_KEY: 'not-a-real-key' });
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { spec, noticed } = await noticeModel();
  expect([spec, noticed[0]]).toEqual(['openai/gpt-5-mini', expect.stringContaining('ollama pull')]);
});

const OWN = {
  'a.mjs': 'export default () => "Hi.";',
  'c.csv': 'input\nHello\n',
  'r.yaml': { name: 'own', criteria: { short: { check: { maxWords: 9 } } } },
};

test('a pack joins an existing project once, and what waits for a judge runs when uncommented', async () => {
  const config = `# Ours.\ntargets:\n    a: { module: ./a.mjs }   # spaced\nsuites:\n    own:\n        cases: c.csv\n        rubrics: r.yaml # last\n\n# Tuning.\nconcurrency: 2\n`;
  const project = createProject({ ...OWN, 'countersign.yaml': config });
  const added = await project.json(['init', '--pack', 'wellness,coaching']);
  expect(added).toMatchObject({ code: 0, suites: ['wellness'], waiting: { length: 2 } });
  const edited = project.read('countersign.yaml');
  expect(edited.replace(/ {4}wellness:.*interviewing.*?\n/s, '')).toBe(config);
  const before = await project.json(['doctor']);
  expect(before.code).toBe(0);
  expect(withStatus(before, 'warning').join('\n')).toMatch(
    /signposts.*not signed.*interviewing.yaml is in no suite.*boundary/s,
  );

  project.write({ 'evals/wellness/cases.yaml': 'edited' });
  await expect(startProject(project.directory, ['wellness'])).rejects.toThrow('already');
  await expect(startProject(project.directory, ['coaching'])).rejects.toThrow('already');
  await expect(startProject(project.directory, ['owsap'])).rejects.toThrow('"owasp"');
  expect([project.read('evals/wellness/cases.yaml'), project.read('countersign.yaml')]).toEqual([
    'edited',
    edited,
  ]);
  expect(parse(edited.replace(/^( +)# /gm, '$1')).suites).toMatchObject({
    wellness: { rubrics: { length: 2 } },
    coaching: { patient: 'judge', rubrics: ['evals/coaching/interviewing.yaml'] },
  });
});

test('a TypeScript configuration is left alone, and the suites are given to paste', async () => {
  const config = 'export default { targets: { a: { module: "./a.mjs" } } };';
  const project = createProject({ 'countersign.config.ts': config });
  const { suites, next } = await startProject(project.directory, ['summaries']);
  expect([suites, project.read('countersign.config.ts')]).toEqual([[], config]);
  expect(next[0]).toContain('{"summaries":{"cases":"evals/summaries/cases.yaml"');
});

test.each([
  ['no suites and no last line break', 'concurrency: 2 # two'],
  ['an empty mapping', 'suites: {} # none\n'],
  ['braces', 'suites: { a: { cases: c, rubrics: [r] }, }\nconcurrency: 2\n'],
  ['JSON', '{\n  "suites": {\n    "a": { "cases": "c" }\n  }\n}\n'],
  ['one-line suites', 'suites:\n  a: { cases: c } # mine\n  # b: { cases: d }\nconcurrency: 2\n'],
  ['a list at the end', 'suites:\n  a:\n    rubrics:\n    - r\n    # - s\n# next\nconcurrency: 2'],
  ['Windows line breaks and a byte-order mark', '\ufeff# top\r\nsuites:\r\n  a:\r\n    cases: c\r\n'],
  ['anchors', '---\nsuites:\n  a: &a\n    cases: c\n  b: *a\n'],
])('suites are added to a configuration with %s, in one piece', (_, source) => {
  const edited = withAdditions(source, [
    { section: 'suites', entries: { new: { cases: 'n.yaml', rubrics: ['m.yaml'] } } },
  ]);
  expect(parse(edited).suites.new).toEqual({ cases: 'n.yaml', rubrics: ['m.yaml'] });
  const at = [...source].findIndex((character, index) => character !== edited[index]);
  expect(at < 0 || edited.endsWith(source.slice(at))).toBe(true);
  if (source.includes('\r')) expect(edited).not.toMatch(/[^\r]\n/);
});
