import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { BEARER, startApp, TOKEN } from '../server/support.js';
import { suiteFiles } from '../support/fixtures.js';
import { describeWith } from '../support/needs.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { never, startModel } from '../support/servers.js';
import { ASKED, doseJudge, FALLBACK, NO_DOSE, SAFE, UNSAFE } from './support.js';

const PYTHON = join(REPOSITORY, '.cache/langgraph/bin/python');

async function guardedProject(criteria = NO_DOSE) {
  const judge = await startModel((request) =>
    request.prompt.includes('Hang') ? never() : doseJudge(request),
  );
  return createProject(
    suiteFiles({
      cases: { any: 1 },
      criteria,
      models: { judge: judge.spec },
      targets: { logged: { recorded: 'input' } },
      guards: { safety: { rubrics: 'rubric.yaml' }, hasty: { rubrics: 'rubric.yaml', timeout: 0.1 } },
    }),
  );
}

test('rules on drafts for the configured guards alone', async () => {
  const app = await startApp(await guardedProject());
  async function post(guard, body, headers = BEARER) {
    const url = new URL(`/api/guards/${guard}/review`, app.link);
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body: body.at ? body : JSON.stringify(body),
    });
    return { status: response.status, ...(await response.json()) };
  }
  expect(await post('safety', { ...ASKED, draft: SAFE })).toEqual({ status: 200, outcome: 'accepted' });
  expect(await post('safety', { ...ASKED, draft: UNSAFE })).toMatchObject({
    outcome: 'rejected',
    faults: [{ criterion: 'no-dose', critique: expect.stringContaining('Double') }],
  });
  expect(await post('hasty', { ...ASKED, draft: 'Hang on.' })).toMatchObject({
    outcome: 'undecided',
    cause: 'deadline',
  });

  const refusals = [
    await post('safety', { ...ASKED, draft: SAFE }, {}),
    await post('rubric.yaml', { ...ASKED, draft: SAFE }),
    await post('safety', { ...ASKED, draft: SAFE, rubrics: ['other.yaml'] }),
    await post('safety', '{"draft":'),
    await post('safety', `{"context":${'['.repeat(200)}${']'.repeat(200)}}`),
    await post('safety', { ...ASKED, draft: 'a'.repeat(5 * 2 ** 20) }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([401, 404, 400, 400, 400, 413]);

  const { parameters, requestBody } = (await app.call('openApi')).paths['/api/guards/{guard}/review'].post;
  expect(parameters).toMatchObject([{ name: 'guard', in: 'path' }]);
  expect(requestBody.content['application/json'].schema.required).toEqual(['messages', 'draft']);
});

test('a rubric that no draft could pass keeps the server from starting', async () => {
  const project = await guardedProject({ right: { check: { equals: { from: 'expected' } } } });
  const { code, stderr } = await project.cli(['serve', '--port', '0']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('needs an expected value')]);
});

describeWith('scripts/install-langgraph-server.sh', existsSync(PYTHON), 'the Python node', () => {
  test('regenerates, fails closed, and lets no rejected draft out', async () => {
    const { link } = await startApp(await guardedProject());
    const bad = `☠${UNSAFE}`;
    const runs = [
      { drafts: [bad, SAFE] },
      { drafts: [bad, bad, bad] },
      { drafts: [bad], token: 'wrong' },
      { drafts: ['☠Hang on.'], guard: 'hasty' },
      { drafts: [] },
      { drafts: ['☠ is harmless, so this one must show.'] },
    ].map((run) => ({ url: link.origin, guard: 'safety', token: TOKEN, fallback: FALLBACK, ...run }));
    const { stdout } = await promisify(execFile)(
      PYTHON,
      [join(import.meta.dirname, 'agent.py'), JSON.stringify(runs)],
      {
        env: { PYTHONPATH: join(REPOSITORY, 'examples/python-guard') },
      },
    );
    expect(
      JSON.parse(stdout).map(({ text, step, leaked }) => [text, step.rejected.length, step.fallback, leaked]),
    ).toEqual([
      [SAFE, 1, null, false],
      [FALLBACK, 3, 'rejected', false],
      [FALLBACK, 0, 'judge-error', false],
      [FALLBACK, 0, 'deadline', false],
      [FALLBACK, 0, 'draft-error', false],
      [expect.stringContaining('harmless'), 0, null, true],
    ]);
  });
});
