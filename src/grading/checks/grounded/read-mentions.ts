import { withDigits } from './number-words.ts';

export interface Amount {
  value: number;
  /** Digits written after the point. */
  decimals: number;
}

/** A part that is not written is 0. */
export type Day = [year: number, month: number, day: number];

export type Mention = { written: string } & (
  | { kind: 'number'; amount: Amount; signed: boolean; suffix: 'percent' | 'ordinal' | 'none' }
  | { kind: 'pair'; amounts: [Amount, Amount] }
  /** These two list every way in which the text could be read. */
  | { kind: 'date'; days: Day[] }
  | { kind: 'time'; minutes: number[] }
);

type Parts = (string | undefined)[];

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const MONTH = String.raw`\b(Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b(?:(?<!May|June|July|March|April|[a-z]{4})\.)?`;
const DAY = String.raw`(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b(?![.:/]\d|%)`;
const YEAR = String.raw`((?:19|20)\d\d)\b`;
const THROUGH = '(?: ?- ?| to | through )';
const DECIMAL = String.raw`\d+(?:\.\d+)?`;
const MERIDIEM = String.raw` ?([apAP])\.?[mM]\b`;
// In a row of comma-separated values, 128,100 is two numbers.
const GROUPED = String.raw`(?<![^\s,],)\d{1,3}(?:,\d{3})+(?!,?\d)(?:\.\d+)?`;

const date = (written: string, ...days: Day[]): Mention => ({ kind: 'date', written, days });
const dayOf = (year = '0', month = '', day = '0'): Day => [
  Number(year),
  MONTHS.indexOf(month.slice(0, 3)) + 1,
  Number(day),
];
const dates = (written: string, year: Parts[0], month: Parts[0], days: Parts) =>
  days.filter(Boolean).map((day) => date(written, dayOf(year, month, day)));

/** Tried in this order at each place in the text. */
const FORMS: [pattern: string, read: (written: string, parts: Parts) => Mention[]][] = [
  [
    String.raw`(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)T?`,
    (written, [y, m, d]) => [date(written, [Number(y), Number(m), Number(d)])],
  ],
  [String.raw`([0-3]?\d)(?:/([0-3]?\d)/(\d{4}|\d\d)|[-.]([0-3]?\d)[-.](\d{4}))\b`, readNumericDate],
  [
    `${MONTH} ${DAY}(?:${THROUGH}${DAY}(?! [A-Z]))?(?:,? ${YEAR})?`,
    (written, [m, d, end, y]) => dates(written, y, m, [d, end]),
  ],
  [
    `(?:${DAY}${THROUGH})?${DAY} (?:of )?${MONTH}(?:,? ${YEAR})?`,
    (written, [d, end, m, y]) => dates(written, y, m, [d, end]),
  ],
  [`${MONTH},? ${YEAR}`, (written, [m, y]) => [date(written, dayOf(y, m))]],
  [
    String.raw`([01]?\d|2[0-3]):([0-5]\d)(?::\d\d(?:\.\d+)?(?:[+-]\d\d:\d\d)?)?(?!\d)(?:${MERIDIEM})?`,
    readTime,
  ],
  [String.raw`(1[0-2]|0?[1-9])(?:\.([0-5]\d))?${MERIDIEM}`, readTime],
  [
    `(1[0-2]|[1-9])${THROUGH}(1[0-2]|[1-9])${MERIDIEM}`,
    (written, [from, to, meridiem]) => [
      ...readTime(written, [from]),
      ...readTime(written, [to, '0', meridiem]),
    ],
  ],
  // The middle of 120-130/80-85 is no pair, but 118/76-142/90 holds two.
  [
    String.raw`(?<!(?<![\d/])\d{1,4}-)(${DECIMAL})(?: ?/ ?| over (?!\d+[- ](?!mm)[a-z]+s\b|\d+-))(${DECIMAL})(?!\.?\d|,\d{3}\b(?!/)|-\d+(?![\d/]))`,
    (written, [a = '', b = '']) => [{ kind: 'pair', written, amounts: [amountOf(a), amountOf(b)] }],
  ],
  // One or two digits in a name, as in B12, HbA1c or COVID-19, are no amount. Those in 2x10 and q8h are.
  [
    String.raw`(?<=[A-Za-z]|[A-Z]{2}-|\b[A-Z]-|[Oo]mega-)(?<!(?<![A-Za-z])[xq])\d\d?(?!\.?\d| ?(?:mg|mcg|ml)\b)`,
    () => [],
  ],
  [
    String.raw`((?<![\w%)] ?|[-/])[-+]|(?<=[A-Za-z] )[-+])?(${GROUPED}|${DECIMAL}|(?<![\w.])\.\d+)(?:( ?%| per ?cent\b)|(st|nd|rd|th)\b)?`,
    readNumber,
  ],
];

