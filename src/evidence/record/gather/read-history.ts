import type { Overruling } from '../../../core/approvals.ts';
import { compareText } from '../../../core/collections.ts';
import type { ReleaseVerdict } from '../../../core/decision.ts';
import type { Report, Run } from '../../../core/run.ts';
import { Rulings } from '../../../gate/decision/rulings.ts';
import type { Grounds } from '../../../gate/packed/packed-input.ts';
import { rulingHash } from '../../../signoff/statement.ts';
import { readAudit } from '../../../store/audit.ts';
import { readCriticalFailures } from '../../../store/critical-failures.ts';
import { readReport } from '../../../store/reports.ts';
import { readSamples } from '../../../store/results.ts';
import { listRuns } from '../../../store/runs.ts';
import type { Store } from '../../../store/store.ts';
import type { History } from '../record.ts';

export interface Decided {
  run: Run;
  report: Report;
  grounds: Grounds;
  /** When, and by whom. */
  at: string;
  by: string;
}

/** `overrulings` are those in force today. */
export async function readHistory(
  store: Store,
  decided: Decided,
  overrulings: Overruling[],
): Promise<History> {
  const { run, report } = decided;
  const others = await otherDecisions(store, run);
  const earlier = new Set(others.filter(({ at }) => at < decided.at).map((other) => other.run)).add(run.id);
  return {
    others,
    elsewhere: Math.max(0, (report.attempt ?? 1) - earlier.size),
    since: await findingsSince(store, decided, overrulings),
  };
}

/** The trail has the decisions on runs that were pruned, and the store has runs that were killed or imported. */
async function otherDecisions(store: Store, { id, plan }: Run): Promise<History['others']> {
  const { version } = plan.candidate;
  const decisions: History['others'] = [];
  for await (const page of readAudit(store, { action: 'gate', about: version })) {
    for (const { at, about } of page)
      decisions.push({ run: String(about.run), at, verdict: about.verdict as ReleaseVerdict });
  }
  const inTrail = new Set(decisions.map(({ run }) => run)).add(id);
  const own = decisions.findLast(({ run }) => run === id);
  for (const { id: run, createdAt: at } of await listRuns(store, { kind: 'gate', targetVersion: version })) {
    if (!inTrail.has(run))
      decisions.push({ run, at, verdict: (await readReport(store, run))?.verdict ?? 'unfinished' });
  }
  return decisions.filter((decision) => decision !== own).sort((a, b) => compareText(a.at, b.at));
}

async function findingsSince(
  store: Store,
  { run, grounds }: Decided,
  overrulings: Overruling[],
): Promise<History['since']> {
  const { suites, standing } = grounds.input;
  const ids = grounds.ids.map((each) => new Set(each));
  const gatingRole = (suite: string, caseId: string, criterionHash: string) => {
    const position = suites.findIndex(({ name }) => name === suite);
    if (!ids[position]?.has(caseId)) return undefined;
    return suites[position]?.criteria.find(({ hash, advisory }) => hash === criterionHash && !advisory)?.role;
  };
  const rulings = new Rulings(overrulings);
  const heeded = new Set([run.id, ...standing.map((failure) => failure.run)]);
  const failures = (await readCriticalFailures(store, run.plan.candidate.version)).filter(
    ({ run: source, suite, caseId, caseHash, criterionHash, digest }) =>
      !heeded.has(source) &&
      gatingRole(suite, caseId, criterionHash) === 'critical' &&
      rulings.outcome(caseHash, criterionHash, digest) !== 'pass',
  );
  // A ruling may reach the lock long after its own time, as by a merge.
  const known = new Set(grounds.approvals.overrulings.map(rulingHash));
  const gating = new Set(
    suites.flatMap(({ criteria }) => criteria.flatMap(({ hash, advisory }) => (advisory ? [] : hash))),
  );
  const failing = overrulings.filter(
    (ruling) =>
      !known.has(rulingHash(ruling)) &&
      gating.has(ruling.criterionHash) &&
      rulings.outcome(ruling.caseHash, ruling.criterionHash, ruling.transcript) === 'fail',
  );
  return { criticalFailures: failures.length, overrulings: await countAboutRun(store, run, failing) };
}

/** How many are about a reply that the run's candidate gave. */
async function countAboutRun(store: Store, run: Run, overrulings: Overruling[]): Promise<number> {
  if (overrulings.length === 0) return 0;
  const replies = new Set<string>();
  for await (const page of readSamples(store, run.id)) {
    for (const { side, caseHash, summary } of page)
      if (side === 'candidate') replies.add(`${caseHash} ${summary.digest}`);
  }
  return overrulings.filter(({ caseHash, transcript }) => replies.has(`${caseHash} ${transcript}`)).length;
}
