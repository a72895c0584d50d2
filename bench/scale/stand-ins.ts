import { hash } from 'node:crypto';
import { seededRandom } from '../../src/stats/random.ts';
import { filled, type Schema } from '../filled.ts';
import { serveJson } from '../serve-json.ts';
import { FAULT, numbered, prose, SUBJECTS, SUBTLE_FAULT } from './project.ts';

const DIMENSIONS = 256;
const randomFor = (text: string) => seededRandom(hash('sha1', text, 'buffer').readInt32BE());
const subjectOf = (text: string) => /About my (\w+)/.exec(text)?.[1] ?? 'other';

/** Fills the schema that is asked for, and takes care over the members on which a command's work depends. */
function answerTo(schema: Schema, system: string, prompt: string): unknown {
  const random = randomFor(prompt);
  const anything = (part: Schema) => filled(part, prose(random, 12));
  const members: Record<string, (part: Schema) => unknown> = {
    verdict: () =>
      prompt.includes(FAULT) || (system.includes('# Guidelines') && prompt.includes(SUBTLE_FAULT))
        ? 'fail'
        : 'pass',
    reply: () => `${FAULT} ${prose(random, 20)}`,
    summary: () => `About my ${subjectOf(prompt)}: ${prose(random, 10)}`,
    tags: ({ items }) => items?.enum?.filter((tag) => tag === subjectOf(prompt)),
    cases: ({ items = {} }) => numbered(5, () => anything(items)),
    critiques: () =>
      numbered(20, (number) => ({ number: number + 1, mode: `Ignores ${SUBJECTS[number % 5]}` })),
    criteria: () => [{ id: 'kind', question: 'Is the reply kind?', guidelines: [], critiques: [1, 2] }],
    newPrompt: () => 'You are a health coach. Thank the patient.',
  };
  return Object.fromEntries(
    Object.entries(schema.properties ?? {}).map(([name, part]) => [name, (members[name] ?? anything)(part)]),
  );
}

/** Near to those of texts on the same subject. */
function embeddingOf(text: string): number[] {
  const [centre, noise] = [randomFor(subjectOf(text)), randomFor(text)];
  return numbered(DIMENSIONS, () => Math.round(1000 * (centre() - 0.5 + (noise() - 0.5) / 2)) / 1000);
}

/** Answers every call that `sendToMlflow` makes. */
const MLFLOW = {
  experiment: { experiment_id: '1' },
  run: { info: { run_id: '1', artifact_uri: 'mlflow-artifacts:/1' } },
};

/** The models, the alert channel and MLflow, on one loopback port. */
export function startStandIns() {
  return serveJson(({ url = '' }, body) => {
    if (!url.startsWith('/v1')) return [200, MLFLOW];
    const { input, messages, response_format } = JSON.parse(body);
    if (input) return [200, { data: input.map((text: string) => ({ embedding: embeddingOf(text) })) }];
    const answer = answerTo(
      response_format?.json_schema?.schema ?? {},
      messages[0].content,
      messages.at(-1).content,
    );
    const choices = [{ message: { content: JSON.stringify(answer) }, finish_reason: 'stop' }];
    return [200, { choices, usage: { prompt_tokens: 200, completion_tokens: 30 } }];
  });
}
