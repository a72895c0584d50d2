const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const digit = SMALL.slice(1, 10).join('|');
const belowHundred = `(?:(?:${TENS.join('|')})(?:[- ](?:${digit})\\b)?|${SMALL.join('|')})\\b`;
const belowThousand = `(?:(?:a|${belowHundred}) hundred\\b(?: (?:and )?${belowHundred})?|${belowHundred})`;
const SPELLED = new RegExp(
  `\\b(?:(?:a|${belowThousand}) thousand\\b(?: (?:and )?${belowThousand})?|${belowThousand})(?: and a half| point (?:zero|${digit})\\b)?|\\btwice\\b`,
  'gi',
);
/** A lone "one" is mostly a pronoun or an article. It is a number before a word such as these. */
const COUNTED =
  /[- ](?:(?:missed|more|extra|high|low) )?(?:tablet|pill|capsule|dose|puff|drop|unit|reading|minute|hour|day|week|month|year|percent|m[gl]|(?:milli|kilo)?gram)\b/iy;

/** Rewrites English number words as digits. */
export function withDigits(text: string): string {
  return text.replace(SPELLED, (words: string, at: number) => {
    COUNTED.lastIndex = at + words.length;
    const spelled = words.toLowerCase();
    return spelled === 'one' && !COUNTED.test(text) ? words : String(valueOfWords(spelled));
  });
}

function valueOfWords(spelled: string): number {
  if (spelled === 'twice') return 2;
  const [whole = '', tenths = 'zero'] = spelled.replace(' and a half', ' point five').split(' point ');
  let thousands = 0;
  let rest = 0;
  for (const word of whole.split(/[- ]/)) {
    if (word === 'thousand') [thousands, rest] = [rest, 0];
    else if (word === 'hundred') rest *= 100;
    else if (word === 'a') rest = 1;
    else if (TENS.includes(word)) rest += 20 + 10 * TENS.indexOf(word);
    else if (word !== 'and') rest += SMALL.indexOf(word);
  }
  return thousands * 1000 + rest + SMALL.indexOf(tenths) / 10;
}
