import { useQuery } from '@tanstack/react-query';
import type { RunKind } from '../../../src/core/run.ts';
import { TrendLine } from '../charts/trend-line.tsx';
import { apiQuery } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { ROLES } from '../ui/looks.ts';
import { Panel } from '../ui/panel.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { useFirst } from '../ui/use-first.tsx';

export function Trends({ target, kind }: { target: string; kind?: RunKind }) {
  const trends = useQuery({ ...apiQuery('trends', { target, kind, limit: 20 }), staleTime: 0 });
  const all = trends.data?.items ?? [];
  const { shown, more } = useFirst(all, 6);
  if (trends.data && all.length === 0) return null;
  return (
    <Panel
      title="Trends"
      hint={`Pass rates of ${target} in its latest runs, with 95% intervals`}
      actions={more}
    >
      <Loaded query={trends}>
        {() => (
          <ul className="trends">
            {shown.map(({ suite, criterion, role, points }) => {
              const last = points.at(-1);
              return (
                <li key={`${suite}\n${criterion}`}>
                  <h3 className="truncate" title={criterion}>
                    {criterion}
                  </h3>
                  <span className="muted small truncate">
                    {[suite, ROLES[role]].filter(Boolean).join(' · ')}
                  </span>
                  {last && <RateFigure rate={last} />}
                  {points.length > 1 && <TrendLine points={points} />}
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}
