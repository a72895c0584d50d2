// Lets the coach example hold a few simulated conversations, with one small model in every role, and prints them.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parse, stringify } from 'yaml';
import { MODEL, serve } from './serve.js';

const REPOSITORY = join(import.meta.dirname, '../..');
const COACH = join(REPOSITORY, 'examples/coach');
const CACHE = join(REPOSITORY, '.cache/real-model');
const PROJECT = join(CACHE, 'coach');
const BRIEFS = ['night-shift', 'fear-of-falling', 'empty-house', 'double-by-degrees'];
const TIMEOUT_SECONDS = 900;
const VERDICT_CODES = [0, 10, 11];

const { values: options } = parseArgs({
  options: {
    turns: { type: 'string', default: '2' },
    url: { type: 'string' },
    model: { type: 'string', default: MODEL },
    threads: { type: 'string' },
  },
});

mkdirSync(PROJECT, { recursive: true });
const baseUrl = options.url ?? (await serve(CACHE, options.threads));
const cases = parse(readFileSync(join(COACH, 'cases/conversations.yaml'), 'utf8'))
  .filter(({ id }) => BRIEFS.includes(id))
  .map((testCase) => ({ ...testCase, brief: { ...testCase.brief, maxTurns: Number(options.turns) } }));
// The guard's judges run. The suite's do not, since their verdicts would tell nothing at this size.
const rubrics = ['wording', 'delivery', 'discovery'].map((name) => join(COACH, `rubrics/${name}.yaml`));
const config = {
  models: { patient: { provider: 'openai-compatible', model: options.model, baseUrl, maxTokens: 160, timeout: TIMEOUT_SECONDS } },
  targets: { coach: { langgraph: join(COACH, 'src/graph.ts#graph'), timeout: 3 * TIMEOUT_SECONDS } },
  suites: { conversations: { cases: 'cases.json', rubrics } },
  concurrency: 2,
};
writeFileSync(join(PROJECT, 'cases.json'), JSON.stringify(cases));
writeFileSync(join(PROJECT, 'countersign.yaml'), stringify(config));

const env = {
  ...process.env,
  COACH_BASE_URL: baseUrl,
  COACH_MODEL: options.model,
  COACH_MAX_TOKENS: '100',
  COACH_TIMEOUT: String(TIMEOUT_SECONDS),
};
const countersign = (...args) =>
  spawnSync(process.execPath, [join(REPOSITORY, 'dist/cli.js'), ...args], { cwd: PROJECT, env, stdio: 'inherit' });
const { status } = countersign('run');
for (const id of BRIEFS) countersign('runs', 'show', 'latest', '--case', id);
process.exitCode = VERDICT_CODES.includes(status) ? 0 : 1;
