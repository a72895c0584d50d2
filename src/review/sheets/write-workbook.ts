import { imageSize } from 'image-size';
import writeExcelFile, { type Sheet } from 'write-excel-file/node';
import type { CriterionKey, Queue } from '../../core/label.ts';
import { outcomeWord } from '../../core/review-words.ts';
import { fitCells, TEXT_WIDTH } from './fit-cells.ts';
import { instructions, type Paragraph, SHEETS } from './instructions.ts';
import { answerHeading, commentHeading, HEADINGS, itemCode, NOT_ASKED } from './sheet-layout.ts';
import {
  type Content,
  cell,
  FAINT,
  FONT,
  HEADER,
  listsAndFilter,
  RULED,
  type Style,
  TO_FILL,
} from './sheet-style.ts';

/** All that a workbook knows of an item: nothing of its origin or verdicts. */
export interface SheetItem {
  id: string;
  text: string;
  pictures: { mediaType: string; bytes: Uint8Array }[];
  /** Those that apply to it. */
  criteria: CriterionKey[];
}

type Page = Sheet<Content>;

const PARAGRAPHS: Record<Paragraph['style'], Style> = {
  title: { fontSize: 18, fontWeight: 'bold', height: 32 },
  heading: { fontSize: 14, fontWeight: 'bold', height: 36, alignVertical: 'bottom' },
  question: { fontWeight: 'bold', backgroundColor: '#E3EAF2' },
  text: {},
};
const LEADING_COLUMNS = 2;
const ANSWER_WIDTH = 30;
const BOLD_ANSWER_WIDTH = 26;
const PICTURE_PIXELS = 520;
const POINTS_PER_PIXEL = 0.75;

export function writeWorkbook(queue: Queue, items: SheetItem[]): Promise<Buffer> {
  const sheets = [instructionSheet(queue, items.length), itemSheet(queue, items), fullSheet(items)];
  const options = { ...FONT, features: [answerLists(queue, items.length)] };
  return writeExcelFile(sheets, options).toBuffer();
}

function instructionSheet(queue: Queue, items: number): Page {
  return {
    sheet: SHEETS.instructions,
    showGridLines: false,
    columns: [{ width: TEXT_WIDTH }],
    data: instructions(queue, items).flatMap(({ style, text }) =>
      fitCells(text).map((piece) => [cell(piece, PARAGRAPHS[style])]),
    ),
  };
}

function itemSheet({ id: queue, criteria }: Queue, items: SheetItem[]): Page {
  const header = [
    HEADINGS.number,
    HEADINGS.text,
    ...criteria.flatMap((each) => [answerHeading(each), commentHeading(each)]),
    HEADINGS.code,
  ];
  const rows = items.map((item, index) => [
    { value: index + 1, alignVertical: 'top' as const, align: 'center' as const, ...FAINT },
    cell(summaryOf(item, index + 1), RULED),
    ...criteria.flatMap(({ key }) =>
      // As text, or a comment such as "- too vague" or "1/2" would become a formula or a date.
      item.criteria.includes(key)
        ? [cell('', TO_FILL), cell('', { ...RULED, format: '@' })]
        : [cell(NOT_ASKED, FAINT), cell('', RULED)],
    ),
    cell(itemCode(queue, item.id), { ...FAINT, fontSize: 8 }),
  ]);
  return {
    sheet: SHEETS.items,
    orientation: 'landscape',
    stickyRowsCount: 1,
    stickyColumnsCount: LEADING_COLUMNS,
    columns: [7, TEXT_WIDTH, ...criteria.flatMap(() => [ANSWER_WIDTH, ANSWER_WIDTH]), ANSWER_WIDTH].map(
      (width) => ({ width }),
    ),
    data: [header.map((heading) => cell(heading, HEADER, BOLD_ANSWER_WIDTH)), ...rows],
  };
}

function needsMoreRoom({ text, pictures }: SheetItem): boolean {
  return pictures.length > 0 || fitCells(text).length > 1;
}

function summaryOf(item: SheetItem, number: number): string {
  if (!needsMoreRoom(item)) return item.text;
  const [start, more] = fitCells(item.text);
  const what = more ? 'This is only the start. Read all of it' : 'This has pictures. Look at them';
  return `NOTE: ${what} under "Item ${number}" on the sheet "${SHEETS.full}".\n\n${start}${more ? '...' : ''}`;
}

function fullSheet(items: SheetItem[]): Page {
  const data: Page['data'] = [];
  const images: NonNullable<Page['images']> = [];
  for (const [index, item] of items.entries()) {
    if (!needsMoreRoom(item)) continue;
    data.push([cell(`Item ${index + 1}`, PARAGRAPHS.heading)]);
    for (const piece of fitCells(item.text)) data.push([cell(piece)]);
    for (const [place, { mediaType, bytes }] of item.pictures.entries()) {
      const title = `Item ${index + 1}, picture ${place + 1}`;
      const size = shownSize(bytes);
      data.push(
        [cell(title, PARAGRAPHS.question)],
        [cell('', { height: size.height * POINTS_PER_PIXEL + 6 })],
      );
      images.push({
        content: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
        contentType: mediaType,
        ...size,
        dpi: 96,
        title,
        anchor: { row: data.length, column: 1 },
      });
    }
  }
  if (data.length === 0) data.push([cell('No item has a picture or a long conversation.')]);
  return { sheet: SHEETS.full, showGridLines: false, columns: [{ width: TEXT_WIDTH }], data, images };
}

function shownSize(bytes: Uint8Array): { width: number; height: number } {
  try {
    const { width, height } = imageSize(bytes);
    const scale = PICTURE_PIXELS / Math.max(width, height, PICTURE_PIXELS);
    return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  } catch {
    // One damaged picture must not cost the workbook.
    return { width: PICTURE_PIXELS, height: PICTURE_PIXELS };
  }
}

function answerLists({ criteria }: Queue, items: number) {
  return listsAndFilter(
    SHEETS.items,
    criteria.map(({ key }, index) => [
      LEADING_COLUMNS + 2 * index,
      [outcomeWord(key, 'pass'), outcomeWord(key, 'fail')],
    ]),
    { row: items, column: LEADING_COLUMNS + 2 * criteria.length },
  );
}
