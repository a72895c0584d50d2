import { Fragment } from 'react';
import type { ComparedCell, Comparison, Difference } from '../../../src/core/comparison.ts';
import { points } from '../../../src/core/words.ts';
import { IntervalBar } from '../charts/interval-bar.tsx';
import type { ComparisonView } from '../data/views.ts';
import { Badge, type Look, Tag } from '../ui/badge.tsx';
import { Choices } from '../ui/filters.tsx';
import { number } from '../ui/format.ts';
import { ROLES } from '../ui/looks.ts';
import { Panel } from '../ui/panel.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { useFirst } from '../ui/use-first.tsx';
import { revealList, ViewLink } from '../ui/view-link.tsx';

const FINDINGS: Record<Difference['finding'], Look> = {
  better: { tone: 'good', icon: 'up', label: 'Better' },
  worse: { tone: 'bad', icon: 'down', label: 'Worse' },
  unclear: { tone: 'plain', icon: 'dash', label: 'May be chance' },
};

const hasFlips = ({ differences }: ComparedCell) =>
  differences.some(({ worse, better }) => worse + better > 0);

export function Differences({
  comparison: { columns, cells },
  view,
}: {
  comparison: Comparison;
  view: ComparisonView;
}) {
  const listed = cells.filter((cell) => view.categories || cell.category === null || hasFlips(cell));
  const { shown, more } = useFirst(listed, 40);
  const reach = Math.max(
    0.05,
    ...shown.flatMap((cell) => cell.differences.flatMap(({ lower, upper }) => [-lower, upper])),
  );
  const severalSuites = new Set(cells.map(({ suite }) => suite)).size > 1;
  const choice = (label: string, categories?: 'all') => ({
    label,
    change: { categories, page: view.page },
    selected: view.categories === categories,
  });
  return (
    <Panel
      title="Differences"
      hint="Paired by case, in percentage points, with 95% intervals"
      actions={
        <Choices
          label="Categories"
          choices={[choice('Changed categories'), choice('All categories', 'all')]}
        />
      }
    >
      <Scroller>
        <table className="list differences">
          <thead>
            <tr>
              <th>Criterion</th>
              {columns.map(({ reference, label }, index) => (
                <Fragment key={reference}>
                  <th>{label}</th>
                  {index > 0 && <th colSpan={3}>Change</th>}
                </Fragment>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((cell) => {
              const { suite, category, criterion, role } = cell;
              return (
                <tr key={JSON.stringify([suite, criterion, category])} data-whole={category === null}>
                  <th scope="row">
                    <ViewLink
                      change={{ suite, criterion, category: category ?? undefined, show: undefined }}
                      onClick={revealList}
                      className={category === null ? undefined : 'excerpt'}
                    >
                      {category ?? criterion}
                    </ViewLink>{' '}
                    {category === null && severalSuites && <span className="muted">{suite} </span>}
                    {category === null && ROLES[role] && <Tag>{ROLES[role]}</Tag>}
                  </th>
                  {cell.rates.map((rate, index) => {
                    const difference = cell.differences[index - 1];
                    return (
                      <Fragment key={columns[index]?.reference}>
                        <td>
                          <RateFigure rate={rate} />
                        </td>
                        {difference && <DifferenceCells difference={difference} reach={reach} />}
                      </Fragment>
                    );
                  })}
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroller>
      {more}
      <p className="muted small footnote">
        Better and worse allow for how many rates are compared at once, so a change may be chance although its
        own interval leaves out zero. A fall that a gate confirmed counts whatever its interval.
      </p>
    </Panel>
  );
}

function DifferenceCells({ difference, reach }: { difference: Difference; reach: number }) {
  const { change, lower, upper, worse, better, finding } = difference;
  const flips = [worse && `${number(worse)} worse`, better && `${number(better)} better`].filter(Boolean);
  return (
    <>
      <td>
        <span className="rate">
          <strong>{points(change)}</strong>{' '}
          <span className="basis">
            ({points(lower)} to {points(upper)})
          </span>
        </span>
      </td>
      <td className="plot" data-tone={FINDINGS[finding].tone}>
        <IntervalBar value={change} lower={lower} upper={upper} reach={reach} />
      </td>
      <td>
        {flips.length > 0 && <Badge look={FINDINGS[finding]} />}{' '}
        <span className="basis">
          {flips.join(', ') || (change === 0 ? 'No case changed' : 'Unknown, for errors or missing results')}
        </span>
      </td>
    </>
  );
}
