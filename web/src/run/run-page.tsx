import { useQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { useEffect, useRef } from 'react';
import type { Run } from '../../../src/core/run.ts';
import type { RunDetail } from '../../../src/server/api/types.ts';
import { apiQuery, queryClient } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { CaseList } from './case-list.tsx';
import { CorrectedRates } from './corrected-rates.tsx';
import { GuardRates } from './guard-rates.tsx';
import { HeatMap } from './heat-map.tsx';
import { Hotspots } from './hotspots.tsx';
import { Means } from './means.tsx';
import { Participants } from './participants.tsx';
import { RunHeader } from './run-header.tsx';
import { Simulations } from './simulations.tsx';
import { SpeedAndCost } from './speed-and-cost.tsx';
import { Verdict } from './verdict.tsx';

const route = getRouteApi('/runs/$run');

/** Every list of a run under way reads the marks of all its cases, so a large one is followed less closely. */
const pollMs = ({ progress }: Run) => Math.max(1000, progress.total / 20);

export function RunPage() {
  const { run } = route.useParams();
  const view = route.useSearch();
  const query = useQuery({
    ...apiQuery('run', { run }),
    refetchInterval: ({ state }) => state.data?.run.status === 'running' && pollMs(state.data.run),
  });
  useRefreshOnProgress(query.data);
  return (
    <Loaded query={query}>
      {(detail) => (
        <div className="sections" key={detail.run.id}>
          <RunHeader detail={detail} view={view} />
          {view.tab === 'details' ? (
            <>
              <SpeedAndCost detail={detail} />
              <Participants run={detail.run} />
            </>
          ) : (
            <>
              <Verdict detail={detail} />
              <div className="with-aside">
                <HeatMap detail={detail} view={view} />
                <Hotspots run={detail.run} />
              </div>
              {detail.report && <Means report={detail.report} />}
              <CorrectedRates rates={detail.corrected} />
              <GuardRates suites={detail.report?.suites ?? []} />
              {detail.report?.suites.map((summary) => (
                <Simulations key={summary.suite} summary={summary} />
              ))}
              <CaseList detail={detail} view={view} />
            </>
          )}
        </div>
      )}
    </Loaded>
  );
}

/** Only the run itself is polled. Its lists are read again when it has moved on. */
function useRefreshOnProgress(detail: RunDetail | undefined): void {
  const state = detail && `${detail.run.status} ${detail.run.progress.done}`;
  const seen = useRef(state);
  useEffect(() => {
    if (seen.current && seen.current !== state) {
      const cancelRefetch = !state?.startsWith('running');
      queryClient.invalidateQueries(
        { predicate: ({ queryKey }) => queryKey[0] !== 'run' },
        { cancelRefetch },
      );
    }
    seen.current = state;
  }, [state]);
}
