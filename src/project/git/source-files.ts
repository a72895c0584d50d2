import { listGit } from './run-git.ts';

export const SOURCE_CODE =
  /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|scala|cs|swift|php|exs?|r|jl|lua|c|cc|cpp|h|hpp|sh|sql|prompty?|baml|j2|jinja2?|mustache|hbs|liquid)$/i;

export const INSTALLED_FOLDERS = ['node_modules', 'site-packages', '__pycache__', '.venv', 'venv'];

/** Code that git neither tracks nor ignores, in the whole repository, relative to `directory`. */
export async function untrackedSources(directory: string): Promise<string[]> {
  const skipped = INSTALLED_FOLDERS.map((name) => `--exclude=${name}`);
  const paths = await listGit(directory, [
    'ls-files',
    '-z',
    '--others',
    '--exclude-standard',
    ...skipped,
    ':/',
  ]);
  return paths.filter((path) => SOURCE_CODE.test(path));
}
