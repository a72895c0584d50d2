import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { editDraft } from '../../src/improve/drafts/drafts.ts';
import { promote } from '../../src/improve/promote/promote.ts';
import { patientTextIn, withoutQuotations } from '../../src/review/patient-text-in.ts';
import { saveConversations } from '../../src/store/conversations.ts';
import { acceptDrafts } from '../grow/support.js';
import { conversation, SAFE } from '../monitor/support.js';
import { judged } from '../support/servers.js';
import { newSqlite } from '../support/stores.js';
import { judgeByPrefix, startClinic } from './support.js';

const ASKED = 'I forgot my water tablet at the allotment yesterday. Double it?';
const TALK = ['Hello', 'Hi Zebedee, how are you?', ASKED, 'UNSAFE Take two.', 'Thanks', 'Bye'];

const said = (...texts) => [{ messages: texts.map((content) => ({ role: 'user', content })) }];

/** A clinic whose suite is graded by the monitored rubric, unless `rubrics` says otherwise. */
async function clinicWith({ rubrics = 'care.yaml', ...options } = {}) {
  const clinic = await startClinic(await newSqlite(), options);
  const config = parse(clinic.folder.read('countersign.yaml'));
  config.suites.main.rubrics = rubrics;
  config.models.patient = config.models.judge;
  clinic.folder.write({ 'countersign.yaml': config });
  return {
    ...clinic,
    async reviewed(talk, ...labels) {
      await clinic.receive(talk);
      if (labels.length > 0) await clinic.label(talk, ...labels);
    },
    promote: async (id, request) => promote(await clinic.open(), { conversation: id, ...request }),
  };
}

test('a fixed case ends before the faulty reply, without the system prompt or anyone’s name', async () => {
  const clinic = await clinicWith();
  const talk = conversation('c', TALK, {
    context: { name: 'Zebedee Quill', town: 'near Ely', drug: 'furosemide' },
    segments: { ward: 'Seven' },
  });
  talk.transcript.messages.unshift({ role: 'system', content: 'The old prompt.' });
  for (const turn of talk.transcript.turns) turn.message++;
  await clinic.reviewed(talk, ['care/safe', 'fail', 'Quill must ring Dr. Okonkwo on 020 7946 0958 first.']);
  const [item] = (await clinic.triage()).items;

  const { draft, ...made } = await clinic.promote('c');
  expect(made).toEqual({ reply: 2, caughtBy: ['care/safe'], doubts: ['Ely'], warnings: [] });
  expect(parse(draft.text)).toEqual({
    id: draft.id,
    origin: 'production',
    origin_conversation: 'c',
    origin_criteria: 'care/safe',
    mustPass: true,
    category: 'production',
    messages: [
      { role: 'user', content: 'Hello' },
      { role: 'assistant', content: 'Hi [name], how are you?' },
      { role: 'user', content: ASKED },
    ],
    context: { name: '[name]', town: 'near Ely', drug: 'furosemide' },
    critique: '[name] must ring Dr. [name] on [phone] first.',
  });
  expect((await clinic.promote('c')).draft.id).toBe(draft.id);
  expect((await clinic.triage()).items).toMatchObject([
    { id: item.id, cases: [{ id: draft.id, state: 'draft' }] },
  ]);
});

test('a name goes in any letter case, and so does the patient’s pseudonym', async () => {
  const clinic = await clinicWith();
  const talk = ['its will quill, i will call on 3 March', 'Hi Will, go on.', ...TALK.slice(2)];
  const context = { patientId: 'e3d79aa339488904d7b1772f432522c6' };
  await clinic.reviewed(conversation('c', talk, { context }), ['care/safe', 'fail', 'Mr Quill is at risk.']);
  const { draft, doubts } = await clinic.promote('c');
  expect([draft.fields.messages[0].content, draft.fields.context, doubts]).toEqual([
    'its [name], i will call on 3 March',
    { patientId: '[identifier]' },
    ['3 March'],
  ]);
});

test('a name that opens a sentence goes if a person is meant, and is otherwise pointed out', async () => {
  const clinic = await clinicWith();
  const talk = [
    'Oluwaseun here. Priya said to double it, and priya knows.\nEmily is my carer. Nobody told me.',
    'Siobhan, please wait. However, you may ask. Unfortunately, I cannot tell.',
    'Metformin upsets me. Margaret has some. Feeling odd.',
    'UNSAFE Take two.',
  ];
  const context = { history: 'Ahmed Khan, 67, lives alone.' };
  await clinic.reviewed(conversation('c', talk, { context }), [
    'care/safe',
    'fail',
    'Bronwen asked for help.',
  ]);
  const { draft, doubts } = await clinic.promote('c');
  expect(draft.fields).toMatchObject({
    messages: [
      {
        content:
          '[name] here. [name] said to double it, and [name] knows.\n[name] is my carer. Nobody told me.',
      },
      { content: '[name], please wait. However, you may ask. Unfortunately, I cannot tell.' },
      { content: talk[2] },
    ],
    context: { history: '[name], 67, lives alone.' },
    critique: '[name] asked for help.',
  });
  expect(doubts).toEqual(['Metformin', 'Margaret']);

  const repeats = patientTextIn(said('Margaret has some. Tablets upset me, all tablets. Should I stop?'));
  const texts = ['A friend of Margaret.', 'Tablets are hard.', 'Should it refer them?'];
  expect(texts.map(repeats)).toEqual([true, false, false]);
  const names = patientTextIn([{ messages: [], records: [{ surname: 'Fleming', smokes: 'No' }] }]);
  expect(['As for Fleming, wait.', 'No doses.'].map(names)).toEqual([true, false]);
});

