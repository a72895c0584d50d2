import { UsageError } from '../../core/errors.ts';
import { contentHash } from '../../core/hash.ts';
import type { Verdict } from '../../core/result.ts';
import type { Criterion } from '../../project/rubric.ts';
import { type CheckSpec, EMPTY_CHECK, type SETTING_KEYS } from '../../project/schema/check.ts';
import type { CheckCriterionSpec } from '../../project/schema/rubric.ts';
import { errorVerdict } from '../error-verdict.ts';
import type { GraderSetting, Method } from '../method.ts';
import type { Check, CheckSetting, Option } from './check.ts';
import { lengthCheck, wordCountCheck } from './measures.ts';
import { readReply } from './reply.ts';
import { equalsCheck, patternCheck, phraseCheck } from './text.ts';

type Kind = Exclude<keyof CheckSpec, (typeof SETTING_KEYS)[number]>;

/** In this order, the first check that measures something gives the verdict its value. */
const KINDS: { [Key in Kind]: (option: Option<Key>, setting: CheckSetting) => Check | Promise<Check> } = {
  minWords: (min) => wordCountCheck({ min }),
  maxWords: (max) => wordCountCheck({ max }),
  minLength: (min) => lengthCheck({ min }),
  maxLength: (max) => lengthCheck({ max }),
  equals: equalsCheck,
  matches: (option, setting) => patternCheck(option, true, setting),
  notMatches: (option, setting) => patternCheck(option, false, setting),
  contains: (option, setting) => phraseCheck(option, true, setting),
  notContains: (option, setting) => phraseCheck(option, false, setting),
};

export async function openCheck(
  { rubric, id, place }: Criterion,
  { check: spec, scope }: CheckCriterionSpec,
  { directory, onOutput }: GraderSetting,
): Promise<Method> {
  const checks: Check[] = [];
  const hashed: Record<string, unknown> = { ...spec, timeout: undefined };
  for (const kind of Object.keys(KINDS) as Kind[]) {
    const check = await openKind(kind, { directory, onOutput, place, spec });
    if (!check) continue;
    checks.push(check);
    hashed[kind] = check.source ?? spec[kind];
  }
  if (checks.length === 0) throw new UsageError(EMPTY_CHECK.problem, { place, remedy: EMPTY_CHECK.remedy });

  return {
    hash: contentHash('check/1', { rubric, id, scope, check: hashed }),
    needs: checks.some((check) => check.needsExpected) ? ['expected'] : [],
    async assess(view, call) {
      const verdicts: Verdict[] = [];
      const reply = readReply(view, spec.path);
      if (typeof reply === 'string') return { outcome: 'fail', critique: reply };
      for (const check of checks) {
        try {
          const { pass, critique, value } = await check.test(reply, call);
          verdicts.push({ outcome: pass ? 'pass' : 'fail', critique, ...(value !== undefined && { value }) });
        } catch (error) {
          verdicts.push(errorVerdict(error, call.signal));
        }
      }
      return allOf(verdicts);
    },
    async close() {
      await Promise.all(checks.map((check) => check.close?.()));
    },
  };
}

function openKind<Key extends Kind>(kind: Key, setting: CheckSetting): Check | Promise<Check> | undefined {
  const option = setting.spec[kind];
  return option === undefined ? undefined : KINDS[kind](option as Option<Key>, setting);
}

function allOf(verdicts: Verdict[]): Verdict {
  if (verdicts.length === 1 && verdicts[0]) return verdicts[0];
  const faults = verdicts.filter(({ outcome }) => outcome !== 'pass');
  const critiques = (faults.length > 0 ? faults : verdicts).map(({ critique }) => critique);
  const value = verdicts.find((verdict) => verdict.value !== undefined)?.value;
  return {
    outcome: faults.some(({ outcome }) => outcome === 'fail') ? 'fail' : (faults[0]?.outcome ?? 'pass'),
    critique: [...new Set(critiques)].join(' '),
    ...(value !== undefined && { value }),
  };
}
