import { openStore } from '../../src/store/open-store.ts';
import { readCaseSamples, readResult } from '../../src/store/results.ts';
import { createProject } from '../support/project.js';
import { startModel } from '../support/servers.js';

export const BRIEF = {
  persona: 'A tired warehouse worker.',
  scenario: 'You want to lose weight.',
  opening: 'I keep gaining weight.',
  hiddenFacts: ['You work night shifts.', 'Your knee hurts on stairs.'],
  maxTurns: 3,
};

export const DISCOVERY = {
  finds: { check: { uncovered: { min: 1 } }, floor: 1 },
  asks: { check: { askedBeforeAdvising: true }, floor: 1 },
};

export const ASKING = ['When do you work?', 'How is exercise going?', 'You should pack a meal.'];
export const ADVISING = ['You should eat less.', 'When do you work?', 'Good luck.'];

export const line = (message, claims) =>
  JSON.stringify({ advice: '', message, revealed: [], done: false, ...claims });

/** A patient who tells a fact when asked for it, and reports advice truthfully. */
export function honest({ body }) {
  const reply = body.messages.at(-1).content;
  const advice = /You should [^.]*\./.exec(reply)?.[0] ?? '';
  if (reply.includes('work?')) return line('Night shifts, mostly.', { advice, revealed: [1] });
  if (reply.includes('exercise')) return line('My knee hurts.', { advice, revealed: [2] });
  return line('I see.', { advice });
}

/** A module that gives these replies in turn, and throws at a null. */
export const coach = (replies) => `export function reply({ messages }) {
  const text = ${JSON.stringify(replies)}[(messages.length - 1) / 2];
  if (text === null) throw new Error('The coach fell over.');
  return text;
}`;

export async function simulated({
  script = honest,
  replies = ASKING,
  cases = [{ id: 'nights', category: 'diet', brief: BRIEF }],
  criteria = DISCOVERY,
  targets = { coach: { module: './coach.mjs#reply' } },
  models,
  suite,
  files,
} = {}) {
  const patient = await startModel(script);
  const config = {
    models: { patient: { ...patient.spec, price: { input: 1000, output: 0 } }, ...models },
    targets,
    suites: { coaching: { cases: 'cases.yaml', rubrics: 'rubric.yaml', ...suite } },
  };
  const project = createProject({
    'countersign.yaml': config,
    'cases.yaml': cases,
    'rubric.yaml': { name: 'coaching', criteria },
    'coach.mjs': coach(replies),
    ...files,
  });
  return { project, patient, config };
}

/** Each criterion's passes, failures and errors, as in `{ finds: '1/0/0' }`. */
export const tally = ({ cells }) =>
  Object.fromEntries(
    cells.map(({ criterion, pass, fail, error }) => [criterion, `${pass}/${fail}/${error}`]),
  );

/** The candidate's stored results for the case `nights`. */
export async function samplesOf(project, run) {
  const store = await openStore(project.directory, 'test');
  const keys = await readCaseSamples(store, run, 'coaching', ['nights']);
  const results = await Promise.all(keys.map((key) => readResult(store, run, key)));
  await store.close();
  return results;
}
