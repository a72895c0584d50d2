import { getRouteApi } from '@tanstack/react-router';
import { ACTION_WORDS, AUDIT_ACTIONS } from '../../../src/core/audit-actions.ts';
import { count } from '../../../src/core/words.ts';
import { useApiList } from '../data/use-api.ts';
import { pagingOf } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { NoMatch, Select } from '../ui/filters.tsx';
import { Notice } from '../ui/notice.tsx';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { LIST } from '../ui/view-link.tsx';
import { ChainState } from './chain-state.tsx';
import { EntryList } from './entry-list.tsx';
import { auditView } from './views.ts';

const route = getRouteApi('/audit');

export function AuditPage() {
  const { page, ...filter } = auditView({ ...route.useSearch() });
  const navigate = route.useNavigate();
  const entries = useApiList('audit', { ...filter, ...pagingOf(page) });
  const change = (changed: typeof filter) =>
    navigate({ search: { ...filter, ...changed }, resetScroll: false });
  return (
    <>
      <PageHeader title="Audit">Who did what, and when. Entries can be added, but never changed.</PageHeader>
      <Loaded query={entries}>
        {({ items, total, people }) =>
          people.length === 0 ? (
            <Notice title="Nothing has been recorded yet">
              <p>
                Labels, signatures, overrulings, waivers, baselines, gates and exports appear here as they
                happen.
              </p>
            </Notice>
          ) : (
            <>
              <ChainState />
              <Panel id={LIST} title={count(total, 'entry', 'entries')} hint="The newest first">
                <div className="row toolbar">
                  <SearchBox
                    label="Conversation, run or rubric"
                    value={filter.about}
                    onSearch={(about) => change({ about: about || undefined })}
                  />
                  <Select
                    label="What"
                    any="Everything"
                    value={filter.action}
                    options={AUDIT_ACTIONS}
                    wordsOf={(action) => ACTION_WORDS[action]}
                    onChange={(action) => change({ action })}
                  />
                  <Select
                    label="Who"
                    any="Anyone"
                    value={filter.by}
                    options={people}
                    onChange={(by) => change({ by })}
                  />
                  <Day label="From" value={filter.since} onChange={(since) => change({ since })} />
                  <Day label="To" value={filter.until} onChange={(until) => change({ until })} />
                </div>
                {items.length > 0 ? <EntryList entries={items} /> : <NoMatch things="entries" />}
                <Pager page={page} total={total} />
              </Panel>
            </>
          )
        }
      </Loaded>
    </>
  );
}

interface DayProps {
  label: string;
  value: string | undefined;
  onChange: (day: string | undefined) => void;
}

function Day({ label, value, onChange }: DayProps) {
  // A date that is half typed has no value, so the field is left alone while it has the focus.
  const follow = (input: HTMLInputElement | null) => {
    if (input && input !== document.activeElement) input.value = value ?? '';
  };
  return (
    <label className="select audit-day">
      <span className="muted">{label}</span>
      <input
        type="date"
        max="9999-12-31"
        ref={follow}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    </label>
  );
}
