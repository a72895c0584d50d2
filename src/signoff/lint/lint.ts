import type { ReleaseVerdict } from '../../core/decision.ts';
import { UsageError } from '../../core/errors.ts';
import type { CriterionKey } from '../../core/label.ts';
import type { Spent } from '../../core/run.ts';
import { concurrencyOf } from '../../runs/start-run.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { examine } from './examine.ts';
import { readLinted } from './linted.ts';
import { needsModel } from './model-findings.ts';
import { Notes, type Stage } from './notes.ts';
import { knownFindings, type OpenFindings } from './open-findings.ts';

export interface LintOptions {
  /** The model to ask in place of the writer, or false to ask none. */
  model?: string | false;
  concurrency?: number;
}

export interface LintReport extends OpenFindings {
  verdict: ReleaseVerdict;
  /** What a model or judge gave no answer on. */
  notExamined: { stage: Stage; criteria: CriterionKey[]; problem: string }[];
  /** Absent where no model was to be asked. */
  calls?: Record<Stage, number>;
  spent?: Spent;
}

export async function lint(
  workspace: Workspace,
  { model, concurrency }: LintOptions = {},
): Promise<LintReport> {
  const { project, store } = workspace;
  const criteria = await readLinted(project);
  const notes = await Notes.read(store);
  const asks = model !== false && needsModel(criteria);
  if (asks && Object.keys(project.config.models).length === 0) {
    throw new UsageError('There is no model to compare the judged criteria with.', {
      place: project.configFile,
      remedy: 'Add one named judge under `models`, or pass --no-model.',
    });
  }
  const limit = concurrencyOf(workspace, { concurrency });
  const examined = asks
    ? await examine(workspace, criteria, notes, { model, concurrency: limit })
    : undefined;
  const { failures = [], calls, spent } = examined ?? {};
  const known = await knownFindings(workspace, criteria, notes);
  const notExamined = failures.map(({ about, ...failure }) => ({
    ...failure,
    criteria: about.map(({ key }) => key),
  }));
  const has = (wanted: string) => known.findings.some(({ severity }) => severity === wanted);
  const isUnfinished = has('doubt') || known.gaps.length > 0 || notExamined.length > 0;
  const verdict = has('fault') ? 'block' : isUnfinished ? 'inconclusive' : 'pass';
  return { verdict, ...known, notExamined, calls, spent };
}
