import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { Option } from 'commander';
import { UsageError } from '../core/errors.ts';

export const workbookOption = () =>
  new Option('--out <file>', 'a new workbook, ending in .xlsx').makeOptionMandatory();

/** Writes a workbook that people fill in. Its name is checked first, since drawing it is audited. */
export async function writeWorkbook<Drawn extends { bytes: Uint8Array }>(
  file: string,
  draw: () => Promise<Drawn>,
) {
  if (extname(file).toLowerCase() !== '.xlsx')
    throw new UsageError('A workbook’s name ends in .xlsx.', { place: file, remedy: 'Change --out.' });
  if (existsSync(file))
    throw new UsageError('This file exists, and may hold answers.', {
      place: file,
      remedy: 'Choose another name, or delete it.',
    });
  const { writePrivateFile } = await import('../project/write-private-file.ts');
  const { bytes, ...drawn } = await draw();
  await writePrivateFile(file, [bytes]);
  return { ...drawn, file };
}
