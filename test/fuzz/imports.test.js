import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importSuite } from '../../src/importing/import-suite.ts';
import { render } from '../../src/importing/promptfoo/render.ts';
import { Unconvertible } from '../../src/importing/promptfoo/unconvertible.ts';
import { recognise } from '../../src/importing/recognise.ts';
import { readLog } from '../../src/monitor/ingest/read/read-log.ts';
import { ImageShelf } from '../../src/project/cases/image-shelf.ts';
import { loadProject } from '../../src/project/load-project.ts';
import { readTable } from '../../src/project/tables/read-table.ts';
import { createProject } from '../support/project.js';
import { damaged, effort, misshapen, PATIENT, refusal } from './support.js';

const messages = [{ role: 'user', content: `I took ${PATIENT}.` }];
const SUITES = {
  promptfoo: {
    prompts: ['Say {{text}}', { raw: '{% if text %}{{text | upper}}{% endif %}', label: 'loud' }],
    providers: [{ id: 'openai:chat:m', config: { temperature: 0, max_tokens: 9 } }],
    defaultTest: {
      options: { provider: 'openai:judge' },
      assert: [{ type: 'not-icontains', value: 'dose' }],
    },
    scenarios: [{ config: [{ vars: { text: 'a' } }], tests: [{ assert: [{ $ref: '#/tests/0/assert/0' }] }] }],
    tests: [
      {
        description: 'One',
        vars: { text: ['Hello', 'Hi'] },
        metadata: { category: 'greeting' },
        threshold: 0.5,
        assert: [
          { type: 'llm-rubric', value: 'It is kind.', weight: 2 },
          {
            type: 'assert-set',
            assert: [
              { type: 'regex', value: 'H.' },
              { type: 'contains-any', value: ['a', 'b'] },
            ],
          },
          { type: 'is-json', value: { type: 'object' } },
        ],
      },
    ],
  },
  agenteval: {
    evaluator: { model: 'claude-3', custom_config: { model_id: 'm' } },
    target: { type: 'bedrock-agent' },
    tests: {
      one: { steps: ['Ask.'], expected_results: ['It answers.'], initial_prompt: 'Hi', max_turns: 3 },
    },
  },
  langsmith: [
    { id: 'a', inputs: { messages }, outputs: { answer: 'Yes' }, metadata: { dataset_split: ['base'] } },
  ],
  healthbench: [
    {
      prompt_id: 'a',
      prompt: messages,
      example_tags: ['theme:x'],
      rubrics: [{ criterion: 'Is kind.', points: 5, tags: ['axis:y'] }],
    },
  ],
  table: [{ id: 'a', question: PATIENT, answer: 'Yes', category: 'dose', context: { age: 70 } }],
};

test.each(Object.keys(SUITES))(
  'a misshapen %s file is refused, or becomes a project that loads',
  async (from) => {
    const project = createProject();
    const file = project.path('source.json');
    let accepted = 0;
    const property = fc.asyncProperty(misshapen(SUITES[from]), async (document) => {
      const config = project.path('new');
      rmSync(config, { recursive: true, force: true });
      project.write({ 'source.json': JSON.stringify(document), 'new/.keep': '' });
      const result = await recognise(file, { format: from })
        .then((source) => importSuite(file, source, { config }))
        .catch(refusal);
      if (result?.missing.length === 0) await loadProject(config);
      if (result) accepted++;
    });
    await fc.assert(property, effort(from === 'promptfoo' ? 30 : 15));
    expect(accepted).toBeGreaterThan(0);
  },
);

test('a promptfoo file with damaged tests in CSV is refused, or becomes a project that loads', async () => {
  const project = createProject({ 'source.yaml': { ...SUITES.promptfoo, tests: 'file://tests.csv' } });
  const [file, config] = [project.path('source.yaml'), project.path('new')];
  const sound = `text,__expected1,__expected2,__threshold,__metadata:tags[]\n${PATIENT},"contains-any:a,b",not-regex:H.,0.5,"a,b"\n`;
  const property = fc.asyncProperty(damaged(sound), async (bytes) => {
    rmSync(config, { recursive: true, force: true });
    project.write({ 'tests.csv': bytes, 'new/.keep': '' });
    const result = await recognise(file, {})
      .then((source) => importSuite(file, source, { config }))
      .catch(refusal);
    if (result?.missing.length === 0) await loadProject(config);
  });
  await fc.assert(property, effort(10));
});

test('a damaged log is read, or refused without being quoted', async () => {
  const row = {
    conversation_id: 'c',
    patient_id: 'p',
    timestamp: '2027-01-01',
    metadata: { a: 1 },
    messages,
  };
  const files = fc.oneof(
    fc.tuple(
      fc.constant('log.json'),
      misshapen([row, { input: PATIENT, output: 'Hi' }]).map((rows) => Buffer.from(JSON.stringify(rows))),
    ),
    fc.tuple(fc.constant('log.jsonl'), damaged(`${JSON.stringify(row)}\n{"input":"${PATIENT}"}`)),
    fc.tuple(
      fc.constant('log.csv'),
      damaged(`id,role,content,time\nc,user,"${PATIENT}, ""twice""",2027-01-01\nc,assistant,Hi,\n`),
    ),
    fc.tuple(
      fc.constant('log.yaml'),
      damaged(`- &a {input: "${PATIENT}", output: [Hi]}\n- <<: *a\n  input: ${PATIENT}\n`),
    ),
  );
  const property = fc.asyncProperty(files, async ([name, bytes]) => {
    await readTable(name, { landmarks: ['role', 'content'], bytes })
      .then((table) => readLog(table, 'app', new ImageShelf('.')))
      .catch(refusal);
  });
  await fc.assert(property, effort(400));
});

test('any promptfoo template is rendered or named as unconvertible', () => {
  const words =
    '{{ }} {% %} {# #} - if elif else endif for in endfor raw endraw not and == | upper join dump ( ) [ ] . , " a b 0 constructor'.split(
      ' ',
    );
  const sound = [
    '{% for b in a %}',
    '{% endfor %}',
    '{% if a %}',
    '{% else %}',
    '{% endif %}',
    '{{ a',
    ' }}',
    ' ',
  ];
  const template = fc.array(fc.constantFrom(...words, ...sound, ...sound), { maxLength: 12 });
  const property = fc.property(template, fc.jsonValue({ maxDepth: 2 }), (parts, a) => {
    try {
      return typeof render(parts.join(''), { a }) === 'string';
    } catch (error) {
      return error instanceof Unconvertible;
    }
  });
  fc.assert(property, effort(1000));
});
