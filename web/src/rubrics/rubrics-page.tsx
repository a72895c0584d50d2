import { Link } from '@tanstack/react-router';
import { count } from '../../../src/core/words.ts';
import type { RubricStanding } from '../../../src/signoff/rubric-standing.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { useRowKeys } from '../shell/use-row-keys.ts';
import { Badge } from '../ui/badge.tsx';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { AwaitedLosses } from './awaited-losses.tsx';
import { lastAct, standingWords } from './standing-words.ts';

export function RubricsPage() {
  const query = useApi('rubrics', {});
  const desk = useApi('signingDesk', {}).data;
  useRowKeys();
  const signers = (
    <Link to="/rubrics/signers" className="button">
      Signers{desk?.applicants.length ? ` (${desk.applicants.length} waiting)` : ''}
    </Link>
  );
  return (
    <>
      <PageHeader title="Rubrics" actions={signers}>
        <span>
          A rubric is a set of questions that replies must pass. Signing it makes it a condition of release.
        </span>
      </PageHeader>
      {query.data?.problems.map(({ message, remedy }) => (
        <p key={message} className="callout" data-tone="bad">
          <strong>Show this to an engineer.</strong> <Prose>{`${message} ${remedy}`}</Prose>
        </p>
      ))}
      <AwaitedLosses losses={desk?.losses ?? []} />
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? (
            <RubricList rubrics={items} />
          ) : (
            <Notice title="This project has no rubric yet">
              <p>Ask an engineer to add one to a suite. You can then write its criteria here.</p>
            </Notice>
          )
        }
      </Loaded>
    </>
  );
}

function RubricList({ rubrics }: { rubrics: RubricStanding[] }) {
  const signable = rubrics.filter(({ signoff }) => signoff !== null);
  const waiting = signable.filter(({ status }) => status !== 'signed').length;
  return (
    <Panel title={count(rubrics.length, 'rubric')} hint={waiting > 0 && `${waiting} to sign`}>
      <table className="list rubrics">
        <thead>
          <tr>
            <th>Rubric</th>
            <th>Standing</th>
            <th className="wide-only">Who signs</th>
          </tr>
        </thead>
        <tbody>
          {[...signable, ...rubrics.filter((each) => !signable.includes(each))].map((standing) => (
            <tr key={standing.rubric}>
              <td>
                <Link to="/rubrics/rubric" search={{ name: standing.rubric }} className="row-link">
                  {standing.rubric}
                </Link>
                <p className="muted">{lastAct(standing) ?? standingWords(standing).meaning}</p>
              </td>
              <td>
                <Badge look={standingWords(standing)} />
              </td>
              <td className="wide-only">{standing.signoff ?? '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
