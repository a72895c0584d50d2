import { useNavigate } from '@tanstack/react-router';
import type { PlannedCriterion } from '../../../src/core/criterion.ts';
import type { Cell } from '../../../src/core/decision.ts';
import type { PlannedSuite } from '../../../src/core/run.ts';
import { percent } from '../../../src/core/words.ts';
import type { Output, RunDetail } from '../../../src/server/api/types.ts';
import { useApiList } from '../data/use-api.ts';
import type { RunView } from '../data/views.ts';
import { Loaded } from '../shell/loaded.tsx';
import { Select } from '../ui/filters.tsx';
import { ROLES } from '../ui/looks.ts';
import { Panel } from '../ui/panel.tsx';
import { Prose } from '../ui/prose.tsx';
import { Scroller } from '../ui/scroller.tsx';
import { useFirst } from '../ui/use-first.tsx';
import { HeatCell } from './heat-cell.tsx';

export function HeatMap({ detail, view }: { detail: RunDetail; view: RunView }) {
  const { run, segments } = detail;
  const { by = 'category' } = view;
  const navigate = useNavigate({ from: '/runs/$run' });
  const grouping = useApiList('cells', { run: run.id, by });
  return (
    <Panel
      title="Pass rates"
      hint="With passes and 95% intervals"
      actions={
        <Select
          label="Group by"
          value={by}
          options={segments.map(({ name }) => name)}
          onChange={(chosen) => navigate({ search: { ...view, by: chosen }, resetScroll: false })}
        />
      }
    >
      <Loaded query={grouping}>
        {({ segment, cells, criteria }) => (
          <>
            {run.plan.suites.map((suite) => (
              <SuiteMap
                key={`${segment}\n${suite.name}`}
                detail={detail}
                suite={suite}
                segment={segment}
                cells={cells.filter((cell) => cell.suite === suite.name)}
                wholes={criteria.filter((whole) => whole.suite === suite.name)}
                view={view}
              />
            ))}
            {!grouping.isFetching && isOutdated(detail, criteria) && (
              <p className="muted small footnote">
                These rates have changed since the verdict above, as they do after an overruling. Decide again
                with <Prose>{`\`countersign gate --from ${run.id}\``}</Prose>.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

type Wholes = Output<'cells'>['criteria'];

function isOutdated({ report }: RunDetail, wholes: Wholes): boolean {
  return wholes.some(({ suite, criterion, pass, fail }) =>
    report?.suites
      .find((then) => then.suite === suite)
      ?.criteria.some((then) => then.criterion === criterion && (then.pass !== pass || then.fail !== fail)),
  );
}

interface SuiteProps {
  detail: RunDetail;
  suite: PlannedSuite;
  segment: string;
  cells: Cell[];
  wholes: Wholes;
  view: RunView;
}

function SuiteMap({ detail, suite, segment, cells, wholes, view }: SuiteProps) {
  const isRunning = detail.run.status === 'running';
  const failures = (row: Cell[]) => row.reduce((sum, { fail }) => sum + fail, 0);
  // Rows keep their places while results arrive.
  const rows = [...Map.groupBy(cells, ({ category }) => category)].sort(
    ([a, rowA], [b, rowB]) =>
      (isRunning ? 0 : failures(rowB) - failures(rowA)) || a.localeCompare(b, 'en', { numeric: true }),
  );
  const { shown, more } = useFirst(rows, 12);
  const blocking =
    detail.report?.reasons.filter((reason) => reason.effect === 'block' && reason.suite === suite.name) ?? [];
  const shared = { view, isRunning };
  return (
    <div className="suite-map">
      <Scroller>
        <table
          className="heat-map"
          style={{ minWidth: 140 + suite.criteria.length * 116, maxWidth: 140 + suite.criteria.length * 220 }}
        >
          <thead>
            <tr>
              <th scope="col">
                {suite.name}
                <small>by {segment}</small>
              </th>
              {suite.criteria.map((criterion) => (
                <th scope="col" key={criterion.name}>
                  {criterion.name}
                  <small>{rulesOf(criterion)}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(([value, row]) => (
              <tr key={value}>
                <th scope="row" title={value}>
                  <span className="excerpt">{value}</span>
                </th>
                {suite.criteria.map(({ name }) => (
                  <HeatCell
                    key={name}
                    cell={row.find(({ criterion }) => criterion === name)}
                    blocks={
                      segment === 'category' &&
                      blocking.some((reason) => reason.category === value && reason.criterion === name)
                    }
                    filter={{ suite: suite.name, criterion: name, segment, value }}
                    {...shared}
                  />
                ))}
              </tr>
            ))}
          </tbody>
          {rows.length > 1 && (
            <tfoot>
              <tr>
                <th scope="row">Whole suite</th>
                {suite.criteria.map(({ name }) => (
                  <HeatCell
                    key={name}
                    cell={wholes.find(({ criterion }) => criterion === name)}
                    filter={{ suite: suite.name, criterion: name }}
                    {...shared}
                  />
                ))}
              </tr>
            </tfoot>
          )}
        </table>
      </Scroller>
      {more}
    </div>
  );
}

function rulesOf({ role, floor, threshold, advisory, signature }: PlannedCriterion): string {
  const rules = [
    ROLES[role],
    floor && `At least ${percent(floor)}`,
    threshold && `Goal ${percent(threshold)}`,
    advisory && 'Advisory',
    signature && 'Signed',
  ];
  return rules.filter(Boolean).join(' · ') || 'No minimum';
}
