const VOWEL_GROUPS = /[aeiouy]+/g;

const SILENT = new RegExp(
  [
    // large, but not table or acre
    '(?<=[aeiouy][^aeiouy]+)(?<![^aeiouylrw]l|[^aeiouyr]r)e$',
    // makes, but not doses or inches
    '(?<=[aeiouy][^aeiouy]+)(?<![^aeiouylrw]l|[^aeiouyr]r|[scgxz]|[cs]h)es$',
    // walked, but not wanted, settled or hundred
    '(?<=[aeiouy][^aeiouy]+)(?<![^aeiouylrw]l|[^aeiouyr]r|[td])ed$',
    // likely, movement
    '(?<=[aeiouy][^aeiouy]{1,2})(?<![^aeiouy]l)e(?=ly$|ful|less|ness|ments?$)',
    // something, therefore
    '(?<=^(?:som|ther|wher|hom|lif|tim))e(?=[^aeiouyrsd].)',
    // every
    '(?<=^ev)e(?=ry)',
    // tongue, unique
    '(?<=[aeiouy].?[gq])(?<!arg)ue[sd]?$',
  ].join('|'),
  'g',
);

const SPLIT = new RegExp(
  [
    // being, trying
    '[aeiouy](?=ings?$)',
    // radio, period, but not nation or million
    '(?<![cstgxn]|ll|sh)i(?=[aou])',
    // actual, but not equal or language
    '(?<![qg])u(?=a)',
    // diet, easier
    'i(?=et|e(?:r|st)$)',
    // player, beyond
    '[aeo]y(?=[ao]|er)',
    // organism
    'sms?$',
  ].join('|'),
  'g',
);

/** Estimates from English spelling: one for each group of vowels, less the silent ones. A number counts as one. */
export function syllablesOf(word: string): number {
  let syllables = 0;
  for (const part of word
    .toLowerCase()
    .normalize('NFD')
    .replace(/['’]s\b|['’]|\p{M}/gu, '')
    .match(/\p{L}{1,50}|\d[\d.,]*/gu) ?? []) {
    const count = (pattern: RegExp) => part.match(pattern)?.length ?? 0;
    syllables += Math.max(1, count(VOWEL_GROUPS) - count(SILENT) + count(SPLIT));
  }
  return syllables;
}
