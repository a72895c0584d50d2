import type { Corrected } from '../../../src/core/corrected.ts';
import { count } from '../../../src/core/words.ts';
import { PercentFigure } from './rate-figure.tsx';

export function CorrectedFigure({ corrected }: { corrected: Corrected | null | undefined }) {
  if (!corrected) return <span className="muted">Needs labels</span>;
  return (
    <>
      <PercentFigure
        estimate={{ ...corrected, rate: corrected.estimate }}
        basis={count(corrected.labels, 'label')}
      />
      {corrected.fewLabels && <p className="muted small">Few labels: go by the interval</p>}
    </>
  );
}
