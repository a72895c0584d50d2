import {
  barFor,
  classesOf,
  type JudgeVersion,
  judgeStanding,
  type Validation,
} from '../../../core/validation.ts';
import { cohenKappa, kappaInterval } from '../../../stats/agreement.ts';
import { clopperPearson } from '../../../stats/intervals.ts';
import { tailAt } from '../../../stats/validation.ts';
import { keyOf } from '../key-of.ts';
import type { JudgeResult, Sources } from '../record.ts';

/** One for each version of a judge that graded. Where an edit runs beside a signed version, the higher bar holds. */
export function judgeResults({ verdicts, validations }: Sources): JudgeResult[] {
  const judges = new Map<string, JudgeVersion & { bar: number }>();
  for (const planned of verdicts.suites.flatMap(({ criteria }) => criteria)) {
    const { kind, hash, servedAt, role } = planned;
    const bar = Math.max(barFor(role), judges.get(hash)?.bar ?? 0);
    if (kind === 'judge') judges.set(hash, { criterion: keyOf(planned), hash, servedAt, bar });
  }
  return [...judges.values()].map((judge) => {
    const standing = judgeStanding(validations, judge);
    const { criterion: key, hash, bar } = judge;
    const named = { key, hash, bar, status: standing.status };
    if (!('needed' in standing)) return { ...named, caveats: [], measured: null };
    return { ...named, caveats: caveatsOf(standing.validation), measured: measure(standing.validation) };
  });
}

function caveatsOf({ seeded, quoted, tied, looks }: Validation): string[] {
  const planted = seeded ? classesOf(seeded).fails.total : 0;
  return [
    planted > 0 && `${planted} of the failures were written on purpose, and may be easier to catch.`,
    quoted !== undefined &&
      `Its prompt quotes ${quoted.fails + quoted.passes} of the held-out items, which were left out.`,
    tied !== undefined && `Experts were tied on ${tied} of the held-out items, which were left out.`,
    looks > 1 && `This was look ${looks} at the same labels.`,
  ].filter((caveat) => caveat !== false);
}

function measure({ heldOut, attempt = 1, at, by }: Validation): JudgeResult['measured'] {
  const { fails, passes } = classesOf(heldOut);
  const share = ({ agreed, total }: typeof fails) =>
    total === 0 ? null : { agreed, total, atLeast: clopperPearson(agreed, total, tailAt(attempt)).lower };
  const table = [
    [heldOut.truePositive, heldOut.falseNegative],
    [heldOut.falsePositive, heldOut.trueNegative],
  ];
  const [value, interval] = [cohenKappa(table), kappaInterval(table)];
  const kappa = value === null || !interval ? null : { value, ...interval };
  return { at, by, sensitivity: share(fails), specificity: share(passes), kappa };
}
