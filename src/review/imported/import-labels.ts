import { UsageError } from '../../core/errors.ts';
import { type Draw, questionHash } from '../../core/label.ts';
import { now } from '../../core/time.ts';
import { count } from '../../core/words.ts';
import { readTable } from '../../project/tables/read-table.ts';
import type { Table } from '../../project/tables/table.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { saveDraws, saveItems } from '../../store/items.ts';
import { addLabels } from '../../store/labels.ts';
import { saveRecordedVerdicts } from '../../store/recorded-verdicts.ts';
import { findRun } from '../../store/runs.ts';
import { inTransaction } from '../../store/store.ts';
import { findJudged } from '../align/choose-judged.ts';
import { columnNames, requireDistinctColumns } from '../sheets/rating-cells.ts';
import { RowProblems } from '../sheets/row-problems.ts';
import { spelling } from '../sheets/value-map.ts';
import { type Ruling, type RulingColumns, readRulings } from './read-rulings.ts';
import { type ItemColumns, type JoinedItems, joinedItems, ownItems } from './row-items.ts';

export interface ImportLabelsOptions extends RulingColumns, ItemColumns {
  file: string;
  sheet?: string;
  criterion: string;
  /** Joins the rows to this run's cases. */
  run?: string;
  suite?: string;
  /** Files without text are about the same replies only if they share it. By default the file's name. */
  source?: string;
  /** What the user vouches for. Otherwise the rows count as picked by hand. */
  drawn?: 'random' | 'whole';
}

export interface ImportedLabels {
  criterion: string;
  question: string;
  items: number;
  reviewers: string[];
  labels: number;
  /** The labels that were new, or differed from their reviewer's last. */
  changed: number;
  judges: { judge: string; verdicts: number; errors: number }[];
  drawn: 'random' | 'whole' | 'unknown';
}

/** Labels and judges' verdicts that were made elsewhere, whole or not at all. */
export async function importLabels(
  workspace: Workspace,
  options: ImportLabelsOptions,
): Promise<ImportedLabels> {
  const { file, sheet, columns, adjudicated, judges = [], map = [], drawn } = options;
  const { store } = workspace;
  const asked = (await findJudged(workspace, options.criterion)).criterion;
  const criterion = asked.key;
  const stray = map.find(({ label }) => !['pass', 'fail', ''].includes(spelling(label)));
  if (stray)
    throw new UsageError(`A label cannot be "${stray.label}".`, {
      remedy: 'Map each value to pass or fail.',
    });
  const rated = [...columnNames(columns), ...(adjudicated ? [adjudicated] : []), ...judges];
  const table = await readTable(file, { landmarks: [...rated, options.id ?? 'id'], sheet });
  requireDistinctColumns(table, rated);

  const problems = new RowProblems(table);
  const run = options.run === undefined ? undefined : await findRun(store, options.run);
  const joined = run && (await joinedItems(store, run, table, options, problems));
  const itemOfRow = joined?.itemOfRow ?? ownItems(table, options, problems);
  const rulings = distinct(
    table,
    readRulings(table, options, { itemOfRow, isJoined: Boolean(run) }, problems),
    problems,
  );
  problems.throwIfAny('Correct these, or say what a value means, as in --map yes=pass.');
  if (rulings.length === 0)
    throw new UsageError('It holds no label.', { place: table.name, remedy: 'Check the columns.' });

  const items = [...new Map(rulings.map(({ item }) => [item.id, item])).values()];
  const stamp = { criterion, question: questionHash(asked), at: now() };
  const labels = rulings.flatMap(({ item, by, stage, outcome, critique }) =>
    stage === 'recorded' ? [] : { ...stamp, item: item.id, reviewer: by, stage, outcome, critique },
  );
  const verdicts = rulings.flatMap(({ item, by, stage, outcome, critique }) =>
    stage === 'recorded' ? { criterion, item: item.id, judge: by, outcome, critique } : [],
  );
  const labelled = [...new Set(labels.map(({ item }) => item))];
  const draw = drawOf(drawn, labelled.length, joined);
  const changed = await inTransaction(store, async (store) => {
    await saveItems(store, items);
    await saveDraws(
      store,
      labelled.map((item) => ({ item, criterion, draw })),
    );
    await saveRecordedVerdicts(store, verdicts);
    return addLabels(store, labels);
  });
  return {
    criterion,
    question: asked.question,
    items: items.length,
    reviewers: [...new Set(labels.map(({ reviewer }) => reviewer))],
    labels: labels.length,
    changed: changed.length,
    judges: judges.map((judge) => {
      const own = verdicts.filter((verdict) => verdict.judge === judge);
      return { judge, verdicts: own.length, errors: own.filter(({ outcome }) => outcome === 'error').length };
    }),
    drawn: drawn ?? 'unknown',
  };
}

/** A row may repeat another, but not contradict it. */
function distinct(table: Table, rulings: Ruling[], problems: RowProblems): Ruling[] {
  const firsts = new Map<string, Ruling>();
  for (const ruling of rulings) {
    const key = [ruling.item.id, ruling.stage, ruling.by].join('\0');
    const first = firsts.get(key) ?? ruling;
    firsts.set(key, first);
    if (first.outcome !== ruling.outcome)
      problems.add(
        ruling.row,
        `${ruling.by} gave the same item another label in ${table.unit} ${first.row.number}.`,
      );
  }
  return [...firsts.values()];
}

function drawOf(drawn: ImportLabelsOptions['drawn'], labelled: number, from: JoinedItems | undefined): Draw {
  if (drawn === undefined || labelled === 0) return { kind: 'picked' };
  if (!from) return { kind: 'random', population: 'imported', chance: 1 };
  if (drawn === 'whole' && labelled < from.replies) {
    throw new UsageError(
      `The file labels ${labelled} of the suite’s ${count(from.replies, 'reply', 'replies')}, not the whole.`,
      { remedy: 'Give --drawn random if they were chosen at random, and otherwise leave it out.' },
    );
  }
  return { kind: 'random', population: from.population, chance: labelled / from.replies };
}
