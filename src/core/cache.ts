import type { Json } from './json.ts';

/** Remembers model answers by a hash of the whole request. A call that must be fresh is handed none. */
export interface Cache {
  get(key: string): Promise<Json | undefined>;
  set(key: string, value: Json): void;
}
