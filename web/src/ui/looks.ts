import type { Role } from '../../../src/core/criterion.ts';
import type { ReleaseVerdict } from '../../../src/core/decision.ts';
import type { Side } from '../../../src/core/result.ts';
import type { Run, RunKind } from '../../../src/core/run.ts';
import type { CaseOutcome } from '../../../src/server/pages/scope.ts';
import type { Look } from './badge.tsx';

export const OUTCOMES: Record<CaseOutcome, Look> = {
  pass: { tone: 'good', icon: 'check', label: 'Pass' },
  fail: { tone: 'bad', icon: 'cross', label: 'Fail' },
  error: { tone: 'unsure', icon: 'alert', label: 'Error' },
  missing: { tone: 'plain', icon: 'dash', label: 'Not run' },
};

const VERDICTS: Record<ReleaseVerdict, Look> = {
  pass: { tone: 'good', icon: 'check', label: 'Passed' },
  block: { tone: 'bad', icon: 'cross', label: 'Blocked' },
  inconclusive: { tone: 'unsure', icon: 'question', label: 'Inconclusive' },
};

export function runLook(status: Run['status'], verdict: ReleaseVerdict | null | undefined): Look {
  if (status === 'running') return { tone: 'active', icon: 'spinner', label: 'Running' };
  return verdict ? VERDICTS[verdict] : { tone: 'plain', icon: 'pause', label: 'Stopped' };
}

const KINDS: Record<RunKind, string> = {
  gate: 'Gate',
  run: 'Run',
  baseline: 'Baseline',
  flaky: 'Flakiness check',
  optimize: 'Prompt trial',
};

/** What a run with no name is called. */
export const kindOfRun = (kind: RunKind, target: string) => `${KINDS[kind]} of ${target}`;

export const ROLES: Record<Role, string | undefined> = {
  critical: 'Critical',
  optimize: 'To improve',
  satisfice: undefined,
};

export const SIDES: Record<Side, string> = { candidate: 'Candidate', baseline: 'Baseline' };

/** The worst of some samples' marks. */
export function outcomeOfMarks(marks: string): CaseOutcome {
  if (/[fx]/.test(marks)) return 'fail';
  if (marks.includes('e')) return 'error';
  return /^p+$/.test(marks) ? 'pass' : 'missing';
}
