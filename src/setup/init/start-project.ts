import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { keepUsageError, UsageError } from '../../core/errors.ts';
import { named } from '../../core/named.ts';
import { addToConfig, withAdditions } from '../../project/add-to-config.ts';
import { configIn, nearestConfig } from '../../project/find-config.ts';
import { loadProject, type Project } from '../../project/load-project.ts';
import { addToLock, LOCK_FILE } from '../../project/lock.ts';
import { projectRubrics } from '../../project/project-rubrics.ts';
import { writeNewFiles } from '../../project/write-new-files.ts';
import { type Pack, readPacks } from '../packs.ts';
import { editorSchemas } from './editor-schemas.ts';
import { suiteSpecs, suitesAddition } from './new-suites.ts';
import { noticeGraphs } from './notice-graphs.ts';
import { noticeModel } from './notice-model.ts';
import type { Noticed } from './noticed.ts';
import { type PackPlan, planPacks } from './plan-packs.ts';
import { CONFIG_FILE, PLACEHOLDER_TARGET, starterFiles } from './starter-files.ts';

const CHECK_AND_RUN = 'Check the set-up with `countersign doctor`, and then try `countersign run`.';

export interface Started extends Noticed {
  directory: string;
  /** All new. */
  files: string[];
  /** The packs' suites that the configuration now has. */
  suites: string[];
  /** The files of rubrics that are not in use for want of a judge. */
  waiting: string[];
}

/** Writes a project that runs at once, or adds packs to the one that is there. It replaces and contacts nothing. */
export async function startProject(given: string | undefined, packNames: string[] = []): Promise<Started> {
  const all = await readPacks();
  const packs = [...new Set(packNames)].map((name) => named(all, name, 'pack'));
  const path = resolve(given ?? '.');
  const isFile = given !== undefined && /\.(ya?ml|ts)$/.test(given);
  if (isFile && !existsSync(path))
    throw new UsageError('A new project takes a folder.', {
      place: given,
      remedy: 'Name the folder with --config.',
    });
  // As for any command, a pack goes to the project that the working folder lies in.
  const look = given === undefined && packs.length > 0 ? nearestConfig : configIn;
  const configFile = isFile ? path : look(path);
  if (!configFile) return startNew(path, packs);
  if (packs.length > 0) return addPacks(await loadProject(configFile), packs);
  throw new UsageError('This project exists already, so nothing was written.', {
    place: configFile,
    remedy: `Add to it with --pack (${Object.keys(all).join(', ')}), or choose another folder with --config.`,
  });
}

async function startNew(directory: string, packs: Pack[]): Promise<Started> {
  const [graphs, model, schemas] = [
    await noticeGraphs(directory),
    await noticeModel(),
    await editorSchemas(directory),
  ];
  const plan = await planPacks(packs, model.spec ? ['judge', 'patient'] : [], schemas);
  const files = {
    ...starterFiles(basename(directory) || 'project', model.spec, graphs.targets, schemas),
    ...graphs.files,
    ...plan.files,
    ...schemas.files,
  };
  files[CONFIG_FILE] = withAdditions(files[CONFIG_FILE] as string, [suitesAddition(plan.suites)]) as string;
  // Two branches that each created the lock would conflict.
  await writeNewFiles(directory, files, () => addToLock(directory, {}));
  const own =
    PLACEHOLDER_TARGET in files
      ? `Point ${PLACEHOLDER_TARGET} at your own code, and put your own cases in evals/cases.csv.`
      : 'Put your own cases in evals/cases.csv. They reach a graph as `messages`.';
  const offer = `Add ready-made cases and rubrics with \`countersign init --pack NAME\`: ${Object.keys(await readPacks()).join(', ')}.`;
  return {
    directory,
    files: [...Object.keys(files), LOCK_FILE, '.gitattributes'],
    suites: Object.keys(suiteSpecs(plan.suites)),
    waiting: plan.waiting,
    noticed: [...graphs.noticed, ...model.noticed],
    next: [
      ...graphs.next,
      ...model.next,
      ...plan.next,
      CHECK_AND_RUN,
      own,
      ...(packs.length > 0 ? [] : [offer]),
    ],
  };
}

async function addPacks(project: Project, packs: Pack[]): Promise<Started> {
  const { directory, configFile, config } = project;
  const schemas = await editorSchemas(directory);
  const plan = await planPacks(packs, Object.keys(config.models), schemas);
  await refuseTakenNames(project, plan);
  const files = { ...plan.files, ...schemas.files };
  let isEdited = false;
  await writeNewFiles(directory, files, async () => {
    isEdited = await addToConfig(configFile, [suitesAddition(plan.suites)]);
  });
  const specs = suiteSpecs(plan.suites);
  const byHand = `${basename(configFile)} is not in a form that can be edited safely. Add these to its suites: ${JSON.stringify(specs)}`;
  return {
    directory,
    files: Object.keys(files),
    suites: isEdited ? Object.keys(specs) : [],
    waiting: plan.waiting,
    noticed: [],
    next: [...(isEdited ? [] : [byHand]), ...plan.next, CHECK_AND_RUN],
  };
}

async function refuseTakenNames(project: Project, { suites, rubrics }: PackPlan): Promise<void> {
  const present = await projectRubrics(project).catch(keepUsageError);
  const suite = suites.find(({ name }) => Object.hasOwn(project.config.suites, name));
  // A rubric that cannot be read is no reason to refuse a pack.
  const rubric =
    present instanceof UsageError ? undefined : present.find(({ name }) => rubrics.includes(name));
  const taken = suite ? `suite "${suite.name}"` : rubric && `rubric "${rubric.name}"`;
  if (!taken) return;
  throw new UsageError(`There is a ${taken} already, so nothing was written.`, {
    place: project.configFile,
    remedy:
      'If it is not from this pack, rename it. To see the pack as shipped, start a project in another folder.',
  });
}
