/** The share of their letter triples, or of a record's values, that two near-duplicates have in common. */
const SAME_WORDING = 0.7;
/** Of 32 bits each. That tells apart texts of up to a few thousand characters. */
const SKETCH_WORDS = 32;

/** The hashes of a case's features: sorted, without repeats. */
export type Print = Uint32Array;

/**
 * Each print is kept with a sketch, in which every feature sets one bit. A bit that differs between two sketches is a
 * feature that is not shared, so a few words rule out nearly every print, and never a twin.
 */
export class Prints {
  readonly #prints: Print[] = [];
  readonly #lengths: number[] = [];
  /** End to end, so that a search reads memory in order. */
  #sketches = new Int32Array(SKETCH_WORDS);

  add(print: Print): void {
    const start = this.#prints.length * SKETCH_WORDS;
    if (start === this.#sketches.length) {
      const larger = new Int32Array(2 * start);
      larger.set(this.#sketches);
      this.#sketches = larger;
    }
    this.#sketches.set(sketchOf(print), start);
    this.#prints.push(print);
    this.#lengths.push(print.length);
  }

  /** The place of the first with the same wording, or -1. */
  placeOf(print: Print): number {
    const [own, sketches, lengths] = [sketchOf(print), this.#sketches, this.#lengths];
    for (let place = 0; place < lengths.length; place++) {
      const length = lengths[place] as number;
      let spare = Math.floor(mostUnshared(print.length, length));
      if (Math.abs(print.length - length) > spare) continue;
      for (let word = 0; word < SKETCH_WORDS && spare >= 0; word++)
        spare -= bitsIn((own[word] as number) ^ (sketches[place * SKETCH_WORDS + word] as number));
      if (spare >= 0 && isSameWording(print, this.#prints[place] as Print)) return place;
    }
    return -1;
  }
}

/** Shared over united reaches the bar only while at most this many are unshared. */
const mostUnshared = (a: number, b: number) => ((a + b) * (1 - SAME_WORDING)) / (1 + SAME_WORDING);

function sketchOf(print: Print): Int32Array {
  const sketch = new Int32Array(SKETCH_WORDS);
  for (const feature of print) (sketch[(feature >>> 5) % SKETCH_WORDS] as number) |= 1 << (feature % 32);
  return sketch;
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function isSameWording(a: Print, b: Print): boolean {
  let spare = mostUnshared(a.length, b.length);
  let [i, j] = [0, 0];
  while (i < a.length && j < b.length && spare >= 0) {
    const difference = (a[i] as number) - (b[j] as number);
    if (difference <= 0) i++;
    if (difference >= 0) j++;
    if (difference !== 0) spare--;
  }
  return a.length - i + (b.length - j) <= spare;
}
