import { expect, test } from 'vitest';
import { measureMethod } from '../../bench/gate/measure-method.ts';
import { quality, simulatedGate } from '../../bench/gate/simulated-gate.ts';
import { CHANGES } from '../../bench/gate/world.ts';
import { expectedConfirmationCalls } from '../../src/gate/decision/expected-confirmation-calls.ts';
import { cases, inputOf } from './support.js';

test.each([
  ['live', 'strict'],
  ['live', 'tolerant'],
  ['stored', 'strict'],
])('a healthy system passes a %s %s gate, at about the expected cost', (comparison, regression) => {
  const criteria = [quality(regression)];
  const { pass, meanCalls } = measureMethod(simulatedGate(comparison, criteria), CHANGES.unchanged, 20, 3);
  expect(pass).toBeGreaterThanOrEqual(0.9);
  const expected = expectedConfirmationCalls(inputOf(criteria, [cases('any', 1150)], { comparison }));
  expect(Math.abs((meanCalls - 1150) / expected - 1)).toBeLessThan(0.25);
});
