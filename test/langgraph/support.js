import { randomUUID } from 'node:crypto';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';
import { openModels } from '../../src/models/open-models.ts';
import { targetSchema } from '../../src/project/schema/target.ts';
import { openTarget } from '../../src/targets/open-target.ts';
import { createProject, REPOSITORY } from '../support/project.js';

/** An `atEnd` for the current suite. */
export function lastingForSuite() {
  const cleanUps = [];
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });
  return (cleanUp) => cleanUps.unshift(cleanUp);
}

/** A project that has the clinic graph, and LangGraph installed. */
export function graphProject(files, atEnd) {
  const clinic = readFileSync(new URL('clinic.js', import.meta.url), 'utf8');
  const project = createProject({ 'clinic.mjs': clinic, '.gitignore': 'node_modules\n', ...files }, atEnd);
  symlinkSync(join(REPOSITORY, 'node_modules'), project.path('node_modules'));
  return project;
}

/** `start()` begins a conversation, and returns the function that says each of its turns. */
export async function openGraph(spec, { files, suites = [], atEnd = onTestFinished } = {}) {
  const project = graphProject(files, atEnd);
  const target = await openTarget('app', targetSchema.parse(spec), {
    directory: project.directory,
    models: openModels({}),
    prompts: { coach: 'Be kind.' },
    suites,
    onOutput() {},
  });
  atEnd(() => target.close());
  function start({ history = [], context, suite = 'main', thread = randomUUID() } = {}) {
    const messages = [...history];
    const { signal } = new AbortController();
    const call = { suite, caseId: 'c1', readImage: async () => new Uint8Array([1, 2, 3]), signal };
    return async (input, images) => {
      messages.push({ role: 'user', content: String(input), images });
      const reply = await target.respond({ input, messages: [...messages], context, thread }, call);
      messages.push({ role: 'assistant', content: reply.output });
      return reply;
    };
  }
  return { project, target, start };
}
