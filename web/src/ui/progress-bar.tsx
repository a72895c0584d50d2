import type { Progress } from '../../../src/core/run.ts';
import { number } from './format.ts';

export function ProgressBar({ progress: { done, total } }: { progress: Progress }) {
  return (
    <span className="progress">
      <progress value={done} max={Math.max(1, total)} aria-label="Samples done" />
      <span className="muted">
        {number(done)} of {number(total)}
      </span>
    </span>
  );
}
