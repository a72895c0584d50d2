import { groupBy } from '../../src/core/collections.ts';
import { holm } from '../../src/stats/holm.ts';
import { stratifiedExact } from '../../src/stats/stratified-exact.ts';
import type { Method } from './method.ts';
import { judgedPass } from './world.ts';

/** Blocks when the pass rate over all cases falls by more than so many points. */
export function averageDrop(points: number): Method {
  return (cases, random) => {
    let lost = 0;
    for (const { baseline, candidate } of cases) {
      lost += Number(judgedPass(baseline, random)) - Number(judgedPass(candidate, random));
    }
    return {
      verdict: lost / cases.length > points / 100 ? 'block' : 'pass',
      blocked: null,
      calls: cases.length,
    };
  };
}

const REPEATS = 5;

/** Every case five times on each side, then the gate's own exact test on each cell, with Holm at 0.05. */
export const fiveRepeats: Method = (cases, random) => {
  const failsOf = (chance: number) => {
    let fails = 0;
    for (let run = 0; run < REPEATS; run++) fails += Number(!judgedPass(chance, random));
    return fails;
  };
  const cells = [...groupBy(cases, ({ category }) => category)];
  const adjusted = holm(
    cells.map(([, members]) =>
      stratifiedExact(
        members.map(({ baseline, candidate }) => ({
          baselineFails: failsOf(baseline),
          candidateFails: failsOf(candidate),
        })),
        REPEATS,
      ),
    ),
  );
  const blocked = cells.filter((_, index) => (adjusted[index] ?? 1) <= 0.05).map(([category]) => category);
  return { verdict: blocked.length > 0 ? 'block' : 'pass', blocked, calls: cases.length * REPEATS };
};
