import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { casesIn, refusal, workbook } from './support.js';

const SHEET = 'xl/worksheets/sheet1.xml';
const date = (text, format = 'dd/mm/yyyy') => ({ value: new Date(text), format });

async function editedWorkbook(edit) {
  const parts = unzipSync(
    await workbook({
      Cases: [
        ['input', 'expected'],
        ['Hello', 7],
      ],
    }),
  );
  return zipSync({ ...parts, [SHEET]: strToU8(edit(strFromU8(parts[SHEET]))) }, { level: 1 });
}

test('numbers, dates and truth values give the same cases as a CSV file', async () => {
  const rows = [
    ['Input'],
    [],
    [null, 'ID', 'Input', 'Expected', 'Must pass', 'Known failing owner', 'Known failing expires'],
    [null, 1, 500, 0.1 + 0.2, true, 'safety', date('2027-02-01')],
    [null, 2, ' two\r\nlines ', date('2027-03-04'), false],
    [null, 3, '007', date('2027-03-04T08:10:00Z', 'yyyy-mm-dd hh:mm')],
  ];
  const csv = `id,input,expected,mustPass,knownFailingOwner,knownFailingExpires
1,500,0.3,TRUE,safety,2027-02-01
2," two\nlines ",2027-03-04,FALSE,,
3,007,2027-03-04 08:10:00,,,`;
  expect(await casesIn('Cases.XLSX', await workbook({ Cases: rows }))).toEqual(
    await casesIn('cases.csv', csv),
  );
});

test('a format that gives a number its meaning is applied, and one that rounds is not', async () => {
  const formats = [
    [0.5, '0%', '50%'],
    [0.075, '0.0%', '7.5%'],
    [0.25, '0.0\\ %', '25.0%'],
    [2, '[>1]0%;0.0%', '200%'],
    [93, '00000', '00093'],
    [50, '0" µg"', '50 µg'],
    [1234.567, '#,##0.00', '1234.567'],
    [12, '_(* #,##0_);_(* \\(#,##0\\);_(* "-"_);_(@_)', '12'],
  ];
  const Cases = [['input'], ...formats.map(([value, format]) => [{ value, format }])];
  const cases = await casesIn('cases.xlsx', await workbook({ Cases }));
  expect(cases.map(({ input }) => input.value)).toEqual(formats.map(([, , shown]) => shown));
});

test('the sheet is the one named, or the only one that holds cases', async () => {
  const About = [['Fill in the next sheet'], ['One case a row']];
  const one = await workbook({ About, Diet: [['input'], ['Salt?']] });
  const two = await workbook({ About, Diet: [['input'], ['Salt?']], Dose: [['input'], ['Half?']] });
  expect(await casesIn('cases.xlsx', one)).toMatchObject([{ input: { value: 'Salt?' } }]);
  expect(await casesIn('cases.xlsx', two, { sheet: 'dose' })).toMatchObject([{ input: { value: 'Half?' } }]);
  expect(await refusal(casesIn('cases.xlsx', two))).toContain(
    'Several sheets could be meant: "Diet", "Dose"',
  );
  expect(await refusal(casesIn('cases.xlsx', two, { sheet: 'Doze' }))).toContain('Did you mean "Dose"?');
  expect(await refusal(casesIn('cases.csv', 'input\na', { sheet: 'Dose' }))).toContain(
    'Only a workbook has sheets',
  );
});

test('a merged cell applies to every row beside it', async () => {
  const Cases = [
    ['category', 'mustPass', 'input'],
    [{ value: 'dose', rowSpan: 2 }, { value: 'yes', rowSpan: 2 }, 'first'],
    [null, null, 'second'],
    [null, null, 'third'],
  ];
  const cases = await casesIn('cases.xlsx', await workbook({ About: [['Read me']], Cases }));
  expect(cases.map(({ segments, mustPass }) => [segments.category, mustPass])).toEqual([
    ['dose', true],
    ['dose', true],
    [undefined, undefined],
  ]);
});

test('an error cell is its text, not an empty cell', async () => {
  const bytes = await editedWorkbook((xml) =>
    xml.replace(/<c r="B2".*?<\/c>/, '<c r="B2" t="e"><v>#N/A</v></c>'),
  );
  expect(await casesIn('cases.xlsx', bytes)).toMatchObject([{ expected: '#N/A' }]);
});

test('a stray cell in the far corner is refused before the sheet is filled in', async () => {
  const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  const bytes = await editedWorkbook((xml) => xml.replace('</sheetData>', corner));
  expect(await refusal(casesIn('cases.xlsx', bytes))).toContain('span more than 20,000,000 cells');
});

test('a workbook that unpacks past the limit is refused', async () => {
  const bytes = Buffer.from(zipSync({ [SHEET]: strToU8('<worksheet/>') }, { level: 0 }));
  // In the archive's directory, the unpacked size stands 22 bytes before the name.
  bytes.writeUInt32LE(2 ** 30, bytes.lastIndexOf(SHEET) - 22);
  expect(await refusal(casesIn('cases.xlsx', bytes))).toContain('more than the limit of 250 MB');
});

test('files of other kinds are refused', async () => {
  expect(await refusal(casesIn('cases.xlsx', 'input\nHello'))).toContain('cannot be read as a workbook');
  expect(await refusal(casesIn('cases.xls', 'input\nHello'))).toContain('Save it as .csv');
});
