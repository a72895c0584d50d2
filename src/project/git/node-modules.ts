import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { isWithin } from '../paths.ts';

interface Installed {
  /** Relative to its node_modules. */
  name: string;
  real: string;
  /** Where a workspace package lies in the repository. */
  workspace: string | undefined;
}

export function installedPackages(modules: string, repository: string, scope = ''): Installed[] {
  return readdirSync(join(modules, scope)).flatMap((entry) => {
    const name = join(scope, entry);
    if (name === '.cache' || !existsSync(join(modules, name))) return [];
    if (scope === '' && (entry === '.bin' || entry.startsWith('@'))) {
      return installedPackages(modules, repository, entry);
    }
    const real = realpathSync(join(modules, name));
    const path = relative(repository, real);
    const isOwn = isWithin(repository, real) && !path.split(sep).includes('node_modules');
    return { name, real, workspace: isOwn ? path : undefined };
  });
}

/** Links each package on its own, so that workspace packages can lead to the checkout and not to today's code. */
export function linkNodeModules(path: string, today: string, root: string): void {
  for (const { name, real, workspace } of installedPackages(join(today, path), today)) {
    const link = join(root, path, name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(workspace === undefined ? real : join(root, workspace), link, 'junction');
  }
}

/** pnpm and Yarn install a `file:` folder as a copy, which would be a copy of today's code. */
export function copiesLocalPackages(lockFolder: string): boolean {
  const mentions = (name: string, pattern: RegExp) =>
    existsSync(join(lockFolder, name)) && pattern.test(readFileSync(join(lockFolder, name), 'utf8'));
  return mentions('pnpm-lock.yaml', /type: directory/) || mentions('yarn.lock', /@file:(?![^"\n]*\.tgz)/);
}
