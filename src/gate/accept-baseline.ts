import { resolve } from 'node:path';
import type { Reason } from '../core/decision.ts';
import { UsageError } from '../core/errors.ts';
import { type LedgerSuite, Mark } from '../core/ledger.ts';
import { isFiltered } from '../core/run.ts';
import { count, listOf } from '../core/words.ts';
import { type BaselineCase, baselinePath, readBaseline, writeBaseline } from '../project/baseline-file.ts';
import { execute } from '../runs/execute.ts';
import { startRun } from '../runs/start-run.ts';
import type { Suite } from '../runs/suite.ts';
import { type Workspace, withWorkspace } from '../runs/workspace.ts';
import type { SignedLoss } from '../signoff/signed-losses.ts';
import { appendAudit } from '../store/audit.ts';
import { type BaselineChanges, missingFrom, updateBaseline } from './baseline-update.ts';
import { conclude } from './conclude.ts';
import { nextWork } from './decision/decide.ts';
import { Rulings } from './decision/rulings.ts';
import { gateInputFor } from './gate-input-for.ts';
import type { EvaluationOptions } from './options.ts';
import { type Prepared, prepare } from './prepare.ts';
import type { MaybeSigned } from './rulings.ts';
import { lockReasons } from './signoff.ts';

export interface AcceptOptions extends EvaluationOptions, MaybeSigned {
  /** Why the signer accepts that signed criteria got worse or lost cases. */
  reason?: string;
  /** Sample every case again, even if only some are new. */
  all?: boolean;
}

export type Acceptance = { path: string; run: string | null } & (
  | {
      verdict: 'inconclusive';
      reasons: Reason[] /** What awaits a signer's waiver. */;
      losses?: SignedLoss[];
    }
  | (BaselineChanges & {
      verdict: 'pass';
      /** Some results were kept from an earlier version of the target. */
      keptOlder: boolean;
      /** What would block this version, baseline or not. */
      warnings: Reason[];
    })
);

/** One screening result and five repeats. */
const SAMPLES = 6;

/**
 * Writes the baseline file. If cases or criteria have changed, only those are sampled, so that adding a case
 * never accepts a regression elsewhere. Otherwise a changed target is sampled on every case.
 */
export function acceptBaseline(options: AcceptOptions = {}): Promise<Acceptance> {
  return withWorkspace(options, async (workspace) => {
    const { directory, config } = workspace.project;
    const path = baselinePath(workspace.project);
    const file = resolve(directory, path);
    const before = await readBaseline(file);
    // Otherwise adding a case would replace one target's baseline with another's.
    const own =
      before && !options.resume && Object.hasOwn(config.targets, before.target) ? before.target : undefined;
    const prepared = await prepare(workspace, 'baseline', { ...options, target: options.target ?? own });
    if (isFiltered(prepared.selection) || prepared.selection.profile) {
      throw new UsageError('A baseline covers every case, so it cannot come from a filtered run.', {
        remedy: 'Leave the filters out: only what has changed is sampled.',
      });
    }
    // A new baseline would forget what the lock has lost.
    const damage = (await lockReasons(workspace.project, prepared)).filter(
      ({ effect }) => effect !== 'warning',
    );
    if (damage.length > 0) return { verdict: 'inconclusive', path, run: null, reasons: damage };

    const { name, version } = prepared.candidate.planned;
    const stored = before?.cases ?? [];

    const missing = missingFrom(stored, prepared.suites);
    const sameVersion = before?.versions.length === 1 && before.versions[0] === version;
    const casesChanged =
      missing.length > 0 || updateBaseline(stored, prepared.suites, []).changes.removed > 0;
    const everything = options.all || before?.target !== name || !(casesChanged || sameVersion);
    const wanted = everything ? prepared.suites : missing;

    const { run, reasons, fresh } =
      wanted.length > 0
        ? await sample(workspace, prepared, wanted, options)
        : { run: null, reasons: [], fresh: [] };
    if (!fresh) return { verdict: 'inconclusive', path, run, reasons };

    const { cases, changes } = updateBaseline(stored, prepared.suites, fresh);
    const baseline = { target: name, versions: everything || !before ? [version] : before.versions, cases };
    if (prepared.book) {
      const { acceptUnderSignatures } = await import('../signoff/accept-under-signatures.ts');
      const proposal = { file, run, stored, baseline, suites: prepared.suites };
      const refusal = await acceptUnderSignatures(workspace, prepared.book, proposal, options);
      if (refusal) return { verdict: 'inconclusive', path, run, ...refusal };
    } else {
      await writeBaseline(file, baseline);
    }
    const { added, updated, removed, worse } = changes;
    const about = {
      target: name,
      version,
      added,
      updated,
      removed,
      worse: worse.length,
      ...(run && { run }),
    };
    await appendAudit(workspace.store, [{ action: 'baseline', by: workspace.store.user, about }]);
    return {
      verdict: 'pass',
      path,
      run,
      ...changes,
      keptOlder: !everything && !sameVersion,
      warnings: reasons,
    };
  });
}

