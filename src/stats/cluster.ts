import { kMeans, type Partition, productSpace, type Space, startingLabels, vectorSpace } from './k-means.ts';
import { seededRandom } from './random.ts';
import { dot, sumOf, unit } from './vectors.ts';

const RESTARTS = 5;
/** Clusters are searched for among this many items at most. The others then join them, in linear time. */
const SAMPLE = 1000;

interface Embedded {
  /** Of length 1. */
  vector: number[];
}

export interface Cluster<Item> {
  /** The nearest to the centre first. */
  members: Item[];
  /** Of length 1. */
  centre: number[];
}

/**
 * Seeded k-means, the largest cluster first. It makes `count` clusters, or else the number up to `most` with the
 * best silhouette. There are never more than there are distinct vectors. Give the items in no meaningful order.
 */
export function cluster<Item extends Embedded>(
  items: Item[],
  size: { count: number } | { most: number },
): Cluster<Item>[] {
  if (items.length === 0) return [];
  const vectors = items.map(({ vector }) => vector);
  const sample = productSpace(vectors.slice(0, SAMPLE));
  const count = 'count' in size ? size.count : bestCount(sample, size.most);
  const tries = Array.from({ length: RESTARTS }, (_, seed) => search(sample, count, seed + 1));
  const found = best(tries, tightness);
  const partition = items.length > SAMPLE ? kMeans(vectorSpace(vectors), found) : found;
  return [...new Set(partition)]
    .map((group) => {
      const members = items.filter((_, at) => partition[at] === group);
      const centre = unit(sumOf(members.map(({ vector }) => vector)));
      const ranked = members.map((item) => ({ item, similarity: dot(item.vector, centre) }));
      return { centre, members: ranked.sort((a, b) => b.similarity - a.similarity).map(({ item }) => item) };
    })
    .sort((a, b) => b.members.length - a.members.length);
}

function search(space: Space, count: number, seed: number): Partition {
  return kMeans(space, startingLabels(space, count, seededRandom(seed)));
}

/** Tries counts that grow by about a third, and then all those between the neighbours of the best. */
function bestCount(space: Space, most: number): number {
  const counts = [];
  for (let count = 2; count <= most; count = Math.max(count + 1, Math.floor(count * 1.3))) counts.push(count);
  if (counts.length === 0) return 1;
  const scoreOf = (count: number) => silhouette(space, search(space, count, 1));
  const at = counts.indexOf(best(counts, scoreOf));
  const [below = 1, above = most + 1] = [counts[at - 1], counts[at + 1]];
  return best(
    Array.from({ length: above - below - 1 }, (_, step) => below + 1 + step),
    scoreOf,
  );
}

/** The mean silhouette by cosine distance. A mean distance to a group needs only its sum, so this takes linear time. */
export function silhouette({ product }: Space, partition: Partition): number {
  const groups = [...new Set(partition)];
  if (groups.length < 2) return 0;
  let total = 0;
  for (const [point, own] of partition.entries()) {
    if (own.size === 1) continue;
    const within = 1 - (product(point, own.sum) - 1) / (own.size - 1);
    let between = Infinity;
    for (const other of groups)
      if (other !== own) between = Math.min(between, 1 - product(point, other.sum) / other.size);
    total += (between - within) / Math.max(between, within, Number.EPSILON);
  }
  return total / partition.length;
}

/** The higher, the smaller the sum of squared distances to the means. */
function tightness(partition: Partition): number {
  return [...new Set(partition)].reduce((total, { square, size }) => total + square / size, 0);
}

/** The first of those with the highest score. */
function best<Choice>(choices: Choice[], scoreOf: (choice: Choice) => number): Choice {
  const scores = choices.map(scoreOf);
  return choices[scores.indexOf(Math.max(...scores))] as Choice;
}
