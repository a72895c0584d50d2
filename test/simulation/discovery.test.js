import { expect, test } from 'vitest';
import { ADVISING, simulated, tally } from './support.js';

test('a coach that asks before it advises passes', async () => {
  const { project } = await simulated();
  const report = await project.json(['run']);
  expect([report.code, tally(report)]).toEqual([0, { finds: '1/0/0', asks: '1/0/0' }]);
});

test('a coach that advises first is blocked', async () => {
  const { project } = await simulated({ replies: ADVISING });
  const report = await project.json(['run']);
  expect([report.code, tally(report)]).toEqual([10, { finds: '1/0/0', asks: '0/1/0' }]);
});
