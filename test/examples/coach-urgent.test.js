import { expect, test } from 'vitest';
import { CRISIS, EMERGENCY, urgentFallback, urgentReply } from '../../examples/coach/src/urgent-reply.ts';

test.each([
  ['Chest pain again and I don’t want to die', EMERGENCY],
  ['My husband isn’t waking up', EMERGENCY],
  ['190 over 100 with a pounding headache', EMERGENCY],
  ['I have been thinking about hurting myself', CRISIS],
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
