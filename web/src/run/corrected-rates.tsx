import type { CorrectedRate } from '../../../src/core/corrected.ts';
import { CorrectedFigure } from '../ui/corrected-figure.tsx';
import { Panel } from '../ui/panel.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { Scroller } from '../ui/scroller.tsx';

export function CorrectedRates({ rates }: { rates: CorrectedRate[] }) {
  if (rates.length === 0) return null;
  return (
    <Panel
      title="Corrected by experts"
      hint="What experts would pass, from their labels of a random sample, with 95% intervals"
    >
      <Scroller>
        <table className="list">
          <thead>
            <tr>
              <th>Criterion</th>
              <th className="figure">As judged</th>
              <th className="figure">Corrected</th>
            </tr>
          </thead>
          <tbody>
            {rates.map((rate) => (
              <tr key={`${rate.suite}/${rate.criterion}`}>
                <th scope="row">
                  {rate.criterion} <span className="muted">in {rate.suite}</span>
                </th>
                <td className="figure">
                  <RateFigure rate={rate.raw} />
                </td>
                <td className="figure">
                  <CorrectedFigure corrected={rate} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Panel>
  );
}
