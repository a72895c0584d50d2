import { type Case, segmentOf } from '../../core/case.ts';
import { valueKey } from '../coverage/load-declarations.ts';

/** Names, each with its value. */
export type Wanted = [name: string, value: string][];

/** A growing list of cases, in which those with given segments are found without reading the rest. */
export class BySegments<Item extends { case: Case }> {
  readonly #items: Item[];
  /** One for each choice of names that has been asked about. */
  readonly #indexes = new Map<string, { read: number; byValues: Map<string, Item[]> }>();

  constructor(items: Item[]) {
    this.#items = items;
  }

  add(item: Item): void {
    this.#items.push(item);
  }

  /** In the order that they were added. */
  having(wanted: Wanted): readonly Item[] {
    const names = wanted.map(([name]) => name);
    const index = this.#indexes.get(JSON.stringify(names)) ?? {
      read: 0,
      byValues: new Map<string, Item[]>(),
    };
    this.#indexes.set(JSON.stringify(names), index);
    for (const item of this.#items.slice(index.read)) {
      const key = keyOf(names.map((name) => segmentOf(item.case, name)));
      const alike = index.byValues.get(key) ?? [];
      alike.push(item);
      index.byValues.set(key, alike);
    }
    index.read = this.#items.length;
    return index.byValues.get(keyOf(wanted.map(([, value]) => value))) ?? [];
  }
}

const keyOf = (values: string[]) => JSON.stringify(values.map(valueKey));
