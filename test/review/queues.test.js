import { expect, onTestFinished, test } from 'vitest';
import { parseRubric } from '../../src/project/load-rubric.ts';
import { commitAnswers, openDesk } from '../../src/review/queues/desk.ts';
import { readMedia } from '../../src/store/cases.ts';
import { readDraws, readItems } from '../../src/store/items.ts';
import { openStore } from '../../src/store/open-store.ts';
import { readQueueOrder } from '../../src/store/queues.ts';
import { clinic, RUBRIC } from './clinic.js';

const DRAFT = {
  criteria: [
    {
      id: 'Refers On!',
      question: 'Does it name: someone to ask?',
      guidelines: ['A pharmacist counts.', 'So does Quillfeather.'],
      critiques: [1, 2],
    },
    {
      id: 'quoting',
      question: 'Does it answer "I forgot my evening tablet again"?',
      guidelines: [],
      critiques: [1],
    },
    { id: 'invented', question: 'Does it rhyme?', guidelines: [], critiques: [99] },
  ],
};

test('queues are drawn from a run, labelled by a panel, settled and turned into criteria', async () => {
  const prompts = [];
  const project = await clinic({ writer: (prompt) => prompts.push(prompt) && JSON.stringify(DRAFT) });
  const { run } = await project.json(['run']);
  const review = (...args) => project.json(['review', ...args]);
  const [panel, open, mistyped] = await Promise.all([
    review('create', '--name', 'panel', '--size', '10', '--panel', '2'),
    review('create', '--open', '--size', '2'),
    review('create', '--by', 'categry'),
  ]);
  expect([mistyped.code, mistyped.error.message]).toEqual([
    2,
    expect.stringContaining('Did you mean "category"'),
  ]);

  const store = await openStore(project.directory, 'tester');
  onTestFinished(() => store.close());
  const draws = [...(await readDraws(store, 'care/warm')).values()].flat();
  expect(draws.map(({ chance }) => chance).sort()).toEqual([...Array(6).fill(0.3), ...Array(4).fill(1)]);

  async function label({ queue }, reviewer, outcomeOf) {
    const desk = await openDesk(store, { queue: queue.id, reviewer });
    const ids = await readQueueOrder(store, queue.id);
    for (const [index, item] of ids.entries()) {
      const answers = queue.criteria.map(({ key }) => ({
        criterion: key,
        outcome: outcomeOf(key, index),
        critique: 'Whom should they ask?',
      }));
      await commitAnswers(desk, { item, answers, reveal: false });
    }
    return ids;
  }
  await label(panel, 'A', (_, index) => (index < 5 ? 'fail' : 'pass'));
  const ids = await label(panel, 'B', (key, index) =>
    index < (key === 'care/warm' ? 2 : 5) ? 'fail' : 'pass',
  );
  await label(open, 'A', () => 'fail');

  const ruling = ['--settle', ids[2], '--criterion', 'care/warm', '--fail', '--reason', 'Too brisk.'];
  expect((await project.cli(['review', 'adjudicate', 'panel', ...ruling])).stdout).toMatch(
    /^Settled. 2 ties.*A \(Fail\).*B \(Pass\)/s,
  );

  project.write({
    'care.yaml': {
      ...RUBRIC,
      criteria: { ...RUBRIC.criteria, 'no-dose': { judge: 'Is it free of advice?' } },
    },
  });
  const [status, list, draft] = await Promise.all([
    project.cli(['review', 'show', 'panel']),
    project.cli(['review']),
    review('draft', open.queue.id, '--out', 'drafted.yaml'),
    project.cli(['runs', 'prune', run]),
  ]);
  expect(status.stdout).toMatch(
    /care\/warm +8 +2 +70% 7\/10 .* 0\.37\n +care\/no-dose +10 +0 +100% 10\/10 .* 1\.00/,
  );
  expect(status.stdout).toMatch(
    /disagree on care\/warm.*question of care\/no-dose has changed.*Settle 2 ties/s,
  );
  expect(list.stdout).toMatch(/panel +10\/10 +2 criteria/);

  expect(draft.withheld).toBe(2);
  expect(prompts.join()).not.toContain('Quillfeather');
  expect(parseRubric(project.read('drafted.yaml'), 'drafted.yaml').criteria).toMatchObject([
    {
      id: 'refers-on',
      spec: { judge: 'Does it name: someone to ask?', guidelines: ['A pharmacist counts.'] },
      rules: { advisory: true },
    },
  ]);

  const [item] = await readItems(store, ids);
  expect((await review('create', run)).error.message).toMatch(/no run/);
  expect(await readMedia(store, item.transcript.messages[0].images[0].hash)).toBeDefined();
});
