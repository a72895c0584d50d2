import { getRouteApi } from '@tanstack/react-router';
import { count } from '../../../src/core/words.ts';
import { useApiList } from '../data/use-api.ts';
import { pagingOf } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { PageHeader } from '../shell/page-header.tsx';
import { Command } from '../ui/command.tsx';
import { Choices, Select } from '../ui/filters.tsx';
import { Notice } from '../ui/notice.tsx';
import { RunList } from './run-list.tsx';
import { Trends } from './trends.tsx';

const route = getRouteApi('/');
const POLL_MS = 1500;
const KIND_CHOICES = [
  { label: 'All', kind: undefined },
  { label: 'Gates', kind: 'gate' },
  { label: 'Runs', kind: 'run' },
  { label: 'Baselines', kind: 'baseline' },
] as const;

export function RunsPage() {
  const { target, kind, page } = route.useSearch();
  const navigate = route.useNavigate();
  const runs = useApiList('runs', { target, kind, ...pagingOf(page) }, POLL_MS);
  const targets = runs.data?.targets ?? [];
  const filters = targets.length > 0 && (
    <>
      <Select
        label="Target"
        any="All"
        value={target}
        options={targets}
        onChange={(chosen) => navigate({ search: { kind, target: chosen } })}
      />
      <Choices
        label="Kind of run"
        choices={KIND_CHOICES.map((choice) => ({
          label: choice.label,
          change: { kind: choice.kind },
          selected: choice.kind === kind,
        }))}
      />
    </>
  );
  return (
    <>
      <PageHeader title="Runs" actions={filters}>
        A run puts the cases to your product, and grades its replies. A gate also decides on a release.
      </PageHeader>
      <Loaded query={runs}>
        {({ items, total }) => {
          if (targets.length === 0) return <NoRuns />;
          const latest = items.find(({ status }) => status === 'finished');
          return (
            <>
              {latest && <Trends key={latest.id} target={latest.target} kind={kind} />}
              <RunList runs={items} title={count(total, 'run')} page={page} total={total} />
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function NoRuns() {
  return (
    <Notice title="No runs yet">
      <p>Run your cases from the project’s folder. The run appears here as soon as it starts.</p>
      <Command>countersign run</Command>
    </Notice>
  );
}
