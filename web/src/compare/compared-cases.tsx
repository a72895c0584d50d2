import { Link } from '@tanstack/react-router';
import type { Column } from '../../../src/core/comparison.ts';
import type { ComparedCaseRow } from '../../../src/server/api/types.ts';
import { queryString } from '../data/query-string.ts';
import { useApiList } from '../data/use-api.ts';
import { type ComparisonView, comparedCasesInput } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { rowKey, useRowKeys } from '../shell/use-row-keys.ts';
import { Badge } from '../ui/badge.tsx';
import { Choices, FilterChip, NoMatch } from '../ui/filters.tsx';
import { outcomeOfMarks } from '../ui/looks.ts';
import { MarkTag } from '../ui/mark-tag.tsx';
import { Pager } from '../ui/pager.tsx';
import { Panel } from '../ui/panel.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { LIST } from '../ui/view-link.tsx';
import { ReplyDiff } from './reply-diff.tsx';

export function ComparedCases({ columns, view }: { columns: Column[]; view: ComparisonView }) {
  const cases = useApiList('comparedCases', comparedCasesInput(view));
  const choice = (label: string, show: ComparisonView['show']) => ({
    label,
    count: cases.data?.counts[show ?? 'all'],
    change: { show },
    selected: view.show === show,
  });
  useRowKeys(cases.isSuccess);
  return (
    <Panel title="Cases" hint="Words that differ are marked" id={LIST}>
      <div className="row toolbar">
        <Choices
          label="Change"
          choices={[
            choice('All', undefined),
            choice('Regressions', 'regressions'),
            choice('Improvements', 'improvements'),
          ]}
        />
        {(['suite', 'criterion', 'category'] as const).map((name) => (
          <FilterChip key={name} name={name} value={view[name]} clear={{ [name]: undefined }} />
        ))}
      </div>
      <Loaded query={cases}>
        {({ items, total }) => (
          <>
            {items.length === 0 ? (
              <NoMatch
                things={view.show ?? 'cases'}
                keep={{ columns: view.columns, categories: view.categories }}
              />
            ) : (
              <Scroller>
                <table className="list compared-cases" aria-busy={cases.isPlaceholderData}>
                  <thead>
                    <tr>
                      <th>Case</th>
                      {columns.map(({ reference, label }) => (
                        <th key={reference}>{label}</th>
                      ))}
                    </tr>
                  </thead>
                  <tbody>
                    {items.map((row) => (
                      <CaseRow key={rowKey(row)} row={row} columns={columns} view={view} />
                    ))}
                  </tbody>
                </table>
              </Scroller>
            )}
            <Pager page={view.page} total={total} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function CaseRow({ row, columns, view }: { row: ComparedCaseRow; columns: Column[]; view: ComparisonView }) {
  const { suite, id, worse, better } = row;
  const { columns: references, ...list } = view;
  const replies = row.replies.map(({ reply }) => reply);
  const notable = Object.entries(row.marks).filter(([, marks]) => outcomeOfMarks(marks.join('')) !== 'pass');
  return (
    <tr>
      <td>
        <Link
          className="row-link excerpt"
          data-row={rowKey(row)}
          to="/compare/case"
          search={{ columns: references, suite, id, list: queryString(list) || undefined }}
        >
          {id}
        </Link>
        <span className="muted small truncate">{row.category}</span>
        <span className="muted small excerpt">{row.input}</span>
        <span className="row tags">
          {worse.length > 0 && <Badge look={{ tone: 'bad', icon: 'down', label: 'Worse' }} />}
          {better.length > 0 && <Badge look={{ tone: 'good', icon: 'up', label: 'Better' }} />}
        </span>
      </td>
      {columns.map(({ reference }, column) => (
        <td key={reference}>
          <span className="row tags">
            {notable.map(([name, marks]) => (
              <MarkTag key={name} criterion={name} marks={marks[column] ?? ''} />
            ))}
          </span>
          <p>
            {replies[column] === null ? (
              <span className="muted">No reply</span>
            ) : (
              <ReplyDiff replies={replies} column={column} />
            )}
          </p>
          <p className="muted small">{row.replies[column]?.critique}</p>
        </td>
      ))}
    </tr>
  );
}
