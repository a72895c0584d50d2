import { Link, linkOptions, useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import type { RunSummary } from '../../../src/server/api/types.ts';
import { useKeys } from '../shell/use-keys.ts';
import { useRowKeys } from '../shell/use-row-keys.ts';
import { Badge } from '../ui/badge.tsx';
import { NoMatch } from '../ui/filters.tsx';
import { commitOf, fullTime, number, timeAgo } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { kindOfRun, runLook } from '../ui/looks.ts';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { ProgressBar } from '../ui/progress-bar.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { LIST } from '../ui/view-link.tsx';

interface Props {
  runs: RunSummary[];
  title: string;
  page?: number;
  total: number;
}

export function RunList({ runs, title, page, total }: Props) {
  const [chosen, setChosen] = useState<RunSummary[]>([]);
  const navigate = useNavigate();
  const isChosen = (run: RunSummary) => chosen.some(({ id }) => id === run.id);
  const toggle = (run: RunSummary) =>
    setChosen(isChosen(run) ? chosen.filter(({ id }) => id !== run.id) : [...chosen, run]);

  // The oldest comes first, since the others are measured against it.
  const columns = chosen.toSorted((a, b) => a.createdAt.localeCompare(b.createdAt)).map(({ id }) => id);
  const comparison =
    chosen.length > 1 && linkOptions({ to: '/compare', search: { columns: columns.join() } });

  useRowKeys();
  useKeys({
    x: () => document.activeElement?.closest('tr')?.querySelector('input')?.click(),
    c: () => comparison && navigate(comparison),
  });

  const compare = comparison ? (
    <Link {...comparison} className="button primary">
      <Icon name="columns" /> Compare {chosen.length} runs
    </Link>
  ) : (
    <span className="muted">Choose {chosen.length === 1 ? 'another run' : 'two or more'} to compare</span>
  );
  return (
    <Panel title={title} actions={compare} id={LIST}>
      {runs.length === 0 ? (
        <NoMatch things="runs" />
      ) : (
        <table className="list run-list">
          <thead>
            <tr>
              <th>
                <span className="unseen">Compare</span>
              </th>
              <th>Verdict</th>
              <th>Run</th>
              <th className="beyond-phone">Weakest criterion</th>
              <th className="wide-only figure">Cases</th>
              <th className="wide-only">Commit</th>
              <th className="figure beyond-phone">Started</th>
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => (
              <RunRow key={run.id} run={run} chosen={isChosen(run)} onToggle={() => toggle(run)} />
            ))}
          </tbody>
        </table>
      )}
      <Pager page={page} total={total} />
    </Panel>
  );
}

function RunRow({ run, chosen, onToggle }: { run: RunSummary; chosen: boolean; onToggle: () => void }) {
  const what = kindOfRun(run.kind, run.target);
  const [weakest] = run.criteria.toSorted((a, b) => a.rate - b.rate);
  return (
    <tr>
      <td>
        <label className="choose">
          <input
            type="checkbox"
            checked={chosen}
            onChange={onToggle}
            aria-label={`Compare ${run.name ?? run.id}`}
          />
        </label>
      </td>
      <td>
        <Badge look={runLook(run.status, run.verdict)} />
      </td>
      <td>
        <Link to="/runs/$run" params={{ run: run.id }} className="row-link truncate">
          {run.name ?? what}
        </Link>
        <span className="muted small truncate">
          {[run.id, run.name && what, run.filtered && 'Some cases only', run.note]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </td>
      <td className="beyond-phone">
        {run.status === 'running' || !weakest ? (
          <ProgressBar progress={run.progress} />
        ) : (
          <>
            <span className="truncate">{weakest.criterion}</span>
            <span className="small">
              <RateFigure rate={weakest} />
            </span>
          </>
        )}
      </td>
      <td className="wide-only figure">{number(run.cases)}</td>
      <td className="wide-only muted">
        <span className="truncate">{run.git ? commitOf(run.git) : 'Not in git'}</span>
      </td>
      <td className="figure muted beyond-phone">
        <time dateTime={run.createdAt} title={fullTime(run.createdAt)}>
          {timeAgo(run.createdAt)}
        </time>
      </td>
    </tr>
  );
}
