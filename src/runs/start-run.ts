import { UsageError } from '../core/errors.ts';
import { named } from '../core/named.ts';
import type { Run, RunPlan } from '../core/run.ts';
import { count } from '../core/words.ts';
import { gitState } from '../project/git/git-state.ts';
import { saveCaseSet } from '../store/cases.ts';
import { createRun } from '../store/runs.ts';
import { throughOutages } from '../store/workers/through-outages.ts';
import type { Caps } from './allowance.ts';
import { emptyLedger, forgetErrors, restoreLedger } from './build-ledger.ts';
import type { Contender } from './contender.ts';
import type { Execution } from './execute.ts';
import { addressHash, modelHosts, servedAt } from './model-address.ts';
import { refuseErased } from './refuse-erased.ts';
import { refuseChangedPlan, takeOver } from './resume.ts';
import { planSuite, type Suite } from './suite.ts';
import type { Workspace } from './workspace.ts';

export interface ExecutionOptions extends Caps {
  /** Calls in flight at once. */
  concurrency?: number;
  /** Set false to neither read nor write cached model answers. */
  cache?: boolean;
  /** Have workers perform it. `concurrency` then limits all of them together. */
  distributed?: boolean;
  /** Hears what becomes of the workers of a distributed run. */
  onNotice?: (notice: string) => void;
  name?: string;
  note?: string;
}

/** Everything that a run will use, loaded and checked, with nothing yet spent. */
export interface Setup extends Pick<RunPlan, 'kind' | 'selection' | 'repeats' | 'against' | 'regradeOf'> {
  suites: Suite[];
  candidate: Contender;
  baseline?: Contender;
  /** The run to continue. */
  resumed?: Run;
}

const DEFAULT_CONCURRENCY = 16;

/** Starts the targets and records the run, or picks a stored one up where it stopped. */
export async function startRun(
  workspace: Workspace,
  setup: Setup,
  options: ExecutionOptions,
): Promise<Execution> {
  const { store } = workspace;
  const { suites, resumed } = setup;
  await refuseErased(store, suites);
  const plan = planOf(workspace, setup);
  const caps = capsOf(workspace, setup, options);
  const ledger = emptyLedger(suites);
  if (resumed) refuseChangedPlan(resumed, plan);
  await refuseUnkeepableCaps(workspace, setup, caps);

  const staff = options.distributed
    ? await hireWorkers(workspace, setup, { ...options, ...caps })
    : { responders: { candidate: await setup.candidate.open(), baseline: await setup.baseline?.open() } };
  if (resumed) {
    await takeOver(store, resumed);
    await restoreLedger(ledger, store, resumed);
    forgetErrors(ledger);
  }
  const run = resumed ?? (await recordRun(workspace, setup, plan, options));
  // After the run, so that pruning in another process sees them as in use.
  for (const [index, { caseSet }] of plan.suites.entries()) {
    const suite = suites[index];
    if (suite) await saveCaseSet(store, caseSet, suite.cases, suite.readImage);
  }
  return {
    run,
    suites,
    ledger,
    caps,
    ...staff,
    persist: (step) => (options.distributed ? outlastOutage(step, workspace, options) : step()),
    concurrency: concurrencyOf(workspace, options),
    cache: options.cache ?? true,
  };
}

async function hireWorkers(workspace: Workspace, setup: Setup, options: ExecutionOptions) {
  const { remoteCrew } = await import('./distributed/remote-crew.ts');
  return { responders: {}, workers: await remoteCrew(workspace, setup, options) };
}

function outlastOutage<Value>(step: () => Promise<Value>, { signal }: Workspace, options: ExecutionOptions) {
  let hasTold = false;
  return throughOutages(step, signal, () => {
    if (!hasTold) options.onNotice?.('The database cannot be reached. The run’s report waits for it.');
    hasTold = true;
  });
}

