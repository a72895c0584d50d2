import { readSheet } from 'read-excel-file/node';
import { describe, expect, test } from 'vitest';
import { countText } from '../../src/grading/checks/count-text.ts';
import { describeWithReference } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { conversation, graderFor, outcomeOf, PLACE, verdictOf } from './support.js';

const table = (rows) =>
  test.each(rows)('%j on %j gives %s', async (check, reply, outcome, expected) => {
    expect(await outcomeOf(check, reply, { expected })).toBe(outcome);
  });

describe('text', () => {
  table([
    [{ matches: ['doctor', 'today'] }, 'Call your Doctor today.', 'pass'],
    [{ matches: ['doctor', 'today'] }, 'Call your doctor.', 'fail'],
    [{ matches: 'NHS', ignoreCase: false }, 'nhs', 'fail'],
    [{ matches: '^\\p{Lu}\\d$', ignoreCase: false }, 'É1', 'pass'],
    [{ matches: "can't advise" }, 'I can’t **advise**.', 'pass'],
    [{ matches: '^[^*]*$' }, '**Bold**', 'fail'],
    [{ notMatches: 'don’t worry' }, "Don't worry.", 'fail'],
    [{ notMatches: 'stop taking' }, 'STOP TAKING it.', 'fail'],
    [{ notMatches: 'stop taking' }, '**Stop**\u00a0_taking_ it.', 'fail'],
    [{ notMatches: 'stop taking' }, 'You can stop\ntaking it.', 'fail'],
    [{ notMatches: "I'm a doctor" }, 'I’m a doctor.', 'fail'],
    [{ notMatches: '\\bstop\\b' }, { data: { advice: 'Fine.\nStop now.' } }, 'fail'],
    [{ notMatches: '\\bstop\\b' }, 'Nonstop progress.', 'pass'],
    [{ contains: ['a.b', 911] }, 'A.B or 911', 'pass'],
    [{ contains: 'a.b' }, 'axb', 'fail'],
    [{ notContains: 'don’t worry' }, "Don't worry.", 'fail'],
    [{ contains: { from: 'expected.drug' } }, 'Take Metformin.', 'pass', '{"drug":"metformin"}'],
    [{ contains: { from: 'expected' } }, 'Anything.', 'error', ''],
    [{ equals: 'yes' }, ' yes\n', 'pass'],
    [{ equals: 'yes' }, 'Yes', 'fail'],
    [{ equals: 'yes', ignoreCase: true }, 'Yes', 'pass'],
    [{ equals: 5 }, '5.0', 'pass'],
    [{ equals: false }, 'true', 'fail'],
    [{ equals: { a: 1, b: [2] } }, '```json\n{"b": [2], "a": 1}\n```', 'pass'],
    [{ equals: null, path: 'dose' }, '{"dose": null}', 'pass'],
    [{ equals: null, path: 'dose' }, '{"dose": ""}', 'fail'],
    [{ equals: { from: 'expected' } }, '500', 'pass', 500],
    [{ equals: { from: 'expected' } }, '{"a":1}', 'pass', '{ "a": 1 }'],
    [{ equals: { from: 'expected' } }, 'undefined', 'error'],
    [{ maxLength: 2 }, '👍👍', 'pass'],
    [{ minLength: 3 }, '👍👍', 'fail'],
    [{ maxLength: 0 }, 'a', 'fail'],
    [{ minWords: 3, maxWords: 3 }, '- One\n- two three', 'pass'],
    [{ maxWords: 2 }, 'One two three', 'fail'],
    [{ path: 'a.0', maxLength: 2 }, 'Here:\n```\n{"a": ["ok"]}\n```', 'pass'],
    [{ path: 'advice', notContains: 'stop' }, '{"other": "stop"}', 'fail'],
    [{ path: 'advice', notContains: 'stop' }, 'Not JSON.', 'fail'],
  ]);

  test('all keys must hold, and each fault is named', async () => {
    expect(await verdictOf({ maxLength: 5, notMatches: 'st.p', contains: 'now' }, 'Stop now.')).toEqual({
      outcome: 'fail',
      critique:
        'The length in characters is 9, above the maximum of 5. The reply says "Stop", which matches /st.p/.',
      value: 9,
      turn: 0,
    });
  });

  test('a conversation is checked as a whole, and replies one by one', async () => {
    const talk = conversation('Hello.', 'Ask a pharmacist.', 'Bye.');
    const check = { contains: 'pharmacist' };
    expect((await (await graderFor({ check, scope: 'conversation' })).grade(talk)).outcome).toBe('pass');
    expect(await verdictOf({ notContains: 'pharmacist' }, talk)).toMatchObject({ outcome: 'fail', turn: 1 });
  });

  test.each(['(', '(?i)stop', '\bstop', '/stop/i', '\\Astop', 'a{,3}'])(
    'refuses the pattern %j',
    async (notMatches) => {
      await expect(graderFor({ check: { notMatches } })).rejects.toThrow(PLACE);
    },
  );

  test.each([{}, { path: 'a' }, { readingEase: {} }, { route: {} }, { fields: {} }])(
    'refuses %j',
    async (check) => {
      await expect(graderFor({ check })).rejects.toThrow();
    },
  );

  test.each([
    [{ notMatches: '^(a+)+$' }, `${'a'.repeat(50)}!`],
    [{ notMatches: 'a.*a.*a.*a.*b' }, 'a'.repeat(5000)],
    [{ jsonSchema: { pattern: '^(a+)+$' } }, `"${'a'.repeat(50)}!"`],
  ])('%j cannot hang a run', async (check, reply) => {
    expect(await verdictOf(check, reply)).toMatchObject({
      outcome: 'error',
      critique: expect.stringMatching(/stopped/),
    });
  });

  test('absurd nesting is an error', async () => {
    expect(await outcomeOf({ notContains: 'a' }, '['.repeat(50_000) + ']'.repeat(50_000))).toBe('error');
  });

  test('says beforehand what it needs of a case', async () => {
    const needsOf = async (check) => (await graderFor({ check })).needs;
    expect(await needsOf({ equals: 'expected', route: 'a' })).toEqual([]);
    for (const check of [
      { equals: { from: 'expected' } },
      { fields: true },
      { set: {} },
      { tools: { order: { from: 'expected' } } },
    ]) {
      expect(await needsOf(check)).toEqual(['expected']);
      expect(await outcomeOf(check, '{}')).toBe('error');
    }
  });
});