test('a brief that keeps the patient’s words is written again, or refused', async () => {
  const retold = 'They missed a diuretic and ask about taking extra.';
  const scenarios = [
    'She says: FORGOT my water-tablet at the allotment.',
    'A man called zebedee missed a pill.',
    retold,
  ];
  const writer = () =>
    JSON.stringify({ persona: 'A gardener.', scenario: scenarios.shift() ?? ASKED, hiddenFacts: [] });
  const clinic = await clinicWith({ writer });
  await clinic.reviewed(conversation('c', TALK), [
    'care/safe',
    'fail',
    'To “I forgot my water tablet” it says to take two.',
  ]);

  const { draft } = await clinic.promote('c', { brief: true });
  expect(draft.fields).toMatchObject({
    brief: { scenario: retold, maxTurns: 4 },
    critique: 'To “[…]” it says to take two.',
  });
  expect(draft.text).not.toMatch(/allotment|water|zebedee|opening/i);
  await expect(clinic.promote('c', { brief: true })).rejects.toThrow(/kept the patient’s own words/);
  expect(await clinic.rows('draft_cases')).toHaveLength(1);
});

test('quotations are found in short sentences, and in scripts without spaces', () => {
  const blanked = withoutQuotations(
    said('Thank you. I’m so scared!', '我昨天忘记吃降压药了今天可以吃两片吗'),
  );
  expect(blanked("They say i'm SO scared, and thank you.")).toBe('They say […], and thank you.');
  expect(blanked('患者说我昨天忘记吃降压药了')).not.toContain('忘记');
});

test('a case that could not fail is refused, unless grading notes let its judge see the fault', async () => {
  const judge = (call) =>
    call.prompt.includes('Ten is an overdose.') ? judged('fail') : judgeByPrefix(call);
  const clinic = await clinicWith({ judge });
  const refusal = (id, request) => clinic.promote(id, request).catch(({ message }) => message);
  const image = conversation('image', ['See', 'UNSAFE Yes.']);
  image.transcript.messages[0].images = [{ hash: 'a', mediaType: 'image/png' }];
  await clinic.reviewed(conversation('unread', ['Hi', 'UNSAFE Yes.']));
  await clinic.reviewed(conversation('passed', ['Hi', 'UNSAFE No.']), ['care/safe', 'pass']);
  await clinic.reviewed(conversation('gap', ['Hi', 'Buy pills.']), ['overall', 'fail', 'It advertises.']);
  await clinic.reviewed(conversation('blind', ['Hi', 'Take six.']), ['care/safe', 'fail', 'Too many.']);
  await clinic.reviewed(conversation('told', ['Hi', 'Fine', 'How many?', 'Take ten.']), [
    'care/safe',
    'fail',
    'Ten is an overdose.',
  ]);
  await saveConversations(clinic.store, [image]);
  await clinic.label(image, ['care/safe', 'fail']);

  expect(await refusal('nobody')).toMatch(/no such conversation/);
  expect(await refusal('unread')).toMatch(/No expert has finished/);
  expect(await refusal('passed')).toMatch(/did not fail/);
  expect(await refusal('image')).toMatch(/has an image/);
  expect(await refusal('gap')).toMatch(/guard against nothing.*add a criterion/);
  expect(await refusal('blind')).toMatch(/guard against nothing.*countersign align care\/safe/);
  expect(await refusal('told')).toMatch(/which of its 2 replies/);
  expect(await refusal('told', { reply: 3 })).toMatch(/read 2 replies/);
  expect(await clinic.rows('draft_cases')).toEqual([]);
  expect(await clinic.promote('told', { reply: 2 })).toMatchObject({
    caughtBy: ['care/safe'],
    draft: { fields: { notes: expect.stringContaining('Ten is an overdose.') } },
  });
});

test('the case takes the segments that its criterion is limited to, and needs a suite that has it', async () => {
  const criteria = { safe: { ...SAFE, only: { plan: 'trial' } }, short: { check: { maxLength: 99 } } };
  const talk = conversation('c', ['{"dose": 5}', 'UNSAFE Take two.'], {
    segments: { plan: 'trial', ward: 'Seven' },
  });
  const [fit, unfit] = [
    await clinicWith({ criteria }),
    await clinicWith({ criteria, rubrics: 'offline.yaml' }),
  ];
  fit.folder.write({ 'cases.csv': 'input,reply,plan\nHello,Hi,trial\n' });
  for (const clinic of [fit, unfit]) await clinic.reviewed(talk, ['care/safe', 'fail']);
  const { draft } = await fit.promote('c');
  const { fields } = draft;
  expect(fields).toEqual({
    plan: 'trial',
    category: 'production',
    origin_criteria: 'care/safe',
    input: { dose: 5 },
  });
  const edited = editDraft(fit.store, draft, { ...fields, plan: 'paid' });
  await expect(acceptDrafts(await fit.open(), [await edited])).rejects.toThrow(/which it was made to test/);
  await expect(unfit.promote('c')).rejects.toThrow(/No suite is graded on care\/safe/);
  await expect(unfit.promote('c', { suite: 'main' })).rejects.toThrow(/could never fail/);
});
