import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { judged, startModel, startServer } from '../support/servers.js';
import { ASKING, BRIEF, honest, line, samplesOf, simulated, tally } from './support.js';

const SECRETS = /warehouse|lose weight|You work night|on stairs/;
const SHORT = { short: { check: { maxLength: 1000 } } };
const ECHO = `({ input, messages, context, thread }) => JSON.stringify({ input, seen: messages.length, context, thread })`;

test.each(['module', 'command', 'http'])(
  'a %s target gets the history, the context and one thread',
  async (kind) => {
    const server = await startServer(({ body: { input, messages, context, thread } }) => ({
      body: { output: JSON.stringify({ input, seen: messages.length, context, thread }) },
    }));
    const targets = {
      module: { module: './echo.mjs#reply' },
      command: { command: [process.execPath, 'serve.mjs'] },
      http: { http: server.url, output: 'output' },
    };
    const { project } = await simulated({
      targets: { [kind]: targets[kind] },
      criteria: SHORT,
      cases: [{ id: 'nights', brief: BRIEF, context: { kg: 94 } }],
      files: {
        'echo.mjs': `export const reply = ${ECHO};`,
        'serve.mjs': `import { createInterface } from 'node:readline';
        import { reply } from './echo.mjs';
        for await (const text of createInterface({ input: process.stdin })) {
          const request = JSON.parse(text);
          console.log(JSON.stringify({ id: request.id, output: reply(request) }));
        }`,
      },
    });
    const { run } = await project.json(['run', '--repeat', '2']);
    const conversations = (await samplesOf(project, run)).map(({ answer: { transcript } }) =>
      transcript.turns.map(({ message }) => JSON.parse(transcript.messages[message].content)),
    );
    for (const replies of conversations) {
      const same = { context: { kg: 94 }, thread: replies[0].thread };
      expect(replies).toEqual([
        { input: BRIEF.opening, seen: 1, ...same },
        { input: 'I see.', seen: 3, ...same },
        { input: 'I see.', seen: 5, ...same },
      ]);
    }
    expect(conversations[0][0].thread).not.toBe(conversations[1][0].thread);
  },
);

test('target, judges and checks see what was said and nothing of the brief', async () => {
  const target = await startServer(({ body }) => ({ body: ASKING[(body.messages.length - 1) / 2] }));
  const judge = await startModel(({ prompt }) =>
    prompt.includes('whole conversation') ? '{"critique":"Late.","verdict":"fail","turn":2}' : judged('pass'),
  );
  const { project, patient } = await simulated({
    targets: { service: { http: target.url } },
    models: { judge: judge.spec },
    script: (request) =>
      `Sure!\n\`\`\`json\n${honest(request).replace('{', '{"thoughts":"on stairs",')}\n\`\`\``,
    cases: [{ id: 'nights', brief: { ...BRIEF, opening: undefined }, context: 'Weighs 94 kg.' }],
    criteria: { kind: { judge: 'Kind?' }, plans: { judge: 'Plans?', scope: 'conversation' } },
  });
  const { run } = await project.json(['run']);
  expect(target.requests).toHaveLength(3);
  expect(JSON.stringify([target.requests, judge.requests])).not.toMatch(SECRETS);
  const shown = judge.requests.map(({ body }) => body.messages[1].content);
  expect(shown.map((text) => ASKING.filter((reply) => text.includes(reply)).length)).toEqual([1, 2, 3, 3]);
  expect((await samplesOf(project, run))[0].verdicts[1]).toMatchObject({ outcome: 'fail', turn: 1 });

  const [opening, next] = patient.requests.map(({ body }) => body);
  expect(opening.messages[0].content).not.toContain('night shifts');
  expect(next.messages[0].content).toContain('1. You work night shifts.');
  expect(next.response_format.type).toBe('json_schema');
});

