import { getRouteApi, linkOptions } from '@tanstack/react-router';
import { isTag } from '../../../src/core/review-words.ts';
import { count } from '../../../src/core/words.ts';
import type { JudgeDetail } from '../../../src/review/align/list-judges.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { Tag } from '../ui/badge.tsx';
import { Banner } from '../ui/banner.tsx';
import { Select } from '../ui/filters.tsx';
import { ROLES } from '../ui/looks.ts';
import { Agreement } from './agreement.tsx';
import { Findings } from './findings.tsx';
import { JudgeActions } from './judge-actions.tsx';
import { ProposalPanel } from './proposal-panel.tsx';
import { standingLook } from './standing-look.ts';
import { Versions } from './versions.tsx';

const route = getRouteApi('/judges/judge');

export function JudgePage() {
  const { criterion } = route.useSearch();
  return <Loaded query={useApi('judge', { criterion })}>{(detail) => <Judge detail={detail} />}</Loaded>;
}

function Judge({ detail }: { detail: JudgeDetail }) {
  const { recorded, page } = route.useSearch();
  const navigate = route.useNavigate();
  const { criterion, question, role, hash, splits, looks, proposal } = detail;
  const alignments = detail.alignments.filter(
    ({ judge }) => (judge.kind === 'recorded' ? judge.name : undefined) === recorded,
  );
  const latest = alignments.at(-1);
  const isPresent = latest?.judge.kind !== 'configured' || latest.judge.hash === hash;
  const { status, explanation } =
    recorded === undefined
      ? detail.standing
      : (alignments.findLast(({ heldOut }) => heldOut)?.heldOut ?? UNMEASURED);
  const look = standingLook(status);
  const labels = splits.examples + splits.tuning + splits['held-out'];
  const chooser = detail.recorded.length > 0 && (
    <Select
      label="Verdicts of"
      any="This project’s judge"
      value={recorded}
      options={detail.recorded}
      onChange={(chosen) => navigate({ search: { criterion, recorded: chosen } })}
    />
  );
  return (
    <>
      <PageHeader
        title={criterion}
        back={{ label: 'Judges', link: linkOptions({ to: '/judges' }) }}
        badge={ROLES[role] && <Tag>{ROLES[role]}</Tag>}
        actions={chooser}
      >
        <span>{question}</span>
      </PageHeader>
      <section className="panel" aria-label="Standing">
        <Banner look={look}>
          <h2>{look.label}</h2>
        </Banner>
        <div className="stack standing">
          <p>
            {explanation}
            {isTag(criterion) &&
              ' Here a failure is a conversation that has the tag, and a pass one that does not.'}
            {recorded !== undefined &&
              ' These verdicts were imported, and say nothing of this project’s judge.'}
          </p>
          {labels > 0 && (
            <p className="muted">
              {count(labels, 'reply has', 'replies have')} a label. Those held out ({splits['held-out']})
              decide the standing, and are never used to improve the judge. They have been looked at{' '}
              {count(looks, 'time')}: the fewer looks, the more a good result means.
            </p>
          )}
          <JudgeActions
            criterion={criterion}
            recorded={recorded}
            labels={labels}
            withheld={isPresent ? latest?.heldOut?.withheld : 0}
          />
        </div>
      </section>
      {recorded === undefined && proposal && <ProposalPanel key={proposal.at} proposal={proposal} />}
      {latest && <Agreement alignment={latest} isPresent={isPresent} />}
      {recorded === undefined && latest && <Versions alignments={alignments} present={hash} />}
      {latest && <Findings criterion={criterion} recorded={recorded} page={page} isPresent={isPresent} />}
    </>
  );
}

const UNMEASURED = {
  status: 'never-measured',
  explanation: 'It has not been compared with held-out labels.',
} as const;
