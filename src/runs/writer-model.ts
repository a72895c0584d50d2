import type { Model } from '../models/model.ts';
import { cacheScopeOf } from './model-address.ts';
import type { Workspace } from './workspace.ts';

/** Undefined where the project has neither. */
export function defaultWriter({ config }: Workspace['project']): string | undefined {
  return ['writer', 'judge'].find((name) => Object.hasOwn(config.models, name));
}

/** The model that drafts, summarises and suggests: the one asked for, else `writer`, else `judge`. */
export function writerModel(
  { project, models }: Workspace,
  asked?: string,
): { name: string; model: Model; cacheScope: string } {
  const name = asked ?? defaultWriter(project) ?? 'judge';
  return { name, model: models.get(name, project.configFile), cacheScope: cacheScopeOf(project, name) };
}
