import { UsageError } from './errors.ts';
import { didYouMean } from './words.ts';

/** The entry that a user asked for by name. `what` is its kind, such as `suite`. */
export function named<Value>(entries: Record<string, Value>, name: string, what: string): Value {
  const value = Object.hasOwn(entries, name) ? entries[name] : undefined;
  if (value === undefined) {
    throw new UsageError(`There is no ${what} "${name}".`, {
      remedy: didYouMean(name, Object.keys(entries)),
    });
  }
  return value;
}
