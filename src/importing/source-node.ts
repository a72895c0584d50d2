import { isObject, type Json, type JsonObject, valueAt } from '../core/json.ts';
import { type Path, parseYaml } from '../project/parse-yaml.ts';
import { shownPath } from '../project/paths.ts';
import { readText } from '../project/read-text.ts';
import { isBlank, placeOf, type Table } from '../project/tables/table.ts';

const MOST_REFERENCES = 20;

interface Origin {
  root: Json | undefined;
  placeOf(path: Path): string;
}

/** A value in another tool's file, which knows where it was written. A `$ref` within the file is followed. */
export class SourceNode {
  readonly value: Json | undefined;
  readonly #origin: Origin;
  readonly #path: Path;

  constructor(origin: Origin, path: Path = []) {
    this.#origin = origin;
    this.#path = path;
    this.value = valueAt(origin.root, path);
    for (let hop = 0; hop < MOST_REFERENCES; hop++) {
      const target = referenceIn(this.value);
      const value = target && valueAt(origin.root, target);
      if (!target || value === undefined) break;
      this.#path = target;
      this.value = value;
    }
  }

  /** YAML or JSON. */
  static async read(file: string): Promise<SourceNode> {
    const name = shownPath(file);
    const { value, lineOf } = parseYaml(await readText(file), name);
    return new SourceNode({ root: value as Json, placeOf: (path) => `${name}, line ${lineOf(path)}` });
  }

  static of(root: Json, place: string): SourceNode {
    return new SourceNode({ root, placeOf: () => place });
  }

  get place(): string {
    return this.#origin.placeOf(this.#path);
  }

  get isGiven(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get keys(): string[] {
    return isObject(this.value) ? Object.keys(this.value) : [];
  }

  get members(): JsonObject {
    return Object.fromEntries(this.keys.map((key) => [key, this.at(key).value ?? null]));
  }

  /** A single value is a list of one. */
  get items(): SourceNode[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.at(index));
    return this.isGiven ? [this] : [];
  }

  at(key: string | number): SourceNode {
    return new SourceNode(this.#origin, [...this.#path, key]);
  }
}

function referenceIn(value: Json | undefined): string[] | undefined {
  const reference = isObject(value) ? value.$ref : undefined;
  return typeof reference === 'string' && reference.startsWith('#/')
    ? reference.slice(2).split('/')
    : undefined;
}

/** Each row as an object. Blank cells are left out unless `keepBlanks`. */
export function recordsOf(table: Table, keepBlanks = false): { place: string; record: JsonObject }[] {
  return table.rows.map((row) => ({
    place: placeOf(table, row),
    record: Object.fromEntries(
      table.columns.flatMap((name, index) => {
        const cell = row.cells[index];
        return cell === undefined || (isBlank(cell) && !keepBlanks) ? [] : [[name, cell]];
      }),
    ),
  }));
}
