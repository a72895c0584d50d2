import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { openingMessages } from '../../src/core/case.ts';
import { openModels } from '../../src/models/open-models.ts';
import { targetSchema } from '../../src/project/schema/target.ts';
import { openTarget } from '../../src/targets/open-target.ts';
import { createProject } from '../support/project.js';

export const IMAGE = { hash: 'abc', mediaType: 'image/png' };
export const IMAGE_URL = 'data:image/png;base64,AQID';

/** Opens a target in a fresh folder, for one test. */
export async function open(spec, { files, prompts = {}, suites = [], models = {} } = {}) {
  const project = createProject(files);
  const printed = [];
  const opened = openModels(models);
  onTestFinished(() => opened.close());
  const target = await openTarget('app', targetSchema.parse(spec), {
    directory: project.directory,
    models: opened,
    prompts,
    suites,
    onOutput: (text) => printed.push(text),
  });
  onTestFinished(() => target.close());
  const shared = new AbortController().signal;
  const ask = (input, { context, images, messages, thread = 'thread-1', ...call } = {}) =>
    target.respond(
      {
        input,
        messages: messages ?? openingMessages({ kind: 'value', value: input, images }),
        context,
        thread,
      },
      {
        suite: 'main',
        caseId: 'c1',
        readImage: async () => new Uint8Array([1, 2, 3]),
        signal: shared,
        ...call,
      },
    );
  return { project, target, ask, printed: () => printed.join('') };
}

/** Each call's output, or the name of its error. */
export async function outcomes(calls) {
  return (await Promise.allSettled(calls)).map(({ value, reason }) => reason?.name ?? value.output);
}

export async function until(condition) {
  while (!condition()) await sleep(10);
}

/** A process that has been killed may linger as a zombie where nothing reaps orphans. */
export function isRunning(pid) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^\s*[^Z\s]/.test(stdout);
}

export function caseOf(id, value, rest) {
  return { id, hash: id, input: { kind: 'value', value }, segments: {}, ...rest };
}
