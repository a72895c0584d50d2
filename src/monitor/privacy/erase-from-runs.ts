import { ERASED } from '../../core/erasure.ts';
import { UsageError } from '../../core/errors.ts';
import type { Run } from '../../core/run.ts';
import { today } from '../../core/time.ts';
import { count } from '../../core/words.ts';
import { coded, valueAtRow } from '../../runs/scorecard/coded.ts';
import { readIdentities, readRoster } from '../../runs/scorecard/read.ts';
import { blankValues, saveRoster } from '../../runs/scorecard/write.ts';
import { blankCases, caseSetsNaming } from '../../store/erasure/blank-cases.ts';
import { listRuns, reviseRun } from '../../store/runs.ts';
import type { Store } from '../../store/store.ts';
import { endDispatch } from '../../store/workers/dispatches.ts';

export interface ErasedCase {
  suite: string;
  id: string;
}

/** Blanks the cases that name a subject in every run, and notes that on the run. */
export async function eraseFromRuns(
  store: Store,
  subjects: string[],
): Promise<{ record: string[]; cases: ErasedCase[] }> {
  const sets = await caseSetsNaming(store, subjects);
  const all = sets.size > 0 ? await listRuns(store, { trials: true }) : [];
  const runs = all.filter(({ plan }) => plan.suites.some(({ caseSet }) => sets.has(caseSet)));
  for (const run of runs) {
    refuseRunning(run);
    // The workers of a killed run would go on storing the patient's text.
    await endDispatch(store, run.id);
  }
  const blanked = await blankCases(store, subjects);
  const cases = new Map<string, ErasedCase>();
  for (const run of runs) {
    let erased = 0;
    for (const { name: suite, caseSet } of run.plan.suites) {
      const ids = blanked.filter(({ caseSets }) => caseSets.includes(caseSet)).map(({ id }) => id);
      if (ids.length === 0) continue;
      await blankRows(store, run, suite, new Set(ids));
      for (const id of ids) cases.set(`${suite}\n${id}`, { suite, id });
      erased += ids.length;
    }
    const note = `${count(erased, 'case')} erased on ${today()}.`;
    await reviseRun(store, { ...run, note: run.note ? `${run.note} · ${note}` : note });
  }
  return { record: blanked.map(({ record }) => record), cases: [...cases.values()] };
}

function refuseRunning({ id, status }: Run): void {
  if (status !== 'running') return;
  throw new UsageError(`Run ${id} is working on this patient’s cases, so nothing was erased.`, {
    remedy: 'Wait for it, or stop it first.',
  });
}

async function blankRows(store: Store, run: Run, suite: string, erased: Set<string>): Promise<void> {
  const roster = await readRoster(store, run, suite);
  const rows = (await readIdentities(store, run, suite, 'ids')).map((id, row) => ({ id, row }));
  for (const segment of roster.segments) {
    const [, column] = segment;
    if (column)
      segment[1] = coded(rows, ({ id, row }) => (erased.has(id) ? ERASED : valueAtRow(column, row)));
  }
  if (rows.length > 0) await saveRoster(store, run.id, suite, roster);
  await blankValues(
    store,
    run,
    suite,
    rows.flatMap(({ id, row }) => (erased.has(id) ? row : [])),
  );
}
