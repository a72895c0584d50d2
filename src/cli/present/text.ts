import { utcTime } from '../../core/audit-text.ts';
import { spending } from '../../core/report-text.ts';
import type { Spent } from '../../core/run.ts';
import { oneLine, paint, printable, terminalWidth, wrap } from '../terminal.ts';

/** One that is empty is left out. */
export type Part = string | false | null | undefined;

export const LONGEST_CRITIQUE = 600;

export const paragraphs = (parts: Part[]) => parts.filter(Boolean).join('\n\n');

export const lineByLine = (parts: Part[]) => parts.filter(Boolean).join('\n');

/** Each wrapped, from a new line. */
export const sentences = (parts: Part[], indent = '') =>
  lineByLine(parts.map((part) => part && wrap(part, indent)));

export const presentWarning = (text: string) => paint('yellow', wrap(text));

/** Wrapped text that hangs from a mark, for which the first `indent` columns leave room. */
export function hanging(mark: string, indent: number, text: string): string {
  return `${mark} ${wrap(text, ' '.repeat(indent)).slice(indent)}`;
}

/** Someone's text in full, indented under a label. */
export function block(label: string, text: string): string {
  return `${paint('dim', `${label}:`)}\n${printable(text).replace(/^/gm, '  ')}`;
}

/** As much of someone's text as fits beside a label. */
export function excerpt(label: string, text: string): string {
  return paint('dim', `    ${label}: ${oneLine(text, terminalWidth() - 12)}`);
}

/** Under a list that was cut to `shown`. `lister` is the way to see all of it. */
export function andMore(total: number, shown: number, lister = '--json'): Part {
  return total > shown && `  And ${(total - shown).toLocaleString('en-US')} more, which ${lister} lists.`;
}

export const leftOutInCi = (what: string) => `Left out because CI is set: ${what}. --show-text shows them.`;

export const spentText = (spent: Spent) => paint('dim', spending(spent).join(' · '));

export const timeText = (iso: string) => `${oneLine(utcTime(iso))} UTC`;
