import { UsageError } from '../../core/errors.ts';
import { askGit } from './run-git.ts';

/** The commit that a branch, tag or hash names. CI clones often have a branch only as `origin/NAME`. */
export async function resolveCommit(root: string, ref: string): Promise<string> {
  if (!/^[^-^]/.test(ref)) {
    throw new UsageError(`"${ref}" is not a git reference.`, { remedy: 'Name a branch, tag or commit.' });
  }
  for (const name of [ref, `origin/${ref}`]) {
    const commit = await askGit(root, ['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
    if (commit) return commit;
  }
  const shallow = (await askGit(root, ['rev-parse', '--is-shallow-repository'])) === 'true';
  throw new UsageError(`This ${shallow ? 'shallow clone' : 'repository'} has no commit "${ref}".`, {
    place: root,
    remedy: shallow
      ? `Fetch it with \`${fetchCommand(ref, '--depth=1 ')}\`, or set \`fetch-depth: 0\` on actions/checkout.`
      : `Check the name, or fetch it with \`${fetchCommand(ref, '')}\`.`,
  });
}

function fetchCommand(ref: string, depth: string): string {
  if (/[~^]/.test(ref)) return depth ? 'git fetch --unshallow' : 'git fetch';
  if (/^[0-9a-f]{40,64}$/.test(ref)) return `git fetch ${depth}origin ${ref}`;
  const branch = ref.replace(/^origin\//, '');
  return `git fetch ${depth}origin ${branch}:refs/remotes/origin/${branch}`;
}
