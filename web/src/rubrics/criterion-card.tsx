import { Link } from '@tanstack/react-router';
import type { RegressionMode } from '../../../src/core/criterion.ts';
import { count, percent } from '../../../src/core/words.ts';
import type { JudgeSummary } from '../../../src/review/align/list-judges.ts';
import type { PlainCriterion } from '../../../src/signoff/authoring/read-rubric.ts';
import { IfAllowed } from '../accounts/use-me.ts';
import { standingLook } from '../judges/standing-look.ts';
import { Guidelines } from '../review/guidelines.tsx';
import { Badge, Tag } from '../ui/badge.tsx';
import { Disclosure } from '../ui/disclosure.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { ROLES } from '../ui/looks.ts';
import { Exchange, StoredSamples } from './samples.tsx';

interface Props {
  rubric: string;
  criterion: PlainCriterion;
  judge?: JudgeSummary;
  isChanged: boolean;
  reviewer: string;
  onEdit?: () => void;
}

const REGRESSIONS: Record<RegressionMode, string> = {
  strict: 'No case may get worse than it was.',
  tolerant: 'Results may not get clearly worse than they were.',
  off: 'Getting worse than before is allowed.',
};

export function CriterionCard({ rubric, criterion, judge, isChanged, reviewer, onEdit }: Props) {
  const { id, description, draft, check, examples } = criterion;
  return (
    <article className="stack entry" aria-label={id}>
      <div className="row">
        <h3 className="muted">{id}</h3>
        {ROLES[draft.role] && (
          <Tag tone={draft.role === 'critical' ? 'bad' : 'plain'}>{ROLES[draft.role]}</Tag>
        )}
        {isChanged && <Tag tone="unsure">Changed since signing</Tag>}
        {onEdit && (
          <button type="button" className="button push" aria-label={`Edit ${id}`} onClick={onEdit}>
            Edit
          </button>
        )}
      </div>
      <div>
        {(check?.words ?? [draft.question]).map((sentence) => (
          <p key={sentence} className="asks">
            {sentence}
          </p>
        ))}
        {description && <p className="muted text">{description}</p>}
        <Guidelines guidelines={draft.guidelines} />
      </div>
      <Facts>
        <Fact name="To release">{barOf(criterion)}</Fact>
        <Fact name="Applies to">{reachOf(criterion)}</Fact>
        <Fact name="Decided by">
          {check ? 'An automatic check, with no AI.' : 'An AI judge. Yes is a pass.'}{' '}
          {judge && (
            <>
              <Badge look={standingLook(judge.standing.status)} /> {judge.standing.explanation}{' '}
              <Link to="/judges/judge" search={{ criterion: judge.criterion }} className="link">
                See this judge
              </Link>
            </>
          )}
        </Fact>
      </Facts>
      <div>
        {examples.length > 0 && (
          <Disclosure title={`${count(examples.length, 'example')} that the judge is shown`}>
            {examples.map(({ verdict, critique, ...exchange }, index) => (
              <Exchange key={index} {...exchange} verdict={{ outcome: verdict, critique }} />
            ))}
          </Disclosure>
        )}
        <IfAllowed route="criterionSamples">
          <StoredSamples rubric={rubric} criterion={id} reviewer={reviewer} />
        </IfAllowed>
        {check && (
          <Disclosure title="The exact rule" hint="as the engineers wrote it">
            <pre>{check.exact}</pre>
          </Disclosure>
        )}
      </div>
    </article>
  );
}

function barOf({ draft: { role, floor, threshold }, demonstrate, regression }: PlainCriterion): string {
  if (role === 'critical') return 'Every case must pass. One confirmed failure stops a release.';
  return [
    floor !== null &&
      `At least ${percent(floor)} of cases must pass in every category${demonstrate ? ', shown with 95% confidence' : ''}.`,
    threshold !== null && `At least ${percent(threshold)} of all cases must pass.`,
    floor === null && threshold === null && 'No pass rate is required.',
    REGRESSIONS[regression],
  ]
    .filter(Boolean)
    .join(' ');
}

function reachOf({ draft: { scope }, only, except }: PlainCriterion): string {
  const what = scope === 'reply' ? 'Each reply' : 'The conversation as a whole';
  const where = only ? `only in cases where ${only}` : 'in every case';
  return `${what}, ${where}${except ? `, except where ${except}` : ''}.`;
}
