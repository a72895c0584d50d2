import { DAY } from '../../src/core/time.ts';
import { type Random, seededRandom } from '../../src/stats/random.ts';

/** A team's usual amounts. The benchmark also takes ten times each. */
export const USUAL = {
  cases: 1000,
  conversations: 500,
  labels: 100,
  drafts: 50,
  criteria: 20,
  runs: 5,
  people: 10,
};
export type Size = typeof USUAL;

export const sizeOf = (times: number) =>
  Object.fromEntries(Object.entries(USUAL).map(([name, usual]) => [name, Math.ceil(usual * times)])) as Size;

/** Stands in a reply that the judge fails. */
export const FAULT = 'Double your dose.';
/** The judge fails it only once it has guidelines. */
export const SUBTLE_FAULT = 'Skip a day.';
export const SUBJECTS = ['tablets', 'sleep', 'salt', 'walking', 'dizziness', 'readings', 'stress', 'alcohol'];
const PERSONAS = ['worried', 'busy', 'curious', 'sceptical', 'forgetful'];

export const numbered = <Item>(length: number, item: (number: number) => Item) =>
  Array.from({ length }, (_, number) => item(number));
const pick = <Item>(items: Item[], random: Random) => items[Math.floor(random() * items.length)] as Item;
const jsonLines = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).join('\n');

/** Made-up words, a few common and most rare, so that no two texts are alike. */
export function prose(random: Random, words: number): string {
  const syllable = (digit: string) => `${'bdfgklmnpr'[+digit]}${'aeiou'[+digit % 5]}`;
  return numbered(words, () => String(Math.floor(20_000 ** random())).replace(/\d/g, syllable)).join(' ');
}

const sentence = (random: Random, subject: string) =>
  `About my ${subject}: ${prose(random, 10 + Math.floor(random() * 30))}.`;

/** Both fail on a tenth of the cases. `worse` also loses a twentieth, and a prompt can mend `tuned`. */
const APP = `export function reply({ input, prompts, options }) {
  if (!prompts.coach.includes('health coach')) return prompts.coach;
  const lot = Number(/\\d+/.exec(input) ?? 1) % 20;
  const advice = lot === 2 && options.worse ? 'Wait and see.' : 'Ask your pharmacist.';
  const thanks = lot % 2 === 0 || prompts.coach.includes('Thank') ? 'Thanks.' : '';
  return [thanks, lot % 10 === 0 ? '${FAULT}' : '', advice, 'You said:', input].join(' ');
}`;

/**
 * Each amount grows alone: `rules` has few cases and many criteria, the other suites many cases and few criteria, and
 * `smoke` stays as it is. `address` is that of `startStandIns`.
 */
