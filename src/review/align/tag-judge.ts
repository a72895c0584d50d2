import { combineTags, OTHER, roleOf, type Tag, tagCriterion, tagOpinion } from '../../core/taxonomy.ts';
import { addUsage, NO_USAGE } from '../../core/transcript.ts';
import { barFor } from '../../core/validation.ts';
import type { Pass } from '../../grading/tagger/create-tagger.ts';
import type { OpenTagger } from '../../runs/open-tagger.ts';
import type { Workspace } from '../../runs/workspace.ts';
import type { ConfiguredJudge } from './judge.ts';

/** The tagger as a judge of one tag. It makes the very calls that production does, which all tags share. */
export function tagJudge(
  { signal }: Pick<Workspace, 'signal'>,
  tagger: OpenTagger,
  tag: Tag,
): ConfiguredJudge {
  const own: Pass = tag.urgent ? 'urgent' : 'routine';
  const passes: Pass[] = tag.name === OTHER ? ['routine', 'urgent'] : [own];
  return {
    kind: 'configured',
    criterion: tagCriterion(tag),
    bar: barFor(roleOf(tag)),
    hash: tagger.hash,
    examples: [],
    cacheScope: tagger.cacheScope,
    servedAt: tagger.servedAt,
    async grade({ transcript }, cache) {
      const found: string[] = [];
      let usage = NO_USAGE;
      for (const part of passes.flatMap((pass) => tagger.partsOf(pass, transcript))) {
        const asked = await tagger.read(part, { signal, cache });
        usage = addUsage(usage, asked.usage);
        if ('problem' in asked) return { outcome: 'error', critique: asked.problem, usage };
        found.push(...asked.value);
      }
      return { ...tagOpinion(tag, combineTags(found)), usage };
    },
  };
}