async function sample(workspace: Workspace, prepared: Prepared, suites: Suite[], options: AcceptOptions) {
  const repeats = prepared.candidate.planned.kind === 'recorded' ? 1 : SAMPLES;
  const execution = await startRun(workspace, { ...prepared, suites, repeats }, options);
  const { run, ledger } = execution;
  const input = await gateInputFor(workspace, run, ledger, { mode: 'run', comparison: 'none' });
  const stop = await execute(workspace, execution, () => nextWork(input));
  // A failure that a person overruled must count as a pass, or it would hide a later, real one.
  const rulings = new Rulings(input.approvals.overrulings);
  const ruled = ledger.map((suite) => rulings.apply(suite));
  const unsound = stop ? [] : unsoundCases(ruled, run.id);
  const { reasons } = await execution.persist(() =>
    conclude(workspace, run, input, { stop, reasons: unsound }),
  );
  return stop || unsound.length > 0
    ? { run: run.id, reasons: reasons.filter(({ kind }) => kind === 'stopped' || kind === 'unsound') }
    : { run: run.id, reasons: reasons.filter(({ effect }) => effect === 'block'), fresh: resultsOf(ruled) };
}

function unsoundCases(ledger: LedgerSuite[], run: string): Reason[] {
  return ledger.flatMap(({ name, cases }) => {
    const having = (mark: Mark) =>
      cases.filter(({ candidate }) => candidate.some((taken) => taken?.marks.includes(mark)));
    const faults = [
      { ids: having(Mark.crash), what: 'The target crashed on', remedy: 'Fix the target and accept again.' },
      {
        ids: having(Mark.error),
        what: 'There were errors on',
        remedy: `Retry them with \`countersign baseline accept --resume ${run}\`.`,
      },
    ];
    return faults
      .filter(({ ids }) => ids.length > 0)
      .map(
        ({ ids, what, remedy }): Reason => ({
          kind: 'unsound',
          effect: 'inconclusive',
          suite: name,
          message: `${what} ${count(ids.length, 'case')} of suite "${name}": ${listOf(ids.map(({ id }) => id))}.`,
          remedy: `Read why with \`countersign runs show ${run}\`. ${remedy}`,
        }),
      );
  });
}

function resultsOf(ledger: LedgerSuite[]): BaselineCase[] {
  return ledger.flatMap(({ name: suite, cases, criteria }) =>
    cases.map(({ id, hash, candidate, criteria: applying }) => ({
      suite,
      id,
      hash,
      results: criteria.flatMap(({ name, hash }, position) =>
        applying.includes(position)
          ? [{ criterion: name, hash, marks: candidate.map((taken) => taken?.marks[position]).join('') }]
          : [],
      ),
    })),
  );
}
