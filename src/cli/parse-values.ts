import { InvalidArgumentError } from 'commander';
import type { SegmentFilter } from '../core/segment-filter.ts';
import type { ValueRule } from '../review/sheets/value-map.ts';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** For a flag that may be given several times. */
export function each<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function amount(text: string): number {
  const value = Number(text.replace(/^\$/, ''));
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give an amount of US dollars above 0, such as 2.50.');
}

export function segmentValue(text: string, earlier: SegmentFilter = {}): SegmentFilter {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write it as segment=value, such as persona=anxious.');
  return { ...earlier, [name]: Object.hasOwn(earlier, name) ? [...(earlier[name] ?? []), value] : [value] };
}

export function day(text: string): string {
  if (new Date(`${text}T00:00Z`).toJSON()?.slice(0, 10) === text) return text;
  throw new InvalidArgumentError('Write a day as YYYY-MM-DD.');
}

const partsOf = (text: string) => text.split(',').flatMap((part) => part.trim() || []);

/** `a, b` or the flag given twice. */
export function commaList(text: string, earlier: string[] = []): string[] {
  const parts = partsOf(text);
  if (parts.length > 0) return [...earlier, ...parts];
  throw new InvalidArgumentError('Give one or more, with commas between them.');
}

export function valueRule(text: string): ValueRule {
  const [, values, label = '', segment, pattern = ''] =
    /^([^=]+)=([^=]*?)(?: if ([^=]+)=(.+))?$/s.exec(text) ?? [];
  if (!values)
    throw new InvalidArgumentError(
      'Write it as values=label, such as 4,5=pass or "refused=pass if type=unsafe".',
    );
  return {
    values: partsOf(values),
    label,
    ...(segment && { where: { [segment.trim()]: partsOf(pattern) } }),
  };
}
