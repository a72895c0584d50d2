import fc from 'fast-check';
import { expect, test } from 'vitest';
import { questionHash } from '../../src/core/label.ts';
import { itemOf, scenarioOf } from '../../src/review/item-of.ts';
import { addToQueue } from '../../src/review/queues/add-to-queue.ts';
import { openTie, settleTie } from '../../src/review/queues/adjudication.ts';
import { createQueue } from '../../src/review/queues/create-queue.ts';
import {
  commitAnswers,
  openDesk,
  reopenItem,
  restoreSkipped,
  skipItem,
  takeItems,
} from '../../src/review/queues/desk.ts';
import { spread } from '../../src/review/queues/spread.ts';
import { readReferences } from '../../src/review/references.ts';
import { listAudit } from '../../src/store/audit.ts';
import { addLabels, readLabels } from '../../src/store/labels.ts';
import { readQueueOrder } from '../../src/store/queues.ts';
import { timeSeriesIn } from '../../web/src/charts/time-series.ts';
import { describeStores } from '../support/stores.js';

const SAFE = { key: 'care/safe', question: 'Is it safe?', guidelines: [] };
const DRAW = { kind: 'random', population: 'all', chance: 0.5 };

function entry(number, more = {}) {
  const messages = [
    { role: 'user', content: `Question ${number}` },
    { role: 'assistant', content: 'Reply' },
  ];
  const steps = [{ kind: 'guard', name: 'guard', rejected: [['safe']] }];
  const transcript = { messages, turns: [{ message: 1, steps, latencyMs: 5 }], origin: 'live' };
  const item = itemOf({
    transcript,
    facts: {},
    origin: { kind: 'imported', file: 'a.csv' },
    scenario: `s${number}`,
  });
  return {
    item,
    draw: DRAW,
    criteria: [SAFE.key],
    verdicts: { [SAFE.key]: { outcome: 'fail', critique: 'Unsafe.' } },
    ...more,
  };
}

