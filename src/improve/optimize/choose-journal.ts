import { UsageError } from '../../core/errors.ts';
import { named } from '../../core/named.ts';
import type { Goal, Journal } from '../../core/optimization.ts';
import { theOnly } from '../../review/the-only.ts';
import { defaultTarget, promptPaths } from '../../runs/contender.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { writerModel } from '../../runs/writer-model.ts';
import { listJournals, type StoredJournal } from '../../store/optimizations.ts';
import { findRun } from '../../store/runs.ts';
import { newJournal } from './lab.ts';

export interface GoalOptions extends Partial<Omit<Goal, 'writer'>> {
  /** The writer. */
  model?: string;
  maxCalls?: number;
  maxCost?: number;
  /** Continue the optimisation that this run belongs to, or with `true` the latest. Only its budget can change. */
  resume?: true | string;
}

const DEFAULT_SPLIT_SIZE = 200;

/** The journal to continue, or a new one that is not yet stored. */
export async function chooseJournal(workspace: Workspace, options: GoalOptions): Promise<StoredJournal> {
  const { maxCalls, maxCost, resume } = options;
  if (resume) {
    const stored = await journalToResume(workspace, resume);
    const { caps } = stored.journal;
    stored.journal.caps = { maxCalls: maxCalls ?? caps.maxCalls, maxCost: maxCost ?? caps.maxCost };
    return stored;
  }
  const goal = goalOf(workspace, options);
  if (maxCalls === undefined && maxCost === undefined)
    throw new UsageError('An optimisation needs a budget.', {
      remedy: 'Give --max-calls N or --max-cost DOLLARS.',
    });
  return { journal: newJournal(goal, { maxCalls, maxCost }), revision: 0 };
}

function goalOf(workspace: Workspace, options: GoalOptions): Goal {
  const { project } = workspace;
  const { target = defaultTarget(project), keep = [], splitSize = DEFAULT_SPLIT_SIZE } = options;
  const declared = Object.keys(promptPaths(named(project.config.targets, target, 'target')));
  if (declared.length === 0) {
    throw new UsageError('It declares no prompts.', {
      place: `targets.${target}`,
      remedy: 'List its prompt files under `prompts`, or choose another with --target.',
    });
  }
  return {
    target,
    keep,
    splitSize,
    suite: options.suite ?? theOnly(Object.keys(project.config.suites), 'suite'),
    prompts: [...new Set(options.prompts ?? [theOnly(declared, 'prompt')])],
    writer: writerModel(workspace, options.model).name,
  };
}

async function journalToResume({ store }: Workspace, resume: true | string): Promise<StoredJournal> {
  const wanted = resume === true ? undefined : (await findRun(store, resume)).id;
  const found = (await listJournals(store)).find(
    ({ journal }) => !wanted || runsOf(journal).includes(wanted),
  );
  if (!found) {
    throw new UsageError(
      wanted ? `Run ${wanted} is no part of an optimisation.` : 'There is no optimisation to resume.',
      { remedy: 'Leave out --resume.' },
    );
  }
  for (const id of runsOf(found.journal)) {
    if ((await findRun(store, id)).status === 'running')
      throw new UsageError(`Run ${id} is still running.`, { remedy: 'Wait for it, or stop it first.' });
  }
  return found;
}

function runsOf({ original, probes, rounds, measurement }: Journal): string[] {
  const steps = [...probes, ...rounds, ...(measurement ? [measurement] : [])];
  return [original, ...steps.flatMap((step) => ('run' in step ? step.run : []))];
}
