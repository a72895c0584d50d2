import fc from 'fast-check';
import protobuf from 'protobufjs/minimal.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Delivery } from '../../src/monitor/ingest/delivery.ts';
import { intakeOf } from '../../src/monitor/ingest/intake.ts';
import { loadProject } from '../../src/project/load-project.ts';
import { ENDPOINTS } from '../../src/server/ingest/endpoints.ts';
import { openStore } from '../../src/store/open-store.ts';
import { chat, hex, otlpRequest, otlpSpan, PNG_URL } from '../ingest/support.js';
import { createProject } from '../support/project.js';
import { damaged, effort, misshapen } from './support.js';

const { directory } = createProject({ 'countersign.yaml': {} }, afterAll);
let intake;
beforeAll(async () => {
  const store = await openStore(directory, 'engineer');
  intake = await intakeOf({ project: await loadProject(directory), store, defer() {} });
  return () => store.close();
});

const ATTRIBUTES = {
  ...chat('Hello', 'Hi', 'My dose?', 'Ask your pharmacist.'),
  'gen_ai.conversation.id': 'c',
  'gen_ai.request.model': 'gpt-5-mini',
  'gen_ai.usage.input_tokens': 12,
  'llm.input_messages.0.message.role': 'user',
  'llm.input_messages.0.message.contents.0.message_content.image.image.url': PNG_URL,
  'countersign.guard': {
    kind: 'guard',
    rejected: [{ text: 'Double it.', criteria: ['dose'] }],
    fallback: false,
  },
  metadata: { version: '2', user_id: 'p1' },
};
const RUN = {
  id: hex(7, 32),
  trace_id: hex(7, 32),
  name: 'coach',
  run_type: 'llm',
  start_time: '2027-01-01T10:00:00Z',
  end_time: '2027-01-01T10:00:01Z',
  inputs: { messages: [{ role: 'user', content: 'Hello' }] },
  outputs: { messages: [{ type: 'ai', content: 'Hi' }] },
};

const DETAILED_RUN = {
  ...RUN,
  dotted_order: `20270101T100000000000Z${RUN.id}`,
  session_name: 'coach',
  error: 'It failed.',
  tags: ['a'],
  extra: { metadata: { thread_id: 't', user_id: 'p1', ls_model_name: 'gpt-5-mini' } },
  outputs: { ...RUN.outputs, usage_metadata: { input_tokens: 3, output_tokens: 4 } },
};
const FEEDBACK = {
  id: hex(8, 32),
  run_id: RUN.id,
  key: 'thumbs',
  score: 1,
  comment: 'Good',
  correction: { a: 1 },
};

/** Each member is `[field, text, bytes or members]`. */
function message(members) {
  const writer = protobuf.Writer.create();
  for (const [field, value] of members)
    writer.uint32(field * 8 + 2).bytes(Array.isArray(value) ? message(value) : Buffer.from(value));
  return writer.finish();
}
const pairs = Object.entries(ATTRIBUTES).map(([key, value]) => [
  9,
  [
    [1, key],
    [2, [[1, typeof value === 'string' ? value : JSON.stringify(value)]]],
  ],
]);
const times = Buffer.from('390000a0d5f2c0e01841000000d6f2c0e018', 'hex');
const span = Buffer.concat([
  message([[1, Buffer.alloc(16, 1)], [2, Buffer.alloc(8, 1)], [5, 'chat'], ...pairs]),
  times,
]);
const PROTOBUF = message([[1, [[2, [[2, span]]]]]]);

const { inputs, outputs, ...head } = RUN;
const MULTIPART = `${Object.entries({ '': head, '.inputs': inputs, '.outputs': outputs })
  .map(
    ([field, value]) =>
      `--b\r\nContent-Disposition: form-data; name="post.${RUN.id}${field}"\r\n\r\n${JSON.stringify(value)}\r\n`,
  )
  .join('')}--b--\r\n`;

const requestOf = (attributes) => otlpRequest([otlpSpan(1, 1, 0, 'chat', attributes)]);
const JSON_TYPE = 'application/json';
const FORMS = {
  'OTLP’s JSON': [
    '/v1/traces',
    JSON_TYPE,
    misshapen(JSON.parse(requestOf(ATTRIBUTES))).map((body) => JSON.stringify(body)),
  ],
  'OTLP’s attributes': ['/v1/traces', JSON_TYPE, misshapen(ATTRIBUTES).map(requestOf)],
  'OTLP’s protobuf': ['/v1/traces', 'application/x-protobuf', damaged(PROTOBUF)],
  'a batch of runs': [
    '/runs/batch',
    JSON_TYPE,
    misshapen({ post: [DETAILED_RUN], patch: [head] }).map((body) => JSON.stringify(body)),
  ],
  feedback: ['/feedback', JSON_TYPE, misshapen(FEEDBACK).map((body) => JSON.stringify(body))],
  'a multipart body': ['/runs/multipart', 'multipart/form-data; boundary=b', damaged(MULTIPART)],
};

test.each(Object.keys(FORMS))(
  'whatever is read from %s can be stored, so it cannot fail its batch',
  async (form) => {
    const [path, type, bodies] = FORMS[form];
    const { read } = ENDPOINTS.find(({ paths }) => paths.includes(path));
    const context = { req: { header: (name) => ({ 'content-type': type })[name] } };
    const batch = new Delivery();
    let refused = 0;
    for (const [index, body] of fc.sample(bodies, effort(150)).entries()) {
      const delivery = new Delivery();
      try {
        await read(Buffer.from(body), context, delivery);
      } catch {
        refused++;
        continue;
      }
      refused += delivery.rejected.length;
      batch.spans.push(
        ...delivery.spans.map((each) => ({ ...each, id: hex(index, 16), trace: `${form}${index}` })),
      );
      for (const [hash, bytes] of delivery.images) batch.images.set(hash, bytes);
    }
    expect(batch.spans.length).toBeGreaterThan(refused / 10);
    expect(await intake.accept(batch)).toEqual([]);
  },
);
