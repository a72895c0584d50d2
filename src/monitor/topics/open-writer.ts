import * as z from 'zod';
import type { Cache } from '../../core/cache.ts';
import { contentHash } from '../../core/hash.ts';
import { type Asked, ask, systemPromptOf } from '../../grading/ask.ts';
import type { Block } from '../../grading/blocks.ts';
import type { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { writerModel } from '../../runs/writer-model.ts';
import { openPrivacy } from '../privacy/open-privacy.ts';

export const NO_IDENTIFIERS =
  'Leave out anything that could identify a person: names, places, employers, dates, ages and numbers.';

const QUESTION = {
  instructions: `Say what a conversation between a user and an assistant is about, in one general sentence of at most 15 words. ${NO_IDENTIFIERS}`,
  answer: z.object({ summary: z.string().min(1) }),
};
const LONGEST_SUMMARY = 400;

/** The model that writes of topics. All that it writes is redacted before it is kept or shown. */
export interface Writer {
  model: ReturnType<typeof writerModel>['model'];
  calls: Calls;
  cacheScope: string;
  /** Changes whenever the same material could be summarised or redacted differently. */
  digestOf(material: Block[]): string;
  summarise(material: Block[], cache?: Cache): Promise<Asked<string>>;
  /** Redacted, on one line, and cut to a length. */
  clean(text: string, longest: number): Promise<string>;
}

export async function openWriter(workspace: Workspace, calls: Calls, asked?: string): Promise<Writer> {
  const { project, store, signal } = workspace;
  const { model, cacheScope } = writerModel(workspace, asked);
  const redact = await openPrivacy(project, store);
  const { redact: hook, keep } = project.config.privacy;
  const method = [model.identity, cacheScope, systemPromptOf(QUESTION), { redact: hook, keep }];

  async function clean(text: string, longest: number): Promise<string> {
    const redacted = await redact((redactor) => redactor.text(text));
    return [...redacted.replace(/[\s\p{Cc}]+/gu, ' ').trim()].slice(0, longest).join('');
  }

  return {
    model,
    calls,
    cacheScope,
    clean,
    digestOf: (material) => contentHash('summary/1', [method, material]),
    async summarise(material, cache) {
      const asked = calls.count(await ask(model, { ...QUESTION, material }, { signal, cache }));
      if ('problem' in asked) return asked;
      const value = await clean(asked.value.summary, LONGEST_SUMMARY);
      const spent = { usage: asked.usage, calls: asked.calls };
      return value ? { ...spent, value } : { ...spent, problem: 'The summary was empty.', answered: true };
    },
  };
}
