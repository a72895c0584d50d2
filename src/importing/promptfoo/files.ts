import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import type { Json } from '../../core/json.ts';
import { imageTypeOf } from '../../project/cases/image-shelf.ts';
import { shownPath } from '../../project/paths.ts';
import { decodeText, readBytes } from '../../project/read-text.ts';
import { SourceNode } from '../source-node.ts';
import { Unconvertible } from './unconvertible.ts';

const CODE = /\.([cm]?[jt]s|py|rb|go|sh|bash|pl|ps1)(:[\w.:]+)?$|^(exec|package):/;
const DATA = /\.(json|ya?ml)$/;
const MEDIA = /\.(pdf|mp[34]|wav|ogg|m4a|aac|flac|webm|mov|avi|mkv|svg|bmp|tiff?|heic|avif)$/i;

export const isFileReference = (value: Json | undefined): value is `file://${string}` =>
  typeof value === 'string' && value.startsWith('file://');

/** The files that a configuration refers to. None is run, and nothing is fetched. */
export class Files {
  readonly #directory: string;
  readonly #values = new Map<string, Promise<string>>();

  constructor(directory: string) {
    this.#directory = directory;
  }

  /** `reference` is a path or a pattern, with or without `file://`. */
  async matching(reference: string, from = this.#directory): Promise<string[]> {
    const path = reference.replace(/^file:\/\//, '');
    if (CODE.test(path)) throw new Unconvertible('Code, which an import never runs.');
    if (/^[a-z]+:\/\//.test(path))
      throw new Unconvertible('A remote source, which is never fetched. Save it as a file.');
    if (existsSync(resolve(from, path))) return [resolve(from, path)];
    const found = await glob(path, { cwd: from, absolute: true, expandDirectories: false });
    if (found.length === 0) throw new Unconvertible(`The missing file ${shownPath(resolve(from, path))}.`);
    if (found.some((file) => CODE.test(file))) throw new Unconvertible('Code, which an import never runs.');
    return found.sort();
  }

  /** The items of a list, with each that names files of YAML or JSON replaced by what they hold. */
  async itemsOf(list: SourceNode, onFault: (error: unknown, place: string) => void): Promise<SourceNode[]> {
    const items: SourceNode[] = [];
    for (const item of list.items) {
      try {
        if (!isFileReference(item.value)) items.push(item);
        else
          for (const file of await this.matching(item.value))
            items.push(...(await SourceNode.read(file)).items);
      } catch (error) {
        onFault(error, item.place);
      }
    }
    return items;
  }

  /** What a variable holds that names a file. */
  async variable(reference: string): Promise<string> {
    const known = this.#values.get(reference) ?? this.#readVariable(reference);
    this.#values.set(reference, known);
    return known;
  }

  async #readVariable(reference: string): Promise<string> {
    const [file = ''] = await this.matching(reference);
    if (MEDIA.test(file)) throw new Unconvertible(`A variable from a ${extname(file)} file.`);
    if (/\.ya?ml$/.test(file)) return JSON.stringify((await SourceNode.read(file)).value);
    const bytes = Buffer.from(await readBytes(file, 50));
    const type = imageTypeOf(bytes);
    return type
      ? `data:${type};base64,${bytes.toString('base64')}`
      : decodeText(bytes, shownPath(file)).trim();
  }

  /** What an assertion's value holds that names a file. */
  async value(reference: string): Promise<Json> {
    const [file = ''] = await this.matching(reference);
    return DATA.test(file) ? ((await SourceNode.read(file)).value ?? null) : this.variable(reference);
  }
}
