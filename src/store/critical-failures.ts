import type { StandingFailure } from '../core/result.ts';
import { batches, type Store } from './store.ts';

export async function saveCriticalFailures(
  { db }: Store,
  targetVersion: string,
  failures: StandingFailure[],
): Promise<void> {
  for (const batch of batches(failures)) {
    const rows = batch.map(({ run, suite, caseId, sample, caseHash, criterionHash, digest }) => ({
      target_version: targetVersion,
      run,
      suite,
      case_id: caseId,
      sample,
      case_hash: caseHash,
      criterion_hash: criterionHash,
      digest,
    }));
    await db
      .insertInto('critical_failures')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export function readCriticalFailures({ db }: Store, targetVersion: string): Promise<StandingFailure[]> {
  return db
    .selectFrom('critical_failures')
    .select([
      'run',
      'suite',
      'case_id as caseId',
      'sample',
      'case_hash as caseHash',
      'criterion_hash as criterionHash',
      'digest',
    ])
    .where('target_version', '=', targetVersion)
    .execute();
}

export async function runsWithCriticalFailures({ db }: Store): Promise<string[]> {
  return (await db.selectFrom('critical_failures').select('run').distinct().execute()).map(({ run }) => run);
}
