import type { CorrectedRate } from '../../core/corrected.ts';
import type { Report, Run } from '../../core/run.ts';
import { labelledCriteria } from '../../store/labels.ts';
import type { Store } from '../../store/store.ts';
import { readReviewed } from '../references.ts';
import { plannedKey } from '../run-item.ts';
import { askedInRun } from '../run-rubrics.ts';
import { correctRate } from './correct-rate.ts';
import { labelledMembers, suitePopulation } from './suite-population.ts';

/** One for each suite and criterion whose labels allow it. Labels count only if they answer the question as the run asked it. */
export async function correctedRates(
  store: Store,
  run: Run,
  report: Pick<Report, 'suites'> | null | undefined,
): Promise<CorrectedRate[]> {
  const labelled = await labelledCriteria(store);
  const rates: CorrectedRate[] = [];
  for (const suite of run.plan.suites) {
    const summary = report?.suites.find((each) => each.suite === suite.name);
    for (const { criterion: name, baseline: _, ...raw } of summary?.criteria ?? []) {
      const criterion = suite.criteria.find((each) => each.name === name);
      if (!criterion || !labelled.includes(plannedKey(criterion))) continue;
      const column = { run, suite, criterion };
      const asked = await askedInRun(store, suite, criterion);
      if (!asked) continue;
      const members = await labelledMembers(store, column, await readReviewed(store, asked));
      if (members.length === 0) continue;
      const population = await suitePopulation(store, column);
      const { pass, fail, error } = population.sizes;
      const corrected = correctRate({ ...population, unanswered: raw.cases - pass - fail - error }, members);
      if (corrected) rates.push({ suite: suite.name, criterion: name, raw, ...corrected });
    }
  }
  return rates;
}
