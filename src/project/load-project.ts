import { dirname } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/words.ts';
import { findConfig } from './find-config.ts';
import { importExport } from './import-export.ts';
import { type ParsedYaml, type Path, parseYaml } from './parse-yaml.ts';
import { shownPath } from './paths.ts';
import { readText } from './read-text.ts';
import { type Config, configSchema } from './schema/config.ts';
import { validate } from './validate.ts';

const MOST_MEGABYTES = 5;

export interface Project {
  /** Absolute. Paths in the configuration are relative to it. */
  directory: string;
  configFile: string;
  config: Config;
}

/** A configuration as it was written, not yet checked. */
interface WrittenConfig extends Partial<Pick<ParsedYaml, 'inWrittenOrder'>> {
  value: unknown;
  placeOf(path: Path): string;
}

export async function loadProject(configPath?: string): Promise<Project> {
  const configFile = findConfig(configPath);
  const written = await readConfig(configFile);
  const config = withTargetsInOrder(toConfig(written.value, written.placeOf), written);
  return { directory: dirname(configFile), configFile, config };
}

export async function readConfig(file: string): Promise<WrittenConfig> {
  const shown = shownPath(file);
  if (/\.[cm]?[jt]s$/.test(file))
    return { value: await importExport(`${file}#default`, dirname(file)), placeOf: () => shown };
  const yaml = parseYaml(await readText(file, MOST_MEGABYTES), shown);
  return { ...yaml, placeOf: (path) => `${shown}, line ${yaml.lineOf(path)}` };
}

/** A plain object lists numeric keys first, which would change the default target. */
function withTargetsInOrder(config: Config, { inWrittenOrder, placeOf }: WrittenConfig): Config {
  const names = Object.keys(config.targets);
  if (inWrittenOrder && names.some(isNumeric)) {
    const written = inWrittenOrder(['targets'], names);
    return { ...config, targets: new Proxy(config.targets, { ownKeys: () => written }) };
  }
  const numeric = names.find(isNumeric);
  if (numeric !== undefined && names.length > 1) {
    throw new UsageError(
      `JavaScript moves the target "${numeric}" to the front, so the default is unclear.`,
      {
        place: placeOf([]),
        remedy: `Rename it, as in "v${numeric}".`,
      },
    );
  }
  return config;
}

const isNumeric = (name: string) => /^(0|[1-9]\d*)$/.test(name);

export function toConfig(value: unknown, placeOf: (path: Path) => string): Config {
  const config = validate(configSchema, value, placeOf);
  const requireName = (section: 'models' | 'suites', name: string, path: Path) => {
    const names = Object.keys(config[section]);
    if (names.includes(name)) return;
    throw new UsageError(`There is no "${name}" under ${section}.`, {
      place: placeOf(path),
      remedy: names.length > 0 ? didYouMean(name, names) : `Add it under ${section}.`,
    });
  };
  for (const [name, target] of Object.entries(config.targets)) {
    if ('model' in target) requireName('models', target.model, ['targets', name, 'model']);
  }
  for (const [name, { suites = [] }] of Object.entries(config.profiles)) {
    for (const [index, suite] of suites.entries()) {
      requireName('suites', suite, ['profiles', name, 'suites', index]);
    }
  }
  return config;
}
