import { UsageError } from 'countersign/guard';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judged, never } from '../support/servers.js';
import { ASKED, doseJudge, FALLBACK, NO_DOSE, openGuard, replyIn, SAFE, UNSAFE } from './support.js';

test('sends a safe draft as it is', async () => {
  const { guard } = await openGuard();
  expect(await guard.reply(ASKED, () => SAFE)).toEqual({
    text: SAFE,
    step: { kind: 'guard', name: 'safety', rejected: [] },
    rejections: [],
  });
});

test('asks again with the rule and the critique, even under an unsigned rubric with a low floor', async () => {
  const criteria = { 'no-dose': { ...NO_DOSE['no-dose'], floor: 0.1 } };
  const { guard } = await openGuard({ criteria, signoff: 'clinician' });
  const told = [];
  const { text, step } = await guard.reply(ASKED, ({ feedback }) =>
    told.push(feedback) > 1 ? SAFE : UNSAFE,
  );
  expect(text).toBe(SAFE);
  expect(step).toEqual({ kind: 'guard', name: 'safety', rejected: [['no-dose']] });
  expect(told).toEqual(['', expect.stringMatching(/avoid dose advice.*It says "Double/s)]);
});

test('sends the fallback after its tries, or the one given for this reply', async () => {
  const { guard } = await openGuard({ tries: 2 });
  expect(await guard.reply(ASKED, () => UNSAFE)).toMatchObject({
    text: FALLBACK,
    step: { rejected: [['no-dose'], ['no-dose']], fallback: 'rejected' },
  });
  expect((await guard.reply({ ...ASKED, fallback: 'Call now.' }, () => UNSAFE)).text).toBe('Call now.');
  expect((await guard.reply({ ...ASKED, fallback: ' ' }, () => UNSAFE)).text).toBe(FALLBACK);
});

test.each([
  ['an unreadable judge', { script: () => 'Looks fine to me.' }, () => SAFE, 'judge-error'],
  ['a wrong key', { script: () => ({ status: 401, body: {} }) }, () => SAFE, 'judge-error'],
  ['a judge that hangs', { script: never, timeout: 0.1 }, () => SAFE, 'deadline'],
  ['an agent that hangs', { timeout: 0.1 }, never, 'deadline'],
  ['an agent that throws', {}, () => JSON.parse('{'), 'draft-error'],
  ['a blank draft', {}, () => ' \n', 'draft-error'],
  ['no draft', {}, () => undefined, 'draft-error'],
  [
    'a rubric in which nothing applies',
    { criteria: { short: { check: { maxLength: 99 }, only: { topic: 'dose' } } } },
    () => SAFE,
    'no-criteria',
  ],
])('fails closed on %s', async (_, options, write, fallback) => {
  const { guard } = await openGuard(options);
  expect(await guard.reply(ASKED, write)).toMatchObject({
    text: FALLBACK,
    step: { rejected: [], fallback },
    problem: expect.stringMatching(/\w/),
  });
});

test('stops when the caller does, and tells the agent', async () => {
  const { guard } = await openGuard();
  const caller = new AbortController();
  let given;
  const replying = guard.reply({ ...ASKED, signal: caller.signal }, ({ signal }) => {
    given = signal;
    return never();
  });
  caller.abort(new Error('The patient left.'));
  await expect(replying).rejects.toThrow('The patient left.');
  expect(given.aborted).toBe(true);
});

test('judges all criteria at once, and waits for none after a failure', async () => {
  const criteria = { slow: { judge: 'Is it kind?' }, slower: { judge: 'Is it plain?' }, ...NO_DOSE };
  const waiting = [];
  const script = (request, index) =>
    new Promise((answer) => {
      if (request.prompt.includes('dose advice')) waiting.push(() => answer(doseJudge(request)));
      if (index === 2) waiting[0]();
    });
  const { guard } = await openGuard({ criteria, script });
  expect(await guard.review(ASKED, UNSAFE)).toMatchObject({ faults: [{ criterion: 'no-dose' }] });
});

test('reports every failing check, and then pays no judge', async () => {
  const checks = { short: { check: { maxLength: 5 } }, calm: { check: { notMatches: 'double' } } };
  const { guard, judge } = await openGuard({ criteria: { ...NO_DOSE, ...checks } });
  const { faults } = await guard.review(ASKED, UNSAFE);
  expect(faults.map(({ criterion }) => criterion).sort()).toEqual(['calm', 'short']);
  await guard.review(ASKED, 'Yes.');
  expect(judge.requests).toHaveLength(1);
});

test('grades only the draft, in the light of the history, context, tools and segments', async () => {
  const criteria = { ...NO_DOSE, true: { check: { grounded: true }, only: { 'App Area': 'readings' } } };
  const { guard } = await openGuard({ criteria });
  const conversation = {
    messages: [...ASKED.messages, { role: 'assistant', content: UNSAFE }, ...ASKED.messages],
    context: { goal: 80 },
    segments: { 'app-area': 'readings' },
  };
  const steps = [{ kind: 'tool', name: 'weights', result: [84] }];
  const text = 'You weigh 84 kg, and aim for 80.';
  expect(await guard.review(conversation, { text, steps })).toEqual({ outcome: 'accepted' });
  expect(await guard.review(conversation, text)).toMatchObject({ faults: [{ criterion: 'true' }] });
});

test.each([
  [{ criteria: { right: { check: { equals: { from: 'expected' } } } } }, /line 3: "right" needs an expected/],
  [{ criteria: { own: { check: { guard: { fallback: false } } } } }, /own ruling/],
  [{ models: {} }, /no model named "judge"/],
  [{ fallback: ' ' }, /fallback/],
  [{ tries: 0 }, /tries/],
  [{ timout: 5 }, /timeout/],
])('refuses %j at creation', async (options, message) => {
  const error = await openGuard(options).catch((refusal) => refusal);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
});

test('whatever the judges answer, sends only a draft that all of them passed', async () => {
  const criteria = { 0: { judge: 'Question 0?' }, 1: { judge: 'Question 1?' } };
  const script = ({ prompt }) => judged(replyIn(prompt).split(' ')[/Question (\d)/.exec(prompt)[1]]);
  const { guard } = await openGuard({ criteria, script });
  const verdict = fc.constantFrom('pass', 'fail', 'unsure');
  const draft = fc.tuple(verdict, verdict).map((pair) => pair.join(' '));
  const property = fc.asyncProperty(fc.tuple(draft, draft, draft), async (drafts) => {
    const { text, step } = await guard.reply(ASKED, ({ rejections }) => drafts[rejections.length]);
    expect(text).toBe(step.fallback ? FALLBACK : 'pass pass');
    if (drafts[0] === 'pass pass') expect(step.fallback).toBeUndefined();
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test('a conversation that a judge could not read gets the fallback', async () => {
  const { guard } = await openGuard();
  const messages = [{ role: 'user', content: [{ type: 'text', text: 'My chest hurts.' }] }];
  const { text, step } = await guard.reply({ messages }, () => SAFE);
  expect([text, step.fallback]).toEqual([FALLBACK, 'judge-error']);
});
