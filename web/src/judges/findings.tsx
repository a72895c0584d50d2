import type { Finding } from '../../../src/core/alignment.ts';
import { findingTitle } from '../../../src/core/alignment-words.ts';
import { count } from '../../../src/core/words.ts';
import { useApiList } from '../data/use-api.ts';
import { pagingOf } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Badge, Tag } from '../ui/badge.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { OUTCOMES } from '../ui/looks.ts';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { LIST } from '../ui/view-link.tsx';

interface Props {
  criterion: string;
  recorded: string | undefined;
  page: number | undefined;
  isPresent: boolean;
}

export function Findings({ criterion, recorded, page, isPresent }: Props) {
  const query = useApiList('judgeFindings', { criterion, recorded, ...pagingOf(page) });
  return (
    <Loaded query={query}>
      {({ total, items }) => (
        <Panel
          id={LIST}
          title={isPresent ? 'Disagreements' : 'Disagreements of an earlier version'}
          hint={total > 0 ? `${count(total, 'reply', 'replies')}, missed failures first` : 'None to show.'}
        >
          {items.map((finding) => (
            <FindingCard key={finding.item} finding={finding} />
          ))}
          <Pager page={page} total={total} />
        </Panel>
      )}
    </Loaded>
  );
}

function FindingCard({ finding }: { finding: Finding }) {
  const { split, seeded, input, reply, expert, judge } = finding;
  return (
    <article className="stack entry">
      <header className="row">
        <h3>{findingTitle(finding)}</h3>
        {split === 'held-out' && <Tag>Held out</Tag>}
        {seeded && <Tag>Seeded</Tag>}
        {expert.changedMind && <Tag tone="unsure">An expert later changed their mind</Tag>}
      </header>
      <Facts>
        <Fact name="Message">{input && <p className="text">{input}</p>}</Fact>
        <Fact name="Reply">{reply && <p className="text">{reply}</p>}</Fact>
      </Facts>
      <div className="opinions">
        <Opinion who="Experts" {...expert} />
        <Opinion who="Judge" {...judge} />
      </div>
    </article>
  );
}

function Opinion({ who, outcome, critique, contradicts }: Finding['judge'] & { who: string }) {
  return (
    <div>
      <div className="row">
        <strong>{who}</strong>
        <Badge look={OUTCOMES[outcome]} />
        {contradicts && <Tag tone="unsure">The critique contradicts its verdict</Tag>}
      </div>
      <p className={critique ? 'text' : 'muted'}>{critique || 'No critique.'}</p>
    </div>
  );
}
