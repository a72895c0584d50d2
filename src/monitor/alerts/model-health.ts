import { now, today } from '../../core/time.ts';
import type { Watch } from '../online/watch.ts';
import { raiseAlert } from './raise-alert.ts';

const CONVERSATIONS_UNTIL_ALERT = 3;

export interface Call {
  /** What the model is used for, such as a criterion's key. */
  use: string;
  model: string;
  conversation: string;
  /** `refused` is a fault of the set-up, such as a wrong key. */
  result: 'answered' | 'failed' | 'refused';
}

/** The failures since the last answer. */
interface Streak {
  downSince?: string;
  conversations: Set<string>;
}

const streaks = new WeakMap<Watch['models'], Map<string, Streak>>();

/**
 * Tells people when a model fails on one conversation after another: again for each new outage, and daily while one
 * lasts. Resolves with whether it is down, as opposed to failing on this conversation alone.
 */
export async function noteCall(watch: Watch, { use, model, conversation, result }: Call): Promise<boolean> {
  const byUse = streaks.get(watch.models) ?? new Map<string, Streak>();
  streaks.set(watch.models, byUse);
  if (result === 'answered') {
    byUse.delete(use);
    return false;
  }
  const streak = byUse.get(use) ?? { conversations: new Set() };
  byUse.set(use, streak);
  if (streak.conversations.size < CONVERSATIONS_UNTIL_ALERT) streak.conversations.add(conversation);
  const refused = result === 'refused';
  if (!refused && streak.conversations.size < CONVERSATIONS_UNTIL_ALERT) return false;

  streak.downSince ??= now();
  // By the hour, so that a model that comes and goes raises no storm.
  const key = [model, streak.downSince.slice(0, 13), today()];
  await raiseAlert(watch, { cause: { kind: 'judge', model, refused }, key });
  watch.wake();
  return true;
}
