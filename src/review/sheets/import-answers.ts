import { UsageError } from '../../core/errors.ts';
import type { ImportedAnswers } from '../../core/imported-answers.ts';
import { asText } from '../../core/json.ts';
import type { CriterionKey, Label, Queue } from '../../core/label.ts';
import { isTag, outcomeWord } from '../../core/review-words.ts';
import { now } from '../../core/time.ts';
import { readTable } from '../../project/tables/read-table.ts';
import { findColumn, isBlank, type Row, rowList, type Table } from '../../project/tables/table.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { addLabels } from '../../store/labels.ts';
import { listQueues, readTasks } from '../../store/queues.ts';
import type { Store } from '../../store/store.ts';
import { quotedValue, RowProblems } from './row-problems.ts';
import { HEADINGS, readHeading, readItemCode } from './sheet-layout.ts';
import { isNoAnswer, typedOutcome } from './typed-answers.ts';
import { spelling } from './value-map.ts';

interface Answer extends Pick<Label, 'item' | 'criterion' | 'outcome' | 'critique'> {
  queue: string;
  row: Row;
}

/** Takes back a workbook from `exportQueue`, whole or not at all. `bytes` are those of an upload, and `among` the queues that it may answer. */
export async function importAnswers(
  { store }: Pick<Workspace, 'store'>,
  { file, bytes, reviewer, among }: { file: string; bytes?: Uint8Array; reviewer: string; among?: Queue[] },
): Promise<ImportedAnswers> {
  const table = await readTable(file, { landmarks: Object.values(HEADINGS), bytes });
  const problems = new RowProblems(table);
  const everyQueue = among ?? (await listQueues(store));
  const columns = columnsOf(table, keysOf(everyQueue));
  const { answers, unanswered } = readAnswers(table, columns, problems);
  const named = new Set(answers.map(({ queue }) => queue));
  const queues = everyQueue.filter(({ id }) => named.has(id));
  const questions = await questionsOf(store, queues, answers);
  const at = now();
  const labels = new Map<string, Label & { row: number }>();
  for (const { queue, row, ...answer } of answers) {
    const key = `${answer.item}\0${answer.criterion}`;
    const question = questions.get(`${queue}\0${key}`);
    const twin = labels.get(key);
    if (question === undefined)
      problems.add(
        row,
        `No queue here asks ${answer.criterion} of this item. Clear the answer, unless the item code was changed.`,
      );
    else if (!twin) labels.set(key, { ...answer, question, reviewer, stage: 'blind', at, row: row.number });
    else if (twin.outcome !== answer.outcome)
      problems.add(
        row,
        `The same item has another answer to ${answer.criterion} in ${table.unit} ${twin.row}.`,
      );
  }
  problems.throwIfAny('Correct these, and import the file again.');

  const changed = await addLabels(store, [...labels.values()]);
  const revised = changed.filter(({ stage }) => stage === 'revised').length;
  return {
    answers: labels.size,
    changed: changed.length,
    blank: table.rows.length - new Set(answers.map(({ row }) => row)).size,
    warnings: [
      ...keysOf(queues)
        .filter((asked) => !columns.criteria.some(({ key }) => key === asked))
        .map(
          (key) => `No column answers ${key}. If one did, put back its heading and import the file again.`,
        ),
      unanswered.length > 0 && `A comment without an answer is not kept: see ${rowList(table, unanswered)}.`,
      revised > 0 &&
        `The reviewer had already seen the judge’s verdict, so ${revised} of them count as a change of mind, not as blind.`,
    ].filter((warning) => warning !== false),
  };
}

/** `unanswered` are the rows with a comment that has no answer. */
function readAnswers(
  table: Table,
  { codeColumn, criteria }: ReturnType<typeof columnsOf>,
  problems: RowProblems,
): { answers: Answer[]; unanswered: number[] } {
  const answers: Answer[] = [];
  const unanswered = new Set<number>();
  for (const row of table.rows) {
    const textAt = (column: number) => asText(row.cells[column] ?? '').trim();
    const code = readItemCode(textAt(codeColumn));
    for (const { key, answer, comment } of criteria) {
      const value = spelling(row.cells[answer]);
      const outcome = outcomeOf(key, value);
      if (isNoAnswer(value)) {
        if (!isBlank(row.cells[comment])) unanswered.add(row.number);
      } else if (!outcome) {
        const choices = `${outcomeWord(key, 'pass')} or ${outcomeWord(key, 'fail')}`;
        problems.add(
          row,
          `${quotedValue(textAt(answer))} under ${key} is not an answer. Write ${choices}, or leave it empty.`,
        );
      } else if (code) answers.push({ ...code, row, criterion: key, outcome, critique: textAt(comment) });
      else
        problems.add(
          row,
          'Its item code is missing or was changed. Copy it from the workbook as it was sent.',
        );
    }
  }
  return { answers, unanswered: [...unanswered] };
}

function columnsOf(table: Table, known: CriterionKey[]) {
  const headings = table.columns.map((heading) => readHeading(heading, known));
  const codeColumn = findColumn(table, HEADINGS.code);
  const criteria = headings.flatMap((heading, answer) => {
    if (heading?.holds !== 'answer') return [];
    const { key } = heading;
    return {
      key,
      answer,
      comment: headings.findIndex((other) => other?.key === key && other.holds === 'comment'),
    };
  });
  if (codeColumn >= 0 && criteria.length > 0) return { codeColumn, criteria };
  throw new UsageError(`It has no column ${codeColumn < 0 ? `"${HEADINGS.code}"` : 'of answers'}.`, {
    place: table.name,
    remedy:
      'Save the sheet "Items" with its headings as they were. For labels from elsewhere, use `countersign review import-labels`.',
  });
}

function keysOf(queues: Queue[]): CriterionKey[] {
  return queues.flatMap(({ criteria }) => criteria.map(({ key }) => key));
}

/** Yes to a tag means that it applies, which is stored as a fail. */
function outcomeOf(key: CriterionKey, value: string): Label['outcome'] | undefined {
  const named = (['pass', 'fail'] as const).find((outcome) => spelling(outcomeWord(key, outcome)) === value);
  const typed = typedOutcome(value);
  if (named || !isTag(key)) return named ?? typed;
  if (!typed || /^(?:[pf]\b|pass|fail)/.test(value)) return undefined;
  return typed === 'pass' ? 'fail' : 'pass';
}

/** The wording that each was asked in, by queue, item and criterion. */
async function questionsOf(store: Store, queues: Queue[], answers: Answer[]): Promise<Map<string, string>> {
  const questions = new Map<string, string>();
  for (const { id } of queues) {
    const items = new Set(answers.flatMap(({ queue, item }) => (queue === id ? item : [])));
    for (const { item, criterion, question } of await readTasks(store, id, [...items]))
      questions.set([id, item, criterion].join('\0'), question);
  }
  return questions;
}
