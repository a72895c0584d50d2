import type { Run } from '../../../src/core/run.ts';
import type { Hotspot } from '../../../src/server/api/types.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Tag } from '../ui/badge.tsx';
import { Panel } from '../ui/panel.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { useFirst } from '../ui/use-first.tsx';
import { revealList, ViewLink } from '../ui/view-link.tsx';
import { NO_FILTERS } from './no-filters.ts';

export function Hotspots({ run }: { run: Run }) {
  return (
    <Panel title="Where the failures are">
      {run.status === 'running' ? (
        <p className="muted inset">Ranked when the run ends.</p>
      ) : (
        <Ranking run={run.id} />
      )}
    </Panel>
  );
}

function Ranking({ run }: { run: string }) {
  const hotspots = useApi('hotspots', { run });
  const { shown, more } = useFirst(hotspots.data?.items ?? [], 3);
  return (
    <Loaded query={hotspots}>
      {({ items }) =>
        items.length === 0 ? (
          <p className="muted inset">No group of cases has more than its share of failures.</p>
        ) : (
          <ol className="hotspots">
            {shown.map((hotspot) => (
              <HotspotItem key={`${hotspot.segment}\n${hotspot.value}`} hotspot={hotspot} />
            ))}
            {more && <li>{more}</li>}
          </ol>
        )
      }
    </Loaded>
  );
}

function HotspotItem({ hotspot: { segment, value, within, rest, clear } }: { hotspot: Hotspot }) {
  return (
    <li>
      <ViewLink change={{ ...NO_FILTERS, segment, value }} onClick={revealList}>
        <span className="heading">
          <span className="truncate">
            <span className="muted">{segment}</span> <strong>{value}</strong>
          </span>
          <Tag tone={clear ? 'bad' : 'plain'}>{clear ? 'Stands out' : 'May be chance'}</Tag>
        </span>
        <span className="muted">These pass</span>
        <RateFigure rate={within} />
        <span className="muted">The rest pass</span>
        <RateFigure rate={rest} />
      </ViewLink>
    </li>
  );
}
