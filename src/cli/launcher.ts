import { shellWord } from '../core/words.ts';

/** A project's own commands are not on the PATH, so whoever came through a package manager needs it again. */
const THROUGH = new Map([
  ['npm', 'npx countersign'],
  ['pnpm', 'pnpm exec countersign'],
  ['yarn', 'yarn countersign'],
]);

/** What to type for `countersign` to reach the same program and project as this invocation did. */
export function launcherOf(config: string | undefined): string {
  const [manager = ''] = (process.env.npm_config_user_agent ?? '').split('/');
  const program = THROUGH.get(manager) ?? 'countersign';
  return config === undefined ? program : `${program} --config ${shellWord(config)}`;
}
