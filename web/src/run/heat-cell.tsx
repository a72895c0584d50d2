import type { Cell, Rate } from '../../../src/core/decision.ts';
import type { RunView } from '../data/views.ts';
import { number } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { revealList, ViewLink } from '../ui/view-link.tsx';
import { NO_FILTERS } from './no-filters.ts';

type Figures = Rate & Pick<Cell, 'role'> & Partial<Cell>;

interface Props {
  /** Absent where the criterion applies to none of the row's cases. */
  cell: Figures | undefined;
  /** One of the verdict's reasons is this very cell. */
  blocks?: boolean;
  filter: RunView;
  view: RunView;
  isRunning: boolean;
}

export function HeatCell({ cell, blocks = false, filter, view, isRunning }: Props) {
  if (!cell) return <td className="muted small not-applied">Does not apply</td>;
  const selected = (['suite', 'criterion', 'segment', 'value'] as const).every(
    (key) => view[key] === filter[key],
  );
  const waiting = isRunning && cell.missing !== undefined;
  return (
    <td data-heat={heatOf(cell, blocks)}>
      <ViewLink change={{ ...NO_FILTERS, ...filter }} selected={selected} onClick={revealList}>
        {waiting ? (
          <span className="basis">
            {number(cell.pass)} passed, {number(cell.fail)} failed so far
          </span>
        ) : (
          <>
            <RateFigure rate={cell} />
            <Flag cell={cell} />
          </>
        )}
      </ViewLink>
    </td>
  );
}

/** The strongest shade is kept for a broken rule. */
function heatOf({ role, floor = 0, rate, fail, error, missing = 0 }: Figures, blocks: boolean): string {
  if (blocks) return 'high';
  if (fail === 0) return error > missing ? 'errors' : missing > 0 ? 'waiting' : 'clear';
  if (role === 'critical' || rate < floor) return 'high';
  return rate < 0.8 ? 'medium' : 'low';
}

/** The one thing most worth knowing about a cell besides its rate. */
function Flag({ cell: { role, floor = 0, rate, fail, baseline, alwaysFail, flaky } }: { cell: Figures }) {
  const [flag] = [
    role === 'critical' && fail > 0 && `${number(fail)} failed`,
    fail > 0 && rate < floor && 'Too low',
    baseline?.worse && `${number(baseline.worse)} worse`,
    flaky && `${number(flaky)} flaky${alwaysFail ? `, ${number(alwaysFail)} always fail` : ''}`,
  ].filter(Boolean);
  if (!flag) return null;
  return (
    <span className="flag">
      <Icon name="alert" />
      {flag}
    </span>
  );
}
