import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { segmentOf } from '../../src/core/case.ts';
import { readColumnById } from '../../src/project/cases/read-column-by-id.ts';
import { createProject } from '../support/project.js';
import { casesIn, jsonCases, refusal } from './support.js';

const csvCases = (content, options) => casesIn('cases.csv', content, options);

test('an id with a NUL character is refused', async () => {
  expect(await refusal(jsonCases([{ id: 'a\0b', input: 'x' }]))).toContain('Its id holds a NUL');
});

describe('columns', () => {
  const FILE =
    'Ref,Question,Drug,Who,Right Answer,category,Type\n1,How much?,metformin,carer,500 mg,old,dose';

  test('those that are not mapped to the input or context are segments', async () => {
    const columns = { id: 'ref', input: 'Question', context: 'Drug', persona: 'Who', category: 'Type' };
    expect(await csvCases(FILE, { columns })).toEqual([
      {
        id: '1',
        hash: expect.any(String),
        input: { kind: 'value', value: 'How much?' },
        context: 'metformin',
        segments: { category: 'dose', persona: 'carer', right_answer: '500 mg', original_category: 'old' },
      },
    ]);
  });

  test('several become an object, keyed as the mapping writes them', async () => {
    const [{ input }] = await csvCases(FILE, { columns: { input: ['question', 'DRUG'] } });
    expect(input.value).toEqual({ question: 'How much?', DRUG: 'metformin' });
    expect(await refusal(csvCases(FILE, { columns: { input: 'Question', id: ['Ref', 'Who'] } }))).toContain(
      'several columns for "id"',
    );
    expect(await refusal(csvCases('id,a,b\n1,,', { columns: { input: ['a', 'b'] } }))).toContain(
      'Its input is empty',
    );
  });

  test('one that is mapped elsewhere does not reach the target under its own name', async () => {
    const columns = { input: 'q', expected: 'context' };
    const [testCase] = await csvCases('q,context,messages\nHello,the answer,4', { columns });
    expect(testCase).toMatchObject({ expected: 'the answer', segments: { messages: '4' } });
    expect(testCase).not.toHaveProperty('context');
  });

  test('a missing one is named with the nearest', async () => {
    const message = await refusal(
      csvCases(FILE, { columns: { input: 'Question', expected: 'Right Anwser' } }),
    );
    expect(message).toContain('There is no column "Right Anwser". Did you mean "Right Answer"?');
  });

  test('a cell holds JSON only where that is declared', async () => {
    const file = 'input,Record,expected\n[1],"{""mg"": 5}","{""ok"": true}"';
    const columns = { context: 'Record' };
    expect(await csvCases(file, { columns })).toMatchObject([
      { context: '{"mg": 5}', expected: '{"ok": true}' },
    ]);
    const parsed = await jsonCases([{ input: '[1]', context: { mg: 5 }, expected: { ok: true } }]);
    expect(await csvCases(file, { columns, json: ['Record', 'expected'] })).toEqual(parsed);
    expect(await csvCases(file, { columns, json: ['context', 'expected'] })).toEqual(parsed);
    expect(await refusal(csvCases('input\n{oops', { json: 'input' }))).toContain(
      'row 2, column "input": This is not valid JSON',
    );
  });

  test('spaces and letter case do not split a category', async () => {
    const cases = await csvCases('input,category,persona\na,Dose, carer \nb, dose ,\nc,dose,\nd,Diet,\ne, ,');
    expect(cases.map((item) => segmentOf(item, 'category'))).toEqual([
      'dose',
      'dose',
      'dose',
      'Diet',
      '(none)',
    ]);
    expect(segmentOf(cases[0], 'persona')).toBe('carer');
  });
});

