import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { startModel } from '../support/servers.js';
import { workbook } from './support.js';

/** Writes down all that it is given, and answers with its input. */
const ECHO = `import { appendFileSync } from 'node:fs';
export default (request) => {
  appendFileSync(new URL('requests.jsonl', import.meta.url), JSON.stringify(request) + '\\n');
  return request.input;
};`;

function projectWith(files, suite, config = {}) {
  return createProject({
    'countersign.yaml': {
      targets: { echo: { module: './echo.mjs' } },
      suites: { main: { rubrics: 'rubric.yaml', ...suite } },
      ...config,
    },
    'rubric.yaml': { name: 'length', criteria: { short: { check: { maxLength: 20 }, floor: 0.5 } } },
    'echo.mjs': ECHO,
    ...files,
  });
}

const requestsOf = (project) =>
  project
    .read('requests.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('the target gets each text exactly, and no answer, note or segment', async () => {
  const texts = ['{{ 7*7 }}', '{#', '$&', '500', '{"mg": 5}'];
  const rows = texts.map((text) => `${text};record;hidden;hidden;hidden;hidden`);
  const sheet = `\uFEFFFor review\r\nQuestion;Context;Expected;Notes;Category;Right answer\r\n${rows.join('\r\n')}\r\n;;;;;\r\n`;
  const project = projectWith({ 'cases.csv': sheet }, { cases: 'cases.csv', columns: { input: 'Question' } });
  expect(await project.json(['run'])).toMatchObject({
    code: 0,
    cells: [{ category: 'hidden', cases: 5, pass: 5 }],
  });
  const received = requestsOf(project).map(({ input, context }) => [input, context]);
  expect(received.sort()).toEqual(texts.map((text) => [text, 'record']).sort());
  expect(project.read('requests.jsonl')).not.toContain('hidden');
});

test('a "Must pass" column of a workbook blocks where the floor would not', async () => {
  const rows = (mark) => [
    ['Input', 'Must pass'],
    ['a'],
    ['b'],
    ['c'],
    ['This reply will be far too long', mark],
  ];
  const project = projectWith(
    { 'cases.xlsx': await workbook({ Cases: rows(null) }) },
    { cases: 'cases.xlsx' },
  );
  expect(await project.json(['run'])).toMatchObject({ code: 0, cells: [{ pass: 3, fail: 1 }] });
  project.write({ 'cases.xlsx': await workbook({ Cases: rows('x') }) });
  expect(await project.json(['run'])).toMatchObject({ code: 10, verdict: 'block' });
});

test('cases come from a command, with a column of JSON', async () => {
  const cases = {
    command: [process.execPath, '-p', JSON.stringify('input,context\nHi,{"mg": 5}')],
    json: 'context',
  };
  const project = projectWith({}, { cases });
  expect(await project.json(['run'])).toMatchObject({ code: 0 });
  expect(requestsOf(project)).toMatchObject([{ input: 'Hi', context: { mg: 5 } }]);
});

test('an image reaches a model', async () => {
  const model = await startModel(() => 'A label');
  const gif = Buffer.from('GIF89a label');
  const project = projectWith(
    { 'cases/all.csv': 'input,image\nRead it,label.gif', 'cases/label.gif': gif },
    { cases: 'cases/all.csv' },
    { models: { reader: model.spec }, targets: { scan: { model: 'reader' } } },
  );
  expect(await project.json(['run'])).toMatchObject({ code: 0 });
  expect(JSON.stringify(model.requests[0].body)).toContain(`data:image/gif;base64,${gif.toString('base64')}`);
});

test.each([
  ['a missing column', 'id,Questions\na,Hello', 'There is no column "Question". Did you mean "Questions"?'],
  ['an empty input', 'id,Question\na,Hello\nb,', 'cases.csv, row 3: Its input is empty'],
  ['no cases', 'id,Question\n', 'There are no cases'],
])('%s stops the run with exit code 2', async (_, sheet, message) => {
  const project = projectWith({ 'cases.csv': sheet }, { cases: 'cases.csv', columns: { input: 'Question' } });
  expect(await project.cli(['run'])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
