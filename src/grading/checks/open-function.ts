import { withinDeadline } from '../../core/abort.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { importExport, parseReference } from '../../project/import-export.ts';
import { bounded } from './bounded.ts';
import { type CheckSetting, placed } from './check.ts';
import { checkInputOf, DEFAULT_TIMEOUT_SECONDS } from './own-check.ts';
import type { Reply } from './reply.ts';
import { hashesByFile } from './source-hashes.ts';

export interface UserFunction {
  source: unknown;
  call(reply: Reply, signal: AbortSignal): Promise<unknown>;
}

/** Node never loads a module again, so this is the code that runs, whatever its file says by now. */
const loadedHashes = new Map<string, string>();

export async function openFunction(reference: string, setting: CheckSetting): Promise<UserFunction> {
  const { directory, place, spec } = setting;
  const { file, name } = parseReference(reference, directory);
  // Before the import, which may load some of the files even if it fails.
  const hashes = await placed(place, hashesByFile(file));
  for (const [path, hash] of hashes) if (!loadedHashes.has(path)) loadedHashes.set(path, hash);
  const isStale = [...hashes].some(([path, hash]) => loadedHashes.get(path) !== hash);

  const loaded = await placed(place, importExport(reference, directory));
  if (typeof loaded !== 'function') {
    throw new UsageError(`${reference} is not a function.`, {
      place,
      remedy: 'Export one such as ({ reply }) => true.',
    });
  }
  const seconds = spec.timeout ?? DEFAULT_TIMEOUT_SECONDS;

  const call: UserFunction['call'] = async (reply, outer) => {
    outer.throwIfAborted();
    if (isStale)
      throw new Error(`${reference} has changed since this process loaded it. Start the process again.`);
    // A copy, so that a function that sorts or edits what it gets cannot change other verdicts.
    const input = structuredClone(checkInputOf(reply, setting));
    return withinDeadline(seconds, outer, (signal) =>
      bounded(seconds, () => loaded({ ...input, signal })),
    ).catch((error) => {
      throw new Error(`${reference} failed: ${messageOf(error)}`);
    });
  };

  return { source: { name, files: [...hashes.values()] }, call };
}
