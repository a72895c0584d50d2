import { getRouteApi } from '@tanstack/react-router';
import { DEFAULT_DAYS } from '../../../src/core/production.ts';
import { useApiAhead, useApiList } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Select } from '../ui/filters.tsx';
import { ActivityPanel } from './activity-panel.tsx';
import { ConnectNotice } from './connect-notice.tsx';
import { CriteriaPanel } from './criteria-panel.tsx';
import { GradingPanel } from './grading-panel.tsx';
import { IngestionPanel } from './ingestion-panel.tsx';
import { ProductionHeader } from './production-header.tsx';
import { TagsPanel } from './tags-panel.tsx';
import { PERIODS } from './views.ts';

const route = getRouteApi('/production');
const WAITING_MS = 30_000;

const periodName = (days: number) => (days === 1 ? 'Today' : `Last ${days} days`);

export function OverviewPage() {
  const view = route.useSearch();
  const navigate = route.useNavigate();
  const { days = DEFAULT_DAYS, source } = view;
  const activity = useApiList('productionActivity', { days, source }, WAITING_MS);
  useApiAhead('productionCriteria', { days, source });
  useApiAhead('productionTags', { days, source });
  useApiAhead('monitorStatus', {});
  useApiAhead('ingestion', {});
  const sources = activity.data?.sources ?? [];
  const change = (changed: typeof view) => navigate({ search: { ...view, ...changed }, resetScroll: false });
  return (
    <>
      <ProductionHeader tab="overview">
        {sources.length > 0 && (
          <>
            <Select
              label="Period"
              value={days}
              options={PERIODS}
              wordsOf={periodName}
              onChange={(chosen) => change({ days: chosen })}
            />
            <Select
              label="Source"
              any="All"
              value={source}
              options={sources}
              onChange={(chosen) => change({ source: chosen })}
            />
          </>
        )}
      </ProductionHeader>
      <Loaded query={activity}>
        {(data) => {
          const scope = { days, source, period: [data.from, data.last] as [string, string] };
          return data.sources.length === 0 ? (
            <div className="sections">
              <ConnectNotice />
              <IngestionPanel retentionDays={data.retentionDays} />
            </div>
          ) : (
            <div className="sections">
              <ActivityPanel activity={data} scope={scope} />
              <CriteriaPanel scope={scope} view={view} onChange={change} />
              <TagsPanel scope={scope} />
              <div className="production-pair">
                <GradingPanel />
                <IngestionPanel retentionDays={data.retentionDays} />
              </div>
            </div>
          );
        }}
      </Loaded>
    </>
  );
}
