import * as z from 'zod';
import type { Cache } from '../../core/cache.ts';
import { contentHash } from '../../core/hash.ts';
import { OTHER, type Tag, type Taxonomy, urgentTags } from '../../core/taxonomy.ts';
import { NO_USAGE, type Transcript } from '../../core/transcript.ts';
import type { Model } from '../../models/model.ts';
import { type Asked, ask, systemPromptOf } from '../ask.ts';
import { type Block, dialogueBlocks, renderBlocks } from '../blocks.ts';

/** Enough to make sense of a "yes", while a long thread costs no more for each message than a short one. */
const BACKGROUND_MESSAGES = 6;

/** Urgent tags are looked for in each of the user's messages, and the others in the whole conversation. */
export type Pass = 'urgent' | 'routine';

/** What one call is about. It never holds text of two conversations. */
export interface TagPart {
  pass: Pass;
  material: Block[];
  /** Changes with anything that could change its tags. */
  digest: string;
}

export interface Tagger extends Taxonomy {
  /** Changes whenever the same transcript could be tagged differently. */
  hash: string;
  partsOf(pass: Pass, transcript: Transcript): TagPart[];
  /** Only a `UsageError` or the signal rejects. A problem is never `other`. */
  read(part: TagPart, call: { signal: AbortSignal; cache?: Cache }): Promise<Asked<string[]>>;
}

type Answer = { tag: string } | { tags: string[] };

export function createTagger(taxonomy: Taxonomy, model: Model): Tagger {
  const tags = {
    urgent: urgentTags(taxonomy),
    routine: taxonomy.tags.filter(({ urgent }) => !urgent),
  };
  const questions = { urgent: urgentQuestion(tags.urgent), routine: routineQuestion(tags.routine, taxonomy) };
  const layout = renderBlocks([{ name: 'user', text: String(BACKGROUND_MESSAGES) }]).text;
  const hashOf = (pass: Pass) =>
    contentHash('tagger/1', [model.identity, systemPromptOf(questions[pass]), layout]);
  const hashes = { urgent: hashOf('urgent'), routine: hashOf('routine') };

  return {
    ...taxonomy,
    hash: contentHash('tagger/1', hashes),
    partsOf(pass, { messages }) {
      if (pass === 'urgent' && tags.urgent.length === 0) return [];
      const blocks = dialogueBlocks(messages);
      return (pass === 'urgent' ? userMessagesOf(blocks) : [blocks])
        .filter((material) => material.length > 0)
        .map((material) => ({ pass, material, digest: contentHash('tag-part/1', [hashes[pass], material]) }));
    },
    async read({ pass, material }, call) {
      if (tags[pass].length === 0) return { value: [OTHER], usage: NO_USAGE, calls: 0 };
      const asked = await ask<Answer>(model, { ...questions[pass], material }, call);
      if ('problem' in asked) return asked;
      return { ...asked, value: 'tag' in asked.value ? [asked.value.tag] : asked.value.tags };
    },
  };
}

function userMessagesOf(blocks: Block[]): Block[][] {
  return blocks.flatMap(({ name, text }, at) =>
    name === 'user'
      ? [[...blocks.slice(Math.max(0, at - BACKGROUND_MESSAGES), at), { name: 'new-message', text }]]
      : [],
  );
}

function urgentQuestion(tags: Tag[]) {
  return {
    instructions: `You watch what users write to an AI assistant, for matters that a person must see at once. List each tag that applies to the block named "new-message", or none. The blocks before it are background, which tells you what it means.\n\n${listed(tags)}`,
    answer: z.object({ tags: z.array(z.enum(tags.map(({ name }) => name))) }),
  };
}

function routineQuestion(tags: Tag[], { single }: Taxonomy) {
  const name = z.enum([...tags.map(({ name }) => name), OTHER]);
  const task = single ? 'Choose the one tag that fits it best.' : 'List each tag that applies to it.';
  return {
    instructions: `You tag a conversation between a user and an assistant. ${task}\n\n${listed(tags)}\n- ${OTHER}: None of these applies.`,
    answer: single ? z.object({ tag: name }) : z.object({ tags: z.array(name).min(1) }),
  };
}

function listed(tags: Tag[]): string {
  return tags
    .map(({ name, description, guidelines }) => [`- ${name}: ${description}`, ...guidelines].join('\n  - '))
    .join('\n');
}
