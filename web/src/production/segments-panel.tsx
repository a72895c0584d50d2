import { useApiList } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { CorrectedFigure } from '../ui/corrected-figure.tsx';
import { Select } from '../ui/filters.tsx';
import { number } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { Scroller } from '../ui/scroller.tsx';
import type { OverviewView, Scope } from './views.ts';

interface Props {
  scope: Scope;
  view: OverviewView;
  onChange: (change: OverviewView) => void;
  criteria: string[];
  segments: string[];
}

export function SegmentsPanel({ scope: { days, source }, view, onChange, criteria, segments }: Props) {
  const criterion = criteria.find((each) => each === view.criterion) ?? criteria[0] ?? '';
  const { by = 'version' } = view;
  const query = useApiList('productionSegments', { criterion, by, days, source });
  const actions = (
    <>
      <Select
        label="Criterion"
        value={criterion}
        options={criteria}
        onChange={(chosen) => onChange({ criterion: chosen })}
      />
      <Select
        label="Group by"
        value={by}
        options={segments}
        onChange={(chosen) => onChange({ by: chosen })}
      />
    </>
  );
  return (
    <Panel title="Where it fails" hint="The worst first" actions={actions}>
      <Loaded query={query}>
        {({ total, items }) =>
          total === 0 ? (
            <p className="inset muted">No conversation of this period has been graded by it.</p>
          ) : (
            <>
              <Scroller>
                <table className="list production-table">
                  <thead>
                    <tr>
                      <th>{by}</th>
                      <th>In production</th>
                      <th>Corrected by experts</th>
                    </tr>
                  </thead>
                  <tbody>
                    {items.map((row) => (
                      <tr key={row.segment}>
                        <th scope="row">{row.segment}</th>
                        <td>
                          <RateFigure rate={row} />
                        </td>
                        <td>
                          <CorrectedFigure corrected={row.corrected} />
                        </td>
                      </tr>
                    ))}
                  </tbody>
                </table>
              </Scroller>
              {total > items.length && (
                <p className="footnote muted">
                  Of {number(total)} groups, these {items.length} had the most failures.
                </p>
              )}
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
