import { groupBy } from '../../../core/collections.ts';
import { STANDING_WORDS } from '../../../core/validation.ts';
import { count, listOf } from '../../../core/words.ts';
import { isCompared } from '../../../gate/decision/comparisons.ts';
import { comparedCases } from '../../../gate/decision/flips.ts';
import type { GateInput } from '../../../gate/decision/gate-input.ts';
import { columnsOf } from '../../../gate/decision/groups.ts';
import { keyOf } from '../key-of.ts';
import type { Conclusions, Sources, UntestedArea } from '../record.ts';
import { SMALL_CATEGORY } from './zero-bound.ts';

export type Found = Pick<Conclusions, 'decision' | 'signatures' | 'judges' | 'criteria' | 'hazards'>;

/** What the run could not show, and then what the team says that it does not test. */
export function untestedAreas(
  sources: Sources,
  input: GateInput,
  { judges, criteria, hazards }: Found,
): UntestedArea[] {
  const { project, hazardLog } = sources;
  const faced = new Set(criteria.map(({ key }) => key));
  const planned = input.suites.flatMap((suite) => suite.criteria.map(keyOf));
  const hazardName = (number: string) => `${number} ${hazardLog?.hazards[number]?.name}`;
  const doubted = groupBy(
    judges.filter(({ status }) => status !== 'validated'),
    ({ status }) => status,
  );
  const areas: [kind: string, heading: string, items: string[]][] = [
    ['declared', 'Declared by the team', hazardLog?.untested ?? []],
    [
      'hazards',
      'Hazards that no criterion tested',
      hazardLog && hazards.length > 0
        ? hazards.filter(({ evidence }) => evidence === 'untested').map(({ number }) => hazardName(number))
        : ['No hazard is logged, so nothing shows that the criteria cover the product’s risks.'],
    ],
    ['suites', 'Suites that were not run', project.suitesNotRun],
    [
      'criteria',
      'Criteria that faced no case',
      [...new Set([...project.criteriaNotRun, ...planned.filter((key) => !faced.has(key))])],
    ],
    [
      'recorded',
      'The live product',
      input.candidateRecorded
        ? ['The replies were recorded beforehand, so the product itself was never called.']
        : [],
    ],
    [
      'advisory',
      'Criteria that could not block, for want of a signature',
      byRubric(criteria.filter(({ gates }) => !gates)),
    ],
    [
      'judges',
      'Judges that are not validated',
      [...doubted].flatMap(([status, own]) =>
        byRubric(own).map((line) => `${line} (${STANDING_WORDS[status].toLowerCase()})`),
      ),
    ],
    [
      'conflicts',
      'Criteria with an open conflict between them',
      project.conflicts?.map((pair) => pair.join(' and ')) ?? ['Unknown: the rubrics could not be linted.'],
    ],
    [
      'errors',
      'Cases with no verdict',
      criteria.filter(({ error }) => error > 0).map(({ key, error }) => `${key}: ${count(error, 'case')}`),
    ],
    ['uncompared', 'Not compared with an earlier version', uncompared(input)],
    ...categoryGaps(input),
  ];
  return areas
    .filter(([, , items]) => items.length > 0)
    .map(([kind, heading, items]) => ({ kind, heading, items }));
}

export function byRubric(criteria: { key: string }[]): string[] {
  const rubricOf = (key: string) => key.slice(0, key.indexOf('/'));
  const keys = new Set(criteria.map(({ key }) => key));
  return [...groupBy(keys, rubricOf)].map(
    ([rubric, own]) => `${rubric}: ${own.map((key) => key.slice(rubric.length + 1)).join(', ')}`,
  );
}

function uncompared(input: GateInput): string[] {
  if (input.comparison === 'none')
    return ['Every case. Results that got worse, but kept their minimum, would not show.'];
  return input.suites.flatMap((suite) => {
    if (suite.uncompared) return `${suite.name}: the other side lacks what this suite tests`;
    const lacking = new Set(
      columnsOf(suite)
        .filter(({ criterion }) => isCompared(criterion))
        .flatMap((column) => {
          const compared = new Set(comparedCases(input, column));
          return column.cases.filter((testCase) => !compared.has(testCase));
        }),
    );
    return lacking.size > 0 ? `${suite.name}: ${count(lacking.size, 'case')} had no earlier result` : [];
  });
}

function categoryGaps({ suites }: GateInput): [string, string, string[]][] {
  const small: string[] = [];
  const empty: string[] = [];
  for (const { name, cases } of suites) {
    const sizes = [...groupBy(cases, ({ category }) => category)].map(([category, own]) => ({
      category,
      graded: own.filter(({ criteria }) => criteria.length > 0).length,
    }));
    const unfaced = sizes.filter(({ graded }) => graded === 0).map(({ category }) => category);
    if (unfaced.length > 0) empty.push(`${name}: ${listOf(unfaced, 20)}`);
    const few = sizes
      .map(({ graded }) => graded)
      .filter((size) => size > 0 && size < SMALL_CATEGORY)
      .sort((a, b) => a - b);
    const [least, most = 0] = [few[0], few.at(-1)];
    if (least === undefined) continue;
    const range = `${least === most ? '' : `${least} to `}${count(most, 'case')}`;
    small.push(`${name}: ${few.length} of ${count(sizes.length, 'category', 'categories')}, with ${range}`);
  }
  return [
    ['empty', 'Categories that faced no criterion', empty],
    [
      'small',
      `Categories too small to rule out a failure rate of 10% (under ${SMALL_CATEGORY} cases)`,
      small,
    ],
  ];
}
