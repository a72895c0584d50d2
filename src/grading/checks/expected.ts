import { isObject, type Json, valueAt } from '../../core/json.ts';
import { EXPECTED_PATH } from '../../project/schema/check.ts';
import type { Reply } from './reply.ts';
import { structured } from './structured.ts';

export function isFromExpected(option: unknown): option is { from: string } {
  if (!isObject(option) || typeof option.from !== 'string') return false;
  return Object.keys(option).length === 1 && EXPECTED_PATH.test(option.from);
}

/** `from` is `expected` or a path such as `expected.route`. */
export function expectedAt({ view }: Reply, from: string): Json {
  const { expected } = view.facts;
  const value = expected === undefined ? undefined : valueAt({ expected: structured(expected) }, from);
  if (value === undefined) throw new Error(`The case has no "${from}".`);
  return value;
}
