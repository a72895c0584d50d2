import type { Reason } from '../core/decision.ts';
import { canonicalJson } from '../core/json.ts';
import type { Run } from '../core/run.ts';
import { count } from '../core/words.ts';
import type { Criterion } from '../project/rubric.ts';
import { servedAt } from '../runs/model-address.ts';
import { helpingModels } from '../runs/start-run.ts';
import { planSuite, type Suite } from '../runs/suite.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCaseSet } from '../store/cases.ts';
import type { Store } from '../store/store.ts';
import { gateCommand } from './commands.ts';

/** What bears on a stored run's verdicts, is in no hash of a case or criterion, and is different today. */
export async function changedSince(workspace: Workspace, run: Run, suites: Suite[]): Promise<Reason[]> {
  const reasons = servedElsewhere(workspace, run, suites);
  for (const suite of suites) {
    const changed = await countChangedColumns(workspace.store, run, suite);
    if (changed === 0) continue;
    const message = `Columns of ${count(changed, 'case')} in suite "${suite.name}" have changed since run ${run.id}, and a check of your own may read them.`;
    reasons.push({ ...needsFreshResults(run, 'changed-since', message), suite: suite.name });
  }
  return reasons;
}

function servedElsewhere({ project }: Workspace, run: Run, suites: Suite[]): Reason[] {
  const signed = helpingModels(
    suites
      .filter(({ signatures }) => signatures.length > 0)
      .map((suite) => ({ ...suite, criteria: suite.criteria.filter(({ planned }) => planned.signature) })),
  );
  return helpingModels(suites)
    .filter((name) => run.plan.servedAt?.[name] !== servedAt(project, name))
    .map((name) => {
      const [kind, which] = signed.includes(name)
        ? ['signature-not-run', 'is signed']
        : ['changed-since', 'it has here'];
      const message = `Run ${run.id} did not use model "${name}" at the address that ${which}.`;
      return needsFreshResults(run, kind, message);
    });
}

/** Among the cases whose stored verdicts would otherwise count. */
async function countChangedColumns(store: Store, { plan }: Run, suite: Suite): Promise<number> {
  const caseSet = plan.suites.find(({ name }) => name === suite.name)?.caseSet;
  const readers = suite.criteria.flatMap(({ source }, position) => (readsColumns(source) ? [position] : []));
  if (!caseSet || readers.length === 0 || caseSet === planSuite(suite).caseSet) return 0;
  const read = suite.cases.filter(({ criteria }) => readers.some((position) => criteria.includes(position)));
  const today = new Map(read.map((item) => [item.case.id, item]));
  let changed = 0;
  for await (const page of readCaseSet(store, caseSet)) {
    for (const { record, case: before } of page) {
      const now = today.get(before.id);
      // The store hides keys in a case's text, so only a different record shows a difference.
      if (now?.case.hash !== before.hash || now.record === record) continue;
      if (canonicalJson(now.case.segments) !== canonicalJson(before.segments)) changed++;
    }
  }
  return changed;
}

/** Only a user's own code is handed a case's segments. */
function readsColumns({ spec }: Criterion): boolean {
  if (!('check' in spec)) return false;
  const { module, command, grounded } = spec.check;
  return Boolean(module ?? command ?? (typeof grounded === 'object' && grounded.module));
}

function needsFreshResults(run: Run, kind: string, message: string): Reason {
  return {
    kind,
    effect: 'inconclusive',
    message,
    remedy: `Take fresh results with \`${gateCommand(run)}\`.`,
  };
}
