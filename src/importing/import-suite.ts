import { existsSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { leavesOf } from '../core/case-criterion.ts';
import { UsageError } from '../core/errors.ts';
import { addToConfig } from '../project/add-to-config.ts';
import { configIn, nearestConfig } from '../project/find-config.ts';
import { loadProject } from '../project/load-project.ts';
import { addToLock } from '../project/lock.ts';
import { shownPath } from '../project/paths.ts';
import type { Table } from '../project/tables/table.ts';
import { writeNewFiles, writeNewFolder } from '../project/write-new-files.ts';
import { convertAgentEval } from './agenteval.ts';
import { type Additions, configAdditions } from './config-additions.ts';
import { type Conversion, type Remark, slug } from './conversion.ts';
import type { SuiteFormat } from './formats.ts';
import { convertHealthBench } from './healthbench.ts';
import { convertLangSmith } from './langsmith.ts';
import { type ColumnChoice, convertTable } from './plain-table.ts';
import { convertPromptfoo } from './promptfoo/convert-promptfoo.ts';
import { readableCases } from './readable-cases.ts';
import { standInFor } from './stand-in.ts';

export interface ImportSuiteOptions extends ColumnChoice {
  config?: string;
  /** The default comes from the file's name. */
  suite?: string;
}

export interface ImportedSuite extends Pick<Additions, 'target' | 'missing'> {
  format: SuiteFormat;
  suite: string;
  cases: number;
  /** Cases that cannot pass until their `todo` is written. */
  incomplete: number;
  /** The id of a further case that keeps the suite from passing, since tests are missing. */
  standIn: string | null;
  /** From the working directory, as are `files` and `configFile`. */
  folder: string;
  files: string[];
  configFile: string;
  /** Whether the configuration is new. */
  started: boolean;
  /** The YAML to add to the configuration by hand. Null where it has the suite now. */
  toAdd: string | null;
  /** Whether git ignores the cases. */
  ignored: boolean;
  remarks: Remark[];
}

const TO_ADD = 'add-to-config.yaml';
const LIST = 'not-converted.txt';

const CONVERTERS: Record<
  SuiteFormat,
  (table: Table, file: string, choice: ColumnChoice) => Conversion | Promise<Conversion>
> = {
  promptfoo: convertPromptfoo,
  agenteval: (_, file) => convertAgentEval(file),
  langsmith: convertLangSmith,
  healthbench: convertHealthBench,
  table: (table, _, choice) => convertTable(table, choice),
};

/** Writes another tool's tests into a new folder, and adds them to the project, or starts one. */
export async function importSuite(
  file: string,
  { format, table }: { format: SuiteFormat; table: Table },
  options: ImportSuiteOptions,
): Promise<ImportedSuite> {
  const { configFile, config } = await projectFor(options.config);
  const directory = dirname(configFile);
  const suite = options.suite ?? defaultName(file, format);
  const folder = `imported/${slug(suite) || format}`;
  const path = (name = '') => join(directory, folder, name);
  if (existsSync(path()) || Object.hasOwn(config?.suites ?? {}, suite)) {
    throw new UsageError(`There is already a suite "${suite}" or its folder, so nothing was written.`, {
      place: shownPath(path()),
      remedy: 'Choose another name with --suite.',
    });
  }

  const conversion = await CONVERTERS[format](table, file, options);
  const readable = await readableCases(conversion, file, path());
  const { remarks, criteria, prompts } = conversion;
  if (readable.length === 0) {
    const reasons = remarks
      .filter(({ effect }) => effect === 'missing')
      .slice(0, 3)
      .map(({ place, what }) => ` ${place}: ${what}`);
    throw new UsageError(
      `No case could be read from it as ${format}, so nothing was written.${reasons.join('')}`,
      {
        place: file,
        remedy: 'If it has another format, name that with --format.',
      },
    );
  }
  const cases = readable.map(({ read }) => read);
  const standIn = standInFor(conversion, readable, `${folder}/${LIST}`);
  const present = config ?? { models: {}, targets: {} };
  const { config: additions, ...needs } = configAdditions(conversion, { suite, folder, cases, present });
  const yaml = stringify(additions, { lineWidth: 0, aliasDuplicateObjects: false });
  // People write a configuration or plan for git. A data set may hold patients' words, or not be theirs to publish.
  const ignored = format !== 'promptfoo' && format !== 'agenteval';

  const files = {
    // First, so that the cases are never without it.
    ...(ignored && {
      '.gitignore': '# Remove this once you know that the cases may be shared.\ncases.jsonl\n',
    }),
    'cases.jsonl': [...readable.map(({ fields }) => fields), ...standIn].map(
      (fields) => `${JSON.stringify(fields)}\n`,
    ),
    ...(!needs.missing.includes('criteria') && {
      'rubric.yaml': stringify({ name: suite, criteria }, { lineWidth: 0 }),
    }),
    ...prompts,
    ...(remarks.length > 0 && {
      [LIST]: remarks.map(({ place, effect, what }) => `${place}: ${effect}: ${what}\n`),
    }),
  };
  let isListed = !config;
  await writeNewFolder(path(), { ...files, ...(config && { [TO_ADD]: yaml }) }, async () => {
    if (!config)
      return writeNewFiles(directory, { [basename(configFile)]: yaml }, () => addToLock(directory, {}));
    // A suite that cannot run yet would stop every run of the project.
    if (needs.missing.length > 0) return;
    const sections = Object.entries(additions).map(([section, entries]) => ({ section, entries }));
    isListed = await addToConfig(configFile, sections);
    if (isListed) await rm(path(TO_ADD));
  });
  return {
    format,
    suite,
    cases: cases.length,
    incomplete: cases.filter((each) => leavesOf(each.criteria ?? []).some((own) => 'todo' in own)).length,
    standIn: standIn[0]?.id ?? null,
    folder: shownPath(path()),
    files: [...Object.keys(files), ...(isListed ? [] : [TO_ADD])].map((name) => shownPath(path(name))),
    configFile: shownPath(configFile),
    started: !config,
    toAdd: isListed ? null : yaml,
    ignored,
    ...needs,
    remarks,
  };
}

/** Without `config`, the project is yet to be started. */
async function projectFor(given: string | undefined) {
  const place = resolve(given ?? '.');
  const isFile = statSync(place, { throwIfNoEntry: false })?.isFile();
  const found = given === undefined ? nearestConfig(place) : isFile ? place : configIn(place);
  if (found) return loadProject(found);
  if (/\.[cm]?[jt]s$/.test(place))
    throw new UsageError('There is no such file.', { place: given, remedy: 'Check --config.' });
  return { configFile: /\.ya?ml$/.test(place) ? place : join(place, 'countersign.yaml'), config: undefined };
}

function defaultName(file: string, format: SuiteFormat): string {
  const name = slug(basename(file, extname(file)).replace(/^promptfooconfig\W*/, ''));
  return name || format;
}
