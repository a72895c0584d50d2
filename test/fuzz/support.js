import fc from 'fast-check';
import { expect } from 'vitest';
import { UsageError } from '../../src/core/errors.ts';

export const PATIENT = 'zorvaquine';

/** Anything but a refusal is a fault of the reader. */
export function refusal(error) {
  if (!(error instanceof UsageError)) throw error;
  expect(error.message).not.toContain(PATIENT);
}

/** `COUNTERSIGN_TEST_FUZZ=50` runs fifty times as long, on other seeds. */
const factor = Number(process.env.COUNTERSIGN_TEST_FUZZ ?? 1);
export const effort = (numRuns) => ({ seed: factor, numRuns: numRuns * factor });

function placesIn(value, path = []) {
  const members = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  return members.flatMap((key) => [[...path, key], ...placesIn(value[key], [...path, key])]);
}

const at = (value, path) => path.reduce((part, key) => part?.[key], value);
const ODDITIES = [
  null,
  true,
  0,
  -1,
  0.5,
  1e308,
  '',
  ' ',
  '\0\ud800',
  '__proto__',
  'constructor',
  '{{',
  '[',
  [],
  {},
  [null],
  [[]],
];

/** A sound document with up to three parts removed, or replaced by an oddity or by another of its parts. */
export function misshapen(document) {
  const places = placesIn(document);
  const place = fc.constantFrom(...places);
  const value = fc.oneof(
    fc.constantFrom(undefined, ...ODDITIES),
    fc.constantFrom(...ODDITIES),
    place.map((path) => at(document, path)),
  );
  return fc.array(fc.tuple(place, value), { minLength: 1, maxLength: 3 }).map((changes) => {
    const changed = structuredClone(document);
    for (const [path, replacement] of changes) {
      const parent = at(changed, path.slice(0, -1));
      if (typeof parent === 'object' && parent !== null) parent[path.at(-1)] = structuredClone(replacement);
    }
    return JSON.parse(JSON.stringify(changed));
  });
}

/** Sound bytes with up to three short stretches cut out or overwritten. */
export function damaged(sound) {
  const bytes = Buffer.from(sound);
  const change = fc.tuple(fc.noBias(fc.nat(bytes.length)), fc.nat(3), fc.uint8Array({ maxLength: 3 }));
  return fc
    .array(change, { minLength: 1, maxLength: 3 })
    .map((changes) =>
      changes.reduce(
        (all, [start, cut, added]) =>
          Buffer.concat([all.subarray(0, start), added, all.subarray(start + cut)]),
        bytes,
      ),
    );
}
