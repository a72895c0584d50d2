import { imagesOf } from '../../core/case.ts';
import { ERASED } from '../../core/erasure.ts';
import { UsageError } from '../../core/errors.ts';
import { bytesHash } from '../../core/hash.ts';
import { type Run, trackedFiles } from '../../core/run.ts';
import { caseSetOf } from '../suite.ts';
import { BUNDLE_FORMAT, type BundleLine, bundleLine } from './format.ts';
import { BUNDLE_REMEDY, DAMAGED, readBundle } from './read-bundle.ts';

/**
 * Reads a bundle through, stores nothing, and resolves with its run. Runs share their cases, images and files, so a
 * bundle that lacked one would spoil others too. `erased` holds the records that must not come back.
 */
export async function checkBundle(file: string, place: string, erased: Set<string>): Promise<Run> {
  const refusal = (problem: string, remedy = BUNDLE_REMEDY) => new UsageError(problem, { place, remedy });
  let run: Run | undefined;
  const hashes = new Set<string>();
  const records = new Map<string, Map<string, string>>();

  let number = 0;
  const criteriaOf = (suite: string) =>
    run?.plan.suites.find(({ name }) => name === suite)?.criteria.length ?? 0;
  const misshapen = () => refusal(`Its entry ${number} is not as Countersign writes it.`);

  function check(line: BundleLine): void {
    number++;
    // Anyone can compute the digest, so it shows only that nothing was lost on the way.
    if (!bundleLine.safeParse(line).success) throw misshapen();
    if (line.kind === BUNDLE_FORMAT) {
      if (run) throw refusal(DAMAGED);
      run = line.run;
      for (const { name } of run.plan.suites) records.set(name, new Map());
    } else if (line.kind === 'file') hashes.add(line.hash);
    else if (line.kind === 'image') hashes.add(bytesHash(Buffer.from(line.base64, 'base64')));
    else if (line.kind === 'case') {
      const { id, subject } = line.case;
      if (line.criteria.some((position) => position >= criteriaOf(line.suite))) throw misshapen();
      if (erased.has(line.record) && subject !== ERASED) {
        throw refusal(
          `Its case "${id}" is of a patient who was erased here.`,
          'Erase the patient where the run was made, and export it again.',
        );
      }
      if (imagesOf(line.case).some(({ hash }) => !hashes.has(hash))) throw refusal('It lacks an image.');
      records.get(line.suite)?.set(id, line.record);
    } else if (line.kind === 'result') {
      if (!records.get(line.result.suite)?.has(line.result.caseId)) throw refusal('It lacks a case.');
      if (line.result.verdicts.length > criteriaOf(line.result.suite)) throw misshapen();
    } else if (line.kind === 'outcome') {
      const about = [...line.standing, ...(line.report ? [line.report] : [])];
      if (about.some((each) => each.run !== run?.id)) throw refusal('It speaks of another run.');
    }
  }

  for await (const lines of readBundle(file, place)) lines.forEach(check);
  if (!run) throw refusal(DAMAGED);
  for (const { name, caseSet } of run.plan.suites)
    if (caseSetOf([...(records.get(name)?.values() ?? [])]) !== caseSet) throw refusal('It lacks a case.');
  if (trackedFiles(run.plan).some(({ hash }) => !hashes.has(hash)))
    throw refusal('It lacks a prompt or rubric.');
  return run;
}
