import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { messageOf, UsageError } from '../../core/errors.ts';
import { HAS_PROCESS_GROUPS, superviseGroup } from '../supervise-group.ts';
import { environmentOutsideHooks } from './run-git.ts';

/** Runs a command that installs dependencies. An abort ends it, with every process that it started. */
export async function runSetup(
  command: string[],
  cwd: string,
  { onOutput, signal }: { onOutput(text: string): void; signal: AbortSignal },
): Promise<void> {
  signal.throwIfAborted();
  const [program = '', ...args] = command;
  const shown = `\`${command.join(' ')}\``;
  onOutput(`Running ${shown} in the other commit.\n`);
  // Without these, an installer would change the environment that today's code runs in.
  const { VIRTUAL_ENV, UV_PROJECT_ENVIRONMENT, ...env } = environmentOutsideHooks();
  const child = spawn(program, args, {
    cwd,
    env,
    detached: HAS_PROCESS_GROUPS,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', onOutput);
  const stop = superviseGroup(child);
  // A process that it left running would hold its output open.
  child.on('exit', stop);
  signal.addEventListener('abort', stop);
  const failure = await once(child, 'close').then(
    ([code, killedBy]) => (code === 0 ? undefined : (killedBy ?? `exit code ${code}`)),
    messageOf,
  );
  signal.removeEventListener('abort', stop);
  signal.throwIfAborted();
  if (failure === undefined) return;
  throw new UsageError(`${shown} failed in the other commit (${failure}).`, {
    remedy: 'Set `setup` in the configuration to a command that installs its dependencies.',
  });
}
