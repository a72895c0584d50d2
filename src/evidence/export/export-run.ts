import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import Papa from 'papaparse';
import type { Run } from '../../core/run.ts';
import { bundleChunks } from '../../runs/bundle/bundle-chunks.ts';
import { type Workspace, type WorkspaceOptions, withWorkspace } from '../../runs/workspace.ts';
import { auditExport } from '../../store/audit.ts';
import { readReport } from '../../store/reports.ts';
import { findRun } from '../../store/runs.ts';
import { refuseToReplace, writeReplaceable } from '../output-file.ts';
import { exportedResults } from './exported-results.ts';
import { sheetRows } from './sheet-rows.ts';
import { summaryRows } from './summary-rows.ts';
import { xlsxChunks } from './xlsx-chunks.ts';

type Writer = (workspace: Workspace, run: Run) => AsyncIterable<string | Uint8Array>;

const WRITERS = {
  async *jsonl(workspace, run) {
    for await (const page of exportedResults(workspace, run))
      yield page.map((result) => `${JSON.stringify(result)}\n`).join('');
  },
  async *csv(workspace, run) {
    // Without the byte-order mark, Excel takes the file for the machine's legacy encoding.
    yield Papa.BYTE_ORDER_MARK;
    for await (const rows of sheetRows(workspace, run))
      yield `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
  },
  async *xlsx(workspace, run) {
    const report = await readReport(workspace.store, run.id);
    yield* xlsxChunks({
      Results: sheetRows(workspace, run),
      ...(report && { Summary: [summaryRows(report)] }),
    });
  },
  bundle: bundleChunks,
} satisfies Record<string, Writer>;

export type ExportFormat = keyof typeof WRITERS;

export interface ExportOptions extends WorkspaceOptions {
  format: ExportFormat;
  /** A file's path, or a stream. */
  out: string | Writable;
}

/** Streams a stored run, patient text included. */
export function exportRun(reference: string, options: ExportOptions): Promise<{ run: string }> {
  return withWorkspace(options, async (workspace) => {
    const run = await findRun(workspace.store, reference);
    if (typeof options.out === 'string') await refuseToReplace(options.out, workspace.store);
    // First, since a stream that breaks off has still given text away.
    await auditExport(workspace.store, 'results', { run: run.id, format: options.format });
    const chunks = WRITERS[options.format](workspace, run);
    await (typeof options.out === 'string'
      ? writeReplaceable(workspace.store, options.out, chunks)
      : pipeline(chunks, options.out));
    return { run: run.id };
  });
}
