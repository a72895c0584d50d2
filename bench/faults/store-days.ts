import { readFileSync } from 'node:fs';
import { inTemporaryFolder } from '../measure.ts';
import type { Dice } from './dice.ts';
import { projectFiles } from './evaluation-day.ts';
import { readRows } from './oracle.ts';
import { type Mishap, Stage } from './stage.ts';
import type { Query, StoreUnderTest } from './stores.ts';
import { startWorld } from './world.ts';

const FIRST_FORMAT =
  `store_format runs reports contents case_records case_sets media case_media results transcripts
  search_texts scorecards cache critical_failures`.split(/\s+/);
const CONVERSATIONS = 1100;
const IMPORTED_CASES = 200;

export type Archive = Awaited<ReturnType<typeof makeArchive>>;

const ABOUT_THE_RUN = [
  'id, status from runs',
  'run, verdict from reports',
  'case_id from critical_failures',
  'case_id from case_sets order by 1',
];

async function runIn(query: Query): Promise<string> {
  const parts: unknown[] = [await readRows(query)];
  for (const rest of ABOUT_THE_RUN) parts.push(await query(`select ${rest}`));
  return JSON.stringify(parts);
}

const schemaIn = async (query: Query, { catalogue }: StoreUnderTest) =>
  JSON.stringify(await query(catalogue.schema));

/** One undisturbed run with a critical failure: as a bundle, and as this kind of store holds it. */
export function makeArchive(emptyStore?: StoreUnderTest) {
  return inTemporaryFolder(async (scratch) => {
    const stage = new Stage(scratch, emptyStore);
    const flawed = { input: 'case-3', flaw: 'UNSAFE', always: true } as const;
    const world = await startWorld({ seed: 0, rate: 0, judgeFaults: [], targetFaults: [], flawed });
    const files = projectFiles(world.url, { target: 'http', kindIsCritical: true, timeout: 60 });
    stage.write(files);
    await stage.command(['run', '--bundle', 'run.bundle']).finally(world.close);
    return stage.store.inspect(async (query) => ({
      files,
      run: await runIn(query),
      schema: await schemaIn(query, stage.store),
      bundle: readFileSync(stage.path('run.bundle')),
    }));
  });
}

/** Leaves the archive's run in a store of the first format. */
async function makeOlderStore({ command, store }: Stage): Promise<void> {
  await command(['import', 'run.bundle']);
  const tables = await store.inspect((query) => query<{ name: string }>(store.catalogue.tables));
  await store.alter([
    ...tables.flatMap(({ name }) => (FIRST_FORMAT.includes(name) ? [] : `drop table ${name}`)),
    'drop index if exists case_records_by_subject',
    ...(store.kind === 'postgres' ? ['drop function audit_refuse'] : []),
    'delete from store_format where version > 1',
  ]);
}

interface Task {
  files: Record<string, unknown>;
  prepare?(stage: Stage): Promise<void>;
  args: string[];
  /** About how many writes it makes, and how large its largest file grows. */
  writes: [least: number, most: number];
  diskKiB: number;
  /** `whole` once the work is all there, and `none` while it may simply be repeated. */
  state(stage: Stage): string | Promise<string>;
}

const lines = (count: number, row: (index: number) => unknown) =>
  Array.from({ length: count }, (_, index) => `${JSON.stringify(row(index))}\n`).join('');

