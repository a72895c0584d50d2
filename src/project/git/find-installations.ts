import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listGit } from './run-git.ts';

export type Ecosystem = 'node' | 'python';

const LOCK_FILES: Record<Ecosystem, RegExp> = {
  node: /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/,
  python: /^(?:uv\.lock|poetry\.lock|pdm\.lock|Pipfile\.lock|pylock\.toml|requirements.*\.txt)$/,
};
/** Where there is no lock file, these say what is installed. */
const MANIFESTS: Record<Ecosystem, RegExp> = {
  node: /^package\.json$/,
  python: /^(?:pyproject\.toml|setup\.py|setup\.cfg)$/,
};

/** Paths are relative to the repository. */
export interface Requirements {
  ecosystem: Ecosystem;
  /** The folder of the lock file. */
  home: string;
  /** A lock file that differs between the commit and today. */
  changed: string | undefined;
}

export interface Survey {
  /** Today's node_modules folders and virtual environments. */
  installations: (Requirements & { path: string })[];
  /** Untracked files such as `.env`. */
  environmentFiles: string[];
  requirementsOf(ecosystem: Ecosystem, folder: string): Requirements;
}

/** What today's working tree has that the checkout at `root` lacks, and whether it still fits that commit. */
export async function findInstallations(today: string, root: string, commit: string): Promise<Survey> {
  const [untracked, tracked, differing] = await Promise.all([
    listGit(today, ['ls-files', '-z', '--others', '--directory']),
    listGit(root, ['ls-files', '-z']),
    listGit(today, ['diff', '-z', '--name-only', '--no-renames', commit, '--']),
  ]);
  const requirementsOf = (ecosystem: Ecosystem, folder: string): Requirements => {
    for (const pattern of [LOCK_FILES[ecosystem], MANIFESTS[ecosystem]]) {
      const files = [...tracked, ...differing].filter((path) => pattern.test(basename(path)));
      const home = upwardFrom(folder).find((above) => files.some((path) => dirname(path) === above));
      if (home === undefined) continue;
      const changed = differing.find((path) => dirname(path) === home && pattern.test(basename(path)));
      return { ecosystem, home, changed };
    }
    return { ecosystem, home: folder, changed: undefined };
  };
  const absent = untracked
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => existsSync(join(today, path)))
    .filter((path) => existsSync(join(root, dirname(path))) && !existsSync(join(root, path)));
  const installations = absent.flatMap((path) => {
    const ecosystem = ecosystemOf(join(today, path));
    return ecosystem ? { path, ...requirementsOf(ecosystem, dirname(path)) } : [];
  });
  const environmentFiles = absent.filter(
    (path) => /^\.env(?:\.|$)/.test(basename(path)) && !ecosystemOf(join(today, path)),
  );
  return { installations, environmentFiles, requirementsOf };
}

function ecosystemOf(folder: string): Ecosystem | undefined {
  if (basename(folder) === 'node_modules') return 'node';
  return existsSync(join(folder, 'pyvenv.cfg')) ? 'python' : undefined;
}

function upwardFrom(folder: string): string[] {
  return folder === '.' || folder === '' ? ['.'] : [folder, ...upwardFrom(dirname(folder))];
}
