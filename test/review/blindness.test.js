import { expect, test } from 'vitest';
import { run } from '../../src/gate/run.ts';
import { erase } from '../../src/monitor/privacy/erase.ts';
import { readReferences } from '../../src/review/references.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { createApi } from '../../src/server/create-api.ts';
import { conversation, SAFE } from '../monitor/support.js';
import { createProject } from '../support/project.js';
import { describeStores } from '../support/stores.js';
import { startClinic } from '../triage/support.js';

function signedIn(workspace, name) {
  const api = createApi(workspace, { kind: 'person', id: name, name, roles: ['clinician'] });
  const waiting = async () => (await api('takeItems', { queue: 'latest', reviewer: name })).items;
  return Object.assign(api, { waiting });
}

test('a reply whose verdict was read on a case’s or a triage item’s page is left for someone else', async () => {
  const { directory: config } = createProject({
    'countersign.yaml': {
      targets: { logged: { recorded: 'reply' } },
      suites: { main: { cases: 'cases.csv', rubrics: 'style.yaml' } },
    },
    'cases.csv': 'id,input,reply\na,Hi,Fine\nb,Hey,Hurry!\n',
    'style.yaml': { name: 'style', criteria: { calm: { check: { notMatches: '!' } } } },
  });
  await run({ config });
  await withWorkspace({ config }, async (workspace) => {
    const [first, second, third] = ['First', 'Second', 'Third'].map((name) => signedIn(workspace, name));
    await first('case', { run: 'latest', suite: 'main', id: 'a' });
    await third('cases', { run: 'latest' });
    const queue = { run: 'latest', size: 2, criteria: ['calm'], reviewersPerItem: 3, reviewer: 'Third' };
    await third('startQueue', queue);
    await second('backlogItem', { item: (await second('triage', {})).opened[0] });

    const replies = async (who) => (await who.waiting()).map(({ messages }) => messages[1].content).sort();
    expect([await replies(first), await replies(second), await replies(third)]).toEqual([
      ['Hurry!'],
      ['Fine'],
      ['Fine', 'Hurry!'],
    ]);
  });
});

describeStores('a conversation whose page was read', (newStore) => {
  test('can be labelled for triage, but not blind, even once it has gone on', async () => {
    const clinic = await startClinic(await newStore());
    const workspace = await clinic.open();
    const [reader, other] = ['Reader', 'Other'].map((name) => signedIn(workspace, name));
    await clinic.receive(conversation('c', ['Hi', 'No.']));
    await reader('conversationDetail', { id: 'c' });
    await clinic.receive(conversation('c', ['Hi', 'No.', 'Why?', 'Sorry.']));
    await reader('sendToReview', { id: 'c', reviewer: 'Reader' });

    const [item] = await reader.waiting();
    const answers = item.criteria.map((criterion) => ({ criterion, outcome: 'fail', critique: 'Curt.' }));
    const label = { queue: 'latest', reviewer: 'Reader', item: item.id, answers, reveal: false };
    expect((await reader('labelItem', label)).answers.map(({ stage }) => stage)).toEqual([
      'revised',
      'revised',
    ]);
    expect(await readReferences(clinic.store, { key: 'care/safe', question: SAFE.judge })).toEqual([]);
    expect([await reader.waiting(), await other.waiting()]).toEqual([[], [item]]);
    expect((await clinic.triage()).items).toContainEqual(
      expect.objectContaining({ kind: 'miss', criterion: 'care/safe' }),
    );

    await erase(workspace, [{ kind: 'conversation', id: 'c' }]);
    expect(await clinic.rows('reveals')).toEqual([]);
  });
});
