import { extname } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { isObject } from '../core/json.ts';
import { LOG_COLUMNS } from '../monitor/ingest/read/read-log.ts';
import { readTable } from '../project/tables/read-table.ts';
import { findColumn, type Table } from '../project/tables/table.ts';
import type { Format } from './formats.ts';
import { flatColumn } from './langsmith.ts';
import type { ColumnChoice } from './plain-table.ts';

const TABLE = /\.(csv|tsv|txt|xls[xm]?|json|jsonl|ndjson|ya?ml|parquet)$/i;
const CODE = /\.([cm]?[jt]s|py)$/i;
const LANDMARKS = [...Object.values(LOG_COLUMNS).flat(), '__expected', '__expected1', 'inputs', 'rubrics'];

export type Source = { format: 'bundle' } | { format: Exclude<Format, 'bundle'>; table: Table };

export interface SourceOptions extends ColumnChoice {
  format?: Format;
  sheet?: string;
}

/** Tells a file's format by its columns. The keys of a configuration or plan are the columns of its one row. */
export async function recognise(file: string, { format, sheet, input }: SourceOptions): Promise<Source> {
  if (CODE.test(file)) {
    throw new UsageError('This is code, which an import never runs.', {
      place: file,
      remedy: 'Save the configuration that it builds as JSON or YAML, and import that.',
    });
  }
  if (format === 'bundle' || (format === undefined && !TABLE.test(file))) return { format: 'bundle' };
  const table = await readTable(file, { landmarks: [...LANDMARKS, ...(input ?? [])], sheet });
  return { format: format ?? (input ? 'table' : formatOf(table, extname(file).toLowerCase())), table };
}

function formatOf(table: Table, extension: string): Exclude<Format, 'bundle'> {
  const has = (...names: string[]) => names.some((name) => findColumn(table, name) >= 0);
  const { messages, input, content, role } = LOG_COLUMNS;
  const hasText = has(...messages, ...input, ...content);
  if (
    hasText &&
    has(...role, 'conversation_id', 'conversationId', 'thread_id', 'session_id') &&
    !has('__expected', '__expected1')
  )
    return 'conversations';

  const tests = table.rows[0]?.cells[findColumn(table, 'tests')];
  if (
    isObject(tests) &&
    (has('evaluator', 'target') || Object.values(tests).some((test) => isObject(test) && 'steps' in test))
  )
    return 'agenteval';
  const isConfiguration =
    table.rows.length === 1 && has('prompts', 'providers', 'tests', 'scenarios', 'defaultTest');
  if (isConfiguration || has('assert', 'vars') || table.columns.some((name) => /^__expected/i.test(name)))
    return 'promptfoo';
  if (has('rubrics') && has('prompt')) return 'healthbench';
  // A log may count its input_tokens.
  if (has('inputs') || (!hasText && table.columns.some((name) => flatColumn(name)?.part === 'inputs')))
    return 'langsmith';
  return has('expected', 'criteria') || extension === '.parquet' ? 'table' : 'conversations';
}
