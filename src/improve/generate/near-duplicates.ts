import type { Case } from '../../core/case.ts';
import { asText, isObject, type Json } from '../../core/json.ts';
import type { Embedder, Vector } from '../../models/embedder.ts';
import { wordsOf } from '../../review/patient-text-in.ts';
import { type Print, Prints } from './prints.ts';

/** The cosine of two near-duplicates' embeddings. */
const SAME_MEANING = 0.92;

type Input = Pick<Case, 'input'>;

/** What a case says, without what a form repeats. Null for a record, whose embedding would show only its form. */
export function gistOf({ input }: Input): string | null {
  if (input.kind === 'value') return typeof input.value === 'string' ? input.value : null;
  if (input.kind === 'messages')
    return input.messages.flatMap(({ role, content }) => (role === 'user' ? content : [])).join('\n');
  const { persona, scenario, hiddenFacts } = input.brief;
  return [persona, scenario, ...hiddenFacts.map(({ fact }) => fact)].join('\n');
}

/** The cases seen so far, each under a label that says where it is. */
export class KnownCases<Label> {
  readonly #known: { label: Label; vector?: Vector }[] = [];
  readonly #prints = new Prints();
  readonly #embedder: Embedder | undefined;
  readonly #signal: AbortSignal;

  constructor(embedder: Embedder | undefined, signal: AbortSignal) {
    this.#embedder = embedder;
    this.#signal = signal;
  }

  /** `private` cases are compared by their wording alone, and so go to no model. */
  async add(cases: Input[], label: Label, options: { private: boolean }): Promise<void> {
    const vectors = options.private ? [] : await this.#embed(cases);
    for (const [place, each] of cases.entries()) this.#keep(label, printOf(each), vectors[place]);
  }

  /** For each case, the label of one that it repeats. The first `most` that repeat none become known. */
  async admit(cases: Input[], label: Label, most: number): Promise<(Label | undefined)[]> {
    const vectors = await this.#embed(cases);
    const twins: (Label | undefined)[] = [];
    for (const [place, each] of cases.entries()) {
      if (twins.filter((twin) => twin === undefined).length >= most) break;
      const [print, vector] = [printOf(each), vectors[place]];
      const twin = this.#twinOf(print, vector);
      if (!twin) this.#keep(label, print, vector);
      twins.push(twin?.label);
    }
    return twins;
  }

  #keep(label: Label, print: Print, vector: Vector | undefined): void {
    this.#known.push({ label, vector });
    this.#prints.add(print);
  }

  /** The first that is alike in either way. */
  #twinOf(print: Print, vector: Vector | undefined) {
    const inWording = this.#known[this.#prints.placeOf(print)];
    if (!vector) return inWording;
    return this.#known.find(
      (other) => other === inWording || (other.vector && isSameMeaning(vector, other.vector)),
    );
  }

  async #embed(cases: Input[]): Promise<(Vector | undefined)[]> {
    if (!this.#embedder) return [];
    const gists = cases.map(gistOf);
    const vectors = await this.#embedder.embed(
      gists.flatMap((gist) => gist || []),
      this.#signal,
    );
    let next = 0;
    return gists.map((gist) => (gist ? vectors[next++] : undefined));
  }
}

function printOf(testCase: Input): Print {
  const { input } = testCase;
  const gist = gistOf(testCase);
  const features =
    gist === null && input.kind === 'value' ? leavesOf(input.value, '') : triplesOf(gist ?? '');
  return Uint32Array.from(new Set(features.map(hashOf))).sort();
}

function triplesOf(text: string): string[] {
  // A message of emoji alone has no words.
  const letters = [...` ${wordsOf(text.normalize('NFKC').replace(/['’]/g, '')).join(' ') || text.trim()} `];
  return letters.slice(2).map((last, start) => `${letters[start]}${letters[start + 1]}${last}`);
}

function leavesOf(value: Json, path: string): string[] {
  if (Array.isArray(value) || isObject(value))
    return Object.entries(value).flatMap(([key, member]) => leavesOf(member as Json, `${path}.${key}`));
  const text = asText(value);
  return (/\s/.test(text) ? triplesOf(text) : [text.toLowerCase()]).map((piece) => `${path}=${piece}`);
}

/** FNV-1a, so that a large suite takes four bytes for each triple. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** By their squared distance, which for most pairs is too great after the first few dimensions. */
function isSameMeaning(a: Vector, b: Vector): boolean {
  let spare = 2 * (1 - SAME_MEANING);
  for (let at = 0; at < a.length && spare >= 0; at++) spare -= ((a[at] as number) - (b[at] as number)) ** 2;
  return spare >= 0;
}
