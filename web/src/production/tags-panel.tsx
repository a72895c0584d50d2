import { Link } from '@tanstack/react-router';
import { count, percent } from '../../../src/core/words.ts';
import { DailyChart } from '../charts/daily-chart.tsx';
import { useApiList } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Panel } from '../ui/panel.tsx';
import { ShareFigure } from '../ui/rate-figure.tsx';
import { Scroller } from '../ui/scroller.tsx';
import type { Scope } from './views.ts';

export function TagsPanel({ scope: { days, source, period } }: { scope: Scope }) {
  const query = useApiList('productionTags', { days, source });
  return (
    <Panel title="Tags" hint="The share of tagged conversations, in all and in the latest versions">
      {query.data?.uncounted.map(({ tag, conversations }) => (
        <p key={tag} className="inset">
          <Link className="link" to="/production/conversations" search={{ tag, source }}>
            {tag}
          </Link>
          : {count(conversations, 'conversation')} not counted below until the tagger has read all that was
          said.
        </p>
      ))}
      <Loaded query={query}>
        {({ tags, versions }) =>
          tags.length === 0 ? (
            <p className="inset muted">
              No conversation of this period has been tagged in full. Tags come from a taxonomy file that the
              configuration names.
            </p>
          ) : (
            <Scroller>
              <table className="list production-table">
                <thead>
                  <tr>
                    <th>Tag</th>
                    <th>All versions</th>
                    {versions.map((version) => (
                      <th key={version}>Version {version}</th>
                    ))}
                    <th>By day</th>
                  </tr>
                </thead>
                <tbody>
                  {tags.map(({ tag, share, days: daily, versions: shares }) => (
                    <tr key={tag}>
                      <th scope="row">
                        <Link className="link" to="/production/conversations" search={{ tag, source }}>
                          {tag}
                        </Link>
                      </th>
                      {[share, ...shares].map((each, index) => (
                        <td key={index}>
                          <ShareFigure share={each} />
                        </td>
                      ))}
                      <td className="trend">
                        <DailyChart
                          label={`Share of ${tag} each day`}
                          period={period}
                          range={[0, Math.max(...daily.map(({ upper }) => Math.ceil(upper * 20) / 20))]}
                          scale={percent}
                          points={daily.map((day) => ({
                            ...day,
                            value: day.rate,
                            text: `${percent(day.rate)}: ${day.count} of ${day.of}`,
                          }))}
                        />
                      </td>
                    </tr>
                  ))}
                </tbody>
              </table>
            </Scroller>
          )
        }
      </Loaded>
    </Panel>
  );
}
