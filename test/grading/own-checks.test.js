import { describe, expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { graderFor, PLACE } from './support.js';

function moduleGrader(body, settings) {
  const { directory } = createProject({ 'check.mjs': `export const check = ${body};` });
  return graderFor({ check: { module: './check.mjs#check', ...settings } }, { directory });
}

describe('module', () => {
  test.each([
    ['() => true', { outcome: 'pass' }],
    [
      'async () => ({ pass: false, critique: "Long.", value: 0 })',
      { outcome: 'fail', critique: 'Long.', value: 0 },
    ],
    ['() => "false"', { outcome: 'error' }],
    ['() => 1', { outcome: 'error' }],
    ['() => {}', { outcome: 'error' }],
    ['() => ({ pass: "yes" })', { outcome: 'error' }],
    ['() => ({ pass: true, value: NaN })', { outcome: 'error' }],
    [
      '() => { throw new Error("Oops."); }',
      { outcome: 'error', critique: './check.mjs#check failed: Oops.' },
    ],
    ['() => new Promise(() => {})', { outcome: 'error', critique: expect.stringContaining('0.3 s') }],
    ['() => { for (;;); }', { outcome: 'error', critique: expect.stringContaining('0.3 s') }],
  ])('%s', async (body, verdict) => {
    expect(await (await moduleGrader(body, { timeout: 0.3 })).grade('Hi.')).toMatchObject(verdict);
  });

  test('gets a copy of the case', async () => {
    const body =
      '(call) => ({ pass: true, critique: JSON.stringify([call.output, call.expected.sort(), call.options]) })';
    const expected = [2, 1];
    const verdict = await (await moduleGrader(body, { options: { most: 3 } })).grade('{"a": 1}', {
      expected,
    });
    expect([verdict.critique, expected]).toEqual(['[{"a":1},[1,2],{"most":3}]', [2, 1]]);
  });

  test('stops waiting on an abort', async () => {
    const controller = new AbortController();
    const grading = (await moduleGrader('() => new Promise(() => {})')).grade(
      'Hi.',
      {},
      { signal: controller.signal },
    );
    controller.abort(new Error('Stopped.'));
    await expect(grading).rejects.toThrow(/^Stopped/);
  });

  test('is refused when missing or no function', async () => {
    await expect(moduleGrader('5')).rejects.toThrow(`${PLACE}: ./check.mjs#check is not a function.`);
    await expect(graderFor({ check: { module: 'none.mjs' } })).rejects.toThrow(PLACE);
  });
});

describe('command', () => {
  const program = `
    import { createInterface } from 'node:readline';
    let calls = 0;
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, reply, expected } = JSON.parse(line);
      if (reply === 'die') process.exit(3);
      console.log('thinking');
      const answer = { error: { error: 'No model.' }, score: { score: 1 } }[reply];
      console.log(JSON.stringify({ id, ...(answer ?? { pass: reply === expected, value: ++calls }) }));
    }`;

  test('one process serves every case, and its faults are errors', async () => {
    const { directory } = createProject({ 'metric.mjs': program });
    let printed = '';
    const onOutput = (text) => {
      printed += text;
    };
    const { grade } = await graderFor(
      { check: { command: [process.execPath, 'metric.mjs'] } },
      { directory, onOutput },
    );
    const verdicts = [];
    for (const reply of ['a', 'b', 'error', 'score', 'die', 'a'])
      verdicts.push(await grade(reply, { expected: 'a' }));
    expect(verdicts.map(({ outcome }) => outcome)).toEqual([
      'pass',
      'fail',
      'error',
      'error',
      'error',
      'pass',
    ]);
    expect(verdicts[1].value).toBe(2);
    expect(verdicts[2].critique).toContain('No model.');
    expect(printed).toContain('thinking');
  });

  test.each([[['no-such-program']], [[process.execPath, 'none.py']]])('%j is refused', async (command) => {
    await expect(graderFor({ check: { command } })).rejects.toThrow(PLACE);
  });
});

describe('the hash', () => {
  const script = {
    'a.mjs': "import './lib/b.mjs';\nexport default () => true;\n",
    'lib/b.mjs': "import '../a.mjs';\n",
  };
  const python = {
    'a.py': 'import json\nfrom lib import (\n  b,\n)\n',
    'lib/b.py': 'from .c import x\n',
    'lib/c.py': 'x = 1\n',
  };

  test.each([
    ['a module', script, 'lib/b.mjs', (path) => ({ module: path('a.mjs') })],
    ['a script', python, 'lib/c.py', (path) => ({ command: [process.execPath, path('a.py')] })],
    ['a Python module', python, 'lib/c.py', () => ({ command: [process.execPath, '-m', 'a'] })],
  ])('of %s covers its imports, but not its folder or line endings', async (_, files, imported, checkAt) => {
    const hashOf = async (content) => {
      const { directory, path } = createProject(content);
      return (await graderFor({ check: checkAt(path) }, { directory })).hash;
    };
    const windows = Object.entries(files).map(([name, text]) => [name, text.replaceAll('\n', '\r\n')]);
    const hash = await hashOf(files);
    expect(await hashOf(Object.fromEntries(windows))).toBe(hash);
    expect(await hashOf({ ...files, [imported]: `${files[imported]}\n` })).not.toBe(hash);
  });
});
