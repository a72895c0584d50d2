import type { Rate } from '../../../src/core/decision.ts';
import { gapsText } from '../../../src/core/rate-text.ts';
import type { GitState } from '../../../src/core/run.ts';
import type { Usage } from '../../../src/core/transcript.ts';
import { count, dollars, percent } from '../../../src/core/words.ts';

export const number = (value: number) => value.toLocaleString('en-US');

export const fullTime = (iso: string) =>
  new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function timeAgo(iso: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(iso)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(iso).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

export function rateInWords(rate: Rate): string {
  const { pass, fail, cases, lower, upper } = rate;
  return `${percent(rate.rate)}: ${number(pass)} passed, ${number(fail)} failed and ${gapsText(rate) || 'no errors'} on ${count(cases, 'case')}. 95% interval ${percent(lower)} to ${percent(upper)}.`;
}

export const costOf = ({ cost }: Usage) => (cost === null ? 'Price unknown' : dollars(cost));

export const tokensOf = ({ inputTokens, outputTokens }: Usage) =>
  `${number(inputTokens)} in, ${number(outputTokens)} out`;

export const commitOf = ({ commit, branch, dirty }: GitState) =>
  `${branch ? `${branch} @ ` : ''}${commit.slice(0, 7)}${dirty ? ', with edits' : ''}`;
