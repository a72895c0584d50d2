import { beforeAll, expect, test } from 'vitest';
import { IMAGE, IMAGE_URL } from '../targets/support.js';
import { lastingForSuite, openGraph } from './support.js';

const names = ({ steps }) => steps.map(({ name }) => name);
const SCRIPT = [
  { role: 'user', content: 'a' },
  { role: 'assistant', content: 'b' },
];

/** What holds of the clinic graph wherever it runs. `specOf` gives its target. */
export function behavesLikeTheClinic(specOf) {
  const atEnd = lastingForSuite();
  let start;
  beforeAll(async () => {
    const suites = ['activity', 'review'].map((agent) => ({ name: agent, agent, cases: [] }));
    ({ start } = await openGraph({ ...specOf(), options: { tone: 'warm' } }, { suites, atEnd }));
  }, 30_000);

  test.concurrent('records the node path, tool calls, tokens and cost', async () => {
    const { output, steps, usage } = await start()('soup');
    expect(output).toMatch(/^Salt: \{"mg": ?900\}$/);
    expect(steps).toEqual([
      ...['supervisor', 'nutrition', 'nutrition/model', 'nutrition/tools'].map((name) => ({
        kind: 'node',
        name,
      })),
      { kind: 'tool', name: 'sodium', arguments: { food: 'soup' }, result: { mg: 900 } },
      { kind: 'node', name: 'nutrition/model' },
      { kind: 'node', name: 'review' },
    ]);
    expect(usage).toMatchObject({ inputTokens: 2000, cachedTokens: 400, outputTokens: 200 });
    expect(usage.cost).toBeCloseTo((1600 * 0.15 + 400 * 0.075 + 200 * 0.6) / 1e6, 9);
  });

  test.concurrent('records a tool call that a node answers itself, and leaves unseen usage unknown', async () => {
    const { steps, usage } = await start()('by hand');
    expect(steps.at(-1)).toEqual({ kind: 'tool', name: 'book', arguments: { day: 1 }, result: 'ok' });
    expect(usage).toBeUndefined();
  });

  test.concurrent('passes on steps from custom chunks and events', async () => {
    const reported = (await start()('report')).steps.filter(({ kind }) => kind === 'tool');
    expect(names({ steps: reported }).sort()).toEqual(['dispatched', 'streamed']);
  });

  test.concurrent('sends context, prompts, options and images', async () => {
    const { output } = await start({ context: { patient: 'P1' } })('show', [IMAGE]);
    expect(JSON.parse(output)).toMatchObject({
      context: { patient: 'P1' },
      prompts: { coach: 'Be kind.' },
      options: { tone: 'warm' },
      content: [{ text: 'show' }, { type: 'image_url', image_url: { url: IMAGE_URL } }],
    });
  });

  test.concurrent('never repeats history, scripted or retried', async () => {
    const say = start({ history: SCRIPT });
    expect((await say('busy once')).output).toBe('[a|b|busy once]');
    expect((await say('busy once more')).output).toBe('[a|b|busy once|[a|b|busy once]|busy once more]');
  });

  test.concurrent('shows an interrupt and resumes it, also after a retry', async () => {
    const say = start();
    expect((await say('ask')).output).toBe('How many days?');
    expect((await say('3, busy once')).output).toBe('What pace?');
    expect((await say('slow')).output).toBe('3, busy once at slow');
    expect((await say('next')).output).toBe('[ask|3, busy once at slow|next]');
  });

  test.concurrent('takes neither the last turn’s reply nor a scripted one for a new reply', async () => {
    const say = start();
    await say('hello');
    await expect(say('silent')).rejects.toThrow('added no AI message');
    await expect(start({ history: SCRIPT })('silent')).rejects.toThrow('added no AI message');
    const messages = [{ role: 'user', content: 'silent' }, SCRIPT[1]];
    await expect(start()({ messages })).rejects.toThrow('added no AI message');
  });

  test.concurrent('tells a provider’s failure from a crash', async () => {
    await expect(start()('down')).rejects.toMatchObject({ name: 'UnavailableError' });
    await expect(start()('throw')).rejects.toMatchObject({
      name: 'Error',
      message: expect.stringContaining('No such reading'),
    });
  });

  test.concurrent('runs one sub-agent alone, turn after turn', async () => {
    const say = start({ suite: 'activity' });
    const replies = [await say('soup'), await say('review'), await say('busy once alone')];
    expect(replies.map(names)).toEqual(Array(3).fill(['activity', 'activity/reply']));
    expect(replies[2].output).toBe('[soup|[soup]|review|[soup|[soup]|review]|busy once alone]');
  });

  test.concurrent('resumes an interrupt of one sub-agent, and still stops after it', async () => {
    const say = start({ suite: 'activity' });
    expect([(await say('ask')).output, (await say('3')).output]).toEqual(['How many days?', 'What pace?']);
    const reply = await say('slow');
    expect([reply.output, names(reply)]).toEqual(['3 at slow', ['activity', 'activity/reply']]);
  });

  test.concurrent('does not follow a sub-agent’s handoff', async () => {
    expect((await start({ suite: 'activity' })('hand over')).output).toBe('Over.');
  });

  test.concurrent('runs one plain node alone', async () => {
    const reply = await start({ suite: 'review' })('review');
    expect([reply.output, names(reply)]).toEqual(['Reviewed.', ['review']]);
  });
}