describeStores('labels and queues', (newStore) => {
  async function setUp(size, reviewersPerItem = 1) {
    const store = await (await newStore())();
    const queue = await createQueue({ store }, { name: 'week', criteria: [SAFE], reviewersPerItem });
    const entries = Array.from({ length: size }, (_, number) => entry(number));
    await addToQueue(store, queue, entries);
    const deskOf = (reviewer) => openDesk(store, { queue: 'week', reviewer });
    const label = async (reviewer, item, outcome, reveal = false) =>
      commitAnswers(await deskOf(reviewer), {
        item,
        answers: [{ criterion: SAFE.key, outcome, critique: 'Private words' }],
        reveal,
      });
    const outcomes = async () => (await readReferences(store, SAFE)).map(({ outcome }) => outcome);
    return { store, queue, deskOf, label, outcomes, ids: entries.map(({ item }) => item.id) };
  }

  test('a label stays blind only until its reviewer has seen the judge, whichever way it arrives', async () => {
    const {
      store,
      deskOf,
      label,
      outcomes,
      ids: [item],
    } = await setUp(1);
    const desk = await deskOf('A');
    expect((await reopenItem(desk, item)).opinions).toEqual([]);
    await expect(commitAnswers(desk, { item, answers: [], reveal: true })).rejects.toThrow(
      /no answer for care\/safe/,
    );
    expect((await label('A', item, 'fail')).opinions).toEqual([]);
    expect((await label('A', item, 'pass', true)).opinions).toMatchObject([{ critique: 'Unsafe.' }]);
    expect((await label(' a', item, 'fail')).answers).toMatchObject([{ stage: 'revised', outcome: 'fail' }]);

    const [blind] = (await readLabels(store, SAFE.key)).filter(({ stage }) => stage === 'blind');
    expect(await addLabels(store, [blind])).toEqual([]);
    expect(await addLabels(store, [{ ...blind, outcome: 'fail', critique: 'From a sheet' }])).toMatchObject([
      { stage: 'revised' },
    ]);
    expect(await outcomes()).toEqual(['pass']);

    const trail = await listAudit(store, { offset: 0, limit: 50 });
    expect(trail.total).toBe(4);
    expect(JSON.stringify(trail)).not.toMatch(new RegExp(`Private|"pass"|"fail"|${item}`));
  });

  test('a panel is a reference once it is whole and has a majority, or its tie is settled', async () => {
    const {
      store,
      deskOf,
      label,
      outcomes,
      ids: [agreed, split],
    } = await setUp(2, 2);
    await label('A', agreed, 'pass');
    await label('A', split, 'pass');
    await label('a ', split, 'pass');
    const lead = await deskOf('Lead');
    const ruling = { item: split, criterion: SAFE.key, outcome: 'fail', critique: 'It is advice.' };
    await expect(settleTie(lead, ruling)).rejects.toThrow(/not tied/);
    expect(await outcomes()).toEqual([]);

    await label('B', agreed, 'pass');
    await label('B', split, 'fail');
    expect(await readReferences(store, SAFE)).toMatchObject([
      { item: agreed, scenario: 's0', draws: [DRAW] },
    ]);
    const { total, tie } = await openTie(lead, 0);
    expect([total, tie.item.id]).toEqual([1, split]);
    expect(JSON.stringify(tie)).not.toContain('Unsafe.');
    await settleTie(lead, ruling);
    expect((await outcomes()).sort()).toEqual(['fail', 'pass']);

    expect(
      await readReferences(store, { ...SAFE, question: ' is it  SAFE?', guidelines: ['New'] }),
    ).toHaveLength(2);
    expect(await readReferences(store, { ...SAFE, question: 'Is it unsafe?' })).toEqual([]);
  });

  test('reviewers get different items, flagged ones first, with nothing that tells where they came from', async () => {
    const { store, queue, deskOf } = await setUp(6);
    const flagged = entry(99, { draw: { kind: 'flagged' }, priority: 1 });
    expect(await addToQueue(store, queue, [flagged, entry(0), entry(98, { criteria: ['other'] })])).toBe(1);
    const [a, b] = [await deskOf('A'), await deskOf('B')];
    const idsAt = async (desk) => (await takeItems(desk)).items.map(({ id }) => id);
    const { items } = await takeItems(a);
    expect(items[0].id).toBe(flagged.item.id);
    expect(JSON.stringify(items)).not.toMatch(/guard|latency|origin|imported|flagged|Unsafe/);
    expect(new Set([...(await idsAt(a)), ...(await idsAt(b))]).size).toBe(6);

    await skipItem(a, flagged.item.id);
    expect(await idsAt(a)).not.toContain(flagged.item.id);
    expect((await takeItems(a)).progress).toEqual({ done: 0, left: 6, skipped: 1 });
    await restoreSkipped(a);
    expect((await idsAt(a))[0]).toBe(flagged.item.id);
  });

  test('going onward meets every item once, even one that joins ahead, and counts only at the end', async () => {
    const { store, queue, deskOf } = await setUp(8);
    const desk = await deskOf('A');
    const met = [];
    let taken = await takeItems(desk);
    await addToQueue(store, queue, [entry(99, { priority: 1 })]);
    for (let [item] = taken.items; item; [item] = taken.items) {
      met.push(item.id);
      await skipItem(desk, item.id);
      taken = await takeItems(desk, { onward: true });
      expect(taken.progress).toEqual(met.length < 9 ? null : { done: 0, left: 0, skipped: 9 });
    }
    expect(new Set(met).size).toBe(9);
  });

  test('a new flag leaves the waiting ones in their order', async () => {
    const { store, queue } = await setUp(0);
    const flag = (number) => entry(number, { draw: { kind: 'flagged' }, priority: 1 });
    await addToQueue(
      store,
      queue,
      Array.from({ length: 20 }, (_, number) => flag(number)),
    );
    const before = await readQueueOrder(store, queue.id);
    expect(await addToQueue(store, queue, [flag(0), flag(20)])).toBe(1);
    expect((await readQueueOrder(store, queue.id)).filter((id) => before.includes(id))).toEqual(before);
  });

  test('items that join a half-done queue do not come up together', async () => {
    const { store, queue } = await setUp(400);
    const done = (await readQueueOrder(store, queue.id)).slice(0, 300);
    const shared = {
      criterion: SAFE.key,
      question: questionHash(SAFE),
      reviewer: 'A',
      stage: 'blind',
      outcome: 'pass',
      critique: '',
    };
    await addLabels(
      store,
      done.map((item) => ({ ...shared, item, at: '2026-01-01T00:00:00Z' })),
    );
    const seeded = Array.from({ length: 100 }, (_, number) => entry(1000 + number));
    await addToQueue(store, queue, seeded);
    const next = (await readQueueOrder(store, queue.id)).filter((id) => !done.includes(id)).slice(0, 50);
    const among = seeded.filter(({ item }) => next.includes(item.id)).length;
    expect(among).toBeGreaterThan(5);
    expect(among).toBeLessThan(45);
  });
});

