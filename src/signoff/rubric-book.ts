import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { NotFoundError } from '../core/errors.ts';
import { named } from '../core/named.ts';
import { today } from '../core/time.ts';
import { didYouMean } from '../core/words.ts';
import { loadRubric } from '../project/load-rubric.ts';
import { type Lock, readLock } from '../project/lock.ts';
import { type ProjectRubric, projectRubrics } from '../project/project-rubrics.ts';
import type { Rubric } from '../project/rubric.ts';
import { type OpenRubric, openRubric } from '../runs/load-suites.ts';
import type { Workspace } from '../runs/workspace.ts';
import { openSigned, type RubricInForce } from './open-signed.ts';
import type { Signature } from './statement.ts';
import { signaturesInForce, type Trust, trustOf } from './trust.ts';

export async function openRubricBook(workspace: Workspace, known?: Lock): Promise<RubricBook> {
  const lock = known ?? (await readLock(workspace.project.directory));
  return new RubricBook(workspace, lock, await trustOf(lock, today()));
}

/** A project's rubrics as its files and its lock have them. Each is read and opened once. */
export class RubricBook {
  readonly lock: Lock;
  readonly trust: Trust;
  readonly signatures: Signature[];
  readonly #workspace: Workspace;
  readonly #signed = new Map<Signature, Promise<RubricInForce>>();
  readonly #unsigned = new Map<string, Promise<OpenRubric>>();
  #written?: Promise<ProjectRubric[]>;

  constructor(workspace: Workspace, lock: Lock, trust: Trust) {
    this.#workspace = workspace;
    this.lock = lock;
    this.trust = trust;
    this.signatures = signaturesInForce(trust);
  }

  /** A signed rubric's file may be gone, since the lock has its content. */
  written(): Promise<ProjectRubric[]> {
    const { project } = this.#workspace;
    const signed = this.signatures.map(({ act }) => resolve(project.directory, act.rubric.path));
    this.#written ??= projectRubrics(project, (file) => signed.includes(file) && !existsSync(file));
    return this.#written;
  }

  /** Only among the files that the configuration lists. */
  async writtenNamed(name: string): Promise<ProjectRubric> {
    const all = await this.written();
    const rubric = all.find((each) => each.name === name);
    if (rubric) return rubric;
    const names = all.map((each) => each.name);
    throw new NotFoundError(`The configuration has no rubric "${name}".`, {
      remedy: didYouMean(name, names),
    });
  }

  async names(): Promise<string[]> {
    return [...new Set([...(await this.written()).map(({ name }) => name), ...this.trust.rubrics.keys()])];
  }

  /** By name or path. A path need not be one that the configuration names. */
  async find(reference: string): Promise<Rubric | undefined> {
    const { directory } = this.#workspace.project;
    const found = (await this.written()).find(({ name }) => name === reference);
    if (found || this.trust.rubrics.has(reference) || !existsSync(resolve(directory, reference)))
      return found;
    return loadRubric(reference, directory);
  }

  signatureNamed(reference: string): Signature | undefined {
    const { directory } = this.#workspace.project;
    return this.signatures.find(
      ({ act: { rubric } }) =>
        rubric.name === reference || resolve(directory, rubric.path) === resolve(directory, reference),
    );
  }

  inForce(signature: Signature): Promise<RubricInForce> {
    const open = async () =>
      openSigned(this.#workspace, signature, await this.find(signature.act.rubric.name));
    return remembered(this.#signed, signature, open);
  }

  /** Those that the configuration gives the suite, and those that were signed for it, whether it lists them or not. */
  readonly rubricsOf = async (suite: string): Promise<OpenRubric[]> => {
    const { directory, config } = this.#workspace.project;
    const written = await this.written();
    const listed = named(config.suites, suite, 'suite').rubrics.flatMap((file) =>
      written.filter(({ path }) => resolve(directory, path) === resolve(directory, file)),
    );
    const rubrics = new Set<OpenRubric>();
    for (const rubric of listed) {
      const signature = this.signatures.find(({ act }) => act.rubric.name === rubric.name);
      const open = () => openRubric(this.#workspace, rubric);
      rubrics.add(
        await (signature ? this.inForce(signature) : remembered(this.#unsigned, rubric.name, open)),
      );
    }
    for (const signature of this.signatures) {
      if (signature.act.rubric.suites.some(({ name }) => name === suite))
        rubrics.add(await this.inForce(signature));
    }
    return [...rubrics];
  };
}

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
