import { readFile, realpath } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { bytesHash, contentHash } from '../core/hash.ts';
import { named } from '../core/named.ts';
import type { PlannedTarget } from '../core/run.ts';
import type { Usage } from '../core/transcript.ts';
import { BASELINE_FILE } from '../project/baseline-file.ts';
import { acceptedFiles } from '../project/cases/accepted-files.ts';
import { codeVersion, isPaperwork } from '../project/git/code-version.ts';
import type { Project } from '../project/load-project.ts';
import { LOCK_FILE } from '../project/lock.ts';
import { readText } from '../project/read-text.ts';
import type { TargetSpec } from '../project/schema/target.ts';
import { openTarget } from '../targets/open-target.ts';
import { notAGraph } from './aim-suites.ts';
import { refuseRecordedSimulations } from './cast-patient.ts';
import { modelAddress } from './model-address.ts';
import { type Responder, targetResponder } from './responder.ts';
import { planSuite, type Suite } from './suite.ts';
import type { Workspace } from './workspace.ts';

/** One side of a run: an exact version of a target, not yet started. */
export interface Contender {
  planned: PlannedTarget;
  /** A hash of its configuration and prompts, without its code. */
  definition: string;
  /** Stands for whatever else decides its replies. */
  code?: string | string[];
  /** The texts of its prompts. */
  files: string[];
  /** Only for a `model` target: US dollars, or null where its price is unknown. */
  priceOf?: (tokens: Omit<Usage, 'cost'>) => Promise<number | null>;
  open(): Promise<Responder>;
}

const KINDS = ['module', 'model', 'http', 'command', 'langgraph', 'recorded'];

/** These say how we call a target. If they made a new version, editing one would clear a critical failure. */
const NO_LIMITS = {
  timeout: undefined,
  startTimeout: undefined,
  concurrency: undefined,
  processes: undefined,
};

export function defaultTarget({ config }: Project): string {
  return Object.keys(config.targets)[0] ?? '';
}

export async function planContender(workspace: Workspace, name: string, suites: Suite[]): Promise<Contender> {
  return (await planVariants(workspace, name, suites))(workspace.defer);
}

/** The target as it is, or a trial of it with these texts for some of its prompts. `defer` is handed its closing. */
export type Variants = (defer: Workspace['defer'], overrides?: Record<string, string>) => Contender;

export async function planVariants(workspace: Workspace, name: string, suites: Suite[]): Promise<Variants> {
  const { project, models, onOutput } = workspace;
  const spec = named(project.config.targets, name, 'target');
  if ('recorded' in spec) refuseRecordedSimulations(name, suites);
  const aim = suites.find(({ aim }) => aim)?.aim;
  if (aim && !('langgraph' in spec)) throw notAGraph(name, aim.suite);
  const files = await Promise.all(
    Object.entries(promptPaths(spec)).map(async ([name, path]) => {
      return { name, path, text: await readText(resolve(project.directory, path)) };
    }),
  );
  const model = 'model' in spec ? models.get(spec.model, `target "${name}"`).identity : undefined;
  const hidden = await hiddenParts(project, spec, suites);

  return (defer, overrides) => {
    const prompts = files.map((file) => {
      const text = new Map(Object.entries(overrides ?? {})).get(file.name) ?? file.text;
      return { ...file, text, hash: bytesHash(text) };
    });
    const hashOf = (settings: object) =>
      contentHash('target/1', {
        // What a file or model is called changes nothing that the target does.
        spec: { ...settings, prompt: undefined, prompts: undefined, model },
        address: 'model' in spec ? modelAddress(project, spec.model) : undefined,
        prompts: Object.fromEntries(prompts.map(({ name, hash }) => [name, hash])),
      });
    const definition = hashOf(spec);
    // A trial has the version that its prompts would ship as, so its critical failures stand against that.
    const version = contentHash('target-version/1', [hashOf({ ...spec, ...NO_LIMITS }), hidden]);

    return {
      definition,
      code: hidden,
      files: prompts.map(({ text }) => text),
      planned: {
        name,
        kind: 'assistant' in spec ? 'langgraph-server' : (KINDS.find((kind) => kind in spec) ?? ''),
        version,
        prompts: Object.fromEntries(prompts.map(({ name, path, hash }) => [name, { path, hash }])),
        options: 'options' in spec ? spec.options : undefined,
        model,
      },
      priceOf: 'model' in spec ? (tokens) => models.priceOf(spec.model, tokens) : undefined,
      async open() {
        const target = await openTarget(name, spec, {
          directory: project.directory,
          models,
          onOutput,
          prompts: Object.fromEntries(prompts.map(({ name, text }) => [name, text])),
          suites: suites.map(({ name, aim, columns, cases }) => ({
            name,
            agent: aim?.agent,
            columns,
            cases: cases.map((item) => item.case),
          })),
        });
        defer(() => target.close());
        return targetResponder(target);
      },
    };
  };
}

export function promptPaths(spec: TargetSpec): Record<string, string> {
  if ('recorded' in spec) return {};
  return 'model' in spec && spec.prompt ? { ...spec.prompts, prompt: spec.prompt } : { ...spec.prompts };
}

/** Whatever decides a target's replies besides its definition. */
async function hiddenParts(project: Project, spec: TargetSpec, suites: Suite[]): Promise<string | string[]> {
  if ('model' in spec) return '';
  if (!('recorded' in spec)) {
    const declared = Object.values(promptPaths(spec)).map((path) => resolve(project.directory, path));
    // The definition has their texts, and a diff changes the file that a link leads to.
    const home = await realpath(project.directory);
    const linked = await Promise.all(declared.map((path) => realpath(path)));
    const prompts = [...declared, ...linked.map((path) => resolve(project.directory, relative(home, path)))];
    // If paperwork were code, editing it would clear a critical failure.
    return codeVersion(project.directory, [...evaluationFiles(project), ...prompts], isPaperwork);
  }
  if (!spec.file) return suites.map((suite) => planSuite(suite).caseSet);
  // A file that cannot be read is reported when the target opens it.
  return bytesHash(await readFile(resolve(project.directory, spec.file)).catch(() => ''));
}

/** Editing these changes what is asked of a target, not the target. */
export function evaluationFiles({ directory, configFile, config }: Project): string[] {
  const ofSuites = Object.values(config.suites).flatMap(({ cases, rubrics }) =>
    'file' in cases ? [cases.file, ...rubrics] : rubrics,
  );
  const accepted = Object.keys(config.suites).flatMap((suite) => acceptedFiles({ directory, config }, suite));
  const declared = Object.values(config.suites).flatMap(({ coverage }) =>
    typeof coverage === 'string' ? coverage : [],
  );
  const paths = [configFile, LOCK_FILE, config.baseline ?? BASELINE_FILE, '.gitattributes', ...ofSuites];
  return paths.concat(accepted, declared, config.hazardLog ?? []).map((path) => resolve(directory, path));
}
