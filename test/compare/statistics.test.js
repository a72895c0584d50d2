import { expect, test } from 'vitest';
import { contrastsOf } from '../../src/compare/contrasts.ts';
import { winnerOf } from '../../src/compare/judgement.ts';
import { pairedInterval, pairedTest } from '../../src/stats/paired.ts';
import { seededRandom } from '../../src/stats/random.ts';

/**
 * Systems that pass each case with a chance of its own, times their `skills`. The mean of those chances is
 * `level`: most cases are nearly always passed, and the rest are close to a toss.
 */
function simulate(random, { cases, repeats, skills, roles = ['optimize'], level = 0.8 }) {
  const criteria = roles.map((role, index) => {
    const chances = Array.from({ length: cases }, () => (random() < (level - 0.5) / 0.48 ? 0.98 : 0.5));
    const passesAt = (chance) =>
      Array.from({ length: repeats }, random).filter((draw) => draw < chance).length;
    const scores = skills.map((skill) => ({
      passes: Uint16Array.from(chances, (chance) => passesAt(chance * skill)),
      gaps: new Uint16Array(cases),
      missing: new Uint16Array(cases),
    }));
    return {
      name: `c${index}`,
      role,
      regression: 'tolerant',
      applies: new Uint8Array(cases).fill(1),
      scores,
    };
  });
  const kinds = Array.from({ length: cases }, (_, row) => ({ category: `k${row % 3}`, cases: 1 }));
  const cells = contrastsOf({ repeats, suites: [{ name: 's', kinds, criteria }] });
  const contestants = skills.map((_, index) => ({
    index,
    reference: `r${index}`,
    label: '',
    broken: [],
    unknown: [],
  }));
  return { cells, ...winnerOf(cells, contestants) };
}

function shareOf(trials, world, holds) {
  const random = seededRandom(4);
  return Array.from({ length: trials }, () => simulate(random, world)).filter(holds).length / trials;
}

test('the interval and the test agree with values worked by hand', () => {
  // Of 40 cases 12 rose and 3 fell: (13 − 4)/42 ± 1.96·√((17/42 − (9/42)²)/42).
  expect(pairedInterval({ cases: 40, sum: 9, squares: 15 })).toEqual({
    lower: expect.closeTo(0.0331, 4),
    upper: expect.closeTo(0.3955, 4),
  });
  // Twice (1 + 15 + 105 + 455)/2¹⁵.
  const flips = { worse: 3, better: 12, perhapsWorse: 3, perhapsBetter: 12 };
  expect(pairedTest(flips)).toEqual({ direction: 'better', p: expect.closeTo(1152 / 32_768, 10) });
  expect(pairedTest({ ...flips, perhapsWorse: 12 }).p).toBe(1);
});

test.each([
  { cases: 10, repeats: 1, skill: 0.7 },
  { cases: 30, repeats: 1, skill: 1 },
  { cases: 30, repeats: 5, skill: 0.8 },
  { cases: 200, repeats: 1, skill: 0.9 },
  { cases: 200, repeats: 3, skill: 0.95 },
])('the interval covers the true change in %o', ({ skill, ...world }) => {
  const truth = 0.8 * (skill - 1);
  const covers = ({ cells }) => {
    const { lower, upper } = cells[0].pairs[0].difference;
    return lower <= truth && truth <= upper;
  };
  // Two standard errors under 95%, for this many trials.
  expect(shareOf(1500, { ...world, skills: [1, skill] }, covers)).toBeGreaterThan(0.938);
});

test.each([
  { cases: 30, repeats: 1, skills: [1, 1] },
  { cases: 200, repeats: 1, skills: [1, 1] },
  { cases: 100, repeats: 3, skills: [1, 1] },
  { cases: 100, repeats: 1, skills: [1, 1], roles: Array(6).fill('satisfice') },
  { cases: 100, repeats: 1, skills: [1, 1, 0.5, 0.5] },
])('equal noisy systems name a winner in at most one comparison in twenty in %o', (world) => {
  expect(shareOf(1500, world, ({ winner }) => winner !== null)).toBeLessThanOrEqual(0.05);
});

test('a system that is truly better is named', () => {
  const world = { cases: 200, repeats: 1, skills: [0.8, 1] };
  expect(shareOf(300, world, ({ winner }) => winner === 'r1')).toBeGreaterThan(0.9);
});
