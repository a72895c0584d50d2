import manifest from '../../../package.json' with { type: 'json' };
import type { Fingerprints } from '../../core/fingerprints.ts';
import { contentHash } from '../../core/hash.ts';
import type { Contender } from '../contender.ts';
import { addressHash } from '../model-address.ts';
import { planSuite, type Suite } from '../suite.ts';
import type { Workspace } from '../workspace.ts';

export const fingerprint = (value: unknown) => contentHash('fingerprint/1', value);

export interface Participants {
  suites: Suite[];
  candidate: Contender;
  baseline?: Contender;
}

/** Addresses, prices and limits count too, since they decide who answers and what caps hold. */
export function modelFingerprints(
  { project, models }: Pick<Workspace, 'project' | 'models'>,
  counts = (_name: string) => true,
): Fingerprints {
  const parts: Fingerprints = { 'the version of Countersign': manifest.version };
  for (const [name, spec] of Object.entries(project.config.models)) {
    if (!counts(name)) continue;
    const settings = { ...spec, use: undefined, apiKeyEnv: undefined, address: addressHash(project, name) };
    parts[`the settings of model "${name}"`] = fingerprint([models.get(name, 'models').identity, settings]);
  }
  return parts;
}

/** All that a worker takes from its own machine. The cases come from the store. */
export function runFingerprints(
  workspace: Workspace,
  { suites, candidate, baseline }: Participants,
): Fingerprints {
  const parts = {
    ...modelFingerprints(workspace),
    ...targetFingerprints(candidate, 'target'),
    ...(baseline && targetFingerprints(baseline, 'the compared target')),
  };
  for (const suite of suites) {
    const { name, criteria, rubrics, budgets, patient } = planSuite(suite);
    for (const { path, hash } of Object.values(rubrics)) parts[`the rubric ${path}`] = hash;
    // A criterion's kind can rest on cases that the run leaves out.
    parts[`the criteria of suite "${name}"`] = fingerprint(criteria.map(({ kind: _, ...rest }) => rest));
    parts[`the settings of suite "${name}"`] = fingerprint([budgets, patient, suite.columns]);
  }
  return parts;
}

function targetFingerprints({ planned, definition, code }: Contender, side: string): Fingerprints {
  return {
    [`the settings or prompts of ${side} "${planned.name}"`]: definition,
    [`the code of ${side} "${planned.name}"`]: fingerprint(code),
  };
}
