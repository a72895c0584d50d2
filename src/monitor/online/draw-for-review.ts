import { DAY, dayOf, later, MINUTE, now, timeAfter, today } from '../../core/time.ts';
import type { Job } from '../../store/backlog.ts';
import type { ConversationHead } from '../../store/conversation-heads.ts';
import { readConversations } from '../../store/conversations.ts';
import { readMark, setMark } from '../../store/monitor-marks.ts';
import { inTransaction } from '../../store/store.ts';
import { drawConversations } from '../draw-conversations.ts';
import type { Monitor } from './open-monitors.ts';
import { queueForReview } from './production-queue.ts';
import type { Perform, Watch } from './watch.ts';

/** Months of old logs would bury the reviewers. */
const LATEST_DAYS = 7;
const SETTLING_MS = 10 * MINUTE;

/** Every population that is drawn from here starts with this. */
export const PRODUCTION = 'production:';

/**
 * A day is drawn from once its conversations have gone quiet, and have had some minutes to be graded. One that arrives
 * late puts the draw off, or it would be made from the first rows of a nightly upload.
 */
export function dailyDrawJobs(
  { waitsForQuiet }: Watch,
  { name, spec }: Monitor,
  { startedAt, endedAt }: ConversationHead,
): Job[] {
  const day = dayOf(startedAt);
  if (spec.reviewPerDay === 0 || day < dayOf(timeAfter(-LATEST_DAYS * DAY)) || day > today()) return [];
  const usual = timeAfter(DAY + spec.quietMinutes * MINUTE + SETTLING_MS, day);
  const isLate = waitsForQuiet && endedAt < timeAfter(-SETTLING_MS);
  const dueAt = isLate ? later(usual, timeAfter(SETTLING_MS)) : usual;
  return [{ kind: 'review-draw', about: `${day}:${name}`, dueAt }];
}

/**
 * Queues a simple random sample of one day's conversations. It takes the lowest lots, which are the surest to have
 * been graded, and is made once: a second draw would give some conversations two chances.
 */
export const drawForReview: Perform = async (watch, [{ about }]) => {
  const day = dayOf(about);
  const monitor = watch.monitors.find(({ name }) => about === `${day}:${name}`);
  const population = PRODUCTION + about;
  if (!monitor || (await readMark(watch.store, population))) return undefined;

  const { ids, population: size } = await drawConversations(watch.store, {
    from: timeAfter(0, day),
    to: timeAfter(DAY, day),
    most: monitor.spec.reviewPerDay,
    eligible: (page) => page.filter((head) => head.turns > 0 && monitor.applies(head)),
  });
  const drawn = await readConversations(watch.store, ids);
  await inTransaction(watch.store, async (store) => {
    await queueForReview({ ...watch, store }, drawn, {
      kind: 'random',
      population,
      chance: ids.length / size,
    });
    await setMark(store, population, now());
  });
  return undefined;
};
