import { Link } from '@tanstack/react-router';
import { classesOf } from '../../../src/core/validation.ts';
import { count } from '../../../src/core/words.ts';
import type { JudgeSummary } from '../../../src/review/align/list-judges.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { useRowKeys } from '../shell/use-row-keys.ts';
import { Badge, Tag } from '../ui/badge.tsx';
import { number } from '../ui/format.ts';
import { ROLES } from '../ui/looks.ts';
import { Notice } from '../ui/notice.tsx';
import { Panel } from '../ui/panel.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { standingLook } from './standing-look.ts';

export function JudgesPage() {
  const query = useApi('judges', {});
  useRowKeys();
  return (
    <>
      <PageHeader title="Judges">
        <span>A judge is a model that grades replies. It is worth only its agreement with your experts.</span>
      </PageHeader>
      <Loaded query={query}>
        {({ items }) => (items.length > 0 ? <JudgeList judges={items} /> : <NoJudges />)}
      </Loaded>
    </>
  );
}

function JudgeList({ judges }: { judges: JudgeSummary[] }) {
  const validated = judges.filter(({ standing }) => standing.status === 'validated').length;
  return (
    <Panel title={count(judges.length, 'judge')} hint={`${validated} validated`}>
      <Scroller>
        <table className="list judges">
          <thead>
            <tr>
              <th>Criterion</th>
              <th>Standing</th>
              <th className="figure wide-only">Failures caught</th>
              <th className="figure wide-only">Passes agreed</th>
              <th className="figure wide-only">Labels</th>
            </tr>
          </thead>
          <tbody>
            {judges.map((judge) => (
              <JudgeRow key={judge.criterion} {...judge} />
            ))}
          </tbody>
        </table>
      </Scroller>
    </Panel>
  );
}

function JudgeRow({ criterion, question, role, standing, splits }: JudgeSummary) {
  const classes = 'needed' in standing ? classesOf(standing.validation.heldOut) : undefined;
  return (
    <tr>
      <td>
        <Link to="/judges/judge" search={{ criterion }} className="row-link">
          {criterion}
        </Link>{' '}
        {ROLES[role] && <Tag>{ROLES[role]}</Tag>}
        <p className="excerpt muted">{question}</p>
      </td>
      <td>
        <Badge look={standingLook(standing.status)} />
      </td>
      {(['fails', 'passes'] as const).map((name) => (
        <td key={name} className="figure wide-only">
          {classes ? `${number(classes[name].agreed)} of ${number(classes[name].total)}` : '–'}
        </td>
      ))}
      <td className="figure wide-only">{number(splits.examples + splits.tuning + splits['held-out'])}</td>
    </tr>
  );
}

function NoJudges() {
  return (
    <Notice title="No criterion has a judge">
      <p>
        Your rubrics use only checks in code. With a model named <code>judge</code> in the configuration, open
        a rubric and choose “Add a criterion” to write a question that it answers.
      </p>
      <Link to="/rubrics" className="button primary">
        Choose a rubric
      </Link>
    </Notice>
  );
}
