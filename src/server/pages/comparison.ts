import { columnsNamed } from '../../compare/columns.ts';
import { comparisonOf } from '../../compare/comparison-of.ts';
import { type Lineup, lineUp, type SharedCriterion, type SharedSuite } from '../../compare/line-up.ts';
import { anyOf } from '../../compare/scores.ts';
import { screeningMarks } from '../../gate/decision/marks.ts';
import type { Workspace } from '../../runs/workspace.ts';
import type { ComparedCaseRow, Output, Parsed } from '../api/types.ts';
import { excerpt, excerptReader, type ReadExcerpts } from './excerpts.ts';
import { checkScope, fits } from './scope.ts';

type Query = Parsed<'comparedCases'>;

interface Found {
  suite: SharedSuite;
  id: string;
  kind: number;
}

const INPUT_LENGTH = 600;
const REPLY_LENGTH = 4000;

async function lineupOf(workspace: Workspace, columns: string): Promise<Lineup> {
  return lineUp(workspace, await columnsNamed(workspace.store, columns.split(',')));
}

export async function comparison(
  workspace: Workspace,
  query: Parsed<'comparison'>,
): Promise<Output<'comparison'>> {
  return comparisonOf(workspace.store, await lineupOf(workspace, query.columns));
}

export async function comparedCaseList(workspace: Workspace, query: Query): Promise<Output<'comparedCases'>> {
  const lineup = await lineupOf(workspace, query.columns);
  checkScope(lineup.suites, query);
  const regressions: Found[] = [];
  const improvements: Found[] = [];
  const onlyBetter: Found[] = [];
  const same: Found[] = [];
  for (const suite of lineup.suites.filter(({ name }) => fits(query.suite, name))) {
    const criteria = suite.criteria.filter(({ name }) => fits(query.criterion, name));
    const underAny = (flagsOf: (criterion: SharedCriterion) => Uint8Array) =>
      anyOf(criteria.map(flagsOf), suite.kinds.length);
    const applies = underAny((criterion) => criterion.applies);
    const worse = underAny(({ flipped }) => flipped.worse);
    const better = underAny(({ flipped }) => flipped.better);
    suite.kindOf.forEach((kind, row) => {
      if (!applies[kind] || !fits(query.category, suite.kinds[kind]?.category ?? '')) return;
      const found = { suite, kind, id: suite.ids[row] ?? '' };
      (worse[kind] ? regressions : better[kind] ? onlyBetter : same).push(found);
      if (better[kind]) improvements.push(found);
    });
  }

  const all = regressions.concat(onlyBetter, same);
  const listed = { all, regressions, improvements }[query.show];
  const page = listed.slice(query.offset, query.offset + query.limit);
  const readExcerpts = excerptReader(workspace.store, (text) => excerpt(text, REPLY_LENGTH));
  return {
    total: listed.length,
    counts: { all: all.length, regressions: regressions.length, improvements: improvements.length },
    items: await Promise.all(page.map((found) => rowOf(readExcerpts, lineup, found, query))),
  };
}

async function rowOf(
  readExcerpts: ReadExcerpts,
  { repeats }: Lineup,
  { suite, id, kind }: Found,
  query: Query,
): Promise<ComparedCaseRow> {
  const criteria = suite.criteria.filter(({ applies }) => applies[kind]);
  const worse = criteria.filter(({ flipped }) => flipped.worse[kind]);
  const better = criteria.filter(({ flipped }) => flipped.better[kind]);
  const chosen = (among: SharedCriterion[]) => among.filter(({ name }) => fits(query.criterion, name));
  const moved = chosen({ all: [...worse, ...better], regressions: worse, improvements: better }[query.show]);
  const telling = moved.length > 0 ? moved : chosen(criteria);

  const entries = suite.entries.flatMap(({ column, cases, positionOf }) => {
    const testCase = cases[kind];
    return testCase ? [{ ...column, testCase, positionOf }] : [];
  });
  const excerpts = await Promise.all(
    entries.map(({ run, side, testCase, positionOf }) =>
      readExcerpts({
        run,
        side,
        suite: suite.name,
        id,
        testCase,
        repeats,
        positions: telling.map(positionOf),
      }),
    ),
  );
  const marksUnder = (criterion: SharedCriterion) =>
    entries.map(({ testCase, side, positionOf }) =>
      screeningMarks(testCase, side, positionOf(criterion), repeats),
    );
  return {
    suite: suite.name,
    id,
    category: suite.kinds[kind]?.category ?? '',
    marks: Object.fromEntries(criteria.map((criterion) => [criterion.name, marksUnder(criterion)])),
    worse: worse.map(({ name }) => name),
    better: better.map(({ name }) => name),
    input: excerpt(excerpts[0]?.input ?? '', INPUT_LENGTH),
    replies: excerpts.map(({ sample, reply, critique }) => ({ sample, reply, critique })),
  };
}
