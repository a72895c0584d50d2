import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';
import { REPOSITORY } from './project.js';

/** Reference data that is not part of the repository; docs/development.md lists it. */
export const REFERENCE = process.env.COUNTERSIGN_TEST_REFERENCE ?? join(REPOSITORY, '../shared');

/** A suite that needs something from outside. Without it the suite is skipped by name, or fails where skips are not allowed. */
export function describeWith(need, available, name, body) {
  if (available) return describe(name, body);
  if (process.env.COUNTERSIGN_TEST_NO_SKIPS) throw new Error(`"${name}" needs ${need}.`);
  process.stderr.write(`Skipped "${name}": it needs ${need}.\n`);
  return describe.skip(name, body);
}

/** Read the file inside tests, not in the suite's body, which also runs when it is skipped. */
export function describeWithReference(path, name, body) {
  const file = join(REFERENCE, path);
  return describeWith(`the reference data ${path}`, existsSync(file), name, () => body(file));
}
