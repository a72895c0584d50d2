import { NO_SEGMENT } from '../../core/case.ts';
import { groupBy } from '../../core/collections.ts';
import type { Period } from '../../core/production.ts';
import { countTags, type TagCount } from '../../store/production-activity.ts';
import type { Store } from '../../store/store.ts';
import { shareOf } from './share-of.ts';

const MOST_VERSIONS = 4;

const sum = (counts: TagCount[], value: (count: TagCount) => number) =>
  counts.reduce((total, count) => total + value(count), 0);

/** Each tag's share of the tagged conversations: in all, by day, and in the versions that appeared last. */
export async function tagShares(store: Store, period: Period) {
  const { counts, uncounted } = await countTags(store, period);
  counts.sort((a, b) => a.day.localeCompare(b.day));
  const days = [...groupBy(counts, ({ day }) => day)];
  const versions = [...groupBy(counts, ({ version }) => version || NO_SEGMENT)].slice(-MOST_VERSIONS);
  const tags = [...new Set(counts.flatMap(({ byTag }) => [...byTag.keys()]))].map((tag) => {
    const shareIn = (group: TagCount[]) =>
      shareOf(
        sum(group, ({ byTag }) => byTag.get(tag) ?? 0),
        sum(group, ({ conversations }) => conversations),
      );
    return {
      tag,
      share: shareIn(counts),
      days: days.map(([day, group]) => ({ day, ...shareIn(group) })),
      versions: versions.map(([, group]) => shareIn(group)),
    };
  });
  return {
    versions: versions.map(([version]) => version),
    uncounted: [...uncounted].map(([tag, conversations]) => ({ tag, conversations })),
    tags: tags.sort((a, b) => b.share.count - a.share.count || a.tag.localeCompare(b.tag)),
  };
}
