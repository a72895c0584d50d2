import { UsageError } from '../core/errors.ts';
import { listOf } from '../core/words.ts';

/** What a flag that was left out means, where there is no choice. */
export function theOnly(names: string[], flag: string): string {
  const [only, other] = names;
  if (only !== undefined && other === undefined) return only;
  throw new UsageError(`It is not clear which ${flag} is meant.`, {
    remedy: only ? `Choose one with --${flag}: ${listOf(names, 20)}.` : 'Add one to the configuration.',
  });
}
