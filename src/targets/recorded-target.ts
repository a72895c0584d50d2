import { type Case, segmentName } from '../core/case.ts';
import { UnavailableError, UsageError } from '../core/errors.ts';
import type { Json } from '../core/json.ts';
import { didYouMean } from '../core/words.ts';
import { fieldNamed } from '../project/cases/fields.ts';
import { readColumnById } from '../project/cases/read-column-by-id.ts';
import type { RecordedTargetSpec } from '../project/schema/target.ts';
import { checkOutput } from './check-reply.ts';
import { casePlace } from './check-variables.ts';
import type { Target, TargetSetting } from './target.ts';

type Suite = TargetSetting['suites'][number];
/** A column's values by suite, then by case id. */
type Column<Value = Json> = Map<string, Map<string, Value>>;

export async function openRecordedTarget(
  place: string,
  spec: RecordedTargetSpec,
  setting: TargetSetting,
): Promise<Target> {
  const replies = await readColumn(place, spec.recorded, spec.file, setting);
  const latencies = spec.latencyMs
    ? await readLatencies(place, spec.latencyMs, spec.file, setting)
    : undefined;
  return {
    async respond(_, { suite, caseId, signal }) {
      signal.throwIfAborted();
      const reply = replies.get(suite)?.get(caseId);
      if (reply === undefined) throw new UnavailableError(`No "${spec.recorded}" is recorded for this case.`);
      const latencyMs = latencies?.get(suite)?.get(caseId);
      return { output: checkOutput(reply), steps: [], origin: 'recorded', latencyMs };
    },
    async close() {},
  };
}

async function readColumn(
  place: string,
  name: string,
  file: string | undefined,
  { suites, directory }: TargetSetting,
): Promise<Column> {
  const column: Column = new Map();
  for (const suite of suites) {
    const values = file
      ? await readColumnById(file, name, suite.columns, directory)
      : columnOfCases(name, suite);
    column.set(suite.name, values);
  }
  if (suites.some((suite) => suite.cases.some(({ id }) => column.get(suite.name)?.has(id)))) return column;
  if (file) {
    throw new UsageError(`No row of ${file} has a "${name}" and the id of a case.`, {
      place,
      remedy: 'Rows are joined by id, so both files need the same id column.',
    });
  }
  const names = new Set(
    suites.flatMap(({ cases }) => cases.flatMap(({ segments }) => Object.keys(segments))),
  );
  throw new UsageError(`No case has a column "${name}".`, { place, remedy: didYouMean(name, [...names]) });
}

function columnOfCases(name: string, { cases, columns = {} }: Suite): Map<string, Json> {
  const own = segmentName(name);
  const mapping = Object.entries(columns).find(([, names]) => names.map(segmentName).join() === own);
  const key = mapping?.[0] ?? name;
  const field = fieldNamed(key) ?? segmentName(key);
  const values = new Map<string, Json>();
  for (const testCase of cases) {
    const value = Object.hasOwn(testCase.segments, own) ? testCase.segments[own] : fieldOf(testCase, field);
    if (value !== undefined) values.set(testCase.id, value);
  }
  return values;
}

function fieldOf(testCase: Case, field: string): Json | undefined {
  if (field === 'input') return testCase.input.kind === 'value' ? testCase.input.value : undefined;
  if (field === 'expected' || field === 'context' || field === 'notes') return testCase[field];
  return Object.hasOwn(testCase.segments, field) ? testCase.segments[field] : undefined;
}

async function readLatencies(...source: Parameters<typeof readColumn>): Promise<Column<number | undefined>> {
  const [place] = source;
  const latencies: Column<number | undefined> = new Map();
  for (const [suite, cells] of await readColumn(...source)) {
    const read = [...cells].map(
      ([id, cell]) => [id, milliseconds(cell, casePlace(place, suite, id))] as const,
    );
    latencies.set(suite, new Map(read));
  }
  return latencies;
}

function milliseconds(cell: Json, place: string): number | undefined {
  const value = typeof cell === 'string' ? cell.trim() : cell;
  if (value === null || value === '') return undefined;
  const latency = typeof value === 'string' ? Number(value) : value;
  if (typeof latency === 'number' && Number.isFinite(latency) && latency >= 0) return latency;
  throw new UsageError('The recorded latency is not a number.', {
    place,
    remedy: 'Give it in milliseconds, or leave the cell empty.',
  });
}
