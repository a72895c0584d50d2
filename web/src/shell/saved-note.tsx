import { count } from '../../../src/core/words.ts';
import type { Snapshot } from '../../../src/server/saved/snapshot.ts';
import { fullTime, number } from '../ui/format.ts';

export function SavedNote({ snapshot: { kind, savedAt, cases, total } }: { snapshot: Snapshot }) {
  const left = total - cases.length;
  return (
    <p className="callout" data-tone={left > 0 ? 'unsure' : 'plain'}>
      A copy saved on {fullTime(savedAt)}.{' '}
      {left > 0
        ? `It holds ${number(cases.length)} of ${count(total, 'case')}, ${kind === 'run' ? 'failures' : 'regressions'} first. Lists and search leave out the other ${number(left)}; rates count them all.`
        : `It holds the text of ${count(total, 'case')}, so share it with care.`}
    </p>
  );
}
