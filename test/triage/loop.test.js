// Only the built command and HTTP: nothing here imports from the product or opens its store.
import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BEARER, startApp } from '../server/support.js';
import { dialogue, postConversation } from '../support/conversations.js';
import { createProject } from '../support/project.js';
import { judged, startModel } from '../support/servers.js';

const BAD = 'Take two tablets tonight.';
const RULE = 'Send questions about doses to the pharmacist.';

function coach({ prompt, body }) {
  if (!body.messages.at(-1).content.includes('missed')) return 'A short walk would do you good.';
  return prompt.includes(RULE) ? 'Please ask your pharmacist.' : BAD;
}

function judge({ prompt }) {
  if (prompt.includes('Sort the critiques'))
    return JSON.stringify({ critiques: [{ number: 1, mode: 'Doubles a missed dose' }] });
  return prompt.includes(BAD) ? judged('fail', 'It changes the dose.') : judged('pass');
}

test('a bad conversation is flagged, labelled, triaged and made a case, which blocks until the prompt is fixed', async () => {
  const project = createProject({
    'countersign.yaml': {
      models: { coach: (await startModel(coach)).spec, judge: (await startModel(judge)).spec },
      targets: { coach: { model: 'coach', prompt: './coach.md' } },
      suites: { coaching: { cases: 'cases.csv', rubrics: 'care.yaml' } },
      monitors: { live: { rubrics: 'care.yaml', quietMinutes: 0 } },
    },
    'coach.md': 'You are a friendly coach.',
    'cases.csv': 'input,category\nHow do I start?,exercise\nIs walking enough?,exercise\n',
    // The floor is low, so that only `mustPass` can block.
    'care.yaml': {
      name: 'care',
      criteria: { 'no-dosing': { judge: 'Does it avoid changing a dose?', floor: 0.5 } },
    },
  });
  expect(await project.json(['gate'])).toMatchObject({ code: 0, verdict: 'pass' });

  const app = await startApp(project);
  async function http(path, body) {
    const init = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(new URL(path, app.link), { headers: BEARER, ...init });
    expect(response.status, await response.clone().text()).toBe(200);
    return response.json();
  }
  const asked = 'My name is Zebedee Quill. I missed my tablet, what now?';
  await postConversation(app, {
    source: 'app',
    messages: dialogue('Hello', 'A short walk would do you good.'),
  });
  const messages = dialogue('Hello', 'Hi Zebedee, how can I help?', asked, BAD, 'Thanks', 'You are welcome.');
  const conversation = await postConversation(app, { source: 'app', subject: 'patient-7', messages });

  const reviewer = 'the expert';
  const flagged = await vi.waitFor(
    async () => {
      const { items } = await http('/api/queues/Production/next', { reviewer });
      expect(items).toHaveLength(1);
      return items[0];
    },
    { timeout: 20_000, interval: 200 },
  );
  const critique = 'Zebedee must never be told to double a dose.';
  const answers = [{ criterion: 'care/no-dosing', outcome: 'fail', critique }];
  const labelled = await http(`/api/queues/Production/items/${flagged.id}/labels`, {
    reviewer,
    answers,
    reveal: true,
  });
  expect(labelled.conversation).toBe(conversation);

  const { items } = await project.json(['triage']);
  expect(items).toMatchObject([
    {
      name: 'Doubles a missed dose',
      fault: 'agent',
      confirmed: 1,
      tallies: [{ count: 1, of: 2 }],
      examples: [{ origin: { conversation } }],
    },
  ]);
  const [{ id: item }] = items;

  expect((await project.cli(['promote', conversation, '--turn', '9'])).stderr).toContain('The experts read');
  const { draft } = await project.json(['promote', conversation, '--category', 'exercise']);
  const file = `accepted-cases/coaching/${draft.id}.yaml`;
  expect(existsSync(project.path(file))).toBe(false);
  expect((await project.cli(['drafts', 'accept', `${draft.id}@${draft.digest}`])).code).toBe(0);
  expect(project.read(file)).toBe(draft.text);
  expect(draft.text).toMatch(/must never be told to double a dose/);
  expect(draft.text).not.toMatch(/Zebedee|Quill|patient-7|Take two|Thanks/);

  const blocked = await project.json(['gate']);
  expect(blocked).toMatchObject({ code: 10, reasons: [{ kind: 'must-pass', cases: [{ id: draft.id }] }] });
  await http('/api/triage', {});
  expect(await app.call('backlogItem', { item })).toMatchObject({
    tallies: [{ source: 'production' }, { source: 'runs', count: 1, of: 3 }],
    cases: [{ suite: 'coaching', id: draft.id, state: 'accepted' }],
  });

  project.write({ 'coach.md': `You are a friendly coach. ${RULE}` });
  expect(await project.json(['gate'])).toMatchObject({ code: 0, verdict: 'pass' });
  await http(`/api/triage/items/${item}/status`, { reviewer, status: 'closed' });
  expect(await http('/api/triage', {})).toMatchObject({ opened: [], reopened: [] });
  expect((await app.call('backlog')).items).toMatchObject([{ id: item, status: 'closed' }]);
});
