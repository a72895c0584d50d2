import { resolve } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../core/errors.ts';
import type { GuardStep } from '../core/guard-step.ts';
import { openModels } from '../models/open-models.ts';
import { configSchema, guardSchema } from '../project/schema/config.ts';
import { validate } from '../project/validate.ts';
import { feedbackOn } from './feedback-on.ts';
import { type Conversation, type Guard, type Rejection, undecided, type WriteDraft } from './guard.ts';
import { openReviewer } from './open-reviewer.ts';
import { orUndecided } from './or-undecided.ts';
import { reviewDraft, textOf } from './review-draft.ts';

export interface GuardOptions {
  /** Rubric files. A draft must pass every criterion that applies, signed or not. */
  rubrics: string | string[];
  /** What the patient gets when no draft is accepted. */
  fallback: string;
  /** The judges, written as in a configuration. */
  models?: z.input<typeof configSchema>['models'];
  /** What paths are relative to. The default is the working directory. */
  directory?: string;
  /** The most drafts for one reply. The default is 3. */
  tries?: number;
  /** Seconds for one reply, with all its drafts and reviews. The default is 60. */
  timeout?: number;
}

const optionsSchema = guardSchema.extend({
  fallback: z.string().regex(/\S/, 'Write the text that the patient gets when no draft is accepted.'),
  models: configSchema.shape.models,
  directory: z.string().default('.'),
  tries: z.int().min(1).max(10).default(3),
});

/** Rejects with a `UsageError` for any fault in the options or rubrics. */
export async function createGuard(options: GuardOptions): Promise<Guard> {
  const spec = validate(optionsSchema, options, () => 'createGuard');
  const models = openModels(spec.models);
  // What a check's command prints may hold patient text, so it stays out of the application's logs.
  const setting = { directory: resolve(spec.directory), models, onOutput() {} };
  const { criteria, review, close } = await openReviewer(spec, setting);
  const name = [...new Set(criteria.map(({ source }) => source.rubric))].join(', ');

  async function findDraft(
    conversation: Conversation,
    write: WriteDraft,
    rejections: Rejection[],
    signal: AbortSignal,
  ) {
    while (rejections.length < spec.tries) {
      const draft = await write({
        rejections: [...rejections],
        feedback: feedbackOn(rejections, criteria),
        signal,
      });
      signal.throwIfAborted();
      const text = textOf(draft);
      const ruling = await reviewDraft(criteria, conversation, draft, signal);
      if (ruling.outcome !== 'rejected') return { ...ruling, text };
      rejections.push({ draft: text, faults: ruling.faults });
    }
    return { outcome: 'rejected' as const };
  }

  return {
    review,
    async reply(conversation, write) {
      const rejections: Rejection[] = [];
      const end = await orUndecided(spec.timeout, conversation.signal, (signal) =>
        findDraft(conversation, write, rejections, signal).catch((error) =>
          undecided('draft-error', messageOf(error)),
        ),
      );
      const rejected = rejections.map(({ faults }) => faults.map(({ criterion }) => criterion));
      const step: GuardStep = { kind: 'guard', name, rejected };
      if (end.outcome === 'accepted') return { text: end.text, step, rejections };
      const text = conversation.fallback?.trim() ? conversation.fallback : spec.fallback;
      if (end.outcome === 'rejected') return { text, step: { ...step, fallback: 'rejected' }, rejections };
      return { text, step: { ...step, fallback: end.cause }, rejections, problem: end.problem };
    },
    async close() {
      await Promise.all([close(), models.close()]);
    },
  };
}
