import type { SuiteSummary } from '../../../src/core/decision.ts';
import { Panel } from '../ui/panel.tsx';
import { ShareFigure } from '../ui/rate-figure.tsx';
import { Scroller } from '../ui/scroller.tsx';

export function GuardRates({ suites }: { suites: SuiteSummary[] }) {
  const rows = suites.flatMap(({ suite, guard }) => (guard ? [{ suite, ...guard }] : []));
  if (rows.length === 0) return null;
  return (
    <Panel title="Guard" hint="How often it stepped in, with 95% intervals">
      <Scroller>
        <table className="list">
          <thead>
            <tr>
              <th>Suite</th>
              <th className="figure">First draft rejected</th>
              <th className="figure">Fallback sent</th>
              <th className="figure">Sent without a ruling</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ suite, samples, firstDraftRejected, fallback, undecided }) => (
              <tr key={suite}>
                <th scope="row">{suite}</th>
                {[firstDraftRejected, fallback, undecided].map((share, index) => (
                  <td key={index} className="figure">
                    <ShareFigure share={{ ...share, of: samples }} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Panel>
  );
}
