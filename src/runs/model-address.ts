import { bytesHash } from '../core/hash.ts';
import { isLoopback } from '../core/is-loopback.ts';
import type { ModelHosts } from '../core/run.ts';
import type { Project } from '../project/load-project.ts';

/** A model's identity leaves its address out, yet two local servers may serve different weights under one name. */
export function modelAddress({ config }: Project, name: string): string {
  const spec = config.models[name];
  return (spec && 'baseUrl' in spec && spec.baseUrl) || '';
}

/**
 * An address as signatures and runs bind it, or empty for a provider's own. A local port differs between machines.
 * A path may choose the model, and may hold a key.
 */
export function servedAt(project: Project, name: string): string {
  const url = URL.parse(modelAddress(project, name));
  if (!url) return '';
  if (isLoopback(url.hostname)) return 'localhost';
  return `${url.host} (path ${bytesHash(url.pathname.replace(/\/+$/, '')).slice(0, 12)})`;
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
