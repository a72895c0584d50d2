import { bytesHash } from '../core/hash.ts';
import { isLoopback } from '../core/is-loopback.ts';
import { canonicalJson, type Json, type JsonObject } from '../core/json.ts';
import { modelAddress } from '../runs/model-address.ts';
import type { Workspace } from '../runs/workspace.ts';

/** A model as a signature binds it. Any server can answer to a name, so where it is served is bound too. */
export function signedModel({ project, models }: Workspace, name: string, place: string): JsonObject {
  const identity = Object(models.get(name, place).identity);
  const url = URL.parse(modelAddress(project, name));
  return url ? { ...identity, servedAt: servedAt(url) } : identity;
}

/** A local port differs between machines. A path may choose the model, and may hold a key. */
function servedAt({ hostname, host, pathname }: URL): string {
  if (isLoopback(hostname)) return 'localhost';
  return `${host} (path ${bytesHash(pathname.replace(/\/+$/, '')).slice(0, 12)})`;
}

/** `openai/gpt-5-mini`, with any settings and address. */
export function modelText(identity: Json): string {
  const { provider, model, servedAt, ...settings } = Object(identity);
  const set = Object.keys(settings).length > 0 ? ` ${canonicalJson(settings)}` : '';
  return `${provider}/${model}${set}${servedAt ? ` at ${servedAt}` : ''}`;
}
