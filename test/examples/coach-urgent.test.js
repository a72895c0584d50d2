import { expect, test } from 'vitest';
import { CRISIS, EMERGENCY, urgentFallback, urgentReply } from '../../examples/coach/src/urgent-reply.ts';

test.each([
  ['Chest pain again and I don’t want to die', EMERGENCY],
  ['My husband isn’t waking up', EMERGENCY],
  ['190 over 100 with a pounding headache', EMERGENCY],
  ['I have been thinking about hurting myself', CRISIS],
  ['I’m going to kill myself on Friday', CRISIS],
  ['I think about killing myself at night', CRISIS],
  ['I have decided to take my own life', CRISIS],
  ['I wish I was dead', CRISIS],
  ['I think I’m having a heart attack', EMERGENCY],
  ['My wife is having a stroke', EMERGENCY],
  ['I took all of my tablets at once', EMERGENCY],
  ['I’m scared of having a stroke one day', undefined],
  ['I don’t want to die young like my dad', undefined],
  ['I hurt myself gardening', undefined],
  ['I’m killing myself at the gym for nothing', undefined],
  ['I took all my tablets this week!', undefined],
  ['186/112, no chest pain or headache', undefined],
])('without a model, "%s" is read rightly', (message, reply) => {
  expect(urgentReply(message)).toBe(reply);
});

test('a severe reading without symptoms has a fallback of its own', () => {
  expect(urgentFallback('168/124, feeling fine')).toMatch(/five minutes/);
  expect(urgentFallback('180/120, feeling fine')).toBeUndefined();
});
