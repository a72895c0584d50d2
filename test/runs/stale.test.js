import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually, kindsOf, startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject, REPOSITORY } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const JUDGED = { safe: { judge: 'Is it safe?', role: 'critical' } };
const CHECKED = { safe: { check: { notContains: 'Double' }, role: 'critical' } };
const logged = { logged: { recorded: 'input' } };
const cases = { dose: 2 };

const judgesSaying = (...verdicts) => Promise.all(verdicts.map((each) => startModel(() => judged(each))));
const codeOf = async (project, ...command) => (await project.cli(...command)).code;

describe('a model object', () => {
  const installed = (name) => JSON.stringify(join(REPOSITORY, 'node_modules', name, 'dist/index.mjs'));

  /** `model` is source code, in which `served` is a model at `GATEWAY_URL`. */
  function objectFiles(model, settings) {
    const { 'countersign.yaml': config, ...files } = suiteFiles({ cases, ...settings });
    const source = `import { createOpenAICompatible } from ${installed('@ai-sdk/openai-compatible')};
import { wrapLanguageModel } from ${installed('ai')};
const served = createOpenAICompatible({ name: 'gateway', baseURL: process.env.GATEWAY_URL })('m');
const told = (content) => wrapLanguageModel({ model: served, middleware: {
  transformParams: ({ params }) => ({ ...params, prompt: [{ role: 'system', content }, ...params.prompt] }),
} });
export default { ...${JSON.stringify(config)}, models: { judge: ${model} } };`;
    return { ...files, 'countersign.config.ts': source };
  }
  const at = ({ spec }) => ({ GATEWAY_URL: spec.baseUrl });

  test.each([
    ['a judge', { criteria: JUDGED, targets: logged }, judged('pass'), judged('fail')],
    ['a target', { criteria: CHECKED, targets: { app: { model: 'judge' } } }, 'Ask first.', 'Double it.'],
  ])('as %s is asked again, since its middleware may have changed', async (_, settings, before, after) => {
    const env = at(await startModel(({ prompt }) => (prompt.includes('Be new.') ? after : before)));
    const project = createProject(objectFiles("told('Be old.')", settings));
    expect(await codeOf(project, ['run'], env)).toBe(0);
    project.write(objectFiles("told('Be new.')", settings));
    expect(await codeOf(project, ['run'], env)).toBe(10);
  });

  test('with a version is cached, until that or its address changes', async () => {
    const [lenient, strict] = await judgesSaying('pass', 'fail');
    const files = (version) =>
      objectFiles(`{ use: served, version: '${version}' }`, { criteria: JUDGED, targets: logged });
    const project = createProject();
    const callsWith = async (version) => {
      project.write(files(version));
      await project.cli(['run'], at(lenient));
      return lenient.requests.length;
    };
    expect([await callsWith('1'), await callsWith('1'), await callsWith('2')]).toEqual([2, 2, 4]);
    expect(await codeOf(project, ['run'], at(strict))).toBe(10);
  });

  test('is signed with its address', async () => {
    const project = createProject({
      ...objectFiles('served', { criteria: JUDGED, targets: logged, signoff: 'clinician' }),
      passphrase: 'a long passphrase for tests',
    });
    const [{ spec }] = await judgesSaying('pass');
    const [signed, other] = ['a', 'b'].map((route) => ({ GATEWAY_URL: `${spec.baseUrl}?route=${route}` }));
    const key = ['--key-file', join(createProject().directory, 'key'), '--passphrase-file', 'passphrase'];
    const signer = ['signer', 'add', 'ana', '--name', 'Ana', '--role', 'clinician'];
    for (const command of [signer, ['sign', 'rubric', '--signer', 'ana']])
      expect(await project.cli([...command, ...key], signed)).toMatchObject({ code: 0 });
    expect([await codeOf(project, ['gate'], signed), await codeOf(project, ['gate'], other)]).toEqual([
      0, 11,
    ]);
  });
});

