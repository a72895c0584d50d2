import { dayOf } from '../../core/time.ts';
import type { PulledEdit } from '../../team/pull-edits.ts';
import { oneLine, printable, wrap } from '../terminal.ts';

export function presentPull({ edits }: { edits: PulledEdit[] }): string {
  if (edits.length === 0) return 'These files have everything from the server.';
  const lines = edits.flatMap(({ id, status, path, what, by, at, diff, problem }) => [
    oneLine(`${id}  ${status.padEnd(7)}  ${path}: ${what} (${by}, ${dayOf(at)})`),
    ...(diff && (problem || status === 'waiting') ? [printable(diff)] : []),
    ...(problem
      ? [
          wrap(
            `${problem} To turn it down, or once it is made by hand: \`countersign pull --skip ${id}\`.`,
            '  ',
          ),
        ]
      : []),
  ]);
  const hasWritten = edits.some(({ status }) => status === 'applied' || status === 'skipped');
  return [
    ...lines,
    ...(hasWritten ? ['', 'Read the changes with `git diff`, and commit them with the lock.'] : []),
  ].join('\n');
}
