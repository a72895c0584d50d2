import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { count } from '../../core/words.ts';
import type { ExportFormat } from '../../evidence/export/export-run.ts';
import type { WorkspaceOptions } from '../../runs/workspace.ts';
import { runArgument } from '../flags.ts';
import { perform, refuseInCi, refuseJsonExport } from '../perform.ts';
import { standardOutput } from '../terminal.ts';
import { stopYoungGrowth } from '../tune-engine.ts';

type Format = ExportFormat | 'html';

type Flags = { out?: string; format?: Format; mlflow?: string | true };

const FORMATS: Format[] = ['jsonl', 'csv', 'xlsx', 'html', 'bundle'];
const STREAMED: Format[] = ['jsonl', 'csv'];

const NO_ARTIFACTS =
  '\nThat experiment keeps artifacts in a storage of its own. To send them, use one that the server serves, with `mlflow server --serve-artifacts`.';

export function addExport(program: Command): void {
  const exporting = program
    .command('export')
    .description('write a run’s results, patient text included')
    .addArgument(runArgument())
    .addOption(
      new Option('--format <format>', 'the file’s format (default: by its ending, else jsonl)').choices(
        FORMATS,
      ),
    )
    .option('--out <file>', 'the file to write (default: standard output)')
    .addOption(
      new Option(
        '--mlflow [experiment]',
        'instead, send its report to MLFLOW_TRACKING_URI, with no patient text',
      ).conflicts(['format', 'out']),
    )
    .action(async (run: string, { out, format = formatOf(out), mlflow }: Flags) => {
      if (mlflow) return send(exporting, run, mlflow === true ? undefined : mlflow);
      if (out === undefined) {
        refuseJsonExport(exporting);
        if (!STREAMED.includes(format)) throw needsFile(format);
      }
      return perform(
        exporting,
        async (invocation) => {
          if (out === undefined) refuseInCi(invocation, 'Name a file with --out');
          return { ...(await write(run, format, out, invocation)), format, file: out };
        },
        (done) => (out === undefined ? '' : `Wrote run ${done.run} to ${out}. It holds patient text.`),
      );
    });
}

async function send(command: Command, run: string, experiment: string | undefined) {
  const { sendToMlflow } = await import('../../evidence/mlflow/send-to-mlflow.ts');
  return perform(
    command,
    (invocation) => sendToMlflow(run, { ...invocation, experiment }),
    ({ run, url, metrics, artifacts }) =>
      `Sent run ${run} with ${count(metrics, 'metric')} and ${count(artifacts.length, 'artifact')}: ${url}${artifacts.length > 0 ? '' : NO_ARTIFACTS}`,
  );
}

async function write(run: string, format: Format, out: string | undefined, options: WorkspaceOptions) {
  stopYoungGrowth();
  if (format !== 'html') {
    const { exportRun } = await import('../../evidence/export/export-run.ts');
    return exportRun(run, { ...options, format, out: out ?? standardOutput() });
  }
  if (out === undefined) throw needsFile(format);
  const { saveRunHtml } = await import('../../server/saved/save-html.ts');
  return saveRunHtml(run, out, options);
}

function needsFile(format: Format): UsageError {
  return new UsageError(`The ${format} format needs a file.`, { remedy: 'Name it with --out.' });
}

function formatOf(file: string | undefined): Format {
  const format =
    file === undefined ? 'jsonl' : FORMATS.find((name) => extname(file).toLowerCase() === `.${name}`);
  if (format) return format;
  throw new UsageError('Its ending names no format.', {
    place: file,
    remedy: `Give --format, one of: ${FORMATS.join(', ')}.`,
  });
}
