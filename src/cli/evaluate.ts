import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { pasteable } from '../core/pasteable.ts';
import type { Evaluation } from '../gate/conclude.ts';
import { unwritable } from '../project/unwritable.ts';
import { launcherOf } from './launcher.ts';
import { type Invocation, perform } from './perform.ts';
import { presentEvaluation, withPermittedFailures } from './present/evaluation.ts';

export interface ReportFlags {
  plan?: true;
  junit?: string;
  summary?: string;
  bundle?: string;
}

/** What `run` and `gate` share besides the choice of work. */
export function addReportFlags(command: Command): Command {
  return command
    .option('--by <segment>', 'group the table by this segment')
    .addOption(
      new Option('--plan', 'estimate calls, cost and time, and call nothing').conflicts([
        'resume',
        'junit',
        'summary',
        'bundle',
      ]),
    )
    .option('--distributed', 'have `countersign worker` processes perform it')
    .option('--junit <file>', 'write JUnit XML')
    .option('--summary <file>', 'write a Markdown summary with no patient text')
    .option('--bundle <file>', 'save the run, patient text included, for `countersign import`');
}

export function performEvaluation(
  command: Command,
  { junit, summary, bundle }: ReportFlags,
  evaluate: (invocation: Invocation) => Promise<Evaluation>,
): Promise<void> {
  async function work(invocation: Invocation) {
    if (junit || summary || bundle) await prepareFiles({ junit, summary, bundle });
    const evaluation = await evaluate(invocation);
    if (junit) await save(junit, (await import('../evidence/ci/junit-xml.ts')).junitXml(evaluation));
    if (summary) {
      const { markdownSummary } = await import('../evidence/ci/markdown-summary.ts');
      await save(summary, pasteable(markdownSummary(evaluation), launcherOf(invocation.config)));
    }
    if (bundle) {
      const { exportRun } = await import('../evidence/export/export-run.ts');
      await exportRun(evaluation.run, { config: invocation.config, format: 'bundle', out: bundle });
    }
    return withPermittedFailures(evaluation, invocation);
  }
  return perform(command, work, presentEvaluation);
}

/** A command that fails, even here, must not leave an earlier pass behind for CI to publish. */
async function prepareFiles({ junit, summary, bundle }: ReportFlags): Promise<void> {
  const { refuseToOverwrite, refuseToReplace } = await import('../evidence/output-file.ts');
  const emptied = [junit, summary].map((file) => file && refuseToOverwrite(file).then(() => save(file, '')));
  await Promise.allSettled(emptied);
  await Promise.all(emptied);
  if (bundle) await refuseToReplace(bundle);
}

async function save(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw unwritable(file, error);
  }
}
