import { closest } from 'fastest-levenshtein';

/** `1 case`, `1,200 cases`. */
export function count(n: number, singular: string, plural = `${singular}s`): string {
  return `${String(n).replace(/\B(?=(\d{3})+$)/g, ',')} ${n === 1 ? singular : plural}`;
}

/** One decimal at most, and never rounded to 0% or 100% unless it is exactly that. */
export function percent(share: number): string {
  const rounded = Math.round(share * 1000) / 10;
  return `${share > 0 && share < 1 ? Math.min(99.9, Math.max(0.1, rounded)) : rounded}%`;
}

/** `a, b, c and 4 more`. */
export function listOf(items: readonly string[], most = 8): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** The remedy for a mistyped name. */
export function didYouMean(name: string, valid: readonly string[]): string {
  if (valid.length === 0) return 'There are none to choose from.';
  const others = valid.length > 1 ? ` Choose from: ${listOf(valid, 20)}.` : '';
  return `Did you mean "${closest(name, valid)}"?${others}`;
}
