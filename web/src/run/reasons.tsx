import { Link } from '@tanstack/react-router';
import type { Reason } from '../../../src/core/decision.ts';
import { queryString } from '../data/query-string.ts';
import type { RunView } from '../data/views.ts';
import { Badge, type Look } from '../ui/badge.tsx';
import { Icon } from '../ui/icon.tsx';
import { Prose } from '../ui/prose.tsx';
import { useFirst } from '../ui/use-first.tsx';
import { revealList, ViewLink } from '../ui/view-link.tsx';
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
  const { message, remedy, suite, cases = [] } = reason;
  const advice = (
    <p className="remedy">
      <Prose>{remedy}</Prose>
    </p>
  );
  return (
    <li>
      <Badge look={look} />
      <div className="reason">
        {suite !== undefined && <Place run={run} suite={suite} reason={reason} />}
        <p>
          <Prose>{message}</Prose>
        </p>
        {/* Where there are cases, reading them comes first. */}
        {cases.length > 0 ? (
          <details>
            <summary>What to do</summary>
            {advice}
          </details>
        ) : (
          advice
        )}
      </div>
    </li>
  );
}

/** Where a reason applies, as a link to that part of the list, and the cases behind it. */
function Place({
  run,
  suite,
  reason: { category, criterion, cases = [] },
}: {
  run: string;
  suite: string;
  reason: Reason;
}) {
  const { shown, more } = useFirst(cases, 3);
  const view: RunView = { suite, criterion, ...(category && { segment: 'category', value: category }) };
  return (
    <div className="row">
      <ViewLink className="place" change={{ ...NO_FILTERS, ...view }} onClick={revealList}>
        {criterion && `${criterion} in `}
        {category ?? suite}
      </ViewLink>
      {shown.map(({ id, sample, run: earlier }) => (
        <Link
          key={`${id}\n${sample}`}
          className="chip"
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
    </div>
  );
}
