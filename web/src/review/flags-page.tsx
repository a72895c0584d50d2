import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { count } from '../../../src/core/words.ts';
import type { RunDetail } from '../../../src/server/api/types.ts';
import { post } from '../data/server-source.ts';
import { useApi } from '../data/use-api.ts';
import { useRunName } from '../run/use-run-name.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Named } from '../shell/named.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { ReviewerName } from '../shell/reviewer-name.tsx';
import { useKeys } from '../shell/use-keys.ts';
import { Badge } from '../ui/badge.tsx';
import { number } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { runLook } from '../ui/looks.ts';
import { Notice } from '../ui/notice.tsx';
import { ItemView } from './item-view.tsx';
import { OverruleSheet } from './overrule-sheet.tsx';

export function FlagsPage() {
  const { run } = useParams({ from: '/runs/$run/flags' });
  const detail = useApi('run', { run });
  return (
    <Named>
      {(reviewer) => <Loaded query={detail}>{(data) => <Flags detail={data} reviewer={reviewer} />}</Loaded>}
    </Named>
  );
}

function Flags({ detail: { run, report }, reviewer }: { detail: RunDetail; reviewer: string }) {
  const { at = 1 } = useSearch({ from: '/runs/$run/flags' });
  const navigate = useNavigate({ from: '/runs/$run/flags' });
  const input = { run: run.id, reviewer, offset: at - 1 };
  const query = useQuery({
    queryKey: ['openFlag', input],
    queryFn: () => post('openFlag', input),
    placeholderData: keepPreviousData,
  });
  const total = query.data?.total ?? 0;
  const stepTo = (to: number) =>
    to >= 1 && to <= total ? () => navigate({ search: { at: to }, replace: true }) : undefined;
  const [previous, next] = [stepTo(at - 1), stepTo(at + 1)];
  useKeys({ j: next, k: previous });

  const runName = useRunName(run.id);
  const runPage = { to: '/runs/$run', params: { run: run.id } } as const;
  const actions = total > 0 && (
    <>
      <span className="muted">
        {number(at)} of {number(total)}
      </span>
      <button type="button" className="button" disabled={!previous} onClick={previous}>
        <Icon name="left" /> Previous <kbd>k</kbd>
      </button>
      <button type="button" className="button" disabled={!next} onClick={next}>
        Next <kbd>j</kbd> <Icon name="right" />
      </button>
    </>
  );
  const look = runLook(run.status, report?.verdict);
  return (
    <>
      <PageHeader title="Check the failures" back={{ label: runName, link: runPage }} actions={actions}>
        <span>Critical ones come first. If a verdict is right, go on to the next.</span>
        <ReviewerName />
      </PageHeader>
      <p className="callout row" data-tone={look.tone} role="status">
        The gate now stands at <Badge look={look} />
        {report && report.reasons.length > 0 && `for ${count(report.reasons.length, 'reason')}.`}
        <Link {...runPage} className="link push">
          See the whole decision
        </Link>
      </p>
      <Loaded query={query}>
        {({ flag }) =>
          flag ? (
            <div className="labelling" key={`${flag.item.id}/${flag.criterion.name}`}>
              <ItemView item={flag.item} />
              <OverruleSheet run={run.id} reviewer={reviewer} flag={flag} />
            </div>
          ) : (
            <Notice title="There is no failed reply to check here" />
          )
        }
      </Loaded>
    </>
  );
}
