import { existsSync, symlinkSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { parseReference } from '../import-export.ts';
import { isWithin } from '../paths.ts';
import type { Config } from '../schema/config.ts';
import { type Ecosystem, findInstallations, type Survey } from './find-installations.ts';
import { copiesLocalPackages, installedPackages, linkNodeModules } from './node-modules.ts';
import { holdsOwnCode, importsOwnCode } from './python-environment.ts';
import { runSetup } from './run-setup.ts';

/** Commands that install just what a lock file says, inside the checkout. */
const INSTALLERS: Record<Ecosystem, Record<string, string[]>> = {
  node: {
    'package-lock.json': ['npm', 'ci', '--ignore-scripts', '--no-audit', '--no-fund'],
    'pnpm-lock.yaml': ['pnpm', 'install', '--frozen-lockfile', '--ignore-scripts'],
  },
  python: { 'uv.lock': ['uv', 'sync', '--frozen'] },
};

interface Job {
  config: Config;
  /** The roots of today's working tree and of the checkout. */
  today: string;
  root: string;
  /** The project's folder, relative to either root. */
  folder: string;
  commit: string;
  onOutput(text: string): void;
  signal: AbortSignal;
}

type Installation = Survey['installations'][number];

/** Gives a checkout its dependencies, without ever letting today's code stand in for that commit's. */
export async function provideDependencies(job: Job): Promise<void> {
  const { config, today, root, folder } = job;
  const survey = await findInstallations(today, root, job.commit);
  await refuseSharedPython(job, survey);
  for (const path of survey.environmentFiles) symlinkSync(join(today, path), join(root, path));
  if (config.setup && needsSetup(job, survey)) return runSetup(config.setup, join(root, folder), job);

  const reusable = survey.installations.filter((installation) => !obstacleTo(installation, job));
  const installed = new Set<string>();
  for (const installation of survey.installations) {
    const key = `${installation.ecosystem} ${installation.home}`;
    if (reusable.includes(installation) || installed.has(key) || !concerns(installation, job)) continue;
    installed.add(key);
    await runSetup(installerFor(installation, job), join(root, installation.home), job);
  }
  for (const { ecosystem, path } of reusable) {
    if (existsSync(join(root, path))) continue;
    if (ecosystem === 'node') linkNodeModules(path, today, root);
    else symlinkSync(join(today, path), join(root, path), 'junction');
  }
}

/** Why an installation cannot serve the other commit. */
function obstacleTo({ ecosystem, path, home, changed }: Installation, { today }: Job): string | undefined {
  if (changed) return `${changed} differs from today's`;
  const holdsToday =
    ecosystem === 'node' ? copiesLocalPackages(join(today, home)) : holdsOwnCode(join(today, path), today);
  return holdsToday ? `${path} has today's code installed in it` : undefined;
}

/** In a monorepo, another product's dependencies are no reason to install or to refuse. */
function concerns({ home }: Installation, job: Job): boolean {
  const directory = join(job.today, job.folder);
  const owner = join(job.today, home);
  return (
    isWithin(directory, owner) ||
    [directory, ...targetFiles(job.config, directory)].some((path) => isWithin(owner, path))
  );
}

function targetFiles({ targets }: Config, directory: string): string[] {
  return Object.values(targets)
    .flatMap((target) => ('module' in target ? [target.module] : 'command' in target ? target.command : []))
    .map((reference) => parseReference(reference, directory).file);
}

/** Besides changed dependencies, built files call for it: git holds none of a target's or a workspace package's. */
function needsSetup(job: Job, { installations, requirementsOf }: Survey): boolean {
  const { config, today, root, folder } = job;
  const isReused = (file: string) => installations.some(({ path }) => isWithin(join(root, path), file));
  const present = targetFiles(config, join(today, folder)).map((file) => existsSync(file));
  const hasWorkspaces = ({ ecosystem, path }: Installation) =>
    ecosystem === 'node' && installedPackages(join(today, path), today).some(({ workspace }) => workspace);
  return (
    (['node', 'python'] as const).some((ecosystem) => requirementsOf(ecosystem, folder).changed) ||
    installations.some((installation) => obstacleTo(installation, job) || hasWorkspaces(installation)) ||
    targetFiles(config, join(root, folder)).some(
      (file, at) => present[at] && !existsSync(file) && !isReused(file),
    )
  );
}

function installerFor(installation: Installation, job: Job): string[] {
  const known = Object.entries(INSTALLERS[installation.ecosystem]);
  const command = known.find(([lock]) => existsSync(join(job.root, installation.home, lock)))?.[1];
  if (command) return command;
  throw new UsageError(`The other commit needs its own dependencies: ${obstacleTo(installation, job)}.`, {
    remedy: 'Add a command that installs them to the configuration, such as `setup: [make, install]`.',
  });
}

/** A target that takes Python from outside the project would give both commits the same packages. */
async function refuseSharedPython({ config, today, root, folder }: Job, survey: Survey): Promise<void> {
  const { changed } = survey.requirementsOf('python', folder);
  for (const [name, target] of Object.entries(config.targets)) {
    const program = ('command' in target && target.command[0]) || '';
    const isShared = isAbsolute(program) || program === basename(program);
    if (!isShared || !/^python[\d.]*(?:\.exe)?$/.test(basename(program))) continue;
    const stale = changed && !config.setup;
    if (!stale && !(await importsOwnCode(program, join(root, folder), today))) continue;
    const problem = stale ? `has today's packages, and ${changed} has changed` : "imports today's code";
    throw new UsageError(`The target "${name}" cannot run the other commit: its ${program} ${problem}.`, {
      remedy: 'Start it with `uv run`, or with .venv/bin/python and a `setup` command that creates .venv.',
    });
  }
}
