import { resolve } from 'node:path';
import { now } from '../core/time.ts';
import {
  type Baseline,
  baselineHash,
  baselinePath,
  type Remembered,
  readBaseline,
  writeBaseline,
} from '../project/baseline-file.ts';
import type { Project } from '../project/load-project.ts';
import type { Lock } from '../project/lock.ts';
import { actText, type Recorded } from './statement.ts';
import { signaturesInForce, type Trust } from './trust.ts';

/** What the baseline keeps of the lock. The heads name every earlier statement, through their hashes. */
export function toRemember(trust: Trust): Remembered[] {
  const root = trust.acts.filter(({ hash }) => hash === trust.root);
  const kept = new Set([...root, ...signaturesInForce(trust), ...trust.heads]);
  return [...kept].map(rememberedOf);
}

export async function rememberInBaseline(project: Project, trust: Trust): Promise<void> {
  const file = resolve(project.directory, baselinePath(project));
  const baseline = await readBaseline(file);
  if (baseline) await writeBaseline(file, { ...baseline, remembered: toRemember(trust) });
}

export function rememberedOf(entry: Recorded): Remembered {
  return { hash: entry.hash, what: actText(entry) };
}

/** What the lock keeps of the baseline: the signed criteria that it has results for, where that is news. */
export function newlyBaselined(
  lock: Lock,
  trust: Trust,
  { cases }: Pick<Baseline, 'cases'>,
): Lock['baselined'] {
  const held = new Set<string>();
  for (const { results } of cases) for (const { hash } of results) held.add(baselineHash(hash));
  const known = new Set(lock.baselined.map(({ criterionHash }) => criterionHash));
  const at = now();
  return signaturesInForce(trust)
    .flatMap(({ act }) => act.rubric.criteria)
    .filter(({ hash }) => held.has(baselineHash(hash)) && !known.has(hash))
    .map(({ hash }) => ({ criterionHash: hash, at }));
}
