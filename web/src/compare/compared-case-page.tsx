import { useQueries } from '@tanstack/react-query';
import { getRouteApi, linkOptions } from '@tanstack/react-router';
import type { Column } from '../../../src/core/comparison.ts';
import { CaseStepper, pageWithNeighbours } from '../case/case-stepper.tsx';
import { worstSample } from '../case/samples.ts';
import { parseQuery, queryString } from '../data/query-string.ts';
import { apiQuery, useApi } from '../data/use-api.ts';
import { comparedCasesInput, comparisonView } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { rowKey } from '../shell/use-row-keys.ts';
import { Replies } from './replies.tsx';

const route = getRouteApi('/compare/case');

export function ComparedCasePage() {
  const { columns } = route.useSearch();
  return (
    <Loaded query={useApi('comparison', { columns })}>
      {(comparison) => <SideBySide columns={comparison.columns} />}
    </Loaded>
  );
}

function SideBySide({ columns }: { columns: Column[] }) {
  const view = route.useSearch();
  const { suite, id } = view;
  const listView = comparisonView({ ...parseQuery(view.list), columns: view.columns });
  const list = useApi('comparedCases', {
    ...comparedCasesInput(listView),
    ...pageWithNeighbours(listView.page),
  });
  const row = list.data?.items.find((item) => item.suite === suite && item.id === id);
  const details = useQueries({
    queries: [...new Set(columns.map(({ run }) => run))].map((run) => apiQuery('case', { run, suite, id })),
    combine: (results) => ({
      data: results.every(({ data }) => data) ? results.flatMap(({ data }) => data ?? []) : undefined,
      error: results.find(({ error }) => error)?.error ?? null,
    }),
  });
  const stepper = (
    <CaseStepper
      current={view}
      list={list.data}
      page={listView.page}
      linkTo={(item, page) =>
        linkOptions({
          to: '/compare/case',
          search: {
            columns: view.columns,
            suite: item.suite,
            id: item.id,
            list: queryString({ ...listView, columns: undefined, page }) || undefined,
          },
        })
      }
    />
  );
  return (
    <>
      <PageHeader
        title={id}
        tabTitle="A case side by side"
        back={{
          label: 'Comparison',
          link: linkOptions({
            to: '/compare',
            search: listView,
            state: { row: rowKey(view) },
            resetScroll: false,
          }),
        }}
        actions={stepper}
      >
        <span>{[suite, details.data?.[0]?.category].filter(Boolean).join(' / ')}</span>
        {row && row.worse.length > 0 && <span>Worse on {row.worse.join(', ')}</span>}
        {row && row.better.length > 0 && <span>Better on {row.better.join(', ')}</span>}
      </PageHeader>
      <Loaded query={details}>
        {(loaded) => (
          <Replies
            key={rowKey(view)}
            sides={columns.flatMap((column, index) => {
              const detail = loaded.find(({ run }) => run === column.run);
              const samples =
                detail?.samples.filter(({ side, screening }) => side === column.side && screening) ?? [];
              const listed = samples.find(({ sample }) => sample === row?.replies[index]?.sample);
              return detail ? { column, detail, sample: listed ?? worstSample(samples) } : [];
            })}
          />
        )}
      </Loaded>
    </>
  );
}
