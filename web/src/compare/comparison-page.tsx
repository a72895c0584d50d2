import { getRouteApi, Link } from '@tanstack/react-router';
import type { Comparison } from '../../../src/core/comparison.ts';
import { count, listOf } from '../../../src/core/words.ts';
import { addressOf } from '../data/server-source.ts';
import { snapshot } from '../data/source.ts';
import { useApi, useApiAhead } from '../data/use-api.ts';
import { comparedCasesInput } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { Panel } from '../ui/panel.tsx';
import { SaveLink } from '../ui/save-link.tsx';
import { UsageTable } from '../ui/usage-table.tsx';
import { ComparedCases } from './compared-cases.tsx';
import { ComparedMeans } from './compared-means.tsx';
import { Conclusion } from './conclusion.tsx';
import { Differences } from './differences.tsx';

const route = getRouteApi('/compare');

export function ComparisonPage() {
  const view = route.useSearch();
  useApiAhead('comparedCases', comparedCasesInput(view));
  return (
    <Loaded query={useApi('comparison', { columns: view.columns })}>
      {(comparison) => (
        <>
          <ComparisonHeader comparison={comparison} />
          <Conclusion comparison={comparison} />
          <Differences comparison={comparison} view={view} />
          <ComparedMeans comparison={comparison} />
          <ComparedCases columns={comparison.columns} view={view} />
          <Panel title="Speed and cost" hint="Of each target’s own replies to the shared cases">
            <UsageTable heading="Target" rows={comparison.columns} />
          </Panel>
        </>
      )}
    </Loaded>
  );
}

function ComparisonHeader({ comparison: { columns, cases, uncompared } }: { comparison: Comparison }) {
  const [first, ...others] = columns.map(({ label }) => label);
  return (
    <PageHeader
      title={`${others.join(', ')} against ${first}`}
      back={snapshot ? undefined : { label: 'Runs', link: { to: '/' } }}
      actions={
        <SaveLink
          href={addressOf('savedComparison', { columns: columns.map(({ reference }) => reference).join() })}
          name="comparison"
        />
      }
    >
      <span>{count(cases, 'shared case')}</span>
      {uncompared.cases > 0 && (
        <span>Left out, as not the same in every run: {count(uncompared.cases, 'case')}</span>
      )}
      {uncompared.criteria.length > 0 && <span>Criteria left out: {listOf(uncompared.criteria)}</span>}
      {!snapshot &&
        [...new Set(columns.map(({ run }) => run))].map((run) => (
          <span key={run}>
            <Link className="link" to="/runs/$run" params={{ run }}>
              Run {run}
            </Link>
          </span>
        ))}
    </PageHeader>
  );
}
