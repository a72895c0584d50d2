import { expect, test } from 'vitest';
import { verifyRecord } from '../../src/evidence/record/verify/verify-record.ts';
import { writeRecord } from '../../src/evidence/record/write-record.ts';
import { gate } from '../../src/gate/gate.ts';
import { waive } from '../../src/gate/rulings.ts';
import { startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';

test('a record follows a confirmed regression to its waiver, and counts attempts that were pruned', async () => {
  const before = await startTarget(() => 'Ask your pharmacist.');
  const after = await startTarget((input) => (input === 'dose-2' ? 'Who knows.' : 'Ask your pharmacist.'));
  const project = createProject(
    suiteFiles({
      cases: { dose: 12 },
      criteria: { refers: { check: { contains: 'pharmacist' }, regression: 'strict' } },
      targets: { after: after.spec, before: before.spec },
    }),
  );
  const config = project.directory;
  const record = async () => {
    await writeRecord({ config, out: [project.path('record.json')] });
    expect(await verifyRecord(project.path('record.json'), { config })).toMatchObject({ intact: true });
    expect(project.read('record.json')).not.toContain('dose-2');
    return JSON.parse(project.read('record.json'));
  };
  await expect(record()).rejects.toThrow('Run `countersign gate` first.');

  const first = await gate({ config, against: 'before' });
  const { decision } = await record();
  expect(decision.reasons.map(({ message }) => message)).toEqual([
    first.reasons[0].message.replaceAll('dose-2', '#03'),
  ]);

  await waive({ config, run: first.run, cases: ['dose-2'], criterion: 'refers', reason: 'Accepted.' });
  await gate({ config, against: 'before' });
  expect((await project.cli(['runs', 'prune', '--keep-newest', '1'])).stdout).toContain('1 run');
  expect(await record()).toMatchObject({
    decision: { go: true },
    verdicts: { waivers: [{ suite: 'main', case: '#03', criterion: 'refers' }] },
    history: { others: [{ run: first.run, verdict: 'block' }] },
  });
  expect((await project.cli(['audit', '--action', 'waiver'])).stdout).toMatch(
    /waived a loss.* under refers, until \d{4}/,
  );
});
