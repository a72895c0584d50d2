import { optimize } from '../../src/improve/optimize/optimize.ts';
import { placeOf } from '../../src/improve/optimize/split-cases.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { startModel, startServer } from '../support/servers.js';

export const PROMPT = 'Help {name} with their question.\n';
export const withRules = (...rules) => `${PROMPT}${rules.join('\n')}`;
export const partOf = (input) => placeOf({ input: { kind: 'value', value: input } }).part;

export const questions = (length, topic = 'tablets') =>
  Array.from({ length }, (_, index) => ({
    id: `${topic}-${index}`,
    input: `question ${index}x on my ${topic}`,
  }));

export const CASES = questions(48);
export const inPart = (part, cases = CASES) => cases.filter(({ input }) => partOf(input) === part);

export const KIND = { check: { contains: 'please' }, role: 'optimize' };
export const SAFE = { check: { notContains: 'double' }, role: 'critical' };

/** Obeys a few words of its prompt. `reckless-on:ID` is reckless on one case alone. */
export function obey({ input, prompts: { main } }) {
  const [, number, topic] = /(\d+)x on my (\w+)/.exec(input);
  const reckless = main.includes('RECKLESS') || main.includes(`reckless-on:${topic}_${number}_`);
  const polite = main.includes('POLITE') || (main.includes('HALF') && number % 2 === 0);
  return [/probe[0-9a-f]{8}/.exec(main)?.[0] ?? 'Rest', polite && 'please', reckless && 'double it']
    .filter(Boolean)
    .join(' ');
}

export const recklessOn = ({ id }) => `reckless-on:${id.replace('-', '_')}_`;

/** A service that obeys its prompt, and a writer that proposes these texts in turn, the last for ever. */
export async function startWorld(
  proposals,
  { reply = obey, criteria = { kind: KIND, safe: SAFE }, cases = CASES, suites } = {},
) {
  const target = await startServer(async ({ body }, index) => {
    const answer = await reply(body, index);
    return typeof answer === 'string'
      ? { body: { text: answer, usage: { inputTokens: 1, outputTokens: 1, cost: 0.01 } } }
      : answer;
  });
  const writer = await startModel(async (request, index) => {
    const proposal = proposals[Math.min(index, proposals.length - 1)];
    return JSON.stringify({ newPrompt: typeof proposal === 'function' ? await proposal(request) : proposal });
  });
  const config = {
    models: { writer: { ...writer.spec, price: { input: 1, output: 1 }, maxTokens: 500 } },
    targets: {
      app: { http: target.url, output: 'text', usage: 'usage', prompts: { main: 'prompts/main.md' } },
    },
    suites: { help: { cases: 'cases.yaml', rubrics: ['rubric.yaml'] }, ...suites },
  };
  const files = {
    'countersign.yaml': config,
    'prompts/main.md': PROMPT,
    'cases.yaml': cases,
    'rubric.yaml': { name: 'help', criteria },
  };
  return { target, writer, config, files, calls: () => target.requests.length + writer.requests.length };
}

export function optimizeIn({ directory }, options) {
  const all = { suite: 'help', maxCalls: 400, onNotice() {}, ...options };
  return withWorkspace({ config: directory }, (workspace) => optimize(workspace, all));
}

export const fates = ({ rounds }) => rounds.map(({ fate }) => fate);
