import { FALLBACK_CAUSES, type FallbackCause, type GuardStep } from '../core/guard-step.ts';
import { asText, isCount, isObject, type Json } from '../core/json.ts';
import { addUsage, type Step, type Usage } from '../core/transcript.ts';
import { count } from '../core/words.ts';

const LONGEST_REPLY = 1_000_000;
const LONGEST_EXCERPT = 2000;

/** As much of a target's own words as belongs in an error. */
export function excerpt(text: string): string {
  if (text.length <= LONGEST_EXCERPT) return text;
  return `${text.slice(0, LONGEST_EXCERPT)}… (${count(text.length, 'character')} in all)`;
}

/** These checks throw plain errors, which count as crashes of the target. */
export function checkOutput(output: Json | undefined): Json {
  if (output === undefined || output === null || (typeof output === 'string' && output.trim() === '')) {
    throw new Error('The reply was empty.');
  }
  if (asText(output).length > LONGEST_REPLY) {
    throw new Error(`The reply was longer than ${count(LONGEST_REPLY, 'character')}.`);
  }
  return output;
}

export function checkSteps(steps: Json | undefined): Step[] {
  if (steps === undefined || steps === null) return [];
  if (!Array.isArray(steps)) throw new Error('The reported steps are not a list.');
  return steps.map((step, index): Step => {
    if (isObject(step) && typeof step.name === 'string' && step.name !== '') {
      const { kind, name, arguments: given, result } = step;
      if (kind === 'node') return { kind, name };
      if (kind === 'guard') return checkGuardStep(name, step.rejected, step.fallback);
      if (kind === 'tool') {
        return {
          kind,
          name,
          ...(given !== undefined && { arguments: given }),
          ...(result !== undefined && { result }),
        };
      }
    }
    throw new Error(`Reported step ${index + 1} needs a "name", and a "kind" of "node", "tool" or "guard".`);
  });
}

function checkGuardStep(name: string, rejected: Json | undefined, fallback: Json | undefined): GuardStep {
  const causes = Object.keys(FALLBACK_CAUSES);
  const isNames = (names: Json): names is string[] =>
    Array.isArray(names) && names.every((item) => typeof item === 'string');
  if (Array.isArray(rejected) && rejected.every(isNames)) {
    if (fallback === undefined || fallback === null) return { kind: 'guard', name, rejected };
    if (causes.includes(asText(fallback)))
      return { kind: 'guard', name, rejected, fallback: fallback as FallbackCause };
  }
  throw new Error(
    'A guard step needs "rejected", with a list of criteria for each rejected draft. ' +
      `It may add a "fallback", one of: ${causes.join(', ')}.`,
  );
}

/** One usage, or a list with one for each model call. */
export function checkUsage(usage: Json | undefined): Usage | undefined {
  if (usage === undefined || usage === null) return undefined;
  if (!Array.isArray(usage)) return oneUsage(usage);
  return usage.length === 0 ? undefined : usage.map(oneUsage).reduce(addUsage);
}

function oneUsage(usage: Json): Usage {
  if (isObject(usage)) {
    const { inputTokens, outputTokens, cost = null } = usage;
    const cachedTokens = usage.cachedTokens ?? 0;
    const counted = isCount(inputTokens) && isCount(outputTokens) && isCount(cachedTokens);
    if (
      counted &&
      cachedTokens <= inputTokens &&
      (cost === null || (typeof cost === 'number' && cost >= 0))
    ) {
      return { inputTokens, cachedTokens, outputTokens, cost };
    }
  }
  throw new Error(
    'The reported usage needs whole numbers of "inputTokens" and "outputTokens". It may add "cachedTokens", ' +
      'which are among the input tokens, and a "cost" in US dollars.',
  );
}
