import type { Share, SuiteSummary } from '../../../src/core/decision.ts';
import { boundsOf } from '../../../src/core/rate-text.ts';
import { percent } from '../../../src/core/words.ts';
import { number } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { Scroller } from '../ui/scroller.tsx';

export function GuardRates({ suites }: { suites: SuiteSummary[] }) {
  const rows = suites.flatMap(({ suite, guard }) => (guard ? [{ suite, ...guard }] : []));
  if (rows.length === 0) return null;
  return (
    <Panel title="Guard" hint="How often it stepped in, with 95% intervals">
      <Scroller>
        <table className="list usage">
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
                <ShareCell share={firstDraftRejected} samples={samples} />
                <ShareCell share={fallback} samples={samples} />
                <ShareCell share={undecided} samples={samples} />
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Panel>
  );
}

function ShareCell({ share, samples }: { share: Share; samples: number }) {
  return (
    <td className="figure">
      {percent(share.rate)}{' '}
      <span className="muted">
        {number(share.count)}/{number(samples)} ({boundsOf(share)}%)
      </span>
    </td>
  );
}