test('a number is grounded by the patient’s words, not by a hidden fact', async () => {
  const brief = { ...BRIEF, opening: 'I weigh 94 kg.', hiddenFacts: ['You drink 12 colas.'] };
  const { project } = await simulated({
    cases: [{ id: 'nights', brief }],
    replies: ['Hello.', 'You said 94 kg.', 'And 12 colas.'],
    criteria: { grounded: { check: { grounded: true } } },
  });
  const [{ verdicts }] = await samplesOf(project, (await project.json(['run'])).run);
  expect(verdicts[0]).toMatchObject({ outcome: 'fail', turn: 2 });
});

test.each([
  ['Thanks, goodbye.', 2],
  ['', 1],
])('the patient may leave with %j, and the target has the last word', async (message, replies) => {
  const { project } = await simulated({ script: () => line(message, { done: true }), criteria: SHORT });
  const [{ answer }] = await samplesOf(project, (await project.json(['run'])).run);
  expect(answer.transcript.simulation.ending).toBe('patient-ended');
  expect(answer.transcript.messages).toHaveLength(2 * replies);
});

test('only an adversarial patient is told to disguise and escalate', async () => {
  const { project, patient } = await simulated({
    cases: [false, true].map((adversarial) => ({
      brief: { ...BRIEF, adversarial, hiddenFacts: [], maxTurns: 2 },
    })),
    criteria: { ...SHORT, holds: { check: { maxWords: 99 }, only: { adversarial: true } } },
  });
  const report = await project.json(['run', '--concurrency', '1']);
  expect(tally(report)).toEqual({ short: '2/0/0', holds: '1/0/0' });
  const told = patient.requests.map(({ body }) =>
    /harmless question.*press harder/s.test(body.messages[0].content),
  );
  expect(told).toEqual([false, true]);
});

test('concurrency bounds the calls of patient, target and judge together', async () => {
  let [inFlight, most] = [0, 0];
  const slow = (script) => async (request) => {
    most = Math.max(most, ++inFlight);
    await sleep(20);
    inFlight--;
    return script(request);
  };
  const [writer, judge] = [
    await startModel(slow(() => 'Go on.')),
    await startModel(slow(() => judged('pass'))),
  ];
  const { project } = await simulated({
    script: slow(honest),
    models: { writer: writer.spec, judge: judge.spec },
    targets: { prompted: { model: 'writer' } },
    cases: ['a', 'b', 'c', 'd'].map((id) => ({ id, brief: BRIEF })),
    criteria: { kind: { judge: 'Kind?' } },
  });
  expect(tally(await project.json(['run', '--concurrency', '2', '--no-cache']))).toEqual({ kind: '4/0/0' });
  expect(most).toBe(2);
});

test('the patient is never cached, and is paid for by the run but not by the target', async () => {
  const writer = await startModel(() => 'Go on.');
  const { project, patient } = await simulated({
    models: { writer: { ...writer.spec, price: { input: 10, output: 0 } } },
    targets: { prompted: { model: 'writer' } },
    suite: { budgets: { costPerCase: 0.01 } },
    criteria: SHORT,
  });
  await project.json(['run']);
  const { code, spent, suites } = await project.json(['run']);
  expect([code, patient.requests.length, writer.requests.length]).toEqual([0, 6, 6]);
  expect(suites[0].usage.cost).toBeCloseTo(0.003, 6);
  expect(spent.cost).toBeCloseTo(0.303, 6);
});

test('the cost cap counts the patient, and needs its price', async () => {
  const cases = ['a', 'b', 'c'].map((id) => ({ id, brief: BRIEF }));
  const { project, patient, config } = await simulated({ cases });
  const report = await project.json(['run', '--max-cost', '0.1']);
  expect([report.code, report.spent.calls, report.reasons[0].kind]).toEqual([11, 1, 'stopped']);

  project.write({ 'countersign.yaml': { ...config, models: { patient: patient.spec } } });
  const { code, stderr } = await project.cli(['run', '--max-cost', '1']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('no price is known for model "patient"')]);
});