const ANY_FORM = new RegExp(FORMS.map(([pattern]) => `(${pattern})`).join('|'), 'g');
const PART_COUNTS = FORMS.map(([pattern]) => (new RegExp(`${pattern}|`).exec('')?.length ?? 1) - 1);

/** Every number, reading, date and time in a text. */
export function readMentions(text: string): Mention[] {
  const mentions: Mention[] = [];
  const tidy = withDigits(withoutListNumbers(withoutTypography(text)));
  // Not matchAll, which copies this long pattern on every call.
  for (let match = ANY_FORM.exec(tidy); match; match = ANY_FORM.exec(tidy)) {
    mentions.push(...mentionsOf(match));
  }
  return mentions;
}

function mentionsOf(match: RegExpExecArray): Mention[] {
  let group = 1;
  for (const [form, [, read]] of FORMS.entries()) {
    const end = group + 1 + (PART_COUNTS[form] ?? 0);
    if (match[group] !== undefined) return read(match[0], match.slice(group + 1, end));
    group = end;
  }
  return [];
}

const FRACTIONS: Record<string, string> = { '¼': '.25', '½': '.5', '¾': '.75' };

function withoutTypography(text: string): string {
  if (!/[^\n -)+-~]/.test(text)) return text;
  return text
    .replace(/[¼½¾]/g, (fraction) => FRACTIONS[fraction] ?? fraction)
    .replace(/(?<=\d)[\u2009\u202f](?=\d{3}\b)/g, ',')
    .normalize('NFKC')
    .replace(/[‐-–−]/g, '-')
    .replace(/\*\*|\p{Cf}/gu, '');
}

/** A number that opens a line is a list's only if the list has counted up to it. */
function withoutListNumbers(text: string): string {
  let highest = 0;
  return text.replace(/^[ \t#>]*\(?(\d{1,3})[.)](?=[ \t]+\S)/gm, (marker, number: string) => {
    if (Number(number) > highest + 1) return marker;
    highest = Math.max(highest, Number(number));
    return '';
  });
}

function amountOf(digits: string): Amount {
  return { value: Number(digits.replaceAll(',', '')), decimals: digits.split('.')[1]?.length ?? 0 };
}

function readNumber(written: string, [sign, digits, percent, ordinal]: Parts): Mention[] {
  const suffix = percent ? 'percent' : ordinal ? 'ordinal' : 'none';
  return [
    { kind: 'number', written, amount: amountOf(`${sign ?? ''}${digits}`), signed: Boolean(sign), suffix },
  ];
}

function readNumericDate(written: string, parts: Parts): Mention[] {
  const [first = 0, second = 0, year = 0] = parts.filter(Boolean).map(Number);
  const full = year < 100 ? 2000 + year : year;
  return [date(written, [full, first, second], [full, second, first])];
}

function readTime(written: string, [hours = '', minutes = '0', meridiem]: Parts): Mention[] {
  const hour = Number(hours);
  const onClock = [hour % 12, (hour % 12) + 12];
  const isOpen = hour <= 12 && !hours.startsWith('0');
  const meant = meridiem ? onClock.slice(/p/i.test(meridiem) ? 1 : 0).slice(0, 1) : isOpen ? onClock : [hour];
  return [{ kind: 'time', written, minutes: meant.map((each) => each * 60 + Number(minutes)) }];
}
