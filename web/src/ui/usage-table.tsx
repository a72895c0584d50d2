import type { Column } from '../../../src/core/comparison.ts';
import { duration } from '../../../src/core/words.ts';
import { costOf, tokensOf } from './format.ts';
import { Scroller } from './scroller.tsx';

interface Props {
  heading: string;
  rows: Pick<Column, 'label' | 'latencyMs' | 'usage'>[];
}

export function UsageTable({ heading, rows }: Props) {
  return (
    <Scroller>
      <table className="list">
        <thead>
          <tr>
            <th>{heading}</th>
            <th className="figure">Median</th>
            <th className="figure">95% within</th>
            <th className="figure">99% within</th>
            <th className="figure">Tokens</th>
            <th className="figure">Cost</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, latencyMs, usage }) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {latencyMs ? (
                (['p50', 'p95', 'p99'] as const).map((percentile) => (
                  <td className="figure" key={percentile}>
                    {duration(latencyMs[percentile])}
                  </td>
                ))
              ) : (
                <NotReported columns={3} />
              )}
              {usage ? (
                <>
                  <td className="figure">{tokensOf(usage)}</td>
                  <td className="figure">{costOf(usage)}</td>
                </>
              ) : (
                <NotReported columns={2} />
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function NotReported({ columns }: { columns: number }) {
  return (
    <td className="figure muted" colSpan={columns}>
      Not reported
    </td>
  );
}
