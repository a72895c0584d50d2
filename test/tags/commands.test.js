import { expect, test, vi } from 'vitest';
import { monitoredProject, tagByName } from '../monitor/support.js';
import { startApp } from '../server/support.js';
import { dialogue, postConversation } from '../support/conversations.js';
import { startModel } from '../support/servers.js';

const TAGS = { harm: { description: 'Self-harm.', urgent: true }, pills: 'Medicines.', sleep: 'Sleep.' };

test('a server alerts on an urgent tag without waiting for quiet, and the tagger is validated like a judge', async () => {
  const model = await startModel(tagByName);
  const project = monitoredProject(model, { monitors: {}, tags: TAGS });
  const app = await startApp(project);
  await postConversation(app, {
    id: 'live',
    messages: dialogue('I may harm myself with pills', 'Please call'),
  });
  const alerts = async () => (await app.call('alerts')).items;
  await vi.waitFor(async () => expect(await alerts()).toHaveLength(1), { timeout: 30_000, interval: 100 });
  expect(await alerts()).toMatchObject([{ text: expect.stringContaining('urgent tag harm') }]);
  expect(model.requests).toHaveLength(1);
  app.child.kill();
  await app.finished;

  expect((await project.cli(['tags', 'apply'])).stdout).toMatch(
    /Tagged 1 of 1 .*harm \(urgent\) +1 .*pills +1 .*other +0/s,
  );
  const drawn = await project.json(['tags', 'review', '--tag', 'pills', '--tag', 'other']);
  expect(drawn).toMatchObject({
    items: 1,
    queue: { criteria: [{ key: 'tag:pills' }, { key: 'tag:other' }] },
  });

  // The tagger misses one that experts tag, and tags two that they do not.
  const rows = Array.from(
    { length: 120 },
    (_, at) => `${at % 2 ? 'pills' : 'sleep'} ${at},ok,${at % 2 ? 'yes' : 'no'}`,
  );
  const odd = ['my tablets,ok,yes', 'spills,ok,no', 'more spills,ok,no'];
  project.write({ 'labels.csv': ['said,reply,nurse', ...rows, ...odd].join('\n') });
  const flags =
    '--criterion tag:pills --raters nurse --input said --reply reply --map yes=fail --map no=pass --drawn whole';
  expect(await project.json(['review', 'import-labels', 'labels.csv', ...flags.split(' ')])).toMatchObject({
    labels: 123,
  });
  const { alignments } = await project.json(['align', '--consistency', '0']);
  expect(alignments).toMatchObject([
    {
      criterion: 'tag:pills',
      all: { sensitivity: { agreed: 60, total: 61 }, precision: { agreed: 60, total: 62 } },
      heldOut: { status: 'validated' },
    },
  ]);
  expect(project.read('countersign.lock')).toContain('tag:pills');

  const standing = async () =>
    (await project.json(['tags'])).tags.find(({ name }) => name === 'pills').standing;
  expect(await standing()).toBe('validated');
  project.write({ 'tags.yaml': { tags: { ...TAGS, sleep: 'Sleep, and sleeping pills.' } } });
  expect(await standing()).toBe('voided');
  project.write({
    'tags.yaml': { tags: TAGS },
    'countersign.yaml': project.read('countersign.yaml').replace('scripted', 'another'),
  });
  const { judges } = await project.json(['align', '--list', 'tag:pills', 'tag:harm']);
  expect(judges.map(({ standing }) => [standing.status, standing.bar])).toEqual([
    ['voided', 0.8],
    ['never-measured', 0.9],
  ]);
});
