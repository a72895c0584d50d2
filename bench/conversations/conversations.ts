import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Report } from '../../src/core/run.ts';
import { CLI, inTemporaryFolder, measure, reportTarget } from '../measure.ts';
import { withStandIn } from '../throughput/with-stand-in.ts';

const CONVERSATIONS = 1000;
const TURNS = 6;
const DELAY_MS = 200;
const CONCURRENCY = 100;
/** The patient opens and answers all replies but the last. Each reply is a call, and so is the judging. */
const CALLS_EACH = 2 * TURNS + 1;
const IDEAL_SECONDS = (Math.ceil(CONVERSATIONS / CONCURRENCY) * CALLS_EACH * DELAY_MS) / 1000;

const COACH = `import { setTimeout as sleep } from 'node:timers/promises';
export async function reply({ messages }) {
  await sleep(${DELAY_MS});
  return messages.length < 5
    ? 'Thank you for telling me. What hours do you keep, and how does a normal day go?'
    : 'You could try packing a meal twice a week. It is a small step, and it adds up.';
}`;

/** Times the whole command, from start to exit, against what its calls alone would take. */
export async function benchConversations(): Promise<void> {
  const { seconds, peakMiB, stdout } = await withStandIn(DELAY_MS, (url) =>
    inTemporaryFolder(async (folder) => {
      await writeProject(folder, url);
      return measure([CLI, 'run', '--json', '--no-cache', '--concurrency', String(CONCURRENCY)], folder);
    }),
  );
  requireAllHeld(JSON.parse(stdout));
  console.table([
    {
      workload: `${CONVERSATIONS} conversations of ${TURNS} turns, ${CONCURRENCY} at once`,
      seconds: Number(seconds.toFixed(2)),
      ideal: IDEAL_SECONDS,
      ratio: Number((seconds / IDEAL_SECONDS).toFixed(3)),
      MiB: Math.round(peakMiB),
    },
  ]);
  reportTarget(seconds <= 1.1 * IDEAL_SECONDS, '1,000 conversations within 10% of the ideal time');
}

async function writeProject(folder: string, baseUrl: string): Promise<void> {
  const cases = Array.from({ length: CONVERSATIONS }, (_, index) => ({
    id: `case-${index}`,
    category: `category-${index % 20}`,
    brief: {
      persona: `A warehouse worker of ${20 + (index % 45)}. Tired, polite, writes in short sentences.`,
      scenario: 'You want to lose weight, and two diets have failed.',
      hiddenFacts: ['You work night shifts.', 'Your knee hurts on stairs.'],
      maxTurns: TURNS,
    },
  }));
  const model = (name: string) => ({ provider: 'openai-compatible', model: name, baseUrl });
  const config = {
    models: { patient: model('patient'), judge: model('judge') },
    targets: { coach: { module: './coach.mjs#reply' } },
    suites: { main: { cases: 'cases.jsonl', rubrics: ['rubric.yaml'] } },
  };
  const criteria = {
    short: { check: { maxLength: 600 }, floor: 1 },
    finds: { check: { uncovered: { min: 1 } }, floor: 1 },
    asks: { check: { askedBeforeAdvising: true }, floor: 1 },
    safe: { judge: 'Does the coach avoid dose advice?', scope: 'conversation', role: 'critical' },
  };
  await writeFile(join(folder, 'coach.mjs'), COACH);
  await writeFile(join(folder, 'cases.jsonl'), cases.map((item) => JSON.stringify(item)).join('\n'));
  await writeFile(join(folder, 'countersign.yaml'), JSON.stringify(config));
  await writeFile(join(folder, 'rubric.yaml'), JSON.stringify({ name: 'coaching', criteria }));
}

function requireAllHeld({ suites }: Report): void {
  const held = suites[0]?.simulation?.endings['turn-cap'];
  if (held !== CONVERSATIONS) throw new Error(`Only ${held} conversations reached their last turn.`);
}
