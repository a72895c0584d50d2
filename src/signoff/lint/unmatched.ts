import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Case } from '../../core/case.ts';
import { groupBy } from '../../core/collections.ts';
import { bytesHash, contentHash } from '../../core/hash.ts';
import { scopeMatcher } from '../../core/segment-filter.ts';
import { acceptedFiles } from '../../project/cases/accepted-files.ts';
import { unmatchedValue } from '../../runs/refuse-gaps.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { withCache } from '../../store/with-cache.ts';
import type { Coverage } from './coverage.ts';
import { type Finding, findingOn } from './finding.ts';
import type { Limits, Linted } from './linted.ts';

const isLimited = ({ only, except }: Limits) => Boolean(only || except);

/** The criteria that could miss every case, by rubric. A rubric that only guards use has no cases to match. */
export function limitedByRubric(criteria: Linted[]): Linted[][] {
  const limited = criteria.filter(
    ({ spec, suites }) =>
      suites.length > 0 && (isLimited(spec) || suites.every((suite) => isLimited(suite.spec))),
  );
  return [...groupBy(limited, ({ rubric }) => rubric).values()];
}

/** What `run` refuses, for criteria of one rubric. Reading many cases is slow, so a clean result is remembered. */
export async function unmatched(
  workspace: Workspace,
  criteria: Linted[],
  coverage: Coverage,
): Promise<Finding[]> {
  const suites = criteria[0]?.suites ?? [];
  const files = await Promise.all(suites.map((suite) => fileHash(workspace, suite)));
  const key = contentHash('matched/1', [criteria.map(({ hash }) => hash), suites, files]);
  return withCache(workspace.store, { scope: '', owner: null }, async (cache) => {
    if (await cache.get(key)) return [];
    const cases = (await Promise.all(suites.map((suite) => coverage.casesOf(suite)))).flat();
    const findings = criteria.flatMap((criterion) => findingsOn(criterion, cases));
    if (findings.length === 0 && files.every(Boolean)) cache.set(key, true);
    return findings;
  });
}

/** Null for a command, whose cases may differ each time, and for a file whose fault loading it will name. */
async function fileHash({ project }: Workspace, { name, spec: { cases } }: Linted['suites'][number]) {
  if (!('file' in cases)) return null;
  const hashes = [];
  for (const file of [resolve(project.directory, cases.file), ...acceptedFiles(project, name)])
    hashes.push(await readFile(file).then(bytesHash, () => null));
  return hashes.includes(null) ? null : hashes;
}

function findingsOn(criterion: Linted, cases: Case[]): Finding[] {
  const { key, spec } = criterion;
  const isUsed = cases.some(scopeMatcher(spec));
  const missing = unmatchedValue(spec.only ?? {}, cases);
  if (isUsed && !missing) return [];
  const fault = `${key} ${isUsed ? 'names a value that matches' : 'applies to'} no case.`;
  return [
    findingOn([criterion], {
      kind: 'no-case',
      severity: 'fault',
      message: missing ? `${fault} ${missing.problem}` : fault,
      remedy:
        missing?.remedy ?? 'Check its `only` and `except`, and its suites’, against the cases’ columns.',
      basis: { from: 'rules' },
    }),
  ];
}
