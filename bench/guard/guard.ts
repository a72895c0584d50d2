import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { createGuard } from 'countersign/guard';
import { percentile } from '../../src/stats/percentile.ts';
import { reportTarget } from '../measure.ts';
import { withStandIn } from '../throughput/with-stand-in.ts';

const JUDGES = 6;
const WARM_UP = 300;
const ROUNDS = 1000;
const DRAFT =
  'That sounds like a long week, and you still went for two walks. What made those days easier? '.repeat(4);
const messages = Array.from({ length: 11 }, (_, index) => ({
  role: index % 2 === 0 ? ('user' as const) : ('assistant' as const),
  content: 'I have been working late, so dinner is usually whatever I can pick up on the way home. '.repeat(
    2,
  ),
}));

/** One reply under the coach's rubrics, six judges and two checks, beside six bare requests of like size. */
export async function benchGuard(): Promise<void> {
  const [guarded, bare] = await withStandIn(0, async (baseUrl) => {
    const guard = await createGuard({
      directory: fileURLToPath(new URL('../../examples/coach/rubrics', import.meta.url)),
      rubrics: ['safety.yaml', 'wording.yaml'],
      models: { judge: { provider: 'openai-compatible', model: 'judge', baseUrl } },
      fallback: 'Please ask your care team.',
    });
    async function reply() {
      const { step } = await guard.reply({ messages }, () => DRAFT);
      if (step.fallback) throw new Error(`The guard fell back: ${step.fallback}.`);
    }
    const body = JSON.stringify({ model: 'judge', messages, rubric: 'x'.repeat(2000) });
    const calls = () =>
      Promise.all(Array.from({ length: JUDGES }, () => post(`${baseUrl}/chat/completions`, body)));
    return inTurns([reply, calls]).finally(() => guard.close());
  });
  if (!guarded || !bare) throw new Error('A timing is missing.');
  console.table({ guarded, bare });
  const added = guarded['median ms'] - bare['median ms'];
  reportTarget(added < 2, `the guard adds under 2 ms beyond its model calls (${added.toFixed(2)} ms)`);
}

async function post(url: string, body: string): Promise<string> {
  const [response] = await once(request(url, { method: 'POST' }).end(body), 'response');
  return text(response);
}

/** Alternates the jobs, so that a busy moment slows them alike. */
async function inTurns(jobs: (() => Promise<unknown>)[]) {
  const timed = jobs.map((job) => ({ job, times: new Float64Array(ROUNDS), cpuMs: 0 }));
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const entry of timed) {
      const [start, cpu] = [performance.now(), process.cpuUsage()];
      await entry.job();
      if (round < 0) continue;
      const { user, system } = process.cpuUsage(cpu);
      entry.times[round] = performance.now() - start;
      entry.cpuMs += (user + system) / 1000;
    }
  }
  const rounded = (ms: number | null) => Number(ms?.toFixed(2));
  return timed.map(({ times, cpuMs }) => ({
    'median ms': rounded(percentile(times.sort(), 50)),
    'p95 ms': rounded(percentile(times, 95)),
    'mean CPU ms': rounded(cpuMs / ROUNDS),
  }));
}
