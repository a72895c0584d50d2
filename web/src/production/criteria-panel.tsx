import { Link } from '@tanstack/react-router';
import { count, listOf, percent } from '../../../src/core/words.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { DailyChart } from '../charts/daily-chart.tsx';
import { useApi, useApiList } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Tag } from '../ui/badge.tsx';
import { CorrectedFigure } from '../ui/corrected-figure.tsx';
import { rateInWords, timeAgo } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { RateFigure } from '../ui/rate-figure.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { SegmentsPanel } from './segments-panel.tsx';
import type { OverviewView, Scope } from './views.ts';

type Criterion = Output<'productionCriteria'>['criteria'][number];

interface Props {
  scope: Scope;
  view: OverviewView;
  onChange: (change: OverviewView) => void;
}

export function CriteriaPanel({ scope, view, onChange }: Props) {
  const query = useApiList('productionCriteria', { days: scope.days, source: scope.source });
  const offline = useApi('monitorStatus', {}).data?.monitors.flatMap(({ offlineOnly }) => offlineOnly) ?? [];
  return (
    <Loaded query={query}>
      {({ criteria, gate, segments }) => (
        <>
          <Panel title="Criteria" hint="The share of conversations that passed, with its 95% interval">
            {criteria.length === 0 ? (
              <Notice title="Nothing is being graded">
                <p>
                  Name a rubric under <code className="inline">monitors</code> in the configuration, and start
                  the server again.
                </p>
              </Notice>
            ) : (
              <Scroller>
                <table className="list production-table">
                  <thead>
                    <tr>
                      <th>Criterion</th>
                      <th>In production</th>
                      <th>Corrected by experts</th>
                      <th>
                        In development{' '}
                        {gate && (
                          <Link className="link" to="/runs/$run" params={{ run: gate.run }}>
                            (gate, {timeAgo(gate.createdAt)})
                          </Link>
                        )}
                      </th>
                      <th>By day</th>
                    </tr>
                  </thead>
                  <tbody>
                    {criteria.map((each) => (
                      <Row key={each.criterion} row={each} scope={scope} hasGate={gate !== null} />
                    ))}
                  </tbody>
                </table>
              </Scroller>
            )}
            {[...new Map(offline.map(({ criterion, reason }) => [criterion, reason]))].map(
              ([criterion, reason]) => (
                <p key={criterion} className="footnote muted">
                  <strong>{criterion}</strong> is checked only before a release. {reason}
                </p>
              ),
            )}
          </Panel>
          {criteria.length > 0 && (
            <SegmentsPanel
              {...{ scope, view, onChange, segments }}
              criteria={criteria.map(({ criterion }) => criterion)}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

function Row({ row, scope, hasGate }: { row: Criterion; scope: Scope; hasGate: boolean }) {
  const {
    criterion,
    question,
    critical,
    floor,
    production,
    development,
    days,
    unfinishedDays,
    otherVersions,
  } = row;
  const bottom = Math.min(0.9, ...days.map(({ lower }) => Math.floor(lower * 10) / 10));
  return (
    <tr>
      <th scope="row">
        <span className="row">
          {criterion} {critical && <Tag>Critical</Tag>}
        </span>
        <span className="muted small wording">{question}</span>
      </th>
      <td>
        {production ? <RateFigure rate={production} /> : <span className="muted">Not graded yet</span>}
        {production && production.fail > 0 && (
          <div className="row small">
            <Link
              className="link"
              to="/production/conversations"
              search={{ criterion, source: scope.source }}
            >
              Read the failures
            </Link>
            {floor !== undefined && production.rate < floor && (
              <Tag tone="bad">Under its floor of {percent(floor)}</Tag>
            )}
          </div>
        )}
        {unfinishedDays.length > 0 && (
          <p className="muted small">Without {listOf(unfinishedDays, 3)}, still waiting for budget</p>
        )}
        {otherVersions > 0 && (
          <p className="muted small">
            Without {count(otherVersions, 'conversation')} graded by another version
          </p>
        )}
      </td>
      <td>
        <CorrectedFigure corrected={production?.corrected} />
      </td>
      <td>
        {development.map(({ suite, rate, sameGrading }) => (
          <div key={suite}>
            <RateFigure rate={rate} />
            <p className="muted small">
              Suite {suite}
              {!sameGrading && ', graded by another version'}
            </p>
          </div>
        ))}
        {development.length === 0 && (
          <span className="muted">{hasGate ? 'Not in that gate' : 'No gate yet'}</span>
        )}
      </td>
      <td className="trend">
        {days.length > 0 && (
          <DailyChart
            label={`Pass rate of ${criterion} each day`}
            period={scope.period}
            range={[bottom, 1]}
            scale={percent}
            points={days.map((day) => ({ ...day, value: day.rate, text: rateInWords(day) }))}
          />
        )}
      </td>
    </tr>
  );
}
