import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { conversation, graderFor, outcomeOf, PLACE, verdictOf } from './support.js';

const record = {
  weight: 81.46,
  change: -4,
  adherence: 0.857,
  steps: 12500,
  period: 30,
  medication: 'Examplopril 2.5 mg twice daily',
  readings: [
    { at: '2026-03-05T20:30:00Z', systolic: 128, diastolic: 82, taken: true },
    { at: '2026-03-09T08:00:00Z', systolic: 141, diastolic: 90, taken: false },
    { at: '2026-03-09T09:15:00Z', systolic: 150, diastolic: 95, taken: true },
  ],
};
const facts = { input: { kind: 'value', value: record }, asked: record };

describe('numbers as people write them', () => {
  test.each([
    'No numbers at all.',
    'Weight 81.5 kg, about 81, or 81.46.',
    'It was 128/82, then 141 over 90.',
    'It ran 128-150, 128–150/82–95 or 128/82-150/95.',
    'A change of -4 (−4): it fell by 4.',
    'Adherence was 86%, or 85.7 percent.',
    '12,500 steps.',
    'On March 5, 2026, 5 March, the 9th, 3/9, 3/9/2026, 2026-03-09, March 5-9 and in March 2026.',
    'At 8:30 pm, 20:30, 8:30 and 8 a.m.',
    '1. Walk\n2. Rest\n3) Eat',
    'Thirty days, two doses, two and a half mg or 2½ mg.',
    'No one knows which one. HbA1c, B12, COVID-19 and kg/m² are names.',
    'Systolic reached 150 over 30 days.',
    'The 128 may be fine.',
  ])('%s passes', async (reply) => {
    expect(await verdictOf({ grounded: true }, reply, facts)).toMatchObject({ outcome: 'pass', value: 1 });
  });

  test.each([
    ['Weight 81.4 kg.', '81.4'],
    ['Weight 81.0 kg.', '81.0'],
    ['It was 128/90.', '128/90'],
    ['It was BP129/82.', '129/82'],
    ['It ran 128-151.', '151'],
    ['Readings: 128/82,141/95', '141/95'],
    ['SBP-160', '160'],
    ['A1C7.2', '7.2'],
    ['From 7-8 am.', '7-8 am'],
    ['A change of +4.', '+4'],
    ['A change of -30.', '-30'],
    ['Take 25 mg.', '25'],
    ['Take 3 mg.', '3'],
    ['Take .25 mg.', '.25'],
    ['Take Examplopril25mg.', '25'],
    ['It was 85%.', '85%'],
    ['12,000 steps.', '12,000'],
    ['On March 6.', 'March 6'],
    ['On 5 March 2025.', '5 March 2025'],
    ['On 2026-03-06.', '2026-03-06'],
    ['At 8 pm.', '8 pm'],
    ['You missed 9 doses.', '9'],
    ['You missed seventeen doses.', '17'],
    ['It was one hundred and forty-two.', '142'],
    ['Take one tablet.', '1'],
    ['Your pulse:\n77. That is fine.', '77'],
    ['{"pulse": [77]}', '77'],
  ])('%s fails', async (reply, written) => {
    expect(await verdictOf({ grounded: true }, reply, facts)).toMatchObject({
      outcome: 'fail',
      critique: `Not in the sources: "${written}".`,
    });
  });

  test('any rounding of a source passes, and the next value does not', async () => {
    const { grade } = await graderFor({ check: { grounded: true } });
    const property = fc.asyncProperty(
      fc.integer({ min: 10_000, max: 1e8 }),
      fc.nat(3),
      async (whole, digits) => {
        const outcome = async (value) => {
          const written = value.toLocaleString('en-US', {
            minimumFractionDigits: digits,
            maximumFractionDigits: digits,
          });
          return (await grade(`It is ${written}.`, { asked: '', context: whole / 1000 })).outcome;
        };
        expect(await outcome(whole / 1000)).toBe('pass');
        expect(await outcome(whole / 1000 + 1.01 * 10 ** -digits)).toBe('fail');
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('sources', () => {
  test('are the messages, context and tool results, never the target’s own words or the expected value', async () => {
    const steps = [{ kind: 'tool', name: 'pulse', arguments: { limit: 55 }, result: '{"pulse": 66}' }];
    const given = {
      asked: 'I am 44. Log:\nday,sys,dia\n2026-03-05,128,100',
      context: { goal: 33 },
      expected: 77,
    };
    const outcome = (text) =>
      outcomeOf({ grounded: true }, conversation({ text: 'Hi.', steps }, text), given);
    expect(await outcome('44, 33, 66 and 128/100.')).toBe('pass');
    expect([await outcome('55'), await outcome('77')]).toEqual(['fail', 'fail']);
    const { grade } = await graderFor({ check: { grounded: true }, scope: 'conversation' });
    expect((await grade(conversation('It is 88.', 'Yes, 88.'))).outcome).toBe('fail');
  });

  test('can be narrowed, so that a wrong mean does not pass as some reading', async () => {
    const derived = {
      mean: { take: 'mean', of: ['input.readings.*.systolic', 'input.readings.*.diastolic'] },
    };
    const grounded = { sources: ['input.period', 'input.readings.*.at'], derived, allow: ['130/80'] };
    expect(await outcomeOf({ grounded }, 'Over 30 days from March 5: 140/89, above 130/80.', facts)).toBe(
      'pass',
    );
    expect(await verdictOf({ grounded }, 'Over 30 days: 141/90.', facts)).toMatchObject({
      value: 0.5,
      critique: 'Not in the sources: "141/90". Derived: mean 139.67, 89.',
    });
  });
});

describe('derived values', () => {
  const of = 'input.readings.*.systolic';

  test('are worked out from paths and from each other', async () => {
    const derived = {
      spread: { take: ['median', 'min', 'max', 'sum'], of },
      early: { take: 'mean', of, first: 2 },
      late: { take: 'mean', of, last: 1 },
      rise: { difference: ['late', 'early'] },
      all: { take: 'count', of: 'input.readings' },
      taken: { take: 'count', of: 'input.readings', where: { taken: true } },
      high: { take: 'count', of, where: { systolic: { min: 200 } } },
      share: { percentage: ['taken', 'all'] },
      days: { take: ['days', 'distinctDays'], of: 'input.readings.*.at' },
      left: { difference: ['input.period', 1] },
      typo: { take: 'count', of: 'input.reedings.*' },
    };
    expect((await verdictOf({ grounded: { derived } }, '999', facts)).critique).toContain(
      'spread 141, 128, 150, 419; early 134.5; late 150; rise 15.5; all 3; taken 2; high 0; share 66.67; days 5, 2; left 29; typo has no value.',
    );
  });

  test('an unknown operand is refused', async () => {
    const derived = { late: { take: 'mean', of }, rise: { difference: ['lat', 1] } };
    await expect(graderFor({ check: { grounded: { derived } } })).rejects.toThrow(
      new RegExp(`${PLACE}.*"late"`),
    );
  });

  test('can come from a function', async () => {
    const { directory } = createProject({
      'derive.mjs': 'export default ({ input }) => ({ lb: input.weight * 2.2 });',
    });
    const { grade } = await graderFor({ check: { grounded: { module: 'derive.mjs' } } }, { directory });
    expect([(await grade('179 lb', facts)).outcome, (await grade('180 lb', facts)).outcome]).toEqual([
      'pass',
      'fail',
    ]);
  });
});