const TASKS = {
  'a new store': ({ files, schema }) => ({
    files,
    args: ['runs'],
    writes: [1, 130],
    diskKiB: 700,
    state: ({ store }) =>
      store.inspect(
        async (query) =>
          ({ [schema]: 'whole', '[]': 'none' })[await schemaIn(query, store)] ?? 'half of its tables',
      ),
  }),
  'an older store': ({ files, schema, run, bundle }) => ({
    files: { ...files, 'run.bundle': bundle },
    prepare: makeOlderStore,
    args: ['runs'],
    writes: [1, 110],
    diskKiB: 700,
    state: ({ store }) =>
      store.inspect(async (query) => {
        if ((await runIn(query)) !== run) return 'other results than before';
        if ((await schemaIn(query, store)) === schema) return 'whole';
        return (await query(store.catalogue.tables)).length === FIRST_FORMAT.length
          ? 'none'
          : 'half of its tables';
      }),
  }),
  'a bundle': ({ files, run, bundle }) => ({
    files: { ...files, 'run.bundle': bundle },
    args: ['import', 'run.bundle'],
    writes: [125, 165],
    diskKiB: 1100,
    state: ({ store }) =>
      store.inspect(async (query) => {
        if ((await query('select id from runs')).length === 0) return 'none';
        return (await runIn(query)) === run ? 'whole' : 'a run that differs from the exported one';
      }),
  }),
  'a log': ({ files }) => ({
    files: {
      ...files,
      'log.jsonl': lines(CONVERSATIONS, (index) => ({
        input: `Question ${index}?`,
        output: `Answer ${index}.`,
      })),
    },
    args: ['import', 'log.jsonl'],
    writes: [125, 165],
    diskKiB: 3000,
    state: ({ store }) =>
      store.inspect(async (query) => {
        const rows = await query<{ body: string | null }>(
          'select body from conversations left join conversation_bodies on id = conversation',
        );
        const distinct = new Set(
          rows.flatMap(({ body }) => /Question (\d+)\?.*Answer \1\./.exec(body ?? '')?.[1] ?? []),
        );
        if (distinct.size !== rows.length) return 'conversations that are doubled or broken';
        return rows.length === CONVERSATIONS ? 'whole' : 'none';
      }),
  }),
  'a data set': ({ files }) => ({
    files: {
      ...files,
      'set.jsonl': lines(IMPORTED_CASES, (index) => ({
        input: `Question ${index}?`,
        expected: `Answer ${index}.`,
      })),
    },
    args: ['import', 'set.jsonl'],
    writes: [1, 6],
    diskKiB: 12,
    state(stage) {
      const parts = ['cases.jsonl', '.gitignore', 'rubric.yaml'].map((name) =>
        stage.read(`imported/set/${name}`),
      );
      const isListed = stage.read('countersign.yaml')?.includes('imported/set');
      if (!isListed && parts.every((part) => part === undefined)) return 'none';
      if (!isListed && !stage.read('imported/set/add-to-config.yaml')) return 'files that nothing lists';
      const isWhole =
        parts.every((part) => part?.endsWith('\n')) && parts[0]?.split('\n').length === IMPORTED_CASES + 1;
      return isWhole ? 'whole' : 'half of a suite';
    },
  }),
} satisfies Record<string, (archive: Archive) => Task>;

export function planStoreDay({ pick }: Dice, kind: StoreUnderTest['kind']) {
  return {
    task: pick(Object.keys(TASKS) as (keyof typeof TASKS)[]),
    trouble: pick([
      'kill',
      'kill',
      kind === 'sqlite' ? 'full disk' : 'cut at a write',
      'two at once',
    ] as const),
  };
}

/** An import or a migration meets its trouble, and is repeated if it did not finish. */
export async function storeDay(
  stage: Stage,
  { task, trouble }: ReturnType<typeof planStoreDay>,
  { between }: Dice,
  archive: Archive,
): Promise<void> {
  const { files, prepare, args, writes, diskKiB, state }: Task = TASKS[task](archive);
  stage.write(files);
  await prepare?.(stage);
  const mishaps: Mishap[] = {
    kill: [{ dieAtWrite: between(...writes) }],
    'cut at a write': [{ cutAtWrite: between(...writes) }],
    'full disk': [{ diskKiB: Math.max(0, between(-diskKiB >> 2, diskKiB)) }],
    'two at once': [{}, {}],
  }[trouble];
  const outcomes = await Promise.all(mishaps.map((mishap) => stage.command(args, mishap)));
  const succeeded = outcomes.filter(({ code }) => code === 0).length;
  if (trouble === 'two at once') {
    stage.events.push(trouble);
    // Only one of them can have the suite's name.
    stage.require(succeeded === (task === 'a data set' ? 1 : 2), `${succeeded} of two commands succeeded.`);
  }

  const left = await state(stage);
  stage.require(left === 'whole' || (left === 'none' && succeeded === 0), `It left ${left}.`);
  if (left === 'whole') return;
  const { code } = await stage.command(args);
  const repeated = await state(stage);
  stage.require(code === 0 && repeated === 'whole', `Repeated, it ended with ${code} and left ${repeated}.`);
}
