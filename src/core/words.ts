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

/** Dollars, with enough digits to tell small costs apart. */
export function dollars(amount: number): string {
  return `$${amount === 0 || amount >= 0.1 ? amount.toFixed(2) : amount.toLocaleString('en-US', { maximumSignificantDigits: 2 })}`;
}

/** `0.4 ms`, `350 ms`, `2.5 s`, `4 min 10 s`, `2 h 5 min`. */
export function duration(ms: number): string {
  if (ms < 999.5) return `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(1))} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}

/** Quotes text where a shell would otherwise act on it. */
export function shellWord(text: string): string {
  return /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A change in a rate, in percentage points with its sign: `+2.5`, `−10`, `0`. */
export function points(change: number): string {
  const size = Math.round(Math.abs(change) * 1000) / 10;
  return size === 0 ? '0' : `${change > 0 ? '+' : '−'}${size}`;
}
