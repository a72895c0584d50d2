import { count } from '../../../src/core/words.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { timeAgo } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';

export function IngestionPanel({ retentionDays }: { retentionDays: number | null }) {
  const query = useApi('ingestion', {});
  return (
    <Panel title="What has arrived" hint="At any time, from all sources">
      <Loaded query={query}>
        {({ traces, rejected }) => (
          <div className="inset stack">
            <Facts>
              {traces
                .filter(({ problem }) => !problem)
                .map(({ source, spans, lastAt }) => (
                  <Fact key={source} name={source}>
                    {count(spans, 'span')} <span className="muted">· {timeAgo(lastAt)}</span>
                  </Fact>
                ))}
              <Fact name="Rejected spans">{rejected.length === 0 && 'None'}</Fact>
              <Fact name="Conversations are kept">
                {retentionDays === null ? (
                  <>
                    Until they are erased. <code className="inline">privacy.retentionDays</code> sets a limit.
                  </>
                ) : (
                  `For ${count(retentionDays, 'day')}`
                )}
              </Fact>
            </Facts>
            {traces.map(
              ({ source, state, traces: total, problem }) =>
                problem && (
                  <p
                    key={state + source}
                    className="callout"
                    data-tone={state === 'no-content' ? 'unsure' : 'plain'}
                  >
                    <strong>
                      {count(total, 'trace')} from {source} added no message.
                    </strong>{' '}
                    {problem}
                  </p>
                ),
            )}
            {rejected.map(({ reason, spans, problem, lastAt }) => (
              <p key={reason} className="callout" data-tone="unsure">
                <strong>Rejected {count(spans, 'span')}:</strong> {problem}.{' '}
                <span className="muted">{timeAgo(lastAt)}</span>
              </p>
            ))}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
