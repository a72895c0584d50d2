import { UsageError } from '../core/errors.ts';
import type { Side } from '../core/result.ts';
import { calledSides, type Run } from '../core/run.ts';
import { findRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';

/** One side of one stored run. */
export interface RunSide {
  run: Run;
  side: Side;
}

const OTHER_SIDE = ':baseline';
const MOST_COLUMNS = 8;

export function checkColumnCount(columns: number): void {
  if (columns >= 2 && columns <= MOST_COLUMNS) return;
  throw new UsageError(`A comparison takes from 2 to ${MOST_COLUMNS} columns, not ${columns}.`, {
    remedy: 'Name the one to compare with first, and then the others.',
  });
}

export async function columnsNamed(store: Store, references: string[]): Promise<RunSide[]> {
  checkColumnCount(references.length);
  return Promise.all(references.map((reference) => columnNamed(store, reference)));
}

export async function columnNamed(store: Store, reference: string): Promise<RunSide> {
  if (!reference.endsWith(OTHER_SIDE)) return { run: await findRun(store, reference), side: 'candidate' };
  const run = await findRun(store, reference.slice(0, -OTHER_SIDE.length));
  if (calledSides(run.plan).includes('baseline')) return { run, side: 'baseline' };
  throw new UsageError(`Run ${run.id} called no other side.`, {
    remedy: `Use ${OTHER_SIDE} with a run of \`countersign gate --against\`.`,
  });
}

export function referenceOf({ run, side }: RunSide): string {
  return side === 'baseline' ? run.id + OTHER_SIDE : run.id;
}

/** The target's name, with the run's where another column has the same target. */
export function labelOf(column: RunSide, all: RunSide[]): string {
  const target = targetOf(column);
  const alike = all.filter((other) => other !== column && targetOf(other) === target);
  const { name } = column.run;
  if (alike.length === 0) return target;
  return `${target} (${name !== null && alike.every(({ run }) => run.name !== name) ? name : referenceOf(column)})`;
}

function targetOf({ run: { plan }, side }: RunSide): string {
  const { against, candidate } = plan;
  if (side === 'candidate' || !against || against.kind === 'baseline') return candidate.name;
  return against.kind === 'commit' ? `${against.target.name} at ${against.ref}` : against.target.name;
}
