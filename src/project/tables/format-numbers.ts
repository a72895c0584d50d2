import ssf from 'ssf';
import { attribute, tags } from './tags.ts';

const VALUE_CELL =
  /(<(?:\w+:)?c)(\s[^<>]*(?<!\/))>(?:<(?:\w+:)?f\b[^<]*(?:<\/(?:\w+:)?f>)?)?(<(?:\w+:)?v>)([^<]+)/g;
/** A percentage, leading zeros or a quoted unit. Any other format only rounds, groups or aligns. */
const CHANGES_MEANING = /%|^00|[0#][\\ ]*"\s*[^\s"-]/;

/** By the index of a cell's style. Undefined where the bare number says the same, and for dates. */
export function numberFormats(styles: string): (string | undefined)[] {
  const custom = new Map(
    tags(styles, 'numFmt').map((tag) => [attribute(tag, 'numFmtId'), readCode(attribute(tag, 'formatCode'))]),
  );
  return tags(styles.split('cellXfs')[1] ?? '', 'xf').map((tag) => {
    const id = attribute(tag, 'numFmtId');
    const format = custom.get(id) ?? ssf.get_table()[Number(id)] ?? '';
    return CHANGES_MEANING.test(format) && !ssf.is_date(format) ? format : undefined;
  });
}

/** The formatter refuses a space before a percent sign, which French and German workbooks have. */
function readCode(code: string | undefined): string | undefined {
  return code
    ?.replaceAll('&quot;', '"')
    .replaceAll('&gt;', '>')
    .replaceAll('&lt;', '<')
    .replace(/\\?(?: |\xc2\xa0)%/g, '%');
}

/** Turns the numbers of a sheet that have one of these formats into the text that Excel shows. */
export function formatNumbers(sheet: string, formats: (string | undefined)[]): string {
  if (!formats.some(Boolean)) return sheet;
  return sheet.replace(
    VALUE_CELL,
    (cell, start: string, attributes: string, opening: string, value: string) => {
      const format = formats[Number(attribute(attributes, 's') ?? 0)];
      if (!format || (attribute(attributes, 't') ?? 'n') !== 'n') return cell;
      return `${start}${attributes.replace(/\st=["']n["']/, '')} t="str">${opening}${ssf.format(format, Number(value)).trim()}`;
    },
  );
}
