import type { Check, CheckSetting } from './check.ts';
import { openFunction } from './open-function.ts';
import { readCheckResult } from './own-check.ts';

export async function moduleCheck(reference: string, setting: CheckSetting): Promise<Check> {
  const { source, call } = await openFunction(reference, setting);
  return {
    source,
    measures: 'value',
    test: async (reply, { signal }) => readCheckResult(await call(reply, signal)),
  };
}
