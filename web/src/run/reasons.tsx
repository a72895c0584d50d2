import { Link } from '@tanstack/react-router';
import type { Reason } from '../../../src/core/decision.ts';
import { queryString } from '../data/query-string.ts';
import type { RunView } from '../data/views.ts';
import { Badge, type Look } from '../ui/badge.tsx';
import { Icon } from '../ui/icon.tsx';
import { Prose } from '../ui/prose.tsx';
import { useFirst } from '../ui/use-first.tsx';
import { revealCases, ViewLink } from '../ui/view-link.tsx';
import { NO_FILTERS } from './no-filters.ts';

const EFFECTS: Record<Reason['effect'], Look> = {
  block: { tone: 'bad', icon: 'cross', label: 'Blocks' },
  inconclusive: { tone: 'unsure', icon: 'question', label: 'Unsettled' },
  warning: { tone: 'plain', icon: 'alert', label: 'Warning' },
};

export function Reasons({ run, reasons, look }: { run: string; reasons: Reason[]; look?: Look }) {
  const { shown, more } = useFirst(reasons, 4);
  if (reasons.length === 0) return null;
  return (
    <ul className="reasons">
      {shown.map((reason) => (
        <ReasonItem key={reason.message} run={run} reason={reason} look={look ?? EFFECTS[reason.effect]} />
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

function ReasonItem({ run, reason, look }: { run: string; reason: Reason; look: Look }) {
  const { message, remedy, suite, category, criterion, cases = [] } = reason;
  const { shown, more } = useFirst(cases, 4);
  const view: RunView = { suite, criterion, ...(category && { segment: 'category', value: category }) };
  const advice = (
    <p className="remedy">
      <Prose>{remedy}</Prose>
    </p>
  );
  // Where there are cases, reading them comes first.
  const folded = suite !== undefined && cases.length > 0;
  return (
    <li>
      <Badge look={look} />
      <div className="reason">
        <p className="message">
          <Prose>{message}</Prose>
        </p>
        {suite !== undefined && (
          <div className="row">
            {shown.map(({ id, sample, run: earlier }) => (
              <Link
                key={`${id}\n${sample}`}
                className="chip exhibit"
                to="/runs/$run/case"
                params={{ run: earlier ?? run }}
                search={{ suite, id, sample, list: queryString(view) }}
              >
                <span className="truncate">{id}</span>
                {earlier && <span className="muted">earlier run</span>}
                <Icon name="right" />
              </Link>
            ))}
            {more}
            <ViewLink className="link small" change={{ ...NO_FILTERS, ...view }} onClick={revealCases}>
              List the {category ? 'category' : 'suite'}
            </ViewLink>
            {folded && (
              <details>
                <summary>What to do</summary>
                {advice}
              </details>
            )}
          </div>
        )}
        {!folded && advice}
      </div>
    </li>
  );
}
