import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import {
  type Decided,
  DRAFT_STATUSES,
  type DraftCase,
  decidedText,
  foldersOf,
  openingOf,
} from '../../../src/core/draft-case.ts';
import { asText } from '../../../src/core/json.ts';
import { count } from '../../../src/core/words.ts';
import { useMe } from '../accounts/use-me.ts';
import { post } from '../data/server-source.ts';
import { useApi } from '../data/use-api.ts';
import { pagingOf } from '../data/views.ts';
import { base64Of, saveWorkbook, WorkbookExchange } from '../sheets/workbook-exchange.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { useKeys } from '../shell/use-keys.ts';
import { Command } from '../ui/command.tsx';
import { Choices, Select } from '../ui/filters.tsx';
import { number } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { CasesHeader } from './cases-header.tsx';
import { DraftCard } from './draft-card.tsx';

const route = getRouteApi('/cases/drafts');
const STATUS_WORDS = { pending: 'Waiting', accepted: 'Accepted', rejected: 'Rejected' };

export function DraftsPage() {
  const { suite, status, page, draft } = route.useSearch();
  const navigate = route.useNavigate();
  const query = useApi('draftCases', { suite, status, including: draft || undefined, ...pagingOf(page) });
  const { may } = useMe();
  const [decided, tell] = useState<Decided>();
  const { suites = [], counts } = query.data ?? {};
  return (
    <>
      <CasesHeader tab="drafts">
        <Choices
          label="Drafts"
          choices={DRAFT_STATUSES.map((each) => ({
            label: STATUS_WORDS[each],
            count: counts?.[each],
            change: { status: each === 'pending' ? undefined : each, draft: undefined },
            selected: each === (status ?? 'pending'),
          }))}
        />
        {suites.length > 1 && (
          <Select
            label="Suite"
            any="All"
            value={suite}
            options={suites}
            onChange={(chosen) => navigate({ search: { suite: chosen, status } })}
          />
        )}
      </CasesHeader>
      <Loaded query={query}>
        {({ items, total }) => (
          <div className="with-aside drafts">
            <Desk drafts={items} first={draft} onDecided={tell} isWaiting={!status}>
              <Pager page={page} total={total} />
            </Desk>
            <div className="sections drafts-notes">
              <p role="status" className={decided && 'callout text'} data-tone="good">
                {decided && outcomeText(decided)}
              </p>
              {!status && may('importDrafts') && <DraftWorkbook suite={suite} />}
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}

function outcomeText(decided: Decided): string {
  const folders = foldersOf(decided.accepted).join(', ');
  const commit = ` Until an engineer commits ${folders}, release checks elsewhere do not see what was accepted.`;
  return decidedText(decided) + (folders && commit);
}

interface DeskProps {
  drafts: DraftCase[];
  first?: string;
  isWaiting: boolean;
  onDecided(decided: Decided): void;
  children: ReactNode;
}

function Desk({ drafts, first, isWaiting, onDecided, children }: DeskProps) {
  // When the chosen one leaves the list, the one that takes its place is next.
  const [chosen, choose] = useState({ id: first, place: 0 });
  const [isTyping, setTyping] = useState(false);
  const found = drafts.findIndex(({ id }) => id === chosen.id);
  const place = found >= 0 ? found : Math.min(chosen.place, drafts.length - 1);
  const draft = drafts[place];
  if (draft && (draft.id !== chosen.id || place !== chosen.place)) choose({ id: draft.id, place });
  const go = (to: number) => !isTyping && drafts[to] && choose({ id: drafts[to].id, place: to });
  useKeys({ j: () => go(place + 1), k: () => go(place - 1) });

  if (!draft) {
    return (
      <div className="panel">
        <Notice title={isWaiting ? 'No draft is waiting here' : 'No draft is here'}>
          {isWaiting && (
            <>
              <p>
                With a model in the configuration, an engineer can have some written for the gaps in the
                coverage:
              </p>
              <Command>countersign generate</Command>
            </>
          )}
        </Notice>
        {children}
      </div>
    );
  }
  return (
    <>
      <DraftCard key={draft.id} draft={draft} onDecided={onDecided} onTyping={setTyping} />
      <div className="drafts-list">
        <Panel
          title={`${place + 1} of ${number(drafts.length)}`}
          hint={
            <span>
              <kbd>j</kbd> next, <kbd>k</kbd> previous
            </span>
          }
        >
          <ul>
            {drafts.map(({ id, suite, fields }, index) => (
              <li key={id}>
                <button
                  type="button"
                  aria-current={index === place || undefined}
                  disabled={isTyping && index !== place}
                  onClick={() => go(index)}
                >
                  <span className="excerpt">{openingOf(fields).slice(0, 200)}</span>
                  <span className="muted small">
                    {[suite, asText(fields.category ?? '')].filter(Boolean).join(' · ')}
                  </span>
                </button>
              </li>
            ))}
          </ul>
          {children}
        </Panel>
      </div>
    </>
  );
}

function DraftWorkbook({ suite }: { suite?: string }) {
  async function download(reviewer: string) {
    const { drafts, leftOut, content } = await post('exportDrafts', { suite, reviewer });
    saveWorkbook(`Drafts - ${reviewer}.xlsx`, content);
    const warnings =
      leftOut > 0 ? [`${count(leftOut, 'more is', 'more are')} too long for a row: read those here.`] : [];
    return { done: `Downloaded ${count(drafts, 'draft')}.`, warnings };
  }
  async function upload(file: File, reviewer: string) {
    const imported = await post('importDrafts', { reviewer, file: file.name, content: await base64Of(file) });
    return { done: outcomeText(imported), warnings: imported.warnings };
  }
  return (
    <WorkbookExchange download={download} upload={upload}>
      Download the drafts that wait, edit and decide them in Excel, and upload the file here. A draft from
      production may still hold a patient’s words.
    </WorkbookExchange>
  );
}
