import type { Case } from '../core/case.ts';
import { NotFoundError, UsageError } from '../core/errors.ts';
import { named } from '../core/named.ts';
import type { PlannedSuite, Run } from '../core/run.ts';
import { listOf } from '../core/words.ts';
import { readCase } from '../store/cases.ts';
import type { Store } from '../store/store.ts';

/** A case as a stored run had it. The suite need be named only where several have the id. */
export async function findCase(
  store: Store,
  { id, plan }: Run,
  caseId: string,
  suiteName?: string,
): Promise<{ suite: PlannedSuite; testCase: Case }> {
  const byName = Object.fromEntries(plan.suites.map((suite) => [suite.name, suite]));
  const found = [];
  for (const suite of suiteName === undefined ? plan.suites : [named(byName, suiteName, 'suite')]) {
    const testCase = await readCase(store, suite.caseSet, caseId);
    if (testCase) found.push({ suite, testCase });
  }
  const [first, second] = found;
  if (!first) {
    throw new NotFoundError(`Run ${id} has no case "${caseId}".`, {
      remedy: `See its failing cases with \`countersign runs show ${id}\`.`,
    });
  }
  if (second) {
    throw new UsageError(`Several suites have a case "${caseId}".`, {
      remedy: `Choose one with --suite: ${listOf(found.map(({ suite }) => suite.name))}.`,
    });
  }
  return first;
}