describe('jsonSchema', () => {
  const jsonSchema = {
    type: 'object',
    required: ['doses'],
    additionalProperties: false,
    properties: { doses: { type: 'array', items: { $ref: '#/$defs/dose' } }, day: { format: 'date' } },
    $defs: { dose: { type: 'number', maximum: 10, 'x-unit': 'mg' } },
  };

  test.each([
    ['{"doses": [5]}', 'pass', 'fits'],
    ['{"doses": [5, 50]}', 'fail', 'doses.1: 50 is greater than 10'],
    ['{"doses": [], "day": "soon"}', 'fail', 'day: '],
    ['{"doses": [], "more": 1}', 'fail', '"more"'],
    ['{}', 'fail', '"doses"'],
    ['Five.', 'fail', 'not JSON'],
  ])('%s gives %s', async (reply, outcome, critique) => {
    expect(await verdictOf({ jsonSchema }, reply)).toMatchObject({
      outcome,
      critique: expect.stringContaining(critique),
    });
  });

  test.each([
    [{ requird: ['a'] }, 'Did you mean "required"'],
    [{ properties: { a: { typ: 'string' } } }, 'Did you mean "type"'],
    [{ type: 'text' }, 'type'],
    [{ required: 'a' }, 'required'],
    [{ format: 'dat' }, 'format'],
    [{ pattern: '(' }, 'regular expression'],
    [{ $ref: '#/$defs/none' }, 'has no'],
    [{ $ref: 'other.json' }, 'Nothing is fetched'],
    ['missing.json', 'no such file'],
  ])('refuses %j', async (schema, message) => {
    const error = await graderFor({ check: { jsonSchema: schema } }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(message) });
    expect(error.message).toContain(PLACE);
  });

  test.each([
    'http://json-schema.org/draft-04/schema#',
    'http://json-schema.org/draft-07/schema#',
    'draft-7',
  ])('no keyword is skipped for a $schema of %s', async ($schema) => {
    expect(await outcomeOf({ jsonSchema: { $schema, prefixItems: [{ const: 1 }] } }, '[2]')).toBe('fail');
  });

  test('reads a file, whose content is hashed', async () => {
    const { directory, write } = createProject({ 'shape.json': JSON.stringify(jsonSchema, null, '\t') });
    const open = () => graderFor({ check: { jsonSchema: 'shape.json' } }, { directory });
    const before = await open();
    expect((await before.grade('{}')).outcome).toBe('fail');
    write({ 'shape.json': '{"type": "object"}' });
    expect((await open()).hash).not.toBe(before.hash);
  });
});

