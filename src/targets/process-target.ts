import { listOf } from '../core/words.ts';
import type { CommandTargetSpec, ModuleTargetSpec } from '../project/schema/target.ts';
import { checkOutput, checkSteps, checkUsage } from './check-reply.ts';
import type { TimedAnswer } from './line-process.ts';
import { payloadOf } from './payload-of.ts';
import type { Target, TargetReply, TargetSetting } from './target.ts';
import { openTargetProcess } from './target-process.ts';
import { withRetries } from './with-retries.ts';

/** A `command` or `module` target. */
export async function openProcessTarget(
  place: string,
  spec: ModuleTargetSpec | CommandTargetSpec,
  setting: TargetSetting,
): Promise<Target> {
  const program = await openTargetProcess(place, spec, setting);
  return {
    async respond(request, { readImage, signal }) {
      const payload = await payloadOf(
        request,
        { prompts: setting.prompts, options: spec.options },
        readImage,
      );
      return withRetries(async () => replyOf(await program.call(payload, signal, request.thread)), signal);
    },
    end: async (thread) => program.release(thread),
    close: program.close,
  };
}

function replyOf({ answer, latencyMs }: TimedAnswer): TargetReply {
  if (answer.output === undefined) {
    throw new Error(
      `The answer has no "output" or "error". It has: ${listOf(['id', ...Object.keys(answer)])}.`,
    );
  }
  return {
    output: checkOutput(answer.output),
    steps: checkSteps(answer.steps),
    usage: checkUsage(answer.usage),
    latencyMs,
    origin: 'live',
  };
}
