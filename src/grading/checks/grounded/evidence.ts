import type { Json } from '../../../core/json.ts';
import { structured } from '../structured.ts';
import { type Amount, type Day, type Mention, readMentions } from './read-mentions.ts';

/** Numbers that belong together, such as those of one reading, share a group. Those in no list share this one. */
const UNLISTED = 0;
/** A list this short, inside another list's item, holds parts of that item. */
const MOST_PARTS = 3;
const MOST_DECIMALS = 10;
/** Rounding 2.5 to 3 changes a quoted fact, while rounding 128.5 to 129 does not. */
const MOST_SHIFT = 0.05;
const NO_GROUPS: ReadonlySet<number> = new Set();

const dayKey = ([year, month, day]: Day) => year * 10_000 + month * 100 + day;

/** The numbers, dates and times that a reply may quote. */
export class Evidence {
  readonly #numbers: { value: number; group: number; derived?: true }[] = [];
  readonly #days = new Set<number>();
  readonly #minutes = new Set<number>();
  /** By count of decimals, the groups that hold each rounded value. */
  readonly #rounded = new Map<number, Map<number, Set<number>>>();
  #groups = 0;

  /** Adds what lies under any of `paths`, in which `*` stands for every key. The empty path is everything. */
  add(value: Json, paths: string[][] = [[]], group = UNLISTED): void {
    const isSource = paths.some((path) => path.length === 0);
    const read = structured(value);
    if (typeof read !== 'object' || read === null) {
      if (isSource && typeof read === 'number') this.#numbers.push({ value: read, group });
      if (isSource && typeof read === 'string') this.#addText(read, group);
      return;
    }
    const separates = Array.isArray(read) && (group === UNLISTED || read.length > MOST_PARTS);
    for (const [key, item] of Object.entries(read)) {
      const below = isSource
        ? paths
        : paths.filter(([step]) => step === '*' || step === key).map((path) => path.slice(1));
      if (below.length === 0) continue;
      if (isSource && !Array.isArray(read) && /^\d/.test(key)) this.#addText(key, group);
      this.add(item, below, separates && typeof item === 'object' ? ++this.#groups : group);
    }
  }

  addDerived(value: number): void {
    this.#numbers.push({ value, group: UNLISTED, derived: true });
  }

  supports(mention: Mention): boolean {
    switch (mention.kind) {
      case 'number':
        return this.#supportsNumber(mention);
      case 'pair':
        return this.#supportsPair(...mention.amounts);
      case 'date':
        return mention.days.some((day) => this.#hasDay(day));
      case 'time':
        return mention.minutes.some((minute) => this.#minutes.has(minute));
    }
  }

  #addText(text: string, group: number): void {
    for (const mention of readMentions(text)) {
      if (mention.kind === 'number') this.#numbers.push({ value: mention.amount.value, group });
      else if (mention.kind === 'pair') this.#addPair(mention.amounts);
      else if (mention.kind === 'date') for (const day of mention.days) this.#addDay(day);
      else for (const minute of mention.minutes) this.#minutes.add(minute);
    }
  }

  #addPair(amounts: Amount[]): void {
    const group = ++this.#groups;
    for (const { value } of amounts) this.#numbers.push({ value, group });
  }

  /** A date may be quoted in part. Its day and month do not become numbers, or 1 to 31 would always pass. */
  #addDay([year, month, day]: Day): void {
    const [y, m] = [dayKey([year, 0, 0]), dayKey([0, month, 0])];
    this.#days
      .add(y + m + day)
      .add(m + day)
      .add(y + m)
      .add(y)
      .add(day);
  }

  #hasDay(day: Day): boolean {
    const [, month, dayOfMonth] = day;
    const isDay = day.every(Number.isInteger) && month <= 12 && dayOfMonth <= 31 && dayKey(day) > 0;
    return isDay && this.#days.has(dayKey(day));
  }

  #supportsNumber({ amount, signed, suffix }: Mention & { kind: 'number' }): boolean {
    const { value, decimals } = amount;
    if (this.#groupsOf(amount).size > 0) return true;
    // "It fell by 5" quotes a change of -5.
    if (!signed && this.#groupsOf({ value: -value, decimals }).size > 0) return true;
    if (suffix === 'ordinal') return this.#hasDay([0, 0, value]);
    if (suffix === 'none') return this.#hasDay([value, 0, 0]);
    // A whole 1 is more often a count than a share, so it does not stand for 100%.
    return Math.abs(value) < 100 && this.#groupsOf({ value: value / 100, decimals: decimals + 2 }).size > 0;
  }

  #supportsPair(first: Amount, second: Amount): boolean {
    const others = this.#groupsOf(second);
    for (const group of this.#groupsOf(first)) if (others.has(group)) return true;
    const [a, b] = [first.value, second.value];
    if (a < b && b <= 4 && this.#groupsOf({ value: a / b, decimals: 2 }).size > 0) return true;
    return a > 0 && b > 0 && (this.#hasDay([0, a, b]) || this.#hasDay([0, b, a]));
  }

  /** The groups with a number that rounds to the amount as written. A half may be rounded either way. */
  #groupsOf({ value, decimals }: Amount): ReadonlySet<number> {
    const places = Math.min(decimals, MOST_DECIMALS);
    const scale = 10 ** places;
    let index = this.#rounded.get(places);
    if (!index) {
      index = new Map();
      for (const number of this.#numbers) {
        for (const nudge of [-1e-7, 1e-7]) {
          const key = Math.round(number.value * scale + nudge);
          const shift = Math.abs(key / scale - number.value);
          if (!number.derived && places < 2 && shift > MOST_SHIFT * Math.abs(number.value)) continue;
          index.set(key, (index.get(key) ?? new Set<number>()).add(number.group));
        }
      }
      this.#rounded.set(places, index);
    }
    return index.get(Math.round(value * scale)) ?? NO_GROUPS;
  }
}