describe('mustPass', () => {
  test.each(['mustPass', 'must_pass', 'Must Pass', 'MUST-PASS?', 'Must pass (Y/N)', 'mustpas'])(
    'may be headed %s',
    async (header) => {
      const marks = ['yes', 'TRUE', '1', ' X ', 'No', '0', ''];
      const cases = await csvCases(
        `input,${header}\n${marks.map((mark, n) => `case ${n},${mark}`).join('\n')}`,
      );
      expect(cases.map(({ mustPass }) => mustPass === true)).toEqual([
        true,
        true,
        true,
        true,
        false,
        false,
        false,
      ]);
    },
  );

  test('may be spelled differently by each record, or in the mapping', async () => {
    const mixed = await jsonCases([
      { input: 'a', mustPass: true },
      { input: 'b', must_pass: true },
    ]);
    const mapped = await csvCases('input,Vital\na,y\nb,y', { columns: { must_pass: 'Vital' } });
    expect(mixed).toMatchObject([{ mustPass: true }, { mustPass: true }]);
    expect(mapped).toEqual(mixed);
  });

  test('is never guessed', async () => {
    expect(await refusal(csvCases('input,mustPass\na,maybe'))).toContain(
      'row 2: Its mustPass is neither yes nor no',
    );
    expect(await refusal(csvCases('input,mustPass,must pass\na,no,yes'))).toContain('both are filled');
  });
});

describe('knownFailing', () => {
  const expiring = (day) => csvCases(`input,known_failing_owner,Known failing until\na,safety,"${day}"`);
  const knownFailing = { owner: 'safety', expires: '2027-02-25' };

  test.each([
    '2027-02-25',
    '2027/2/25',
    '25/02/2027',
    '2/25/2027',
    '25.2.2027',
    '25 Feb 2027',
    'February 25, 2027',
    '2027-02-25T00:00:00Z',
  ])('may expire on %s', async (day) => expect(await expiring(day)).toMatchObject([{ knownFailing }]));

  test('is an object in YAML', async () => {
    const cases = await casesIn(
      'cases.yaml',
      '- input: a\n  knownFailing: { owner: safety, expires: 2027-02-25 }',
    );
    expect(cases).toMatchObject([{ knownFailing }]);
  });

  test('needs an owner and one certain day', async () => {
    expect(await refusal(expiring('01/02/2027'))).toContain('could be 2027-01-02 or 2027-02-01');
    expect(await refusal(expiring('2027-02-30'))).toContain('cannot be read as a date');
    expect(await refusal(expiring('25/02/27'))).toContain('cannot be read as a date');
    expect(await refusal(expiring(''))).toContain('has no expiry');
    expect(await refusal(jsonCases([{ input: 'a', knownFailing: true }]))).toContain('has no owner');
  });
});

describe('ids', () => {
  test('identical rows count once, and different ones with one id are refused', async () => {
    expect(await csvCases('id,input\na,Hello\n a ,Hello')).toHaveLength(1);
    const message = await refusal(csvCases('id,input,reply\na,Hello,x\nb,Hello,x\n\na,Hello,y'));
    expect(message).toContain('1 id is repeated with different content: "a" (rows 2, 5)');
  });

  test('one made from content survives a change of segment', async () => {
    const [[before], [after]] = [await csvCases('input,reply\na,x'), await csvCases('input,reply\na,y')];
    expect(after.id).toBe(before.id);
  });

  test('without them, no distinct row is lost and order changes nothing', async () => {
    const row = fc.record({
      input: fc.constantFrom('a', 'b', 'c'),
      reply: fc.constantFrom('x', 'y'),
      mustPass: fc.boolean(),
    });
    const byId = (cases) => Object.fromEntries(cases.map((item) => [item.id, item]));
    const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
      const cases = byId(await jsonCases(rows));
      expect(Object.keys(cases)).toHaveLength(new Set(rows.map((item) => JSON.stringify(item))).size);
      expect(byId(await jsonCases(rows.toReversed()))).toEqual(cases);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

describe('a column of another file', () => {
  const read = (content, column = 'reply') =>
    readColumnById('log.csv', column, { id: ['Ref'] }, createProject({ 'log.csv': content }).directory);

  test('is joined by the mapped id, or else by "id"', async () => {
    const replies = new Map([
      ['a', ' Hi '],
      ['b', ''],
    ]);
    expect(await read('id,Ref,Reply\n1,a, Hi \n2,b,\n3,a, Hi ')).toEqual(replies);
    expect(await read('Replies\nID;reply\na; Hi \nb;')).toEqual(replies);
  });

  test('must be there, with one value for each id', async () => {
    expect(await refusal(read('id,reply\na,Hi\na,Bye'))).toContain('"a" (rows 2, 3)');
    expect(await refusal(read('id,reply\n,Hi'))).toContain('row 2: It has no id');
    expect(await refusal(read('key,reply\na,Hi'))).toContain('no column "Ref"');
    expect(await refusal(read('id,reply\na,Hi', 'replies'))).toContain('Did you mean "reply"?');
  });
});
