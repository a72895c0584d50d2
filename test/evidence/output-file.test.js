import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';

const MINE = 'id,input\n1,My only copy\n';
const REPORTS = ['--junit', 'junit.xml', '--summary', 'summary.md', '--bundle', 'run.bundle'];

async function gatedProject() {
  let calls = 0;
  const target = await startTarget(() => `Reply ${++calls}`);
  const project = createProject(
    suiteFiles({
      targets: { app: target.spec },
      cases: { dose: 2 },
      criteria: { short: { check: { maxLength: 1 }, role: 'critical' } },
    }),
  );
  await project.cli(['gate']);
  return { ...project, calls: () => calls };
}

test.each([
  'export --out mine.csv',
  'export --out mine.html',
  'evidence --out mine.json',
  'compare app latest --html mine.html',
  'triage export --out mine.md',
  'run --junit mine.xml',
  'run --summary mine.md',
  'run --bundle mine.bundle',
])('`%s` refuses someone’s file before any call, and replaces its own', async (line) => {
  const project = await gatedProject();
  const args = line.split(' ');
  const file = args.at(-1);
  if (args[0] === 'triage') await project.cli(['triage']);
  project.write({ [file]: MINE });
  const calls = project.calls();
  const refused = await project.cli(args);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(`${file}: This file exists`) });
  expect([project.read(file), project.calls()]).toEqual([MINE, calls]);

  project.write({ [file]: '' });
  const code = args[0] === 'run' ? 10 : 0;
  expect([(await project.cli(args)).code, (await project.cli(args)).code]).toEqual([code, code]);
  expect(project.read(file)).not.toBe('');
});

test('an export that someone has written in, or has copied, is theirs', async () => {
  const project = await gatedProject();
  await project.cli(['export', '--out', 'results.csv']);
  const exported = project.read('results.csv');
  project.write({ 'copy.csv': exported, 'results.csv': `${exported}Ask the nurse about these.\r\n` });
  for (const file of ['results.csv', 'copy.csv'])
    expect((await project.cli(['export', '--out', file])).code).toBe(2);
});

test('a machine with a new store replaces the reports of the one before', async () => {
  const project = await gatedProject();
  const first = await project.json(['run', ...REPORTS]);
  rmSync(project.path('.countersign'), { recursive: true, force: true });
  const second = await project.json(['run', ...REPORTS]);
  expect([first.code, second.code]).toEqual([10, 10]);
  expect(project.read('junit.xml')).toContain(second.run);
});

test('one refused report leaves no earlier result in the other, and no half of a record', async () => {
  const project = await gatedProject();
  await project.cli(['run', ...REPORTS]);
  project.write({ 'junit.xml': MINE, 'b.json': MINE });
  expect((await project.cli(['run', ...REPORTS])).code).toBe(2);
  expect(project.read('summary.md')).toBe('');
  expect((await project.cli(['evidence', '--out', 'a.html', '--out', 'b.json'])).code).toBe(2);
  expect(existsSync(project.path('a.html'))).toBe(false);
});

test('an export does not take the place of a pipe', async () => {
  const project = await gatedProject();
  execFileSync('mkfifo', [project.path('pipe.csv')]);
  expect((await project.cli(['export', '--out', 'pipe.csv'])).stderr).toContain('Name an ordinary file');
  expect(statSync(project.path('pipe.csv')).isFIFO()).toBe(true);
});

test('a link, as /dev/stdout is, is refused before any call, but a summary goes through it', async () => {
  const project = await gatedProject();
  project.write({ redirected: '' });
  symlinkSync('redirected', project.path('link.csv'));
  const calls = project.calls();
  for (const line of ['export --out link.csv', 'run --bundle link.csv'])
    expect((await project.cli(line.split(' '))).code).toBe(2);
  expect([lstatSync(project.path('link.csv')).isSymbolicLink(), project.calls()]).toEqual([true, calls]);

  await project.cli(['run', '--summary', 'link.csv']);
  expect(project.read('redirected')).toContain('Countersign: blocked');
});
