import { getRouteApi, Link } from '@tanstack/react-router';
import type { Assessment, Comparison } from '../../../src/core/comparison.ts';
import { count, listOf } from '../../../src/core/words.ts';
import { addressOf } from '../data/server-source.ts';
import { snapshot } from '../data/source.ts';
import { useApi } from '../data/use-api.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { useKeys } from '../shell/use-keys.ts';
import { Badge, type Look } from '../ui/badge.tsx';
import { Icon } from '../ui/icon.tsx';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { SaveLink } from '../ui/save-link.tsx';
import { UsageTable } from '../ui/usage-table.tsx';
import { revealCases, ViewLink } from '../ui/view-link.tsx';
import { ComparedCases } from './compared-cases.tsx';
import { Differences } from './differences.tsx';

const route = getRouteApi('/compare');
const REGRESSIONS = {
  show: 'regressions',
  suite: undefined,
  category: undefined,
  criterion: undefined,
} as const;

export function ComparisonPage() {
  const view = route.useSearch();
  return (
    <Loaded query={useApi('comparison', { columns: view.columns })}>
      {(comparison) => (
        <>
          <ComparisonHeader comparison={comparison} />
          <Conclusion comparison={comparison} />
          <Differences comparison={comparison} view={view} />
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

function Conclusion({ comparison }: { comparison: Comparison }) {
  const navigate = route.useNavigate();
  const regressions = comparison.flipped.worse.total;
  const { tone, icon } = conclusionLook(comparison);
  useKeys({
    r: () =>
      navigate({ search: (view) => ({ ...view, ...REGRESSIONS, page: undefined }), resetScroll: false }).then(
        revealCases,
      ),
  });
  return (
    <section className="panel verdict" aria-label="Conclusion">
      <header className="row banner" data-tone={tone}>
        <span className="emblem">
          <Icon name={icon} />
        </span>
        <h2 className="conclusion">{comparison.conclusion}</h2>
        {regressions > 0 && (
          <ViewLink className="button primary push" change={REGRESSIONS} onClick={revealCases}>
            Show {count(regressions, 'regression')}
          </ViewLink>
        )}
      </header>
      <ul className="reasons">
        {comparison.assessments.map((assessment, index) => (
          <li key={comparison.columns[index + 1]?.reference}>
            <Badge look={lookOf(assessment)} />
            <p>
              <Prose>{assessment.summary}</Prose>
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}

function conclusionLook({ winner, conclusive }: Comparison): Omit<Look, 'label'> {
  if (winner) return { tone: 'active', icon: 'up' };
  return conclusive ? { tone: 'plain', icon: 'dash' } : { tone: 'unsure', icon: 'question' };
}

function lookOf({ held }: Assessment): Look {
  if (held === null) return { tone: 'unsure', icon: 'question', label: 'Unknown' };
  return held
    ? { tone: 'good', icon: 'check', label: 'Held' }
    : { tone: 'bad', icon: 'cross', label: 'Slipped' };
}
