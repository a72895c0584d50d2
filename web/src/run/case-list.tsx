import { Link, useNavigate } from '@tanstack/react-router';
import type { CaseSummary, Output, RunDetail } from '../../../src/server/api/types.ts';
import { queryString } from '../data/query-string.ts';
import { useApiList } from '../data/use-api.ts';
import { casesInput, type RunView } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { rowKey, useRowKeys } from '../shell/use-row-keys.ts';
import { Badge } from '../ui/badge.tsx';
import { Choices, FilterChip, NoMatch, Select } from '../ui/filters.tsx';
import { OUTCOMES, outcomeOfMarks } from '../ui/looks.ts';
import { MarkTag } from '../ui/mark-tag.tsx';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { LIST } from '../ui/view-link.tsx';

export function CaseList({ detail: { run }, view }: { detail: RunDetail; view: RunView }) {
  const navigate = useNavigate({ from: '/runs/$run' });
  const cases = useApiList('cases', casesInput(run.id, view));
  const filter = (change: RunView, replace = false) =>
    navigate({ search: { ...view, page: undefined, ...change }, resetScroll: false, replace });
  const criteria = new Set(run.plan.suites.flatMap((suite) => suite.criteria.map(({ name }) => name)));
  useRowKeys(cases.isSuccess);

  return (
    <Panel title="Cases" id={LIST}>
      <div className="row toolbar">
        <Choices label="Outcome" choices={outcomeChoices(view, cases.data?.outcomes)} />
        <Select
          label="Criterion"
          any="All"
          value={view.criterion}
          options={[...criteria]}
          onChange={(criterion) => filter({ criterion })}
        />
        <FilterChip name="suite" value={view.suite} clear={{ suite: undefined }} />
        <FilterChip
          name={view.segment ?? ''}
          value={view.value}
          clear={{ segment: undefined, value: undefined }}
        />
        <SearchBox
          label="Search the cases"
          value={view.search}
          onSearch={(text) => filter({ search: text || undefined }, Boolean(view.search))}
        />
      </div>
      <Loaded query={cases}>
        {({ items, total }) =>
          items.length === 0 ? (
            <NoMatch things="cases" keep={{ by: view.by }} />
          ) : (
            <>
              <Scroller>
                <table className="list case-list" aria-busy={cases.isPlaceholderData}>
                  <thead>
                    <tr>
                      <th>Result</th>
                      <th>Case</th>
                      <th className="wide-only">Input</th>
                      <th>Reply</th>
                      <th>What went wrong</th>
                    </tr>
                  </thead>
                  <tbody>
                    {items.map((item) => (
                      <CaseRow key={rowKey(item)} run={run.id} item={item} view={view} />
                    ))}
                  </tbody>
                </table>
              </Scroller>
              <Pager page={view.page} total={total} />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}

function outcomeChoices(view: RunView, counts: Output<'cases'>['outcomes'] | undefined) {
  const choice = (label: string, outcome: RunView['outcome'], count?: number) => ({
    label,
    count,
    change: { outcome },
    selected: view.outcome === outcome,
  });
  return [
    choice('All', undefined, counts && counts.fail + counts.error + counts.missing + counts.pass),
    choice('Failed', 'fail', counts?.fail),
    choice('Errors', 'error', counts?.error),
    ...(counts?.missing || view.outcome === 'missing' ? [choice('Not run', 'missing', counts?.missing)] : []),
    choice('Passed', 'pass', counts?.pass),
  ];
}

function CaseRow({ run, item, view }: { run: string; item: CaseSummary; view: RunView }) {
  const { suite, id, sample } = item;
  const marks = Object.entries(item.marks).filter(([name]) => (view.criterion ?? name) === name);
  const faults = marks.filter(([, each]) => ['fail', 'error'].includes(outcomeOfMarks(each)));
  return (
    <tr>
      <td>
        <Badge look={OUTCOMES[item.outcome]} />
      </td>
      <td>
        <Link
          className="row-link excerpt"
          data-row={rowKey(item)}
          to="/runs/$run/case"
          params={{ run }}
          search={{ suite, id, sample, list: queryString(view) || undefined }}
        >
          {id}
        </Link>
        <span className="muted small truncate">{item.category}</span>
      </td>
      <td className="wide-only muted">
        <span className="excerpt">{item.input}</span>
      </td>
      <td>
        <span className="excerpt">{item.reply ?? <span className="muted">No reply</span>}</span>
      </td>
      <td>
        <span className="row tags">
          {faults.map(([name, each]) => (
            <MarkTag key={name} criterion={name} marks={each} />
          ))}
        </span>
        <span className="muted small truncate">{item.critique}</span>
      </td>
    </tr>
  );
}
