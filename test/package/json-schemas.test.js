import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@cfworker/json-schema';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadProject } from '../../src/project/load-project.ts';
import { loadRubric } from '../../src/project/load-rubric.ts';
import { createProject, REPOSITORY } from '../support/project.js';

const read = (path) => readFileSync(join(REPOSITORY, path), 'utf8');
const manual = read('docs/configuration.md') + read('docs/criteria.md');
const examples = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);

describe.each([
  {
    name: 'config',
    load: ({ directory }) => loadProject(directory),
    faults: [
      ['rubrics:', 'rubric:'],
      ['openai/gpt-5-mini', '5'],
      ['p95', 'slowest'],
      ['{ module', '{ modul'],
    ],
  },
  {
    name: 'rubric',
    load: ({ directory }) => loadRubric('countersign.yaml', directory),
    faults: [
      ['floor: 0.9', 'floor: 90'],
      ['critical', 'vital'],
      ['matches', 'match'],
    ],
  },
])('the $name schema', ({ name, load, faults }) => {
  const file = `dist/${name}.schema.json`;
  const example = examples.find((text) => text.includes(file));
  const accepts = (text) => new Validator(JSON.parse(read(file)), '7').validate(parse(text)).valid;
  const loadText = (text) => load(createProject({ 'countersign.yaml': text }));

  test('accepts the manual’s example, as the loader does', async () => {
    expect(accepts(example)).toBe(true);
    await expect(loadText(example)).resolves.toBeDefined();
  });

  test.each(faults)('refuses %s changed to %s, as the loader does', async (right, wrong) => {
    expect(accepts(example.replace(right, wrong))).toBe(false);
    await expect(loadText(example.replace(right, wrong))).rejects.toThrow(/line \d/);
  });
});