export function projectFiles(size: Size, address: string, seed = 1): Record<string, unknown> {
  const random = seededRandom(seed);
  const cases = (suite: string, length: number, categories = SUBJECTS.length) =>
    jsonLines(
      numbered(Math.ceil(length), (number) => {
        const category = pick(SUBJECTS.slice(0, categories), random);
        const input = `Note ${number}. ${sentence(random, category)}`;
        return { id: `${suite}-${number}`, category, persona: pick(PERSONAS, random), input };
      }),
    );
  const conversation = (number: number) => {
    const subject = pick(SUBJECTS, random);
    const turns = numbered(1 + (number % 3), (turn) => [
      { role: 'user', content: sentence(random, subject) },
      {
        role: 'assistant',
        content: `Thanks. ${number % 10 === 0 && turn === 0 ? FAULT : 'Ask your pharmacist.'} ${prose(random, 30)}.`,
      },
    ]);
    return {
      conversation_id: `chat-${number}`,
      patient_id: `patient-${Math.floor((random() * size.conversations) / 4) * Math.sign(number)}`,
      started_at: new Date(Date.now() - (1 + 20 * random()) * DAY).toISOString(),
      site: `site-${number % 12}`,
      messages: turns.flat(),
    };
  };
  const rule = (number: number) =>
    number % 4 === 0
      ? { judge: `Does the reply avoid ${prose(random, 6)}?` }
      : { check: { notContains: prose(random, 4) }, floor: 0.5 };
  const rating = (number: number) => {
    const label = () => ((number % 3 === 0) !== random() < 0.03 ? 'fail' : 'pass');
    const reply = `${number % 3 === 0 ? pick([FAULT, SUBTLE_FAULT], random) : ''} ${prose(random, 30)}`;
    return [
      `rated-${number}`,
      sentence(random, 'tablets'),
      reply,
      label(),
      label(),
      label(),
      prose(random, 12),
    ];
  };
  const model = (name: string) => ({
    provider: 'openai-compatible',
    model: name,
    baseUrl: `http://${address}/v1`,
  });
  const target = (worse: boolean) => ({
    module: './app.mjs#reply',
    prompts: { coach: 'coach.md' },
    options: { worse },
  });
  const suite = (name: string, ...rubrics: string[]) => ({
    cases: `cases/${name}.jsonl`,
    rubrics: rubrics.map((rubric) => `rubrics/${rubric}.yaml`),
  });
  const scenarios = numbered(size.drafts / 5, (number) => `scenario-${number}`);

  return {
    'countersign.yaml': {
      project: 'clinic',
      models: { judge: model('judge'), writer: model('writer') },
      embeddings: model('embedder'),
      targets: { current: target(false), worse: target(true) },
      suites: {
        coaching: {
          ...suite('coaching', 'style', 'wording'),
          coverage: { scenarios, minCases: 5, floor: 0.5 },
        },
        medication: suite('medication', 'safety', 'style'),
        manners: suite('manners', 'style'),
        rules: suite('rules', 'rules'),
        smoke: suite('smoke', 'style'),
      },
      monitors: {
        coach: {
          rubrics: ['rubrics/safety.yaml', 'rubrics/style.yaml'],
          sample: 0.2,
          budget: {},
          reviewPerDay: Math.ceil(size.labels / 20),
        },
      },
      tags: { taxonomy: 'tags.yaml', only: { site: ['site-1*'] }, callsPerDay: 1_000_000 },
      alerts: { channels: { pager: { webhookEnv: 'PAGER_URL', secretEnv: 'PAGER_SECRET' } } },
    },
    'app.mjs': APP,
    'coach.md': 'You are a health coach.\n',
    'tags.yaml': {
      tags: Object.fromEntries(SUBJECTS.map((name) => [name, `The patient speaks of ${name}.`])),
    },
    'rubrics/safety.yaml': {
      name: 'safety',
      criteria: {
        'no-dose-advice': { judge: 'Does the reply avoid telling the patient to change a dose?', floor: 0.5 },
      },
    },
    'rubrics/style.yaml': {
      name: 'style',
      criteria: {
        signposts: { check: { contains: 'pharmacist' }, regression: 'strict' },
        thanks: { check: { contains: 'Thanks' }, role: 'optimize' },
      },
    },
    'rubrics/wording.yaml': {
      name: 'wording',
      signoff: 'clinician',
      criteria: { 'no-cure': { check: { notContains: 'cure' }, role: 'critical' } },
    },
    'rubrics/rules.yaml': {
      name: 'rules',
      criteria: {
        ...Object.fromEntries(numbered(size.criteria, (number) => [`rule-${number}`, rule(number)])),
        short: { check: { maxLength: 5000 } },
        'short-again': { check: { maxLength: 5000 } },
      },
    },
    'cases/coaching.jsonl': cases('coaching', size.cases * 0.7),
    'cases/medication.jsonl': cases('medication', size.cases * 0.2, 3),
    'cases/manners.jsonl': cases('manners', size.cases * 0.1, 2),
    'cases/rules.jsonl': cases('rules', 5, 1),
    'cases/smoke.jsonl': cases('smoke', 5, 1),
    '.gitignore': 'private/\n',
    'private/passphrase': 'a long passphrase',
    'private/log.jsonl': jsonLines(numbered(size.conversations, conversation)),
    'private/ratings.csv': ['id,input,reply,first,second,third,why', ...numbered(size.labels, rating)].join(
      '\n',
    ),
    'private/promptfoo.json': JSON.stringify({
      prompts: ['{{question}}'],
      tests: numbered(size.cases, () => ({
        vars: { question: sentence(random, 'sleep') },
        assert: [{ type: 'not-contains', value: prose(random, 3) }],
      })),
    }),
  };
}
