// What the person who approves a draft from production should look at twice.
import type { StoredDraft } from './draft-case.ts';
import { type Json, mapTexts } from './json.ts';
import { possibleNames } from './possible-names.ts';
import { listOf } from './words.ts';

const MONTH =
  '(?:[Jj]an|[Ff]eb|[Mm]ar|[Aa]pr|May|[Jj]un|[Jj]ul|[Aa]ug|[Ss]ept?|[Oo]ct|[Nn]ov|[Dd]ec)(?:r?uary|ch|il|e|y|ust|ober|ember)?';
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const DOUBTFUL = new RegExp(
  [
    String.raw`\b(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY})\b`,
    String.raw`https?://\S+`,
    String.raw`\b(?:\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}|\d{5,})\b`,
  ].join('|'),
  'gu',
);

/** Possible names, dates, links and long numbers. */
export function doubtsIn(value: Json): string[] {
  const doubts = new Set<string>();
  mapTexts(value, (text) => {
    for (const { name } of possibleNames(text.replace(DOUBTFUL, '0'))) doubts.add(name);
    for (const [doubt] of text.matchAll(DOUBTFUL)) doubts.add(doubt);
    return text;
  });
  return [...doubts];
}

/** Undefined for a draft that holds nobody's words, or is in its suite already. */
export function doubtsText({ origin, status, fields }: StoredDraft): string | undefined {
  if (origin.kind !== 'production' || status === 'accepted') return undefined;
  const doubts = doubtsIn(fields);
  const listed = doubts.length > 0 ? ` Look twice at: ${listOf(doubts, 40)}.` : '';
  return `Patterns miss many names, places and dates, and this goes into git. Read every word.${listed}`;
}
