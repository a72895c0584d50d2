import { readFile, realpath, stat } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { parse } from 'yaml';
import { UsageError } from '../../core/errors.ts';
import { bytesHash } from '../../core/hash.ts';
import { isObject } from '../../core/json.ts';
import { named } from '../../core/named.ts';
import { firstFile, sourceHashes } from '../../grading/checks/source-hashes.ts';
import { askGit } from '../../project/git/run-git.ts';
import type { Project } from '../../project/load-project.ts';
import { isWithin } from '../../project/paths.ts';
import { readText } from '../../project/read-text.ts';
import type { Criterion } from '../../project/rubric.ts';
import { evaluationFiles, promptPaths } from '../../runs/contender.ts';

export interface EditablePrompt {
  name: string;
  /** From the root of the repository, as a diff names it. */
  path: string;
  text: string;
  /** A byte order mark, which is in the file but not in `text`. */
  mark: string;
}

const BYTE_ORDER_MARK = '\uFEFF';

const FRONT_MATTER = /^---[ \t]*\r?\n.*?\n---[ \t]*\r?\n(?:\r?\n)*/s;

/** Front matter holds settings, which a target may read from the file. No trial would test a change to it. */
export function splitFrontMatter(text: string): { settings: string; body: string } {
  const [settings = ''] = FRONT_MATTER.exec(text) ?? [];
  const isYaml = isObject(yamlIn(settings.replace(/^---.*$/gm, '')));
  return isYaml ? { settings, body: text.slice(settings.length) } : { settings: '', body: text };
}

/** The folder that a diff is applied in. */
export async function diffRoot({ directory }: Project): Promise<string> {
  return realpath((await askGit(directory, ['rev-parse', '--show-toplevel'])) ?? directory);
}

/** Refuses a prompt that is also part of how the target is judged, or that a diff cannot change. */
export async function editablePrompts(
  project: Project,
  target: string,
  names: string[],
  criteria: Criterion[],
): Promise<EditablePrompt[]> {
  const paths = promptPaths(named(project.config.targets, target, 'target'));
  const fileOf = (name: string) => resolve(project.directory, named(paths, name, 'prompt'));
  const root = await diffRoot(project);
  const judging = await Promise.all(evaluationFiles(project).map(identityOf));
  const checks = await checkSources(project, criteria);
  const prompts = [];
  for (const name of names) {
    const refuse = (problem: string, remedy: string) =>
      new UsageError(`Prompt "${name}" ${problem}`, { place: paths[name], remedy });
    const text = await readText(fileOf(name));
    const file = await realpath(fileOf(name));
    const identity = await identityOf(file);
    if (
      judging.includes(identity) ||
      isRubric(text) ||
      checks.has(bytesHash(text.replaceAll('\r\n', '\n')))
    ) {
      throw refuse(
        'is a rubric, a check, a file of cases or a setting, which the optimiser never changes.',
        'Choose another with --prompt.',
      );
    }
    for (const other of Object.keys(paths)) {
      if (other !== name && (await identityOf(fileOf(other))) === identity)
        throw refuse(`is the same file as prompt "${other}".`, 'Declare it once.');
    }
    if (!isWithin(root, file))
      throw refuse(`lies outside ${root}, where no diff can reach it.`, 'Move it inside.');
    const raw = await readFile(file, 'utf8');
    const mark = raw.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    if (raw !== mark + text) throw refuse('is not UTF-8, so git cannot patch it.', 'Save it as UTF-8.');
    prompts.push({ name, path: relative(root, file).replaceAll(sep, '/'), text, mark });
  }
  return prompts;
}

/** The same for every link to a file, and however a file system spells it. */
function identityOf(file: string): Promise<string> {
  return stat(file, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => file,
  );
}

/** A guard may use a rubric that no suite lists. */
function isRubric(text: string): boolean {
  const value = yamlIn(text);
  return isObject(value) && 'name' in value && isObject(value.criteria);
}

function yamlIn(text: string): unknown {
  try {
    return parse(text, { logLevel: 'error' });
  } catch {
    return undefined;
  }
}

/** Hashes of the files that checks name, and of those that they import. */
async function checkSources({ directory }: Project, criteria: Criterion[]): Promise<Set<string>> {
  const words = criteria.flatMap(({ spec }) => {
    if (!('check' in spec)) return [];
    const { module, command = [], jsonSchema } = spec.check;
    return [module?.replace(/#[^#]*$/, ''), jsonSchema, ...command].filter(
      (word) => typeof word === 'string',
    );
  });
  const files = [...new Set(words)].flatMap((word) => firstFile([resolve(directory, word)]) ?? []);
  // A program that is not text is no prompt either.
  return new Set((await Promise.all(files.map((file) => sourceHashes(file).catch(() => [])))).flat());
}
