import { createRequire } from 'node:module';
import { DeadlineError } from '../core/errors.ts';
import { asText } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import type { CommandTargetSpec, ModuleTargetSpec } from '../project/schema/target.ts';
import { checkOutput, checkSteps, checkUsage, excerpt } from './check-reply.ts';
import { openLineProcess, type TimedAnswer } from './line-process.ts';
import { payloadOf } from './payload-of.ts';
import { environmentSecrets, redactor } from './redact.ts';
import { DEFAULT_TIMEOUT_SECONDS, type Target, type TargetReply, type TargetSetting } from './target.ts';
import { RetryableError, withRetries } from './with-retries.ts';

/** A `command` target, or a `module` target, which is a command of our own that loads the module. */
export async function openProcessTarget(
  place: string,
  spec: ModuleTargetSpec | CommandTargetSpec,
  { directory, prompts, onOutput }: TargetSetting,
): Promise<Target> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, processes, options } = spec;
  const program = 'module' in spec ? moduleHost(spec, timeout) : spec;
  const redact = redactor(environmentSecrets());
  function withoutSecrets(error: unknown): never {
    if (error instanceof Error && redact(error.message) !== error.message)
      error.message = redact(error.message);
    throw error;
  }
  const lines = await openLineProcess({ ...program, place, directory, timeout, processes, onOutput }).catch(
    withoutSecrets,
  );
  return {
    async respond(request, { readImage, signal }) {
      const payload = await payloadOf(request, { prompts, options }, readImage);
      const attempt = async () => replyOf(await lines.timedRequest(payload, signal), timeout);
      return withRetries(attempt, signal).catch(withoutSecrets);
    },
    close: lines.close,
  };
}

function moduleHost({ module, concurrency, startTimeout }: ModuleTargetSpec, timeout: number) {
  const host = createRequire(import.meta.url).resolve('#module-host');
  return {
    command: [process.execPath, host, module, String(timeout)],
    concurrency: concurrency ?? Number.POSITIVE_INFINITY,
    startTimeout: startTimeout ?? DEFAULT_TIMEOUT_SECONDS,
    ownChannel: true,
    keepsDeadlines: true,
  };
}

function replyOf({ answer, latencyMs }: TimedAnswer, timeout: number): TargetReply {
  if (answer.timedOut === true) throw new DeadlineError(timeout);
  if (answer.error !== undefined && answer.error !== null) {
    const message = excerpt(asText(answer.error)) || 'The target failed without a message.';
    throw answer.retryable === true ? new RetryableError(message) : new Error(message);
  }
  if (answer.output === undefined) {
    throw new Error(
      `The answer has no "output" or "error". It has: ${listOf(['id', ...Object.keys(answer)])}.`,
    );
  }
  return {
    output: checkOutput(answer.output),
    steps: checkSteps(answer.steps),
    usage: checkUsage(answer.usage),
    latencyMs: typeof answer.latencyMs === 'number' && answer.latencyMs >= 0 ? answer.latencyMs : latencyMs,
    origin: 'live',
  };
}
