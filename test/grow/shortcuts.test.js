import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleChooser } from '../../src/improve/generate/choose-samples.ts';
import { Prints } from '../../src/improve/generate/prints.ts';
import { seededRandom } from '../../src/stats/random.ts';

test.each([0, 3, 100, 3000])('among prints of about %i features, the first twin is found', (size) => {
  const random = seededRandom(size);
  const features = Array.from({ length: size }, () => Math.floor(random() * 2 ** 32));
  const [prints, earlier, places] = [new Prints(), [], []];
  for (let count = 0; count < 60; count++) {
    const share = 0.6 + 0.3 * random();
    const own = new Set(features.filter(() => random() < share));
    const place = earlier.findIndex((other) => {
      const shared = other.filter((feature) => own.has(feature)).length;
      return 10 * shared >= 7 * (own.size + other.length - shared);
    });
    const print = Uint32Array.from(own).sort();
    expect(prints.placeOf(print)).toBe(place);
    prints.add(print);
    earlier.push(print);
    places.push(place);
  }
  expect(new Set(places.map((place) => place === -1)).size).toBe(2);
});

test('a print that is unlike the new one is not read again', () => {
  const random = seededRandom(1);
  const print = () => Uint32Array.from({ length: 100 }, () => random() * 2 ** 32).sort();
  const prints = new Prints();
  let reads = 0;
  const get = (target, key) => {
    reads++;
    return target[key];
  };
  for (let count = 0; count < 200; count++) prints.add(new Proxy([...print()], { get }));
  reads = 0;
  expect([prints.placeOf(print()), reads]).toEqual([-1, 0]);
});

const FORM = { parts: [{ name: 'input' }] };
const sample = (value, segments) => ({ input: { kind: 'value', value }, segments });
const inputsOf = (texts) => texts.map((text) => JSON.parse(text).input);

test('the samples that are shown are those that ranking them all would give', () => {
  const value = fc.constantFrom('a', 'b', 'c');
  const segments = fc.record({ category: value, persona: value, scenario: value });
  const suites = fc.array(fc.tuple(segments, fc.boolean()), { minLength: 60, maxLength: 200 });
  const property = fc.property(suites, segments, (rows, wanted) => {
    const cases = rows.map(([own, isLong], place) => sample(isLong ? 'x'.repeat(4000) : place, own));
    const score = (each) => Object.keys(wanted).filter((name) => each.segments[name] === wanted[name]).length;
    const ranked = cases.filter(({ input }) => input.value >= 0).sort((a, b) => score(b) - score(a));
    fc.pre(ranked.length >= 12);
    const choose = sampleChooser(FORM, cases);
    const shown = [0, 1, 2].flatMap((call) => inputsOf(choose(Object.entries(wanted), call)));
    expect(shown).toEqual(ranked.slice(0, 12).map(({ input }) => input.value));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('after the first call, choosing samples reads no case’s segments', () => {
  let reads = 0;
  const cases = Array.from({ length: 500 }, (_, place) =>
    sample(place, {
      get scenario() {
        reads++;
        return `s${place}`;
      },
    }),
  );
  const choose = sampleChooser(FORM, cases);
  choose([['scenario', 's1']], 0);
  reads = 0;
  expect([inputsOf(choose([['scenario', 's400']], 0)), reads]).toEqual([[400, 0, 1, 2], 0]);
});