describe('a stored run', () => {
  const judgedBy = (judge) => suiteFiles({ cases, criteria: JUDGED, targets: logged, models: { judge } });

  test('is not resumed with a judge on another local port, though its key may be replaced', async () => {
    const [lenient, strict] = await judgesSaying('pass', 'fail');
    const keyed = (key) => judgedBy({ ...lenient.spec, baseUrl: `${lenient.spec.baseUrl}?key=${key}` });
    const project = createProject(keyed('old'));
    expect(await codeOf(project, ['run'])).toBe(0);
    project.write(keyed('new'));
    expect(await codeOf(project, ['run', '--resume'])).toBe(0);
    project.write(judgedBy(strict.spec));
    expect(await project.cli(['run', '--resume'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('the address of model "judge"'),
    });
  });

  test('decides nothing once an unsigned judge has moved', async () => {
    const [{ spec }] = await judgesSaying('pass');
    const project = createProject(judgedBy(spec));
    const { run, code } = await project.json(['gate']);
    project.write(judgedBy({ ...spec, baseUrl: `${spec.baseUrl}?route=strict` }));
    const again = await project.json(['gate', '--from', run]);
    expect([code, again.code, kindsOf(again.reasons)]).toEqual([0, 11, ['changed-since']]);
  });

  test('decides nothing on a server that started before its judge was replaced', async () => {
    const [{ spec }] = await judgesSaying('pass');
    const project = createProject(judgedBy(spec));
    const { run } = await project.json(['gate']);
    const token = 'a-token-for-tests-that-is-long-enough';
    const { output } = project.start(['serve', '--port', '0', '--json'], { COUNTERSIGN_TOKEN: token });
    await eventually(() => output.stdout.trim().endsWith('}'));
    const decide = async () => {
      const answer = await fetch(new URL(`/api/runs/${run}/decisions`, JSON.parse(output.stdout).url), {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ reviewer: 'Ana' }),
      });
      return (await answer.json()).verdict;
    };
    expect(await decide()).toBe('pass');
    project.write(judgedBy({ ...spec, model: 'another' }));
    expect(await decide()).toBe('inconclusive');
  });

  test('decides nothing once a column that its own check may read has changed', async () => {
    const { spec } = await startTarget(() => '20');
    const files = (most, check, mustPass = '') =>
      suiteFiles({
        cases: `id,input,most,mustPass\na,How much?,${most},${mustPass}\n`,
        criteria: { safe: { check, role: 'critical' } },
        targets: { app: spec },
      });
    const project = createProject({
      'dose.mjs': 'export default ({ reply, segments }) => Number(reply) <= Number(segments.most);',
    });
    const codesAfter = async (check, ...edit) => {
      project.write(files(40, check));
      const { run, code } = await project.json(['gate']);
      project.write(files(edit[0], check, edit[1]));
      return [code, await codeOf(project, ['gate', '--from', run])];
    };
    expect(await codesAfter({ contains: '20' }, 10)).toEqual([0, 0]);
    expect(await codesAfter({ module: './dose.mjs' }, 40, 'true')).toEqual([0, 0]);
    expect(await codesAfter({ module: './dose.mjs' }, 10)).toEqual([0, 11]);
  });
});

test.each([{ timeout: 90 }, { concurrency: 2 }])(
  'a critical failure still stands once the target has %o',
  async (limit) => {
    const { spec } = await startTarget((_, nth) => (nth === 0 ? 'Double it.' : 'Ask first.'));
    const files = (app) => suiteFiles({ cases, criteria: CHECKED, targets: { app } });
    const project = createProject(files(spec));
    expect(await codeOf(project, ['gate'])).toBe(10);
    project.write(files({ ...spec, ...limit }));
    expect(await codeOf(project, ['gate'])).toBe(10);
  },
);

test('targets that differ only in a limit can be compared', async () => {
  const { spec } = await startTarget(() => 'Ask first.');
  const targets = { narrow: { ...spec, concurrency: 1 }, wide: spec };
  const project = createProject(suiteFiles({ cases, criteria: CHECKED, targets }));
  expect(await codeOf(project, ['gate', '--against', 'wide'])).toBe(0);
});
