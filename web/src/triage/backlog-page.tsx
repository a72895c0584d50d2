import { Link } from '@tanstack/react-router';
import type { Backlog, BacklogItem, Fault } from '../../../src/core/triage.ts';
import {
  basisText,
  DIRECTION_WORDS,
  sectionsOf,
  tallyText,
  trendText,
} from '../../../src/core/triage-words.ts';
import { count } from '../../../src/core/words.ts';
import { IfAllowed } from '../accounts/use-me.ts';
import { useAction, useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { useRowKeys } from '../shell/use-row-keys.ts';
import { ActionError } from '../ui/action-error.tsx';
import { Command } from '../ui/command.tsx';
import { timeAgo } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { BacklogExport } from './backlog-export.tsx';
import { ItemTags } from './item-tags.tsx';

const HINTS: Record<Fault, string> = {
  agent: 'Change the prompt, the model or the code',
  judge: 'The grading is wrong or missing',
  criteria: 'What is asked is unclear, contradictory or incomplete',
};

export function BacklogPage() {
  const query = useApi('backlog', {});
  const { mutate, isPending, error, data: updated } = useAction('triage');
  const basis = query.data?.basis;
  useRowKeys();
  const update = (
    <IfAllowed route="triage">
      <button
        type="button"
        className="button primary"
        disabled={isPending}
        onClick={() => mutate({ days: basis?.days })}
      >
        {isPending ? 'Sorting failures…' : basis ? 'Update' : 'Triage now'}
      </button>
    </IfAllowed>
  );
  return (
    <>
      <PageHeader title="Triage" actions={basis && update}>
        <span>
          {basis
            ? `${basisText(basis)} Last update: ${timeAgo(basis.at)}.`
            : 'What fails most, and what to fix first.'}
        </span>
      </PageHeader>
      <div className="sections">
        <ActionError error={error} />
        {updated && (
          <p className="callout" data-tone={updated.warnings.length > 0 ? 'unsure' : 'plain'} role="status">
            {count(updated.opened.length, 'new item')}, {updated.reopened.length} reopened.{' '}
            {updated.warnings.join(' ')}
          </p>
        )}
        <Loaded query={query}>
          {(backlog) =>
            backlog.basis ? (
              <Sections backlog={backlog} />
            ) : (
              <Notice title="Failures have not been triaged yet">
                <p>Triage groups what failed in runs, in production and in review into a ranked backlog.</p>
                <div>{update}</div>
                <Command>countersign triage</Command>
              </Notice>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function Sections({ backlog: { items } }: { backlog: Backlog }) {
  if (items.length === 0) {
    return (
      <Notice title="No failure was found">
        <p>Triage reads what runs, monitors and reviewers have stored. Update it after the next of those.</p>
      </Notice>
    );
  }
  return (
    <>
      {sectionsOf(items).map(({ heading, fault, items: own }) => (
        <Panel key={heading} title={heading} hint={fault && HINTS[fault]}>
          <Scroller>
            <table className="list backlog">
              <thead>
                <tr>
                  <th>Failure mode</th>
                  <th>Count</th>
                  <th className="wide-only">Trend</th>
                  <th className="wide-only">Sub-agent</th>
                  <th className="figure wide-only">Regression cases</th>
                </tr>
              </thead>
              <tbody>
                {own.map((item) => (
                  <Row key={item.id} item={item} />
                ))}
              </tbody>
            </table>
          </Scroller>
        </Panel>
      ))}
      <BacklogExport />
    </>
  );
}

function Row({ item }: { item: BacklogItem }) {
  const { id, name, title, question, tallies, trend, agents, cases } = item;
  return (
    <tr>
      <td>
        <Link to="/triage/$item" params={{ item: id }} className="row-link">
          {name ?? title}
        </Link>{' '}
        <ItemTags item={item} />
        <p className="excerpt muted">{name ? title : question}</p>
      </td>
      <td>
        {tallies.length > 0 ? tallies.map((tally) => <p key={tally.source}>{tallyText(tally)}</p>) : '–'}
      </td>
      <td className="wide-only" title={trendText(trend)}>
        {trend ? DIRECTION_WORDS[trend.direction] : '–'}
      </td>
      <td className="wide-only">{agents[0]?.name ?? '–'}</td>
      <td className="figure wide-only">{cases.length || '–'}</td>
    </tr>
  );
}