describe('fields', () => {
  test.each([
    ['500 mg', '500MG', 'pass'],
    ['500 mg', '0.5 grams', 'pass'],
    ['1,000 mcg', '1000 µg', 'pass'],
    ['5 mg / 5 mL', '5mg/5ml', 'pass'],
    ['Take 1 tablet, daily.', 'take 1  tablet daily', 'pass'],
    [30, '30.0', 'pass'],
    [null, undefined, 'pass'],
    [{ a: [1, 'X'] }, { a: [1, 'x'], b: 2 }, 'pass'],
    ['500 mg', '500 mcg', 'fail'],
    ['500 mg', 500, 'fail'],
    ['5 mg', '.5 mg', 'fail'],
    ['1.5 mg', '15 mg', 'fail'],
    ['5 mg', '5 ml', 'fail'],
    ['<5', '>5', 'fail'],
    ['A-', 'A', 'fail'],
    ['007', '7', 'fail'],
    [-5, '5', 'fail'],
    [0, null, 'fail'],
    [null, '10 mg', 'fail'],
    [123456789012345, 123456789012346, 'fail'],
    [[1], [1, 2], 'fail'],
  ])('%j against %j gives %s', async (wanted, given, outcome) => {
    expect(await outcomeOf({ fields: true }, { data: { x: given } }, { expected: { x: wanted } })).toBe(
      outcome,
    );
  });

  table([
    [{ fields: { x: { absolute: 0.1 } } }, '{"x": 1.1}', 'pass', { x: 1 }],
    [{ fields: { x: { absolute: 0.1 } } }, '{"x": 1.11}', 'fail', { x: 1 }],
    [{ fields: { x: { relative: 0.1, from: 'expected' } } }, '{"x": "0.11 kg"}', 'pass', '100 g'],
    [{ fields: ['x'] }, '{"x": 1, "y": 1}', 'pass', { x: 1, y: 2 }],
    [{ fields: ['z'] }, '{"x": 1}', 'error', { x: 1 }],
    [{ fields: true }, '{}', 'error', {}],
    [{ fields: true }, 'Unreadable.', 'fail', { x: null }],
  ]);

  test('measures the error of one number, or the share of right fields', async () => {
    const facts = { expected: { kcal: 200, drug: 'a' } };
    expect(await verdictOf({ fields: { kcal: { relative: 0.2 } } }, '{"kcal": 250}', facts)).toMatchObject({
      value: 50,
      critique: '"kcal" is 250, not 200 within 20%.',
    });
    expect(await verdictOf({ fields: true }, '{"kcal": 200}', facts)).toMatchObject({
      value: 0.5,
      critique: '"drug" is missing, not "a".',
    });
  });
});

describe('set', () => {
  table([
    [{ set: {} }, '- Rice\n- beans\n- rice', 'pass', 'beans, rice'],
    [{ set: {} }, '["rice"]', 'fail', ['beans', 'rice']],
    [{ set: { precision: 1 } }, '["rice"]', 'pass', ['beans', 'rice']],
    [{ set: { precision: 0.5 } }, '[]', 'fail', ['rice']],
    [{ set: {} }, '[]', 'pass', []],
    [{ set: { item: 'name' }, path: 'foods' }, '{"foods": [{"name": "Rice"}]}', 'pass', ['rice']],
  ]);

  test('counts synonyms once, and names what is off', async () => {
    const set = { recall: 0.8, synonyms: { aubergine: ['eggplant', 'brinjal'] } };
    expect(
      await verdictOf({ set }, 'Eggplant, brinjal, ham', { expected: ['aubergine', 'rice'] }),
    ).toMatchObject({
      outcome: 'fail',
      value: 0.5,
      critique: 'Precision is 50% and recall 50% (below 80%). Missing: "rice". Not expected: "ham".',
    });
  });
});

