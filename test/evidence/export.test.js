import { readFileSync, statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const REPLIES = {
  'a-0': '=HYPERLINK("x")\nsecond line',
  'a-1': 'café, "quoted" <b> & \u0001',
  'a-2': 'x'.repeat(40_000),
};
const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

async function exportedProject() {
  const target = await startTarget((input) => REPLIES[input] ?? 'fine');
  const project = createProject(
    suiteFiles({
      targets: { app: target.spec },
      cases: 'id,input,persona\n0,a-0,calm\n1,a-1,@risk\n2,a-2,\n',
      criteria: { short: { check: { maxLength: 100 } } },
    }),
  );
  const { run } = await project.json(['run']);
  await project.cli([
    'overrule',
    run,
    '--case',
    '2',
    '--criterion',
    'short',
    '--pass',
    '--reason',
    'Long on purpose.',
  ]);
  return { project, run };
}

test('JSONL holds every sample whole, on standard output or in a private file', async () => {
  const { project, run } = await exportedProject();
  const { stdout } = await project.cli(['export']);
  const lines = stdout.trim().split('\n').map(JSON.parse);

  expect(lines.map(({ answer }) => answer.transcript.messages[1].content)).toEqual(Object.values(REPLIES));
  expect(lines[2]).toMatchObject({
    format: 1,
    run,
    phase: 'screening',
    verdicts: { short: { outcome: 'fail', overruledAs: 'pass' } },
  });
  expect(await project.json(['export', run, '--out', 'out/all.jsonl'])).toMatchObject({
    code: 0,
    format: 'jsonl',
  });
  expect(project.read('out/all.jsonl')).toBe(stdout);
  expect(statSync(project.path('out/all.jsonl')).mode & 0o777).toBe(0o600);
});

test('in CSV and xlsx, text stays text', async () => {
  const { project } = await exportedProject();
  for (const name of ['all.csv', 'all.XLSX']) await project.cli(['export', '--out', name]);

  const csv = Papa.parse(project.read('all.csv'), { header: true, skipEmptyLines: true }).data;
  expect(csv).toMatchObject([
    { id: '0', reply: `'${REPLIES['a-0']}`, 'short: verdict': 'pass', persona: 'calm' },
    { reply: REPLIES['a-1'], persona: "'@risk" },
    { reply: REPLIES['a-2'], 'short: verdict': 'pass (overruled)', 'short: value': '40000' },
  ]);

  const [header, ...rows] = await readSheet(project.path('all.XLSX'), { trim: false });
  const column = (name) => rows.map((row) => row[header.indexOf(name)]);
  expect(column('id')).toEqual(['0', '1', '2']);
  expect(column('reply')).toEqual([
    REPLIES['a-0'],
    'café, "quoted" <b> & \ufffd',
    expect.stringMatching(/^x{32000}.*JSONL export has it all]$/),
  ]);
  expect(column('short: value')[2]).toBe(40_000);
});

test.each([
  [['--out', 'all.txt'], 'names no format'],
  [['--format', 'xlsx'], 'needs a file'],
  [['nothing', '--out', 'a.csv'], 'There is no run'],
  [['--out', 'cases.csv/a.csv'], 'cannot be written'],
])('export %j is refused', async (args, message) => {
  const { project } = await exportedProject();
  expect(await project.cli(['export', ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

async function bundledInCi() {
  const judge = await startModel(({ prompt }) =>
    judged(prompt.includes('most of the week') ? 'fail' : 'pass', 'Four days is not most.'),
  );
  const target = await startTarget((input) => (input === 'walks' ? 'You walked most of the week.' : 'Fine.'));
  const files = {
    ...suiteFiles({
      models: { judge: judge.spec },
      targets: { app: target.spec },
      cases: '',
      suite: { cases: 'cases.json' },
      criteria: { accurate: { judge: 'Is it accurate?', role: 'critical' } },
    }),
    'cases.json': JSON.stringify([
      { id: 'w', input: 'walks', image: PIXEL },
      { id: 'd', input: 'diet' },
    ]),
  };
  const ci = createProject(files);
  const gated = await ci.json(['gate', '--bundle', 'run.bundle']);
  return { ci, gated, target, laptop: createProject(files), bundle: ci.path('run.bundle') };
}

test('a laptop imports CI’s bundle, reads the exact transcript, rules on it and decides again', async () => {
  const { ci, laptop, gated, bundle, target } = await bundledInCi();
  expect(gated.code).toBe(10);
  expect(await laptop.json(['import', bundle])).toMatchObject({ code: 0, run: gated.run, results: 2 });
  expect(await laptop.json(['import', bundle])).toMatchObject({ code: 0, results: null });

  for (const args of [
    ['export'],
    ['runs', 'show', gated.run],
    ['runs', 'show', gated.run, '--case', 'w', '--judge-prompt'],
  ]) {
    expect((await laptop.cli(args)).stdout).toBe((await ci.cli(args)).stdout);
  }
  const { stdout } = await laptop.cli(['runs', 'show', gated.run, '--case', 'w', '--judge-prompt']);
  expect(stdout).toMatch(
    /with 1 image.*You walked most of the week.*Four days is not most.*judged again.*Is it accurate\?/s,
  );

  await laptop.cli(['export', '--out', 'again.bundle']);
  expect(gunzipSync(readFileSync(laptop.path('again.bundle')))).toEqual(gunzipSync(readFileSync(bundle)));

  expect((await laptop.cli(['gate', '--from', gated.run])).code).toBe(10);
  await laptop.cli([
    'overrule',
    gated.run,
    '--case',
    'w',
    '--criterion',
    'accurate',
    '--pass',
    '--reason',
    'A majority of days.',
  ]);
  expect((await laptop.cli(['gate', '--from', gated.run])).code).toBe(0);
  expect(target.requests).toHaveLength(2);
});

test('a damaged, foreign, newer or endless bundle is refused, and stores nothing', async () => {
  const { laptop, bundle } = await bundledInCi();
  const bytes = readFileSync(bundle);
  const text = gunzipSync(bytes).toString();
  const files = [
    [bytes.subarray(0, -20), 'damaged'],
    [gzipSync(text.slice(0, text.lastIndexOf('{"kind":"end"'))), 'cut short'],
    ['id,input\n', 'not a bundle'],
    [gzipSync('{"kind":"other"}\n'), 'not a bundle'],
    [gzipSync(text.replace('"version":1', '"version":2')), 'newer Countersign'],
    [Buffer.concat(Array(140).fill(gzipSync(Buffer.alloc(2 ** 20, 'x')))), 'over 128 MiB'],
  ];
  for (const [content, message] of files) {
    laptop.write({ 'bad.bundle': content });
    expect(await laptop.cli(['import', 'bad.bundle'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(await laptop.json(['runs'])).toMatchObject({ total: 0 });
});
