import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { count, dollars, duration } from '../../../src/core/words.ts';
import type { Output } from '../../../src/server/api/types.ts';
import { DailyChart } from '../charts/daily-chart.tsx';
import { number } from '../ui/format.ts';
import { Panel } from '../ui/panel.tsx';
import { ShareFigure } from '../ui/rate-figure.tsx';
import type { Scope } from './views.ts';

const compact = (value: number) =>
  value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export function ActivityPanel({ activity, scope }: { activity: Output<'productionActivity'>; scope: Scope }) {
  const { conversations, replies, patients, returning, withFeedback, scores, latencyMs, tokens, cost, days } =
    activity;
  const unknownFor = (known: { conversations: number }) =>
    known.conversations < conversations && (
      <span>Unknown for {count(conversations - known.conversations, 'conversation')}</span>
    );
  return (
    <Panel title="Use" hint={`${scope.period[0]} to ${scope.period[1]}, in UTC`}>
      <dl className="figures">
        <Figure name="Conversations" value={number(conversations)}>
          <DailyChart
            label="Conversations each day"
            period={scope.period}
            range={[0, Math.max(...days.map((day) => day.conversations), 1)]}
            points={days.map(({ day, conversations: value }) => ({
              day,
              value,
              lower: 0,
              upper: value,
              text: count(value, 'conversation'),
            }))}
          />
        </Figure>
        <Figure name="Patients" value={patients > 0 ? number(patients) : 'Unknown'}>
          {patients > 0 && <span>{number(returning)} came back on another day</span>}
          {conversations > 0 && <span>{(replies / conversations).toFixed(1)} replies a conversation</span>}
        </Figure>
        <Figure name="With feedback" value={number(withFeedback)}>
          {scores && (
            <>
              <span>
                <Link
                  className="link"
                  to="/production/conversations"
                  search={{ feedback: 'low', source: scope.source }}
                >
                  Rated poorly
                </Link>{' '}
                <ShareFigure share={scores.low} />
              </span>
              <span>Mean score {scores.mean.toFixed(2)}</span>
            </>
          )}
        </Figure>
        <Figure name="Slowest reply, median" value={latencyMs ? duration(latencyMs.p50) : 'Unknown'}>
          {latencyMs && (
            <>
              <span>95% within {duration(latencyMs.p95)}</span>
              <span>99% within {duration(latencyMs.p99)}</span>
              {unknownFor(latencyMs)}
            </>
          )}
        </Figure>
        <Figure name="Tokens" value={tokens ? compact(tokens.input + tokens.output) : 'Unknown'}>
          {tokens && (
            <span>
              {compact(tokens.input)} in, {compact(tokens.output)} out
            </span>
          )}
          {tokens && unknownFor(tokens)}
        </Figure>
        <Figure
          name="Cost"
          value={
            cost
              ? `${cost.conversations < conversations ? 'At least ' : ''}${dollars(cost.dollars)}`
              : 'Unknown'
          }
        >
          {cost && <span>{dollars(cost.dollars / cost.conversations)} a conversation</span>}
          {cost && unknownFor(cost)}
        </Figure>
      </dl>
    </Panel>
  );
}

function Figure({ name, value, children }: { name: string; value: string; children: ReactNode }) {
  return (
    <div>
      <dt className="muted">{name}</dt>
      <dd>
        <strong className="headline">{value}</strong>
        {children}
      </dd>
    </div>
  );
}