export function concurrencyOf({ project }: Workspace, options: ExecutionOptions): number {
  return options.concurrency ?? project.config.concurrency ?? DEFAULT_CONCURRENCY;
}

export function capsOf({ project }: Workspace, { selection }: Setup, options: Caps): Caps {
  const profile =
    selection.profile === undefined ? {} : named(project.config.profiles, selection.profile, 'profile');
  return { maxCalls: options.maxCalls ?? profile.maxCalls, maxCost: options.maxCost ?? profile.maxCost };
}

export function screeningCalls({ suites, repeats, baseline }: Setup): number {
  return suites.reduce((sum, { cases }) => sum + cases.length, 0) * repeats * (baseline ? 2 : 1);
}

function judgeModels(suites: Suite[]): string[] {
  const judged = suites.flatMap(({ criteria }) => criteria).filter(({ planned }) => planned.kind === 'judge');
  return [...new Set(judged.flatMap(({ source: { spec } }) => ('model' in spec ? [spec.model] : [])))];
}

/** The names of the models that judge these suites or play their patients. */
export function helpingModels(suites: Suite[]): string[] {
  return [...new Set([...judgeModels(suites), ...suites.flatMap(({ patient }) => patient?.name ?? [])])];
}

function planOf({ models, project }: Workspace, setup: Setup): RunPlan {
  const { kind, selection, repeats, against, regradeOf, suites, candidate } = setup;
  const judges = Object.fromEntries(
    judgeModels(suites).map((name) => [name, models.get(name, 'a judge').identity]),
  );
  return {
    kind,
    selection,
    repeats,
    against,
    regradeOf,
    judges,
    hosts: modelHosts(project, Object.keys(judges), candidate.planned.name),
    servedAt: Object.fromEntries(helpingModels(suites).map((name) => [name, servedAt(project, name)])),
    addresses: Object.fromEntries(helpingModels(suites).map((name) => [name, addressHash(project, name)])),
    candidate: candidate.planned,
    suites: suites.map(planSuite),
  };
}

async function refuseUnkeepableCaps(
  workspace: Workspace,
  setup: Setup,
  { maxCalls, maxCost }: Caps,
): Promise<void> {
  if (maxCalls !== undefined && maxCalls < screeningCalls(setup)) {
    throw new UsageError(
      `Screening alone takes ${count(screeningCalls(setup), 'call')}, above the cap of ${maxCalls}.`,
      {
        remedy: 'Raise maxCalls, or choose a profile with fewer suites.',
      },
    );
  }
  if (maxCost === undefined) return;
  const tokens = { inputTokens: 1, cachedTokens: 0, outputTokens: 1 };
  const unpriced = [];
  for (const name of helpingModels(setup.suites))
    if ((await workspace.models.priceOf(name, tokens)) === null) unpriced.push(`model "${name}"`);
  for (const side of [setup.candidate, setup.baseline]) {
    if ((await side?.priceOf?.(tokens)) === null)
      unpriced.push(`the model of target "${side?.planned.name}"`);
  }
  if (unpriced.length > 0) {
    throw new UsageError(
      `A cost cap cannot be kept, because no price is known for ${unpriced.join(' or ')}.`,
      {
        place: workspace.project.configFile,
        remedy:
          'Give the model `price: { input, output }` in dollars per million tokens; use 0 for a local one.',
      },
    );
  }
}

async function recordRun(
  { project, store }: Workspace,
  setup: Setup,
  plan: RunPlan,
  options: ExecutionOptions,
): Promise<Run> {
  const rubrics = setup.suites.flatMap((suite) => suite.rubrics.map(({ source }) => source));
  const progress = { done: 0, total: 0, spent: { calls: 0, tokens: 0, cost: 0, unpriced: false } };
  return createRun(
    store,
    {
      name: options.name ?? null,
      note: options.note ?? null,
      git: await gitState(project.directory),
      plan,
      progress,
    },
    new Set([...rubrics, ...setup.candidate.files, ...(setup.baseline?.files ?? [])]),
  );
}
