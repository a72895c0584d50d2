import { bytesHash } from '../core/hash.ts';
import { isLoopback } from '../core/is-loopback.ts';
import type { ModelHosts } from '../core/run.ts';
import { addressOf, addressOfObject } from '../models/address-of.ts';
import type { Project } from '../project/load-project.ts';

/** Any other parameter may choose the model. */
const KEY_PARAMETER = /^(x[-_])?((api|access|auth|client|subscription)[-_]?)?(key|token|secret|password)$/i;

/** A model's identity leaves its address out, yet two local servers may serve different weights under one name. */
export function modelAddress({ config }: Project, name: string): string {
  const spec = config.models[name];
  return (spec && ('use' in spec ? addressOfObject(spec.use) : addressOf(spec))) || '';
}

/**
 * An address as signatures and runs bind it, or empty for a provider's own. A local port differs between machines.
 * A path or query may choose the model, and may hold a key, so each is hashed.
 */
export function servedAt(project: Project, name: string): string {
  const url = URL.parse(modelAddress(project, name));
  if (!url) return '';
  const query = queryWithoutKeys(url);
  const server = isLoopback(url.hostname)
    ? 'localhost'
    : `${url.host} ${hashedPart('path', url.pathname.replace(/\/+$/, ''))}`;
  return query ? `${server} ${hashedPart('query', query)}` : server;
}

/** Unlike `servedAt`, it tells one machine's local servers apart. A key may still be replaced. */
export function addressHash(project: Project, name: string): string {
  const url = URL.parse(modelAddress(project, name));
  return url ? bytesHash(`${url.origin}${url.pathname}?${queryWithoutKeys(url)}`).slice(0, 12) : '';
}

const hashedPart = (name: string, text: string) => `(${name} ${bytesHash(text).slice(0, 12)})`;

/** So that a key can be replaced under a signature, and no guess at one can be tested against the lock. */
function queryWithoutKeys({ searchParams }: URL): string {
  const query = new URLSearchParams([...searchParams].filter(([name]) => !KEY_PARAMETER.test(name)));
  query.sort();
  return query.toString();
}

/** Keeps apart the cached answers of equally named models at different addresses. */
export function cacheScopeOf(project: Project, model: string | undefined): string {
  return bytesHash(model === undefined ? '' : modelAddress(project, model)).slice(0, 8);
}

/** Host names only, since the rest of an address may hold a key. */
export function modelHosts(project: Project, judges: string[], target: string): ModelHosts {
  const hostOf = (name: string) => URL.parse(modelAddress(project, name))?.hostname;
  const spec = project.config.targets[target];
  const served = judges.map((name) => [name, hostOf(name)]).filter(([, host]) => host);
  return {
    judges: Object.fromEntries(served),
    target: spec && 'model' in spec ? hostOf(spec.model) : undefined,
  };
}
