import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

test('init writes a project that gates at once, and whose judge works when uncommented', async () => {
  const project = createProject();
  expect((await project.cli(['init', '--config', 'app'])).code).toBe(0);
  expect(await project.json(['gate', '--config', 'app'])).toMatchObject({ code: 0, cells: { length: 4 } });

  const judge = await startModel(() => judged('fail'));
  project.write({
    'app/countersign.yaml': `models: { judge: ${JSON.stringify(judge.spec)} }\n${project.read('app/countersign.yaml')}`,
    'app/evals/rubric.yaml': project.read('app/evals/rubric.yaml').replace(/^ {2}# (?!This)/gm, '  '),
  });
  expect(await project.json(['run', '--config', 'app'])).toMatchObject({ code: 10 });
});

test('init replaces nothing', async () => {
  const project = createProject({ 'evals/cases.csv': 'mine' });
  expect(await project.cli(['init'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('cases.csv'),
  });
  expect(project.read('evals/cases.csv')).toBe('mine');
  expect((await project.cli(['run'])).stderr).toContain('countersign init');
});
