import type * as z from 'zod';
import { didYouMean } from '../core/words.ts';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'keys with values',
  record: 'keys with values',
  null: 'null',
};

export function typeName(type: string): string {
  return TYPE_NAMES[type] ?? `a ${type}`;
}

/** `a, b or c`. */
export function either(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} or ${items.at(-1)}` : items.join('');
}

/** Text is never quoted back: it may be a key pasted in the wrong place. */
export function describeValue(value: unknown): string {
  if (value === null || value === undefined || value === '') return 'empty';
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return 'this text';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'this list';
  return typeName(typeof value);
}

/** What to do about a schema's complaint, where the schema has no words of its own. */
export function remedyFor(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.expected === 'string' && ['number', 'boolean'].includes(typeof issue.input)
        ? 'Put it in quotes to make it text.'
        : `Write ${typeName(issue.expected)}.`;
    case 'invalid_value':
      return didYouMean(String(issue.input), issue.values.map(String));
    case 'too_small':
      return issue.origin === 'number' || issue.origin === 'int'
        ? `Write a number ${issue.inclusive ? 'of at least' : 'above'} ${issue.minimum}.`
        : `Give at least ${issue.minimum} ${issue.origin === 'string' ? 'character' : 'item'}${issue.minimum === 1 ? '' : 's'}.`;
    case 'too_big':
      return `The limit is ${issue.maximum}.`;
    case 'invalid_format':
      return issue.format === 'url' ? 'Write a whole address, starting with http:// or https://.' : undefined;
    case 'custom':
      return 'See docs/configuration.md for its form.';
    default:
      return undefined;
  }
}
