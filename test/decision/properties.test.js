import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide, nextWork } from '../../src/gate/decision/decide.ts';
import { cases, criterion, finish, inputOf, perform } from './support.js';

const marks = (alphabet) =>
  fc.oneof(
    { arbitrary: fc.constant('p'), weight: 9 },
    { arbitrary: fc.constantFrom('f', 'fp'), weight: 1 },
    { arbitrary: fc.string({ unit: fc.constantFrom(...alphabet), minLength: 1, maxLength: 14 }), weight: 1 },
  );

const rules = fc.oneof(
  fc.record({
    regression: fc.constantFrom('strict', 'tolerant', 'off'),
    floor: fc.constantFrom(undefined, 0.5, 0.9),
  }),
  fc.record({
    role: fc.constant('critical'),
    kind: fc.constantFrom('check', 'judge'),
    advisory: fc.boolean(),
  }),
  fc.record({ role: fc.constant('optimize'), threshold: fc.constant(0.8), kind: fc.constant('judge') }),
);

/** Makes a fresh input each time it is called. */
const worlds = (alphabet) =>
  fc
    .record({
      criteria: fc.tuple(rules, rules),
      scripts: fc.array(
        fc.record({
          candidate: fc.tuple(marks(alphabet), marks(alphabet)),
          baseline: fc.tuple(marks(alphabet), marks(alphabet)),
          rejudged: marks(alphabet.replace('x', '')),
          category: fc.constantFrom('a', 'b'),
          mustPass: fc.constantFrom(false, false, false, true),
          slowUntil: fc.constantFrom(0, 0, 0, 0, 1, 99),
        }),
        { minLength: 1, maxLength: 10 },
      ),
      options: fc.record({
        mode: fc.constantFrom('gate', 'gate', 'run'),
        repeats: fc.constantFrom(1, 1, 2),
        comparison: fc.constantFrom('live', 'live', 'recorded', 'none'),
        budgets: fc.constantFrom({}, { latencyMs: { p75: 50 } }),
      }),
    })
    .map(({ criteria, scripts, options }) => () => {
      const scripted = scripts.map(({ slowUntil, ...script }, index) =>
        cases(`c${index}`, 1, {
          ...script,
          sample: (number) => ({ latencyMs: number < slowUntil ? 99 : 1 }),
        }),
      );
      return inputOf(
        criteria.map((own, index) => criterion(`k${index}`, own)),
        scripted,
        options,
      );
    });

const check = (...property) => fc.assert(fc.property(...property), { seed: 11, numRuns: 200 });

test('the loop ends, asks for each sample at most once a round, and leaves nothing unfinished', () => {
  check(worlds('pppffxe'), (world) => {
    const { rounds, reasons } = finish(world());
    for (const round of rounds) {
      expect(new Set(round.map(({ side, caseId, sample }) => `${side} ${caseId} ${sample}`)).size).toBe(
        round.length,
      );
    }
    expect(reasons.filter(({ kind }) => kind === 'unfinished')).toEqual([]);
  });
});

test('the order of the cases changes nothing', () => {
  check(worlds('pppffxe'), (world) => {
    const [forward, backward] = [world(), world()];
    backward.suites[0].cases.reverse();
    finish(forward);
    finish(backward);
    expect(decide(backward)).toEqual(decide(forward));
  });
});

test('a run stopped part-way through rounds does not pass, and resumes to the same decision', () => {
  check(worlds('pppffxe'), fc.array(fc.integer({ min: 2, max: 5 }), { maxLength: 8 }), (world, strides) => {
    const unbroken = decide(finish(world()).input);
    const input = world();
    for (const stride of strides) {
      const work = [...nextWork(input)];
      if (work.length > 0)
        expect(['inconclusive', unbroken.verdict === 'block' && 'block']).toContain(decide(input).verdict);
      for (const item of work.filter((_, index) => index % stride > 0)) perform(input.suites, item);
    }
    expect(decide(finish(input).input)).toEqual(unbroken);
  });
});

test('an error or a hole in place of any result never gives a pass', () => {
  check(
    worlds('ppf'),
    fc.nat(),
    fc.constantFrom('hole', 'unavailable', 'ungraded'),
    (world, pick, damage) => {
      const { input, rounds } = finish(world());
      const work = rounds.flat().filter(({ criteria }) => criteria.length > 0);
      const { caseId, side, sample, criteria } = work[pick % work.length];
      const samples = input.suites[0].cases.find(({ id }) => id === caseId)[side];
      const taken = samples[sample];
      samples[sample] = {
        hole: undefined,
        unavailable: { marks: taken.marks.replace(/[pf]/g, 'e') },
        ungraded: { ...taken, marks: [...taken.marks].with(criteria[0], 'e').join('') },
      }[damage];
      expect(decide(input).verdict).not.toBe('pass');
    },
  );
});
