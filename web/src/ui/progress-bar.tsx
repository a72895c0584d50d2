import type { ReactNode } from 'react';
import type { Progress } from '../../../src/core/run.ts';
import { number } from './format.ts';

/** `children` follow the count. */
export function ProgressBar({
  progress: { done, total },
  label = 'Samples done',
  children,
}: {
  progress: Pick<Progress, 'done' | 'total'>;
  label?: string;
  children?: ReactNode;
}) {
  return (
    <span className="progress">
      <progress value={done} max={Math.max(1, total)} aria-label={label} />
      <span className="muted">
        {number(done)} of {number(total)} {children}
      </span>
    </span>
  );
}
