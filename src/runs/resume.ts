import { UsageError } from '../core/errors.ts';
import { canonicalJson } from '../core/json.ts';
import type { Run, RunKind, RunPlan } from '../core/run.ts';
import { claimRun, findRun, listRuns, updateRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { endDispatch } from '../store/workers/dispatches.ts';

/** The named run, or else the latest of this kind and target. */
export async function runToResume(
  store: Store,
  kind: RunKind,
  resume: true | string,
  target?: string,
): Promise<Run> {
  const [run] =
    resume === true ? await listRuns(store, { kind, target, limit: 1 }) : [await findRun(store, resume)];
  if (!run) throw new UsageError('There is no earlier run to resume.', { remedy: 'Leave out --resume.' });
  if (run.plan.kind !== kind) {
    throw new UsageError(`Run ${run.id} was started by \`${run.plan.kind}\`.`, {
      remedy: 'Resume it with that command.',
    });
  }
  if (run.status === 'running') throw stillRunning(run);
  return run;
}

/** Of two commands that resume a run at once, the second would overwrite what the first found. */
export async function takeOver(store: Store, run: Run): Promise<void> {
  const progress = await claimRun(store, run.id);
  if (!progress) throw stillRunning(run);
  // Workers outlive a killed run for a while, and know best what it has spent.
  run.progress = { ...progress, spent: (await endDispatch(store, run.id)) ?? progress.spent };
  await updateRun(store, run.id, 'running', run.progress);
}

function stillRunning({ id }: Run): UsageError {
  return new UsageError(`Run ${id} is still running.`, { remedy: 'Wait for it, or stop it first.' });
}

/** Results of two versions must never be mixed in one run. */
export function refuseChangedPlan({ id, plan }: Run, now: RunPlan): void {
  const changed = changedParts(plan, now);
  if (changed.length === 0) return;
  throw new UsageError(`Run ${id} cannot be resumed, because this has changed: ${changed.join('; ')}.`, {
    remedy: 'Undo the change, or leave out --resume to start again.',
  });
}

export function changedParts(before: RunPlan, now: RunPlan): string[] {
  const earlier = fingerprints(before);
  const current = fingerprints(now);
  return [...new Set([...earlier.keys(), ...current.keys()])].filter(
    (part) => canonicalJson(earlier.get(part)) !== canonicalJson(current.get(part)),
  );
}

function fingerprints({ candidate, against, repeats, suites, addresses }: RunPlan): Map<string, unknown> {
  return new Map<string, unknown>([
    ['the target’s code, prompts or settings', candidate.version],
    ['what it is compared with', against && 'target' in against ? against.target.version : against],
    ['the number of repeats', repeats],
    ...Object.entries(addresses ?? {}).map(([name, address]): [string, unknown] => [
      `the address of model "${name}"`,
      address,
    ]),
    ...suites.flatMap(({ name, caseSet, criteria, budgets }): [string, unknown][] => [
      [`the cases of suite "${name}"`, caseSet],
      [`the criteria of suite "${name}"`, [criteria, budgets]],
    ]),
  ]);
}
