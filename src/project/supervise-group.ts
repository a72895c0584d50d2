import { type ChildProcess, spawn } from 'node:child_process';

export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/**
 * Returns the way to kill the child's process group. Should we be killed ourselves, a shell that waits on a
 * pipe from us does it. On Windows, Node's job object does.
 */
export function superviseGroup(child: ChildProcess): () => void {
  const { pid } = child;
  if (!HAS_PROCESS_GROUPS || pid === undefined) return () => child.kill();
  const reaper = spawn('/bin/sh', ['-c', `read line; kill -s KILL -- -${pid}`], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  reaper.on('error', () => {});
  return () => {
    reaper.kill('SIGKILL');
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // The group is already empty.
    }
  };
}
