import { compareText, groupBy } from '../../../core/collections.ts';
import type { SuiteSummary } from '../../../core/decision.ts';
import { count, dollars, duration, percent } from '../../../core/words.ts';
import { fallsShort } from '../derive/criterion-results.ts';
import type { RecordContent, RecordedCell } from '../record.ts';
import { aside, type Content, flag, html, table } from './markup.ts';
import { countText, passedText, RANGE_HEAD, rangeText, seeSection } from './words.ts';

export function resultsSection({ results, verdicts }: RecordContent): Content {
  const bySuite = groupBy(results.cells, ({ suite }) => suite);
  const repeats =
    verdicts.repeats > 1 && ` Each case ran ${verdicts.repeats} times, which does not narrow the intervals.`;
  return html`<p>Each category is judged on its own, so that a good average cannot hide a bad category. A missing verdict counts against the rate, and samples taken to confirm a doubt are not counted.${repeats} Criteria that passed every case of a category share one row. Whether a result is a claim or advisory is in ${seeSection('claims')}.</p>
${results.suites.map((suite) => suiteTable(suite, bySuite.get(suite.suite) ?? []))}`;
}

function suiteTable(
  { suite, cases, latencyMs, usage, criteria }: SuiteSummary,
  cells: RecordedCell[],
): Content {
  const categories = [...groupBy(cells, ({ category }) => category)].sort(([a], [b]) => compareText(a, b));
  const compared = cells.some(({ baseline }) => baseline);
  const everywhere = criteria
    .map(({ criterion }) => criterion)
    .filter((name) => categories.every(([, own]) => own.some(({ criterion }) => criterion === name)));
  const rows = categories.flatMap(([category, own]) => {
    const alike = groupBy(own, (cell) =>
      isUnremarkable(cell) ? `${cell.cases} ${cell.baseline?.cases}` : cell,
    );
    return [...alike.values()].map((group) => [
      category,
      namesOf(group, everywhere),
      ...figuresOf(group[0] as RecordedCell, compared),
    ]);
  });
  const about = [
    count(cases, 'case'),
    latencyMs && `95% of replies came within ${duration(latencyMs.p95)}`,
    usage?.cost && `${dollars(usage.cost)} in all`,
  ].filter(Boolean);
  const common =
    everywhere.length >= LEAST_TO_GROUP &&
    aside(`Every category faced these ${everywhere.length}: ${everywhere.join(', ')}.`);
  const heads = {
    Category: 19,
    Criteria: compared ? 37 : 50,
    Passed: 13,
    [RANGE_HEAD]: 18,
    ...(compared && { Before: 13 }),
  };
  return table(heads, rows, html`Suite ${suite} <span>${about.join('; ')}</span>${common}`);
}

const LEAST_TO_GROUP = 3;

const isUnremarkable = ({ failsAtMost, baseline }: RecordedCell) =>
  failsAtMost !== null && (baseline?.rate ?? 1) === 1;

function namesOf(group: RecordedCell[], everywhere: string[]): Content {
  const [first] = group;
  if (first && !isUnremarkable(first)) {
    const { criterion, role, floor = 0, advisory } = first;
    const breach = role === 'critical' ? 'Critical failure' : `Under its minimum of ${percent(floor)}`;
    return [
      html`<b>${criterion}</b>`,
      first.rate === 1 &&
        first.failsAtMost === null &&
        aside(flag('bad', 'Flagged in another sample or run: see the decision')),
      fallsShort(first) && aside([flag('bad', breach), advisory && ' (could not block)']),
    ];
  }
  const names = group.map(({ criterion }) => criterion);
  const others = names.filter((name) => !everywhere.includes(name));
  const lacking = everywhere.filter((name) => !names.includes(name));
  if (everywhere.length < LEAST_TO_GROUP || lacking.length * 2 >= everywhere.length) return names.join(', ');
  const but = lacking.length > 0 ? ` except ${lacking.join(', ')}` : '';
  return `All ${everywhere.length} above${but}${others.length > 0 ? `; also ${others.join(', ')}` : ''}`;
}

function figuresOf(cell: RecordedCell, compared: boolean): Content[] {
  const { baseline, crashed } = cell;
  const before = baseline
    ? [
        passedText(baseline),
        baseline.worse + baseline.better > 0 &&
          aside(`${baseline.worse} now worse, ${baseline.better} better`),
      ]
    : '–';
  return [
    [countText(cell), crashed > 0 && aside(count(crashed, 'crash', 'crashes'))],
    rangeText(cell),
    ...(compared ? [before] : []),
  ];
}