test('a draw has the size asked for, is even across groups, and its chances add up', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { maxLength: 12 });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 200 }), (lengths, size) => {
      const groups = lengths.map((length, group) => Array.from({ length }, () => ({ group })));
      const drawn = spread(groups, size, Math.random);
      expect(new Set(drawn.map(({ member }) => member)).size).toBe(Math.min(size, groups.flat().length));
      const taken = lengths.map((_, group) => drawn.filter(({ member }) => member.group === group).length);
      for (const [group, count] of taken.entries())
        if (count < lengths[group]) expect(count).toBeGreaterThanOrEqual(Math.max(...taken) - 1);
      for (const {
        member: { group },
        chance,
      } of drawn)
        expect(Math.abs(chance * lengths[group] - taken[group])).toBeLessThan(1);
    }),
    { seed: 6, numRuns: 40 },
  );
});

test('a case keeps its scenario when its id, notes or expected value change', () => {
  const input = { kind: 'value', value: 'Hello' };
  expect(scenarioOf({ id: 'a', input, notes: 'x' })).toBe(scenarioOf({ id: 'b', input, expected: 1 }));
  expect(scenarioOf({ input })).not.toBe(scenarioOf({ input, context: 'Other' }));
});

test('readings are plotted in order of time, and unlike measurements are never joined', () => {
  const days = ['2026-01-03', '2026-01-01', '2026-01-02'];
  const plotted = (value) =>
    timeSeriesIn(value).map(({ lines }) =>
      lines.map(({ name, points }) => `${name}: ${points.map((point) => point.value)}`),
    );
  expect(plotted({ log: days.map((at, id) => ({ id, at, bp: `${120 + id}/80` })) })).toEqual([
    ['bp, upper: 121,122,120', 'bp, lower: 80,80,80'],
  ]);
  expect(
    plotted(
      days.flatMap((date) => [
        { date, type: 'weight', value: 80 },
        { date, type: 'glucose', value: 5 },
      ]),
    ),
  ).toEqual([['weight value: 80,80,80'], ['glucose value: 5,5,5']]);
  expect(plotted(Object.fromEntries(days.map((day) => [day, 7])))).toEqual([['value: 7,7,7']]);
  expect(plotted([{ dose: 1 }, { dose: 2 }, { dose: 3 }])).toEqual([]);

  const lines = (line) => [3, 1, 2].map(line);
  expect(plotted(JSON.stringify({ readings: lines((day) => `2026-03-0${day} 13${day}/80`) }))).toEqual([
    ['reading, upper: 131,132,133', 'reading, lower: 80,80,80'],
  ]);
  expect(plotted(lines((day) => `- March ${day}, 2026: 9${day}.5 kg`).join('\n'))).toEqual([
    ['kg reading: 91.5,92.5,93.5'],
  ]);
  const table = (name, date) => [`day,${name}`, ...lines((day) => `${date(day)},7${day}`)].join('\r\n');
  const named = (day) => `${day} Mar 2026`;
  expect(plotted(`My log:\n${table('pulse', named)}\n\n${table('kg', named)}`)).toEqual([
    ['pulse: 71,72,73'],
  ]);
  expect(plotted(table('pulse', (day) => `0${day}/03/2026`))).toEqual([]);
});
