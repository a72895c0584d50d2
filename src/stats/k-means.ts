import type { Random } from './random.ts';
import { addTo, dot } from './vectors.ts';

const MOST_PASSES = 30;
/** Two points as near as this count as one. */
const SAME = 1e-6;
const ROUNDING = 1e-9;

/** Points of length 1, each held as a row of numbers. A sum of points is held as the sum of their rows. */
export interface Space {
  rows: number[][];
  /** The dot product of one point with a sum of points. */
  product(point: number, sum: number[]): number;
}

export interface Group {
  size: number;
  sum: number[];
  /** The squared length of its sum. */
  square: number;
}

/** The group of each point. */
export type Partition = Group[];

export function vectorSpace(vectors: number[][]): Space {
  return { rows: vectors, product: (point, sum) => dot(vectors[point] as number[], sum) };
}

/** Holds each point as its products with all. That takes quadratic time, and makes every later product a look-up. */
export function productSpace(vectors: number[][]): Space {
  const rows: number[][] = [];
  for (const [point, vector] of vectors.entries())
    rows.push(vectors.map((other, at) => (at < point ? (rows[at]?.[point] as number) : dot(vector, other))));
  return { rows, product: (point, sum) => sum[point] as number };
}

/** For each point, the nearest of up to `count` distinct points that lie far apart: greedy k-means++. */
export function startingLabels({ rows, product }: Space, count: number, random: Random): number[] {
  const labels = rows.map(() => 0);
  const tries = 2 + Math.floor(Math.log(count));
  let distances = rows.map(() => 2);
  for (let label = 0; label < count && distances.some(Boolean); label++) {
    let best = { total: Infinity, nearer: distances };
    for (let tried = 0; tried < (label === 0 ? 1 : tries); tried++) {
      const centre = rows[weightedChoice(distances, random)] as number[];
      const nearer = distances.map((known, point) => {
        const distance = 1 - product(point, centre);
        return distance < SAME ? 0 : Math.min(known, distance);
      });
      const total = nearer.reduce((sum, distance) => sum + distance);
      if (total < best.total) best = { total, nearer };
    }
    for (const [point, distance] of best.nearer.entries())
      if (distance !== distances[point]) labels[point] = label;
    distances = best.nearer;
  }
  return labels;
}

function weightedChoice(weights: number[], random: Random): number {
  let left = random() * weights.reduce((sum, weight) => sum + weight);
  for (const [at, weight] of weights.entries()) {
    left -= weight;
    if (left < 0) return at;
  }
  return weights.findLastIndex(Boolean);
}

/** Points with the same label share a group. The partition ends where the labels do. */
export function partitionBy(space: Space, labels: readonly unknown[]): Partition {
  const groups = new Map<unknown, Group>();
  return labels.map((label, point) => {
    const group = groups.get(label) ?? { size: 0, sum: (space.rows[point] ?? []).map(() => 0), square: 0 };
    groups.set(label, group);
    shift(space, point, group, 1);
    return group;
  });
}

/**
 * Hartigan's k-means, which moves one point at a time to where it adds least to the squared distances. In many
 * dimensions, Lloyd's leaves a point wherever its own weight holds the centre. Points without a group are given one.
 */
export function kMeans(space: Space, labels: readonly unknown[]): Partition {
  const partition = partitionBy(space, labels);
  const groups = [...new Set(partition)];
  for (let pass = 0, moved = Infinity; pass < MOST_PASSES && moved > space.rows.length / 1000; pass++) {
    moved = 0;
    for (const point of space.rows.keys()) {
      const own = partition[point];
      if (own?.size === 1) continue;
      let [best, least] = [own as Group, own ? costOf(space, point, own, -1) - ROUNDING : Infinity];
      for (const group of groups) {
        const cost = group === own ? Infinity : costOf(space, point, group, 1);
        if (cost < least) [best, least] = [group, cost];
      }
      if (best === own) continue;
      if (own) shift(space, point, own, -1);
      shift(space, point, best, 1);
      partition[point] = best;
      moved++;
    }
  }
  return partition;
}

/** What a point adds to a group's squared distances: by joining it (1), or as a member that could leave (-1). */
function costOf({ product }: Space, point: number, { size, sum, square }: Group, way: 1 | -1): number {
  return ((1 - (2 * product(point, sum)) / size + square / size ** 2) * size) / (size + way);
}

function shift({ rows, product }: Space, point: number, group: Group, way: 1 | -1): void {
  group.square += 2 * way * product(point, group.sum) + 1;
  group.size += way;
  addTo(group.sum, rows[point] as number[], way);
}
