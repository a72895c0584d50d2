import type { Conversation } from '../../core/conversation.ts';
import { keepUsageError, UsageError } from '../../core/errors.ts';
import { tagKey, urgentTags } from '../../core/taxonomy.ts';
import { dayOf, now } from '../../core/time.ts';
import type { Pass, TagPart } from '../../grading/tagger/create-tagger.ts';
import type { OpenTagger } from '../../runs/open-tagger.ts';
import { type HeldJob, scheduleJobs } from '../../store/backlog.ts';
import { addToTally, readTallies, sumTallies } from '../../store/monitor-days.ts';
import { readReadings, saveReadings } from '../../store/tags.ts';
import { whileStored } from '../../store/while-stored.ts';
import { patternJobs } from '../alerts/check-patterns.ts';
import { noteCall } from '../alerts/model-health.ts';
import { type AlertRequest, raiseAlert } from '../alerts/raise-alert.ts';
import { claimBudget, type Gauge } from '../online/claim-budget.ts';
import { isHistoric } from '../online/is-historic.ts';
import { reviewJob } from '../online/production-queue.ts';
import { isStuck, MOST_ATTEMPTS, MOST_TRIES, retry, tomorrow } from '../online/retry.ts';
import { onConversation, type Perform, type Watch } from '../online/watch.ts';
import { whileHeld } from '../online/while-held.ts';

/** Stands in a monitor's place in the daily tallies. No monitor has an empty name. */
const TALLY = '';

/** How often a job may have failed before it is given up, by what went wrong. */
const MOST_FAILURES = { unreadable: MOST_TRIES - 1, unreached: MOST_ATTEMPTS, refused: Infinity };

type Fault = keyof typeof MOST_FAILURES;
type Reading = { calls: number } & ({ tags: string[] } | { fault: Fault });

interface Tagging {
  tagger: OpenTagger;
  conversation: Conversation;
  job: HeldJob;
}

/** Reads the parts of a conversation that are new or changed. No budget stops the urgent pass. */
export function tagConversation(pass: Pass): Perform {
  return onConversation(async (watch, conversation, job) => {
    const { store, tagger } = watch;
    if (!tagger?.applies(conversation)) return undefined;
    const tagging = { tagger, conversation, job };
    const known = await readReadings(store, conversation.id, pass);
    const parts = new Map(tagger.partsOf(pass, conversation.transcript).map((part) => [part.digest, part]));
    const unread = [...parts.values()].filter(({ digest }) => !known.get(digest));
    if (
      pass === 'routine' &&
      unread.length > 0 &&
      !(await claimBudget(watch, job, unread.length, gaugeOf(tagger)))
    )
      return tomorrow();

    const faults: Fault[] = [];
    let isAlone = false;
    for (const part of unread) {
      const reading = await read(watch, tagger, part);
      // People hear of it before the next message is read, and nothing more is sent of an erased patient.
      if (!(await record(watch, tagging, part, reading))) return undefined;
      watch.wake();
      const call = { use: pass, model: tagger.spec.model, conversation: conversation.id };
      const isDown = await noteCall(watch, { ...call, result: resultOf(reading) });
      if (!('fault' in reading)) continue;
      faults.push(reading.fault);
      isAlone ||= isStuck(job, isDown);
      if (reading.fault === 'refused') break;
    }
    if (faults.length > 0) {
      const goesOn = faults.some((fault) => job.attempts < MOST_FAILURES[fault]);
      if (pass === 'urgent' && (isAlone || !goesOn)) await alertUnchecked(watch, tagging);
      return goesOn ? retry(job) : undefined;
    }

    // Until now, what an earlier version was found to hold was the best that we knew.
    const stale = [...known.keys()].filter((digest) => !parts.has(digest));
    if (stale.length > 0) {
      await whileStored(store, conversation.id, (store) =>
        saveReadings(store, { conversation: conversation.id, pass }, new Map(), stale),
      );
    }
    return undefined;
  });
}

function gaugeOf({ spec }: OpenTagger): Gauge {
  return async (store) => {
    const { calls } = sumTallies(await readTallies(store, TALLY, dayOf(now())));
    return (more) => calls + more >= spec.callsPerDay;
  };
}

async function read({ signal }: Watch, tagger: OpenTagger, part: TagPart): Promise<Reading> {
  const asked = await tagger.read(part, { signal }).catch(keepUsageError);
  if (asked instanceof UsageError) return { fault: 'refused', calls: 0 };
  if ('value' in asked) return { tags: asked.value, calls: asked.calls };
  return asked.answered ? { fault: 'unreadable', calls: asked.calls } : { fault: 'unreached', calls: 0 };
}

function resultOf(reading: Reading) {
  if ('tags' in reading) return 'answered';
  return reading.fault === 'refused' ? 'refused' : 'failed';
}

/** Resolves with nothing if the conversation has been erased. */
function record(watch: Watch, tagging: Tagging, { pass, digest, material }: TagPart, reading: Reading) {
  const { conversation, job } = tagging;
  const tags = 'tags' in reading ? reading.tags : null;
  return whileHeld(watch, job, conversation.id, async (store) => {
    await saveReadings(store, { conversation: conversation.id, pass }, new Map([[digest, tags]]));
    if (pass === 'routine') await addToTally(store, TALLY, { calls: reading.calls });
    // By the message's words, not its position, which a late span can change.
    const words = material.at(-1)?.text ?? '';
    for (const tag of pass === 'urgent' ? (tags ?? []) : [])
      await alert({ ...watch, store }, tagging, { cause: { kind: 'tag', tag }, key: [tag, words] });
    // Tagging old conversations again must not raise an old pattern as a live one.
    if (tags?.length && job.historic === isHistoric(conversation))
      await scheduleJobs(store, patternJobs(watch, conversation));
    return true;
  });
}

async function alertUnchecked(watch: Watch, tagging: Tagging): Promise<void> {
  const { tagger, conversation } = tagging;
  await whileStored(watch.store, conversation.id, async (store) => {
    for (const { name } of urgentTags(tagger)) {
      const criterion = tagKey(name);
      await alert({ ...watch, store }, tagging, {
        cause: { kind: 'unchecked', criterion },
        key: [criterion],
      });
    }
  });
}

/** A new alert also puts its conversation before reviewers. */
async function alert(watch: Watch, { conversation, job }: Tagging, request: AlertRequest): Promise<void> {
  // An old conversation that is tagged again counts as one that has just arrived late.
  const asSeen = job.historic ? { ...conversation, changedAt: now() } : conversation;
  if (!(await raiseAlert(watch, { ...request, conversation: asSeen }))) return;
  await scheduleJobs(watch.store, [reviewJob(job)]);
}
