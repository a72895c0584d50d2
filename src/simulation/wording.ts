/** In lower case and without accents. Scripts that use no spaces give a word for each character. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, '');
  return (
    plain.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, ' $& ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** Its words with one space before and after each, so that whole words can be searched for. */
export function spaced(text: string): string {
  return ` ${wordsOf(text).join(' ')} `;
}

/** Every run of `length` words. */
export function phrasesOf(words: string[], length: number): string[] {
  return words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(' '));
}

/** The share of the text's runs of `length` words that the source has too; 0 if it is too short to have any. */
export function shareCopied(text: string, source: string, length: number): number {
  const phrases = phrasesOf(wordsOf(text), length);
  if (phrases.length === 0) return 0;
  const known = spaced(source);
  return phrases.filter((phrase) => known.includes(` ${phrase} `)).length / phrases.length;
}
