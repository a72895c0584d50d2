import { scopeMatcher } from '../core/segment-filter.ts';
import { createTagger, type Tagger } from '../grading/tagger/create-tagger.ts';
import { loadTaxonomy, taggingSpec } from '../project/load-taxonomy.ts';
import type { TaggingSpec } from '../project/schema/taxonomy.ts';
import { cacheScopeOf, servedAt } from './model-address.ts';
import type { Workspace } from './workspace.ts';

export interface OpenTagger extends Tagger {
  spec: TaggingSpec;
  applies: ReturnType<typeof scopeMatcher>;
  cacheScope: string;
  servedAt?: string;
}

/** Rejects with a `UsageError` where the project has no taxonomy, or a faulty one. */
export async function openTagger({ project, models }: Workspace): Promise<OpenTagger> {
  const spec = taggingSpec(project);
  return {
    ...createTagger(await loadTaxonomy(project), models.get(spec.model, 'tags.model')),
    spec,
    applies: scopeMatcher(spec),
    cacheScope: cacheScopeOf(project, spec.model),
    servedAt: servedAt(project, spec.model) || undefined,
  };
}
