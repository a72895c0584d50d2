import type { Json } from '../core/json.ts';
import { together } from '../core/together.ts';
import { batches, type Store } from './store.ts';

/** Looks up cached model answers. Lookups made together share a query. */
export function cacheReader({ db }: Store): (key: string) => Promise<Json | undefined> {
  const lookUp = together(async (keys: string[]) => {
    const found = new Map<string, string>();
    for (const batch of batches(keys)) {
      const rows = await db.selectFrom('cache').select(['key', 'body']).where('key', 'in', batch).execute();
      for (const { key, body } of rows) found.set(key, body);
    }
    return found;
  });

  return async (key) => {
    const body = (await lookUp(key)).get(key);
    return body === undefined ? undefined : JSON.parse(body);
  };
}
