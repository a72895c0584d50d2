import type { Conversation } from '../../core/conversation.ts';
import { guardStepsOf } from '../../core/transcript.ts';
import { addToTally, type Tally } from '../../store/monitor-days.ts';
import { readSample, updateSample } from '../../store/online-samples.ts';
import { inTransaction } from '../../store/store.ts';
import { type Observation, observeDrift } from '../alerts/observe-drift.ts';
import { assign, lotOf } from './assign.ts';
import { readSpending } from './budget.ts';
import { claimBudget, type Gauge } from './claim-budget.ts';
import { gradeCriterion, type Progress } from './grade-criterion.ts';
import type { MonitoredCriterion } from './open-monitors.ts';
import { partsOf } from './parts-of.ts';
import { retry, tomorrow } from './retry.ts';
import { onConversation } from './watch.ts';

/** Grades a quiet conversation by one monitor's other criteria, if it is drawn. Once drawn, it is never dropped. */
export const gradeSample = onConversation(async (watch, conversation, job) => {
  const monitor = watch.monitors.find(({ name }) => name === job.about);
  const key = { conversation: conversation.id, monitor: job.about };
  const sample = await readSample(watch.store, key);
  if (!sample) return undefined;
  const note = (change: Parameters<typeof updateSample>[2], tally: Partial<Tally> = {}) =>
    inTransaction(watch.store, async (store) => {
      await updateSample(store, key, change);
      await addToTally(store, job.about, tally);
    });
  if (sample.state === 'deferred') await note({ state: 'offered' });
  if (!monitor?.applies(conversation)) return undefined;

  const spending = await readSpending(watch.store, monitor);
  const chance = sample.chance ?? spending.chance;
  const drawn = lotOf(conversation) < chance;
  if (sample.chance === null) await note({ chance }, { drawn: drawn ? 1 : 0 });
  if (!drawn) return undefined;
  const assignments = assign(watch.monitors, conversation).filter(
    (assignment) => assignment.monitor === monitor && !assignment.criterion.critical,
  );
  const calls = assignments.flatMap(({ criterion }) =>
    criterion.model === undefined ? [] : partsOf(criterion, conversation),
  ).length;
  const gauge: Gauge = async (store) => (await readSpending(store, monitor)).isSpentAfter;
  const isLimited = calls > 0 && Object.keys(monitor.spec.budget).length > 0;
  if (spending.spent || (isLimited && !(await claimBudget(watch, job, calls, gauge)))) {
    if (sample.state !== 'graded') await note({ state: 'deferred' });
    return tomorrow();
  }

  const observations = guardObservations(conversation);
  let again = false;
  for (const assignment of assignments) {
    const progress = await gradeCriterion(watch, { ...assignment, conversation, job, chance });
    observations.push(...observationsOf(assignment.criterion, progress));
    again ||= progress.waits !== undefined;
  }
  await observeDrift(watch, monitor, conversation, observations);
  if (again) return retry(job);
  if (sample.state !== 'graded') await note({ state: 'graded' }, { graded: 1 });
  return undefined;
});

function guardObservations({ transcript }: Conversation): Observation[] {
  const steps = guardStepsOf(transcript.turns);
  return steps.length > 0 ? [{ measure: 'fallbacks', failed: steps.some(({ fallback }) => fallback) }] : [];
}

function observationsOf(criterion: MonitoredCriterion, { outcome, calls }: Progress): Observation[] {
  const observations: Observation[] = [];
  if (outcome === 'pass' || outcome === 'fail')
    observations.push({ measure: 'failures', criterion, failed: outcome === 'fail' });
  const judged = calls.filter(({ verdict }) => verdict.judge);
  if (judged.length > 0)
    observations.push({
      measure: 'errors',
      criterion,
      failed: judged.some(({ verdict }) => verdict.outcome === 'error'),
    });
  return observations;
}
