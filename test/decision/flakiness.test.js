import { expect, test } from 'vitest';
import { flakinessOf, flakinessWork } from '../../src/gate/decision/flakiness.ts';
import { cases, criterion, inputOf, perform } from './support.js';

function study(kind, script) {
  const { suites } = inputOf([criterion('tone', { kind })], [cases('one', 1, script)]);
  for (let round = 0; round < 3; round++) for (const item of flakinessWork(suites)) perform(suites, item);
  expect(flakinessWork(suites)).toEqual([]);
  const [{ status, noise, pass, fail, error }] = flakinessOf(suites);
  return [status, noise, pass, fail, error];
}

test.each([
  ['p', ['none-seen', undefined, 5, 0, 0]],
  ['f', ['always-fails', undefined, 0, 5, 0]],
  ['pep', ['unknown', undefined, 4, 0, 1]],
  ['pfpppppfp', ['occasional', 'target', 18, 2, 0]],
  ['pfpppppfxp', ['flaky', 'target', 17, 3, 0]],
])('a check that gives %s', (candidate, expected) => {
  expect(study('check', { candidate })).toEqual(expected);
});

test.each([
  ['target', { rejudged: 'f' }],
  ['judge', { rejudged: 'ffpf' }],
  ['judge', { rejudged: 'f', sample: () => ({ digest: 'the same reply' }) }],
  ['unknown', { rejudged: 'e' }],
])('the noise is the %s’s with %o', (noise, script) => {
  expect(study('judge', { candidate: 'pfffp', ...script })).toEqual(['flaky', noise, 17, 3, 0]);
});
