import type { Case } from '../core/case.ts';
import type { JsonObject } from '../core/json.ts';
import type { TargetSetting } from './target.ts';
import { rootOf, variable } from './template.ts';

export function casePlace(place: string, suite: string, caseId: string): string {
  return `${place}, case ${caseId} of suite ${suite}`;
}

/** Finds a variable with no value before any call is paid for. `fixed` holds the target's own values. */
export function checkVariables(
  variables: readonly string[],
  fixed: JsonObject,
  suites: TargetSetting['suites'],
  place: string,
): void {
  for (const path of new Set(variables)) {
    const root = rootOf(path);
    if (Object.hasOwn(fixed, root)) variable(fixed, path, place);
    if (root !== 'input' && root !== 'context') continue;
    for (const { name, cases } of suites) {
      for (const testCase of cases) variable(valuesOf(testCase), path, casePlace(place, name, testCase.id));
    }
  }
}

function valuesOf({ input, context }: Case): JsonObject {
  return { input: input.kind === 'value' ? input.value : '', ...(context !== undefined && { context }) };
}