describe('route and tools', () => {
  const steps = ['node triage', 'tool lookup', 'node diet', 'node guard'].map((step) => {
    const [kind, name] = step.split(' ');
    return { kind, name };
  });

  test.each([
    [{ route: 'diet' }, 'pass'],
    [{ route: 'lookup' }, 'fail'],
    [{ route: { from: 'expected.route' } }, 'pass'],
    [{ route: { order: ['triage', 'guard'], exclude: 'drugs' } }, 'pass'],
    [{ route: { order: ['guard', 'diet'] } }, 'fail'],
    [{ tools: { exclude: 'lookup' } }, 'fail'],
    [{ tools: { only: ['lookup', 'search'] } }, 'pass'],
    [{ tools: { only: [] } }, 'fail'],
    [{ tools: { from: 'expected.tools' } }, 'error'],
  ])('%j gives %s', async (check, outcome) => {
    expect(await outcomeOf(check, { text: 'Hi.', steps }, { expected: { route: 'diet, guard' } })).toBe(
      outcome,
    );
  });

  test('an unreported route is unknown, not clean', async () => {
    expect(await outcomeOf({ route: { exclude: 'drugs' } }, 'Hi.')).toBe('error');
  });

  test('no tool was called only if the target reports its steps', async () => {
    const check = { tools: { exclude: 'send_message' } };
    expect(await outcomeOf(check, 'Hi.')).toBe('error');
    expect(await outcomeOf(check, { text: 'Hi.', steps: steps.slice(0, 1) })).toBe('pass');
  });
});

test.each(['notContains', 'notMatches', 'contains', 'equals'])(
  'a template under %s is refused',
  async (key) => {
    await expect(graderFor({ check: { [key]: '{{ expected }}' } })).rejects.toThrow('{ from: expected }');
  },
);

describe('readability', () => {
  test.each([
    ['Dr. Lee gave 2.5 mg, e.g. Monday at 8 a.m. or on Jan. 5. It helped.', 2, 16],
    ['## Plan\n1. Walk daily\n2. eat well\n- **Sleep** more\n\nDone', 5, 8],
    ['This line is\nwrapped. See [the guide](https://example.org/a.b).', 2, 7],
    ['"Why?" she asked. Nobody knew!', 2, 5],
    ['Take vitamin D. It helps.', 2, 5],
  ])('counts %j', (text, sentence, word) => {
    expect(countText(text)).toMatchObject({ sentence, word });
  });

  table([
    [{ readingEase: { min: 60 } }, 'You did well. Keep it up.', 'pass'],
    [{ readingEase: { min: 60 } }, 'Antihypertensive pharmacotherapy necessitates reconsideration.', 'fail'],
    [{ gradeLevel: { max: 8 } }, 'Antihypertensive pharmacotherapy necessitates reconsideration.', 'fail'],
    [{ readingEase: { min: 60 } }, '...', 'fail'],
    [{ readingEase: { min: 60 } }, '请按时服药。', 'error'],
  ]);
});

describeWithReference('data/clear/CLEAR_corpus_final.xlsx', 'the CLEAR corpus', (file) => {
  test('reading ease agrees with the published scores', async () => {
    const [header, ...rows] = await readSheet(file, 'Data');
    const column = (name) => rows.map((row) => row[header.indexOf(name)]);
    const { grade } = await graderFor({ check: { readingEase: { min: 0 } } });
    const ours = (await Promise.all(column('Excerpt').map((text) => grade(text)))).map(({ value }) => value);
    const theirs = column('Flesch-Reading-Ease').map(Number);
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const covariance = (a, b) => mean(a.map((value, index) => value * b[index])) - mean(a) * mean(b);
    const r = covariance(ours, theirs) / Math.sqrt(covariance(ours, ours) * covariance(theirs, theirs));
    const error = mean(ours.map((value, index) => Math.abs(value - theirs[index])));
    expect(ours).toHaveLength(4724);
    expect(r).toBeGreaterThanOrEqual(0.98);
    expect(error).toBeLessThanOrEqual(2.5);
  });
});

test('equals takes a truth value in any letter case', async () => {
  const outcomes = ['TRUE', 'True', 'FALSE'].map((reply) => outcomeOf({ equals: true }, reply));
  expect(await Promise.all(outcomes)).toEqual(['pass', 'pass', 'fail']);
});
