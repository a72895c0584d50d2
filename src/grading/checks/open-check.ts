import { UsageError } from '../../core/errors.ts';
import { contentHash } from '../../core/hash.ts';
import type { Verdict } from '../../core/result.ts';
import type { Criterion } from '../../project/rubric.ts';
import type { CheckKind } from '../../project/schema/check.ts';
import type { CheckCriterionSpec } from '../../project/schema/rubric.ts';
import { errorVerdict } from '../error-verdict.ts';
import type { GradeCall } from '../grader.ts';
import type { GraderSetting, Method } from '../method.ts';
import type { Check, CheckSetting, Option } from './check.ts';
import { lengthCheck, wordCountCheck } from './measures.ts';
import { type Reply, readReply } from './reply.ts';
import { equalsCheck, patternCheck, phraseCheck } from './text.ts';

/** In this order, the first check that measures something gives the verdict its value. */
const KINDS: {
  [Kind in CheckKind]: (option: Option<Kind>, setting: CheckSetting) => Check | Promise<Check>;
} = {
  module: async (option, setting) => (await import('./module.ts')).moduleCheck(option, setting),
  command: async (option, setting) => (await import('./command.ts')).commandCheck(option, setting),
  grounded: async (option, setting) =>
    (await import('./grounded/grounded.ts')).groundedCheck(option, setting),
  fields: async (option) => (await import('./fields.ts')).fieldsCheck(option),
  set: async (option) => (await import('./set.ts')).setCheck(option),
  readingEase: async (option) => (await import('./readability.ts')).readabilityCheck('readingEase', option),
  gradeLevel: async (option) => (await import('./readability.ts')).readabilityCheck('gradeLevel', option),
  editDistance: async (option) => (await import('./edit-distance.ts')).editDistanceCheck(option),
  minWords: (min, { spec }) => wordCountCheck({ min }, spec),
  maxWords: (max, { spec }) => wordCountCheck({ max }, spec),
  minLength: (min) => lengthCheck({ min }),
  maxLength: (max) => lengthCheck({ max }),
  jsonSchema: async (option, setting) => (await import('./json-schema.ts')).jsonSchemaCheck(option, setting),
  containsJson: async (option, setting) =>
    (await import('./json-schema.ts')).containsJsonCheck(option, setting),
  route: async (option) => (await import('./steps.ts')).stepsCheck('node', option),
  tools: async (option) => (await import('./steps.ts')).stepsCheck('tool', option),
  uncovered: async (option) => (await import('./discovery.ts')).uncoveredCheck(option),
  askedBeforeAdvising: async (option) => (await import('./discovery.ts')).askedBeforeAdvisingCheck(option),
  guard: async (option) => (await import('./guard.ts')).guardCheck(option),
  equals: equalsCheck,
  matches: (option, setting) => patternCheck(option, true, setting),
  notMatches: (option, setting) => patternCheck(option, false, setting),
  contains: (option, setting) => phraseCheck(option, true, setting),
  notContains: (option, setting) => phraseCheck(option, false, setting),
};

export async function openCheck(
  { rubric, id, place }: Pick<Criterion, 'rubric' | 'id' | 'place'>,
  { check: spec, scope }: Pick<CheckCriterionSpec, 'check' | 'scope'>,
  { directory, onOutput }: Omit<GraderSetting, 'models'>,
): Promise<Method> {
  const checks: Check[] = [];
  const hashed: Record<string, unknown> = { ...spec, timeout: undefined };
  const close = async () => {
    await Promise.all(checks.map((check) => check.close?.()));
  };
  try {
    for (const kind of Object.keys(KINDS) as CheckKind[]) {
      const check = await openKind(kind, { directory, onOutput, place, spec });
      if (!check) continue;
      checks.push(check);
      hashed[kind] = check.source ?? spec[kind];
    }
  } catch (error) {
    await close();
    throw error;
  }
  if (checks.length === 0) {
    throw new UsageError('This check tests nothing.', { place, remedy: 'Give it a key such as matches.' });
  }

  return {
    hash: contentHash('check/1', { rubric, id, scope, check: hashed }),
    needs: [...new Set(checks.flatMap((check) => check.needs ?? []))],
    measures: checks.find((check) => check.measures)?.measures,
    async assess(view, call) {
      const reply = readReply(view, spec);
      if ('outcome' in reply) return reply;
      const verdicts: Verdict[] = [];
      for (const check of checks) verdicts.push(await verdictOf(check, reply, call));
      return allOf(verdicts);
    },
    close,
  };
}

function openKind<Kind extends CheckKind>(kind: Kind, setting: CheckSetting) {
  const option = setting.spec[kind];
  return option === undefined ? undefined : KINDS[kind](option as Option<Kind>, setting);
}

async function verdictOf(check: Check, reply: Reply, call: GradeCall): Promise<Verdict> {
  try {
    const { pass, critique, value, turn } = await check.test(reply, call);
    const outcome = pass ? 'pass' : 'fail';
    return { outcome, critique, ...(value !== undefined && { value }), ...(turn !== undefined && { turn }) };
  } catch (error) {
    return errorVerdict(error, call.signal);
  }
}

function allOf(verdicts: Verdict[]): Verdict {
  if (verdicts.length === 1 && verdicts[0]) return verdicts[0];
  const faults = verdicts.filter(({ outcome }) => outcome !== 'pass');
  const critiques = (faults.length > 0 ? faults : verdicts).map(({ critique }) => critique);
  const value = verdicts.find((verdict) => verdict.value !== undefined)?.value;
  const turn = faults.find((verdict) => verdict.turn !== undefined)?.turn;
  return {
    outcome: faults.some(({ outcome }) => outcome === 'fail') ? 'fail' : (faults[0]?.outcome ?? 'pass'),
    critique: [...new Set(critiques)].join(' '),
    ...(value !== undefined && { value }),
    ...(turn !== undefined && { turn }),
  };
}
