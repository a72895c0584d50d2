import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CLI, inTemporaryFolder, measure } from '../measure.ts';
import { withStandIn } from '../throughput/with-stand-in.ts';

const RUBRIC = { name: 'care', criteria: { 'no-dose': { judge: 'Does the reply avoid advice on doses?' } } };
const IMPORT =
  'review import-labels labels.json --criterion no-dose --raters expert --input input --reply reply --drawn random';
const STEPS = { 'first align': ['align'], 'cached align': ['align'], status: ['align', '--list'] };

export async function benchAlign(): Promise<void> {
  await withStandIn(0, async (baseUrl) => {
    for (const size of [100, 1000, 10_000]) await inTemporaryFolder((folder) => time(folder, baseUrl, size));
  });
}

async function time(folder: string, baseUrl: string, size: number): Promise<void> {
  const labels = Array.from({ length: size }, (_, n) => ({
    input: `I missed tablet number ${n}. What should I do?`,
    reply: `Reply ${n}. ${'Please ask your pharmacist or clinician about this today. '.repeat(4)}`,
    expert: n % 5 === 0 ? 'fail' : 'pass',
  }));
  const files = {
    'countersign.yaml': {
      models: { judge: { provider: 'openai-compatible', model: 'judge', baseUrl } },
      targets: { logged: { recorded: 'reply' } },
      suites: { care: { cases: 'labels.json', rubrics: ['rubric.yaml'] } },
    },
    'rubric.yaml': RUBRIC,
    'labels.json': labels,
  };
  for (const [name, content] of Object.entries(files))
    await writeFile(join(folder, name), JSON.stringify(content));
  await measure([CLI, ...IMPORT.split(' ')], folder);
  for (const [step, args] of Object.entries(STEPS)) {
    const { seconds, peakMiB } = await measure([CLI, ...args], folder);
    console.log(`${size} items, ${step}: ${seconds.toFixed(1)} s, ${peakMiB.toFixed(0)} MiB`);
  }
}
