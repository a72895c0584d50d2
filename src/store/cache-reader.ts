import type { Json } from '../core/json.ts';
import { batches, type Store } from './store.ts';

/** Looks up cached model answers. Lookups made together share a query. */
export function cacheReader({ db }: Store): (key: string) => Promise<Json | undefined> {
  let waiting: { keys: string[]; found: Promise<Map<string, string>> } | undefined;

  async function lookUp(keys: string[]): Promise<Map<string, string>> {
    waiting = undefined;
    const found = new Map<string, string>();
    for (const batch of batches(keys)) {
      for (const { key, body } of await db
        .selectFrom('cache')
        .select(['key', 'body'])
        .where('key', 'in', batch)
        .execute()) {
        found.set(key, body);
      }
    }
    return found;
  }

  return async (key) => {
    if (!waiting) {
      const keys: string[] = [];
      waiting = { keys, found: new Promise(setImmediate).then(() => lookUp(keys)) };
    }
    waiting.keys.push(key);
    const body = (await waiting.found).get(key);
    return body === undefined ? undefined : JSON.parse(body);
  };
}
