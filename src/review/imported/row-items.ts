import { basename } from 'node:path';
import { openingMessages } from '../../core/case.ts';
import { UsageError } from '../../core/errors.ts';
import { contentHash } from '../../core/hash.ts';
import { asText } from '../../core/json.ts';
import type { Item } from '../../core/label.ts';
import { named } from '../../core/named.ts';
import type { Run } from '../../core/run.ts';
import { exchangeAt } from '../../core/transcript.ts';
import { findColumn, isBlank, type Row, requireColumn, type Table } from '../../project/tables/table.ts';
import { readResults } from '../../store/read-results.ts';
import type { Store } from '../../store/store.ts';
import { itemOf, scenarioOf } from '../item-of.ts';
import { populationName, runItem } from '../run-item.ts';
import { quotedValue, type RowProblems } from '../sheets/row-problems.ts';
import { theOnly } from '../the-only.ts';

/** The names of the columns that say what a row is about. */
export interface ItemColumns {
  /** By default `id`. */
  id?: string;
  input?: string;
  reply?: string;
}

/** Undefined for a row that has been added to the problems. */
export type ItemOfRow = (row: Row) => Item | undefined;

function textReader(table: Table, column: string | undefined): (row: Row) => string {
  const index = column === undefined ? -1 : requireColumn(table, column);
  return ({ cells }) => asText(cells[index] ?? '');
}

/** Rows that stand alone. Without text, only the id and `source` tell an item from one of another file. */
export function ownItems(
  table: Table,
  { file, source = basename(file), id, input, reply }: ItemColumns & { file: string; source?: string },
  problems: RowProblems,
): ItemOfRow {
  if ((input === undefined) !== (reply === undefined))
    throw new UsageError('A judge needs both sides of an exchange.', {
      remedy: 'Give --input and --reply, or neither.',
    });
  const idOf = textReader(
    table,
    id ?? (reply === undefined || findColumn(table, 'id') >= 0 ? 'id' : undefined),
  );
  const [inputOf, replyOf] = [textReader(table, input), textReader(table, reply)];
  const origin = { kind: 'imported', file: basename(file) } as const;

  return (row) => {
    const id = idOf(row).trim();
    if (isBlank(reply === undefined ? id : replyOf(row)))
      return void problems.add(row, `It has no ${reply === undefined ? 'id' : 'reply'}.`);
    if (reply === undefined) {
      return itemOf({
        origin,
        scenario: contentHash('imported-scenario/1', id).slice(0, 32),
        facts: { segments: { id, source } },
        transcript: { messages: [], turns: [], origin: 'recorded' },
      });
    }
    const facts = { input: { kind: 'value', value: inputOf(row) }, segments: { id } } as const;
    return itemOf({
      origin,
      scenario: scenarioOf(facts),
      facts,
      transcript: {
        messages: [...openingMessages(facts.input), { role: 'assistant', content: replyOf(row) }],
        turns: [{ message: 1, steps: [] }],
        origin: 'recorded',
      },
    });
  };
}

export interface JoinedItems {
  itemOfRow: ItemOfRow;
  population: string;
  /** How many replies the suite has. */
  replies: number;
}

/** Rows that name, by its case's id, the first reply that a run got. */
export async function joinedItems(
  store: Store,
  run: Run,
  table: Table,
  { suite, id = 'id', reply }: ItemColumns & { suite?: string },
  problems: RowProblems,
): Promise<JoinedItems> {
  const suites = Object.fromEntries(run.plan.suites.map((each) => [each.name, each]));
  const { name } = named(suites, suite ?? theOnly(Object.keys(suites), 'suite'), 'suite');
  const [idOf, replyOf] = [textReader(table, id), textReader(table, reply)];
  const wanted = new Set(table.rows.map((row) => idOf(row).trim()));
  const items = new Map<string, Item>();
  let replies = 0;
  for await (const page of readResults(store, run.id)) {
    for (const { of, result } of page) {
      if (result.side !== 'candidate' || result.suite !== name || result.sample > 0) continue;
      if (result.answer.status === 'answered') replies++;
      const found = wanted.has(result.caseId) && runItem(run, of.case, result);
      if (found) items.set(result.caseId, found.item);
    }
  }
  const itemOfRow: ItemOfRow = (row) => {
    const caseId = idOf(row).trim();
    const item = items.get(caseId);
    if (!item)
      return void problems.add(row, `${quotedValue(caseId)} is not the id of a case that the run answered.`);
    if (reply === undefined || exchangeAt(item.transcript).reply.trim() === replyOf(row).trim()) return item;
    return void problems.add(row, 'Its reply is not the one that the run got.');
  };
  return { itemOfRow, replies, population: populationName(run, name) };
}
