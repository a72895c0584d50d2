import { createRequire } from 'node:module';
import { DeadlineError } from '../core/errors.ts';
import { asText, type JsonObject } from '../core/json.ts';
import type { CommandTargetSpec, LocalGraphSpec, ModuleTargetSpec } from '../project/schema/target.ts';
import { errorRedactor } from '../project/without-secrets.ts';
import { excerpt } from './check-reply.ts';
import { type LineProcess, openLineProcess, type TimedAnswer } from './line-process.ts';
import { DEFAULT_TIMEOUT_SECONDS, type TargetSetting } from './target.ts';
import { RetryableError } from './with-retries.ts';

export type ProcessSetting = Pick<TargetSetting, 'directory' | 'onOutput'>;

export interface TargetProcess extends Pick<LineProcess, 'release' | 'close'> {
  /** One try. Rejects if the program answers with an error. */
  call(payload: JsonObject, signal: AbortSignal, conversation?: string): Promise<TimedAnswer>;
}

/** The user's command, or a command of our own that loads their module or graph. */
export async function openTargetProcess(
  place: string,
  spec: ModuleTargetSpec | CommandTargetSpec | LocalGraphSpec,
  { directory, onOutput }: ProcessSetting,
): Promise<TargetProcess> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, processes } = spec;
  const program = 'command' in spec ? spec : moduleHost(spec, timeout);
  const redact = errorRedactor();
  function throwRedacted(error: unknown): never {
    if (error instanceof Error && redact(error.message) !== error.message)
      error.message = redact(error.message);
    throw error;
  }
  const lines = await openLineProcess({ ...program, place, directory, timeout, processes, onOutput }).catch(
    throwRedacted,
  );
  return {
    call: (...request) =>
      lines
        .timedRequest(...request)
        .then((answer) => successOf(answer, timeout))
        .catch(throwRedacted),
    release: lines.release,
    close: lines.close,
  };
}

function moduleHost(spec: ModuleTargetSpec | LocalGraphSpec, timeout: number) {
  const host = createRequire(import.meta.url).resolve('#module-host');
  const hosted = 'module' in spec ? ['function', spec.module] : ['graph', spec.langgraph];
  return {
    command: [process.execPath, host, ...hosted, String(timeout)],
    concurrency: spec.concurrency ?? Number.POSITIVE_INFINITY,
    startTimeout: spec.startTimeout ?? DEFAULT_TIMEOUT_SECONDS,
    ownChannel: true,
    keepsDeadlines: true,
  };
}

function successOf({ answer, latencyMs }: TimedAnswer, timeout: number): TimedAnswer {
  if (answer.timedOut === true) throw new DeadlineError(timeout);
  if (answer.error !== undefined && answer.error !== null) {
    const message = excerpt(asText(answer.error)) || 'The target failed without a message.';
    throw answer.retryable === true ? new RetryableError(message) : new Error(message);
  }
  const own = answer.latencyMs;
  return { answer, latencyMs: typeof own === 'number' && own >= 0 ? own : latencyMs };
}
