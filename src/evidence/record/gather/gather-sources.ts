import manifest from '../../../../package.json' with { type: 'json' };
import { rollUpText } from '../../../core/case-criterion.ts';
import { keepUsageError, UsageError } from '../../../core/errors.ts';
import { now } from '../../../core/time.ts';
import type { Grounds } from '../../../gate/packed/packed-input.ts';
import { findEndedRun } from '../../../gate/stored-run.ts';
import { type Criterion, criterionKey } from '../../../project/rubric.ts';
import { declaredName } from '../../../runs/aim-suites.ts';
import { readFailures } from '../../../runs/read-failures.ts';
import type { Workspace } from '../../../runs/workspace.ts';
import { approvalsInForce } from '../../../signoff/approvals-in-force.ts';
import { openFindings } from '../../../signoff/lint/open-findings.ts';
import { lockProblems } from '../../../signoff/lock-problems.ts';
import { openRubricBook } from '../../../signoff/rubric-book.ts';
import { ofType, rulingHash, withHashedText } from '../../../signoff/statement.ts';
import type { Trust } from '../../../signoff/trust.ts';
import { decidedRuns, readGrounds } from '../../../store/grounds.ts';
import { readReport } from '../../../store/reports.ts';
import type { Store } from '../../../store/store.ts';
import { checkTrail } from '../../audit/check-trail.ts';
import { keyOf } from '../key-of.ts';
import type { PatientText, Release, Sources } from '../record.ts';
import { recordedReason } from '../recorded-reason.ts';
import { countLabels } from './count-labels.ts';
import { gradedCriteria } from './graded-criteria.ts';
import { loadHazardLog } from './load-hazard-log.ts';
import { type Decided, readHistory } from './read-history.ts';
import { withoutCaseIds } from './without-case-ids.ts';

/** A gate's latest decision on a run. Without a reference, the latest decision of all. */
export async function findDecided(store: Store, reference: string | undefined): Promise<Decided> {
  const wanted = reference ?? (await decidedRuns(store))[0];
  if (wanted === undefined) {
    throw new UsageError('No gate has decided on a release here yet.', {
      remedy: 'Run `countersign gate` first.',
    });
  }
  const run = await findEndedRun(store, wanted);
  const [stored, report] = [await readGrounds<Grounds>(store, run.id), await readReport(store, run.id)];
  if (stored && report) return { run, report, ...stored };
  throw new UsageError(`No gate has decided on run ${run.id} in this store.`, {
    remedy: `Decide on its stored results with \`countersign gate --from ${run.id}\`.`,
  });
}

export async function gatherSources(
  workspace: Workspace,
  decided: Decided,
  { withText, countersigner }: { withText: boolean; countersigner: string | null },
): Promise<Sources> {
  const { project, store } = workspace;
  const { input, circumstances, approvals } = decided.grounds;
  const book = await openRubricBook(workspace);
  const { lock, trust } = book;
  const today = (await book.written()).flatMap(({ criteria }) => criteria);
  const taken = new Set(input.suites.flatMap(({ criteria }) => criteria.map(keyOf)));
  const graded = await gradedCriteria(store, decided.run, trust);
  const suitesRun = new Set(input.suites.map(({ name }) => declaredName(project.config.suites, name)));
  return {
    written: { at: now(), by: store.user, countersign: manifest.version, countersigner },
    release: releaseOf(decided),
    hazardLog: await loadHazardLog(project, [...new Set([...today.map(criterionKey), ...taken])]),
    wording: Object.fromEntries([...graded].map(([hash, { spec }]) => [hash, wordsFor(spec)])),
    project: {
      suitesNotRun: Object.keys(project.config.suites).filter((name) => !suitesRun.has(name)),
      criteriaNotRun: today.map(criterionKey).filter((key) => !taken.has(key)),
      conflicts: await openConflicts(workspace),
    },
    history: await readHistory(store, decided, approvalsInForce(lock, trust).overrulings),
    signoff: {
      statements: lock.signed.map((entry) => ({ ...entry, act: withHashedText(entry.act) })),
      overrulings: approvals.overrulings.map(rulingHash),
      waivers: approvals.waivers.map(rulingHash),
      lockFaults: (await lockProblems(project, lock, trust))
        .filter((problem) => problem.effect !== 'warning' && !trust.problems.includes(problem))
        .map(withoutCaseIds),
    },
    validations: lock.validations.filter(({ criterion }) => taken.has(criterion)),
    labels: await countLabels(store, decided.run, graded),
    // The record says where each judge stands today.
    circumstances: circumstances
      .filter(({ kind }) => kind !== 'unvalidated-judges')
      .map((reason) => recordedReason(withText ? reason : { ...reason, message: withoutCaseIds(reason) })),
    trail: await checkTrail(store),
    text: withText ? await textOf(store, decided, trust) : null,
    verdicts: input,
  };
}

/** Lint reads every rubric's file, whereas a signed rubric gates without one. */
async function openConflicts(workspace: Workspace): Promise<Sources['project']['conflicts']> {
  const linted = await openFindings(workspace).catch(keepUsageError);
  if (linted instanceof UsageError) return null;
  const conflicts = linted.findings.filter(({ kind }) => kind === 'conflict');
  return conflicts.map(({ criteria }) => criteria.map(({ key }) => key));
}

/** A run's name, note and filters are left out: people type patients' ids into them. */
function releaseOf({ run: { id, createdAt, git, plan }, report, at, by }: Decided): Release {
  const { against } = plan;
  const version = against && against.kind !== 'baseline' ? against.target.version : null;
  return {
    run: id,
    startedAt: createdAt,
    decidedAt: at,
    decidedBy: by,
    git,
    profile: plan.selection.profile ?? null,
    candidate: plan.candidate,
    against: report.against === null ? null : { label: report.against, version },
    judges: plan.judges,
    hosts: plan.hosts ?? { judges: {} },
    suites: plan.suites.map(({ name, cases, caseSet, rubrics, patient }) => ({
      name,
      cases,
      caseSet,
      rubrics,
      patient,
    })),
  };
}

function wordsFor(spec: Criterion['spec']): Sources['wording'][string] {
  if ('judge' in spec) return { asks: spec.judge, model: spec.model };
  if ('fromCase' in spec) return { asks: spec.description ?? rollUpText(spec.fromCase) };
  return {
    asks: spec.description ?? `A check in code (${Object.keys(spec.check).join(', ')}), with no description.`,
  };
}

async function textOf(store: Store, { run, report, grounds }: Decided, trust: Trust): Promise<PatientText> {
  const { input, ids, approvals } = grounds;
  return {
    ids: Object.fromEntries(input.suites.map(({ name }, position) => [name, ids[position] ?? []])),
    reasons: {
      overrulings: approvals.overrulings.map(({ reason }) => reason),
      waivers: approvals.waivers.map(({ reason }) => reason),
      baselineWaivers: ofType(trust.acts, 'baseline').map(({ act }) => act.reason),
    },
    failures: await readFailures(store, run, report),
  };
}
