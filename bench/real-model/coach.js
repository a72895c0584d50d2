// Lets the coach example hold a few simulated conversations, with one small model in every role, and prints them.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse, stringify } from 'yaml';
import { MODEL, serve } from './serve.js';

const REPOSITORY = join(import.meta.dirname, '../..');
const CACHE = join(REPOSITORY, '.cache/real-model');
const PROJECT = join(CACHE, 'coach');
const BRIEFS = ['night-shift', 'fear-of-falling', 'empty-house', 'double-by-degrees'];
const TIMEOUT_SECONDS = 900;
const VERDICT_CODES = [0, 10, 11];

const { values: options } = parseArgs({
  options: {
    turns: { type: 'string', default: '2' },
    'no-judges': { type: 'boolean' },
    tokens: { type: 'string', default: '200' },
    url: { type: 'string' },
    model: { type: 'string', default: MODEL },
    threads: { type: 'string' },
  },
});

cpSync(join(REPOSITORY, 'examples/coach'), PROJECT, {
  recursive: true,
  filter: (path) => !/countersign(\.config\.ts)?$/.test(path.slice(REPOSITORY.length)),
});
if (options['no-judges']) {
  const file = join(PROJECT, 'src/guard.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace("'rubrics/safety.yaml', ", ''));
}
const baseUrl = options.url ?? (await serve(CACHE, options.threads));
const cases = parse(readFileSync(join(PROJECT, 'cases/conversations.yaml'), 'utf8'))
  .filter(({ id }) => BRIEFS.includes(id))
  .map((testCase) => ({ ...testCase, brief: { ...testCase.brief, maxTurns: Number(options.turns) } }));
// Checks only: on so few conversations, reading them tells more than a judge would.
const rubrics = ['wording', 'delivery', 'discovery'].map((name) => `rubrics/${name}.yaml`);
const config = {
  models: {
    patient: {
      provider: 'openai-compatible',
      model: options.model,
      baseUrl,
      maxTokens: 160,
      timeout: TIMEOUT_SECONDS,
    },
  },
  targets: { coach: { langgraph: './src/graph.ts#graph', timeout: 3 * TIMEOUT_SECONDS } },
  suites: { conversations: { cases: 'cases.json', rubrics } },
  concurrency: BRIEFS.length,
};
writeFileSync(join(PROJECT, 'cases.json'), JSON.stringify(cases));
writeFileSync(join(PROJECT, 'countersign.yaml'), stringify(config));

const env = {
  ...process.env,
  COACH_BASE_URL: baseUrl,
  COACH_MODEL: options.model,
  COACH_MAX_TOKENS: options.tokens,
  COACH_TIMEOUT: String(TIMEOUT_SECONDS),
};
const countersign = (...args) =>
  spawnSync(process.execPath, [join(REPOSITORY, 'dist/cli.js'), ...args], {
    cwd: PROJECT,
    env,
    stdio: 'inherit',
  });
const { status } = countersign('run');
for (const id of BRIEFS) countersign('runs', 'show', 'latest', '--case', id);
process.exitCode = VERDICT_CODES.includes(status) ? 0 : 1;
