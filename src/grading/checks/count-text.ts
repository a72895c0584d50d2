import { syllablesOf } from './syllables-of.ts';

type TextCounts = Record<'sentence' | 'word' | 'syllable', number>;

const LINE_MARKER = /^[ \t>]*(?:#{1,6}|[-*+•]|\d{1,3}[.)]|\|)(?=\s)/;
const SENTENCE_END = /[.!?…]["'’”)\]*_]{0,4}$/;
/** These are followed by more of the same sentence, even when that starts with a capital. */
const ABBREVIATION = /^\W{0,2}(?:Mrs?|Ms|Drs?|Prof|St|Mt|vs|approx|ca|e\.g|i\.e|Fig)\.$/;
const BEFORE_NUMBER = /^\W{0,2}(?:no|max|min|avg|tab|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$/i;
const INITIAL = /^[A-Z]\.$/;
const OPENER = /^(?:A|I|It|If|In|The|Th(?:is|at|ey|ese|ere|en)|Your?|We|She|He|But|And|Do|Ask)\b(?!\.)/;
const HAS_CONTENT = /[\p{L}\p{N}]/u;

/** Counts English text. List items, headings and table rows are sentences, with or without a full stop. */
export function countText(text: string): TextCounts {
  const counts = { sentence: 0, word: 0, syllable: 0 };
  for (const passage of passagesOf(text)) {
    const words = passage.split(/\s+|—|--|(?<=\p{L})-(?=\p{L})/u).filter((word) => HAS_CONTENT.test(word));
    words.forEach((word, index) => {
      const next = words[index + 1];
      if (next === undefined || endsSentence(word, next)) counts.sentence++;
      counts.syllable += syllablesOf(word);
    });
    counts.word += words.length;
  }
  return counts;
}

/** A line that starts in lower case, and is no list item, continues the one before. */
function passagesOf(text: string): string[] {
  const passages: string[] = [];
  for (const line of text.replace(/\]\(https?:[^\s()]*\)/g, '').split('\n')) {
    if (passages.length > 0 && /^\s*\p{Ll}/u.test(line)) passages[passages.length - 1] += ` ${line}`;
    else passages.push(line.replace(LINE_MARKER, ''));
  }
  return passages;
}

function endsSentence(word: string, next: string): boolean {
  if (!SENTENCE_END.test(word) || ABBREVIATION.test(word)) return false;
  if (INITIAL.test(word)) return OPENER.test(next);
  if (/^\d/.test(next)) return !BEFORE_NUMBER.test(word);
  // After a short or dotted word, or inside a quotation, only a capital shows that the sentence has ended.
  return !/^\p{Ll}/u.test(next) || /^\p{L}{5,}[.!?]$/u.test(word);
}
