import { resolve } from 'node:path';
import type { Rules } from '../core/criterion.ts';
import { UsageError } from '../core/errors.ts';
import { type ParsedYaml, type Path, parseYaml } from './parse-yaml.ts';
import { relativePath } from './paths.ts';
import { readText } from './read-text.ts';
import type { Criterion, Rubric } from './rubric.ts';
import { rubricSchema } from './schema/rubric.ts';
import { validate } from './validate.ts';

const MOST_MEGABYTES = 5;

type Spec = Criterion['spec'];

export async function loadRubric(path: string, directory: string): Promise<Rubric> {
  const { source, shown } = await readRubricFile(path, directory);
  return parseRubric(source, shown);
}

export async function readRubricFile(
  path: string,
  directory: string,
): Promise<{ source: string; shown: string }> {
  const file = resolve(directory, path);
  const shown = relativePath(directory, file);
  return { source: await readText(file, MOST_MEGABYTES), shown };
}

/** By path. A server reads every rubric for most requests, and parsing costs far more than copying. */
const lastParsed = new Map<string, Rubric>();

/** `shown` is the file's path from the project's directory. */
export function parseRubric(source: string, shown: string): Rubric {
  const known = lastParsed.get(shown);
  const rubric = known?.source === source ? known : toRubric(parseYaml(source, shown), source, shown);
  lastParsed.set(shown, rubric);
  return structuredClone(rubric);
}

export function toRubric(yaml: ParsedYaml, source: string, shown: string): Rubric {
  const placeOf = (at: Path) => `${shown}, line ${yaml.lineOf(at)}`;
  const { name, description, signoff, guidelines, criteria } = validate(rubricSchema, yaml.value, placeOf);
  const ids = yaml.inWrittenOrder(['criteria'], Object.keys(criteria));
  if (ids.length === 0) {
    throw new UsageError('There are no criteria.', {
      place: placeOf(['criteria']),
      remedy: 'Add at least one.',
    });
  }
  const toCriterion = (id: string): Criterion => {
    const spec = criteria[id] as Spec;
    refuseContradictions(spec, (key) => placeOf(['criteria', id, key]));
    if (signoff !== undefined && 'fromCase' in spec) {
      throw new UsageError(
        'A rubric that is signed cannot take criteria from cases, which its signer does not read.',
        {
          place: placeOf(['criteria', id, 'fromCase']),
          remedy: 'Move this criterion to a rubric without `signoff`.',
        },
      );
    }
    return {
      rubric: name,
      id,
      place: placeOf(['criteria', id]),
      spec: withGuidelines(spec, guidelines),
      rules: rulesOf(spec, signoff !== undefined),
    };
  };
  return { name, description, signoff, path: shown, source, criteria: ids.map(toCriterion) };
}

function refuseContradictions(spec: Spec, placeOf: (key: string) => string): void {
  if (spec.threshold !== undefined && spec.role !== 'optimize') {
    throw new UsageError('Only the optimizing criterion has a threshold.', {
      place: placeOf('threshold'),
      remedy: 'Add `role: optimize`, or use `floor` for a rate that every category must keep.',
    });
  }
  if (spec.floor !== undefined && spec.role === 'critical') {
    throw new UsageError('A critical criterion allows no failure, so it has no floor.', {
      place: placeOf('floor'),
      remedy: 'Remove either the floor or `role: critical`.',
    });
  }
  if (spec.demonstrate && spec.floor === undefined) {
    throw new UsageError('There is no floor to demonstrate.', {
      place: placeOf('demonstrate'),
      remedy: 'Add a floor, or remove `demonstrate`.',
    });
  }
  if (spec.demonstrate && spec.floor === 1) {
    throw new UsageError('No number of cases can demonstrate a floor of 1.', {
      place: placeOf('demonstrate'),
      remedy: 'Lower the floor, or use `role: critical` to allow no failure.',
    });
  }
}

function withGuidelines(spec: Spec, guidelines: string[] | undefined): Spec {
  if (!guidelines || 'check' in spec) return spec;
  return { ...spec, guidelines: [...guidelines, ...(spec.guidelines ?? [])] };
}

function rulesOf({ role, floor, demonstrate, threshold, regression }: Spec, needsSignoff: boolean): Rules {
  const unsigned = floor === undefined ? 'tolerant' : 'off';
  return {
    role,
    floor,
    demonstrate,
    threshold,
    regression: regression ?? (needsSignoff ? 'strict' : unsigned),
    advisory: needsSignoff,
  };
}
