import type { Reason } from '../core/decision.ts';
import type { Run } from '../core/run.ts';
import { listOf } from '../core/words.ts';
import { readReport } from '../store/reports.ts';
import { listRuns } from '../store/runs.ts';
import type { Store } from '../store/store.ts';

export interface Attempt {
  run: string;
  verdict: string;
}

/**
 * The gate's guarantee holds for one attempt, so trying again until it passes has to show. `carried` are the attempts
 * on this version that other machines made.
 */
export async function countAttempts(
  store: Store,
  run: Run,
  carried: Attempt[],
): Promise<{ attempt: number; warnings: Reason[] }> {
  const gates = await listRuns(store, { kind: 'gate', targetVersion: run.plan.candidate.version });
  const earlier = carried.filter((attempt) => !gates.some(({ id }) => id === attempt.run));
  const later: Attempt[] = [];
  for (const { id, createdAt } of gates.reverse()) {
    if (id === run.id) continue;
    const verdict = (await readReport(store, id))?.verdict ?? 'unfinished';
    (createdAt < run.createdAt ? earlier : later).push({ run: id, verdict });
  }
  // A new CI machine may know of no earlier run, but GitHub Actions counts a job's re-runs.
  const reruns = Number(process.env.GITHUB_RUN_ATTEMPT ?? 1) || 1;
  const attempt = Math.max(earlier.length + 1, reruns, (await readReport(store, run.id))?.attempt ?? 1);
  if (attempt === earlier.length + 1 && [...earlier, ...later].every(({ verdict }) => verdict === 'pass'))
    return { attempt, warnings: [] };

  const warning: Reason = {
    kind: 'attempts',
    effect: 'warning',
    message: `This is attempt ${attempt} on the same version of the candidate.${listed('Earlier', earlier)}${listed('Later', later)}`,
    remedy:
      'Read what stopped the other attempts: each new attempt is another chance for a real fault to slip through.',
  };
  return { attempt, warnings: [warning] };
}

function listed(label: string, attempts: Attempt[]): string {
  if (attempts.length === 0) return '';
  return ` ${label}: ${listOf(attempts.map(({ run, verdict }) => `${run} (${verdict})`))}.`;
}
