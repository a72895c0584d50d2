import type { Command } from 'commander';
import type { ReleaseVerdict } from '../core/decision.ts';
import { UsageError } from '../core/errors.ts';
import { isObject } from '../core/json.ts';
import { pasteable } from '../core/pasteable.ts';
import { withoutSecrets } from '../project/without-secrets.ts';
import type { WorkspaceOptions } from '../runs/workspace.ts';
import { ExitCode } from './exit-code.ts';
import { launcherOf } from './launcher.ts';
import { createProgressBar } from './progress-bar.ts';
import { divertConsole, print, printable } from './terminal.ts';

export interface Invocation extends WorkspaceOptions {
  signal: AbortSignal;
  /** False in CI, whose logs are no place for patient text. */
  showText: boolean;
  /** Says something beside the progress. It holds no patient text. */
  onNotice(notice: string): void;
  /** Before asking the person something. */
  clearProgress(): void;
}

/**
 * The frame of every command: Ctrl-C, progress, then the result as JSON or as text. A result with a `verdict`
 * sets the exit code.
 */
export async function perform<Value>(
  command: Command,
  work: (invocation: Invocation) => Promise<Value>,
  present: (value: Value, invocation: Invocation) => string,
): Promise<void> {
  const { config, json, showText } = command.optsWithGlobals<{
    config?: string;
    json?: true;
    showText?: true;
  }>();
  const launcher = launcherOf(config);
  const bar = createProgressBar();
  const inCi = !['', '0', 'false'].includes(process.env.CI ?? '');
  const onOutput = (text: string) => {
    if (showText || (process.stderr.isTTY && !inCi)) bar.printAbove(printable(withoutSecrets(text)));
  };
  divertConsole(onOutput);
  const invocation: Invocation = {
    config,
    signal: interruptSignal(),
    showText: showText ?? !inCi,
    onProgress: bar.update,
    onOutput,
    onNotice: (notice) => bar.printAbove(printable(withoutSecrets(pasteable(notice, launcher)))),
    clearProgress: bar.clear,
  };

  try {
    const value = await work(invocation).finally(bar.clear);
    const inRemedies = (key: string, field: unknown) =>
      key === 'remedy' && typeof field === 'string' ? pasteable(field, launcher) : field;
    const text = json
      ? JSON.stringify(value, inRemedies, 2)
      : pasteable(present(value, invocation), launcher);
    if (text) print(text);
    if (isObject(value) && 'verdict' in value) process.exitCode = ExitCode[value.verdict as ReleaseVerdict];
  } catch (error) {
    if (!invocation.signal.aborted) throw error;
    const message = 'Interrupted before anything was decided.';
    print(json ? errorDocument('interrupted', message) : message);
    process.exitCode = ExitCode.inconclusive;
  }
}

/** What `--json` prints in place of a result. */
export function errorDocument(kind: 'usage' | 'fault' | 'interrupted', message: string): string {
  return JSON.stringify({ error: { kind, message } });
}

/** The first Ctrl-C stops the work in good order; a second ends the process at once. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort());
  return controller.signal;
}

/** For a use of a command whose whole output is patient text. */
export function refuseInCi({ showText }: Invocation, instead: string): void {
  if (!showText)
    throw new UsageError('CI is set, and its log is no place for patient text.', {
      remedy: `${instead}, or add --show-text.`,
    });
}

/** For a use of a command whose output cannot be one JSON document. */
export function refuseJson(command: Command, because: string, remedy: string): void {
  if (command.optsWithGlobals().json)
    throw new UsageError(`--json cannot be used here: ${because}`, { remedy });
}

/** For an export that has no `--out`. */
export function refuseJsonExport(command: Command): void {
  refuseJson(command, 'the export itself goes to standard output.', 'Name a file with --out.');
}
