import { caseHash } from '../../core/case.ts';
import { groupBy } from '../../core/collections.ts';
import type { PlannedCriterion } from '../../core/criterion.ts';
import type { Item } from '../../core/label.ts';
import { Mark } from '../../core/ledger.ts';
import type { Outcome } from '../../core/result.ts';
import type { PlannedSuite, Run } from '../../core/run.ts';
import { transcriptDigest } from '../../core/transcript.ts';
import { countFirstReplies, type FirstReply, readFirstReplies } from '../../store/first-replies.ts';
import { readItems } from '../../store/items.ts';
import type { Store } from '../../store/store.ts';
import type { Reviewed } from '../references.ts';
import { plannedKey, populationName } from '../run-item.ts';
import type { LabelledMember, Population } from './correct-rate.ts';

/** The first replies of one suite of a run, under one criterion. */
export interface SuiteColumn {
  run: Run;
  suite: PlannedSuite;
  criterion: PlannedCriterion;
}

const OUTCOMES: Record<string, Outcome> = { [Mark.pass]: 'pass', [Mark.fail]: 'fail', [Mark.error]: 'error' };

/** Undefined where the criterion does not apply, or the target crashed. */
export function stratumOf({ suite, criterion }: SuiteColumn, marks: string): Outcome | undefined {
  return marks.includes(Mark.crash) ? undefined : OUTCOMES[marks.charAt(suite.criteria.indexOf(criterion))];
}

export async function suitePopulation(store: Store, column: SuiteColumn): Promise<Population> {
  const { run, suite, criterion } = column;
  const sizes = { pass: 0, fail: 0, error: 0 };
  for (const { marks, replies } of await countFirstReplies(store, run.id, suite.name)) {
    const stratum = stratumOf(column, marks);
    if (stratum) sizes[stratum] += replies;
  }
  return {
    name: populationName(run, suite.name),
    criterion: plannedKey(criterion),
    judge: criterion.hash,
    sizes,
  };
}

export async function labelledMembers(
  store: Store,
  column: SuiteColumn,
  references: Reviewed[],
): Promise<LabelledMember[]> {
  const replies = await repliesOfItems(
    store,
    column,
    references.map(({ item }) => item),
  );
  return references.flatMap(({ item, outcome, draws }) => {
    const own = replies.get(item) ?? [];
    return Object.values(OUTCOMES).flatMap((stratum) => {
      const copies = own.filter(({ marks }) => stratumOf(column, marks) === stratum).length;
      return copies > 0 ? { stratum, outcome, draws, copies } : [];
    });
  });
}

/** By item. They are matched by content, since an item keeps the origin of the first run that gave that reply. */
export async function repliesOfItems(
  store: Store,
  { run, suite }: SuiteColumn,
  ids: string[],
): Promise<Map<string, FirstReply[]>> {
  const byDigest = groupBy(await readItems(store, ids), ({ transcript }) => transcriptDigest(transcript));
  const replies = await readFirstReplies(store, run.id, suite.name, [...byDigest.keys()]);
  const byItem = groupBy(replies, (reply) => {
    const alike = byDigest.get(reply.digest)?.filter((item) => isOfCase(item, reply)) ?? [];
    const own = alike.find(({ origin }) => origin.kind === 'run' && origin.caseId === reply.caseId);
    return (own ?? alike[0])?.id ?? '';
  });
  byItem.delete('');
  return byItem;
}

/** A brief's hash covers its simulator, which an item does not keep. Its conversation alone tells it apart. */
function isOfCase({ facts: { input, ...facts } }: Item, reply: FirstReply): boolean {
  return input !== undefined && (input.kind === 'brief' || caseHash({ input, ...facts }) === reply.caseHash);
}
