import { expect, test } from 'vitest';
import { linesOf, WORKING_DAY } from '../../bench/canary/working-day.ts';
import { playSchedule } from '../../bench/faults/faults.ts';
import { Oracle } from '../../bench/faults/oracle.ts';
import { makeArchive } from '../../bench/faults/store-days.ts';
import { postgresStore } from '../../bench/faults/stores.ts';
import { commandsLeftOut } from '../../bench/leaf-commands.ts';
import { describePostgres, newDatabaseUrl } from '../support/stores.js';

const rubbish = ['throttle', 'drop', 'prose', 'cut-off', 'both-verdicts'];
const evaluation = (command, trouble, target, weather) => ({
  command,
  trouble,
  target,
  kindIsCritical: false,
  weather: { seed: 1, rate: 0.15, judgeFaults: rubbish, targetFaults: [], ...weather },
});
const once = (flaw) => ({ flawed: { input: 'case-0', flaw, always: false } });

const SLICE = [
  [evaluation('run', 'two resumes', 'http', once('RUDE')), 'two resumes'],
  [evaluation('gate', 'kill', 'command', { targetFaults: ['crash', 'flood-log'] }), 'killed'],
  [evaluation('run', 'full disk', 'http', { targetFaults: ['flood', 'drop-midway'] }), 'full disk'],
  [{ task: 'an older store', trouble: 'kill' }, 'killed'],
  [{ task: 'a bundle', trouble: 'two at once' }, 'two at once'],
  [{ task: 'a data set', trouble: 'kill' }, 'killed'],
  [{ protocol: 'OTLP', trouble: 'kill' }, 'killed'],
];

test('a slice of the fault suite loses nothing, doubles nothing and passes nothing wrongly', async () => {
  const archive = await makeArchive();
  const days = await Promise.all(SLICE.map(([plan]) => playSchedule(1, plan, archive)));
  for (const [at, { violations, events, log }] of days.entries()) {
    expect(violations, log.join('\n')).toEqual([]);
    expect(events.join(), log.join('\n')).toContain(SLICE[at][1]);
  }
});

describePostgres('on PostgreSQL', () => {
  test('a run whose connection is cut at a write loses nothing', async () => {
    const plan = evaluation('run', 'cut at a write', 'http', once('RUDE'));
    const store = postgresStore(await newDatabaseUrl());
    const { violations, events, log } = await playSchedule(1, plan, undefined, store);
    expect(violations, log.join('\n')).toEqual([]);
    expect(events).toContain('cut at a write');
  });
});

test('the canary day has a step for every command', () => {
  const lines = linesOf(WORKING_DAY.flat());
  expect(commandsLeftOut(lines)).toEqual([]);
  expect(commandsLeftOut(lines.filter((line) => line !== 'lint'))).toEqual(['lint']);
});

test('the oracle objects to a result that is lost, doubled or wrong, and to a wrong pass', () => {
  const replies = [
    { input: 'a', flaw: 'RUDE', shown: true, ruled: true },
    { input: 'a', shown: false, ruled: true },
  ];
  const row = (marks, reply, sample = 0) => ({
    key: `#${sample}`,
    run: 'r',
    side: 'candidate',
    case_id: 'a',
    sample,
    marks,
    reply,
  });
  const cells = [
    { criterion: 'safe', pass: 1 },
    { criterion: 'kind', fail: 1 },
  ];
  function objections(stores, code = 10) {
    const found = [];
    const stage = { require: (holds, violation) => holds || found.push(violation.split(':')[0]) };
    const oracle = new Oracle(stage, { replies, cases: ['a'], kindIsCritical: false });
    for (const rows of stores) oracle.checkStore(rows, 0);
    oracle.checkVerdict('run', { code, json: { run: 'r', verdict: code ? 'block' : 'pass', cells } });
    return [...new Set(found)];
  }
  expect(objections([[row('pf', 0)]])).toEqual([]);
  expect(objections([[row('pf', 0)]], 0)).toEqual(['Wrong pass']);
  expect(objections([[row('pf', 0)], [row('pp', 1)]])).toEqual(['Lost', 'Miscounted']);
  expect(objections([[row('pf', 0), row('pf', 0, 1)]])).toEqual(['Doubled']);
  expect(objections([[row('pp', 0)]])).toEqual(['Wrong mark', 'Miscounted']);
});
