import { count, listOf, shellWord } from '../../core/words.ts';
import type { Effect, Remark } from '../../importing/conversion.ts';
import type { ImportedSuite } from '../../importing/import-suite.ts';
import { oneLine, paint, printable, wrap } from '../terminal.ts';
import { andMore, lineByLine, paragraphs } from './text.ts';

const MOST_KINDS = 15;

const HEADINGS: Record<Effect, string> = {
  incomplete: 'Not converted. These cases hold a `todo`, and cannot pass until you replace or remove it:',
  missing: 'Tests that are not in the suite:',
  'left-out': 'Left out:',
  changed: 'Changed:',
};

const NEEDS: Record<ImportedSuite['missing'][number], string> = {
  target: 'a target under `targets`, such as `current: { module: ./app.ts#reply }`',
  judge: 'a model named `judge` under `models`',
  patient: 'a model named `patient` under `models`',
  criteria: 'a rubric under the suite’s `rubrics`, as the file says nothing of how to grade',
};

export function presentImport(imported: ImportedSuite): string {
  const { format, suite, cases, incomplete, folder, configFile, toAdd, ignored, missing, remarks, target } =
    imported;
  const { started, standIn } = imported;
  const lost = remarks.some(({ effect }) => effect === 'missing')
    ? ' Some tests could not be converted.'
    : '';
  const lacking = incomplete > 0 ? `, ${incomplete} of them incomplete,` : '';
  const run = `countersign run --suite ${shellWord(suite)}${target && !started ? ` --target ${shellWord(target)}` : ''}`;
  return paragraphs([
    oneLine(
      `Imported ${count(cases, 'case')}${lacking} from ${format === 'table' ? 'a table' : format} into ${folder}.${lost}`,
    ),
    ...Object.entries(HEADINGS).map(([effect, heading]) =>
      section(
        heading,
        remarks.filter((remark) => remark.effect === effect),
      ),
    ),
    remarks.length > 0 && oneLine(`Every place is listed in ${folder}/not-converted.txt.`),
    standIn &&
      oneLine(
        `The case "${standIn}" stands for the missing tests, so the suite cannot pass. Add them to ${folder}/cases.jsonl, or do without them, and then delete its line.`,
      ),
    ignored &&
      oneLine(`Git ignores the cases, which may be private. To commit them, remove ${folder}/.gitignore.`),
    toAdd === null
      ? oneLine(started ? `Started a project in ${configFile}.` : `Added the suite to ${configFile}.`)
      : `${oneLine(`Add this to ${configFile}, within any section that it has already:`)}\n\n${printable(toAdd).trimEnd().replace(/^/gm, '  ')}`,
    missing.length > 0 && ['It still needs:', ...missing.map((need) => `  ${NEEDS[need]}`)].join('\n'),
    oneLine(`${toAdd === null && missing.length === 0 ? 'Run' : 'Then run'} \`${run}\`.`),
  ]);
}

function section(heading: string, remarks: Remark[]): string {
  const places = new Map<string, string[]>();
  for (const { what, place } of remarks) if (!places.get(what)?.push(place)) places.set(what, [place]);
  const lines = [...places].slice(0, MOST_KINDS).map(([what, all]) => {
    const where = listOf(
      all.map((place) => place.replace(/, (line|row|item) (\d+)$/, ' $1 $2')),
      3,
    );
    return `${wrap(what, '  ')}\n${paint('dim', wrap(where, '    '))}`;
  });
  return lines.length > 0
    ? lineByLine([paint('bold', heading), ...lines, andMore(places.size, MOST_KINDS)])
    : '';
}
