import { extname } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { writePrivateFile } from '../../project/write-private-file.ts';
import { type WorkspaceOptions, withWorkspace } from '../../runs/workspace.ts';
import { refuseToReplace, writeReplaceable } from '../output-file.ts';
import { createRecord, type RecordOptions } from './create-record.ts';
import { isClaimed } from './derive/criterion-results.ts';
import { recordPage } from './html/record-page.ts';
import type { EvidenceRecord } from './record.ts';

const WRITERS = new Map([
  ['.html', recordPage],
  ['.json', recordJson],
]);

export interface WrittenRecord {
  run: string;
  decision: 'go' | 'no-go';
  claims: number;
  criteria: number;
  digest: string;
  patientText: boolean;
  files: string[];
}

/** Writes one record to each of `out`, as its ending says. By default, both forms go to the current folder. */
export function writeRecord(
  options: WorkspaceOptions & RecordOptions & { out?: string[] },
): Promise<WrittenRecord> {
  options.out?.forEach(writerOf);
  return withWorkspace(options, async (workspace) => {
    const { store } = workspace;
    for (const file of options.out ?? []) await refuseToReplace(file, store);
    const record = await createRecord(workspace, options);
    const { release, decision, criteria, seal, text } = record;
    // The digest is in the name, so that a new record never replaces one that someone has signed for.
    const files =
      options.out ??
      [...WRITERS.keys()].map((ending) => `evidence-${release.run}-${seal.digest.slice(0, 8)}${ending}`);
    for (const file of files) {
      const chunks = [writerOf(file)(record)];
      // A countersignature is someone's work, and the file is its only copy.
      await (seal.countersignature ? writePrivateFile(file, chunks) : writeReplaceable(store, file, chunks));
    }
    return {
      run: release.run,
      decision: decision.go ? 'go' : 'no-go',
      claims: criteria.filter(isClaimed).length,
      criteria: criteria.length,
      digest: seal.digest,
      patientText: text !== null,
      files,
    };
  });
}

function writerOf(file: string) {
  const writer = WRITERS.get(extname(file).toLowerCase());
  if (writer) return writer;
  throw new UsageError('Its ending names no format.', {
    place: file,
    remedy: 'End it in .html or .json. For a PDF, print the HTML from a browser.',
  });
}

/** Indented for reading, but for the verdicts, which would take a line for every number. */
function recordJson(record: EvidenceRecord): string {
  const members = Object.entries(record).map(([name, value]) => {
    const text = JSON.stringify(value, null, name === 'verdicts' ? 0 : 2);
    return `  "${name}": ${text.replaceAll('\n', '\n  ')}`;
  });
  return `{\n${members.join(',\n')}\n}\n`;
}
