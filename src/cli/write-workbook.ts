import { extname } from 'node:path';
import { Option } from 'commander';
import { UsageError } from '../core/errors.ts';
import type { Store } from '../store/store.ts';

export const workbookOption = () =>
  new Option('--out <file>', 'the workbook, ending in .xlsx').makeOptionMandatory();

/** Writes a workbook that people fill in. Its name is checked first, since drawing it is audited. */
export async function writeWorkbook<Drawn extends { bytes: Uint8Array }>(
  store: Store,
  file: string,
  draw: () => Promise<Drawn>,
) {
  if (extname(file).toLowerCase() !== '.xlsx')
    throw new UsageError('A workbook’s name ends in .xlsx.', { place: file, remedy: 'Change --out.' });
  const { refuseToReplace, writeReplaceable } = await import('../evidence/output-file.ts');
  await refuseToReplace(file, store);
  const { bytes, ...drawn } = await draw();
  await writeReplaceable(store, file, [bytes]);
  return { ...drawn, file };
}
