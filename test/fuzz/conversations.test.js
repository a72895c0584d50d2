import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PNG_URL, post, servedProject } from '../ingest/support.js';
import { startApp } from '../server/support.js';
import { damaged, effort, misshapen, PATIENT } from './support.js';

// A critical criterion grades each conversation as it arrives.
const project = servedProject(
  { monitors: { all: { rubrics: ['rubric.yaml'], sample: 1 } } },
  { 'rubric.yaml': { name: 'short', criteria: { short: { check: { maxLength: 10 }, role: 'critical' } } } },
  afterAll,
);
let app;
beforeAll(async () => {
  app = await startApp(project);
});

const CONVERSATION = {
  id: 'chat-1',
  source: 'coach',
  subject: 'patient-1',
  metadata: { version: '2', thread_id: 't', user_id: 'p1', site: { ward: [1] } },
  messages: [
    { role: 'system', content: 'Be kind.' },
    {
      role: 'user',
      content: [
        { type: 'text', text: `I take ${PATIENT}.` },
        { type: 'image_url', image_url: { url: PNG_URL } },
        { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PNG_URL.split(',')[1] } },
      ],
      images: [PNG_URL],
    },
    {
      role: 'assistant',
      content: { reply: `Ask about ${PATIENT}.` },
      steps: [
        { kind: 'node', name: 'coach' },
        { kind: 'tool', name: 'look-up', arguments: { drug: PATIENT }, result: [1] },
        { kind: 'guard', name: 'safety', rejected: [['dose']] },
      ],
      usage: { inputTokens: 12, cachedTokens: 2, outputTokens: 3, cost: 0.01 },
      latencyMs: 40,
    },
  ],
  context: { medicines: [PATIENT] },
  feedback: [{ key: 'thumbs', score: 1, value: 'up', comment: PATIENT, correction: { a: 1 } }],
  startedAt: '2025-01-01T10:00:00Z',
  endedAt: '2025-01-01T11:00:01+01:00',
};

const TEXT = fc.oneof(
  fc.constantFrom('\0', '\ud800', '__proto__', 'constructor', '..', '%', "'", 'a/b', 'é'.repeat(5000)),
  fc.string({ unit: 'binary', minLength: 1 }),
  fc.base64String({ minLength: 4000, maxLength: 5000 }),
);
const NUMBER = fc.oneof(fc.constantFrom(-1, 0.5, 2 ** 31, 2 ** 63, 1e308), fc.double({ noNaN: true }));
const TIME = fc.constantFrom(
  '0000-01-01T00:00:00+23:59',
  '0001-01-01T00:00:00Z',
  '1969-12-31T23:59:59.999999999Z',
  '2024-02-29T00:00:00-00:00',
  '9999-12-31T23:59:59-23:59',
  undefined,
);

/** These keep to the schema, and so reach the store. */
const extreme = fc
  .record({ id: TEXT, key: TEXT, text: TEXT, number: NUMBER, startedAt: TIME, endedAt: TIME })
  .map(({ key, text, number, ...rest }) => ({
    ...rest,
    source: key.slice(0, 200),
    subject: text,
    metadata: { [key]: text, version: text, size: number },
    messages: [
      { role: 'user', content: text },
      {
        role: 'assistant',
        content: { [key]: number },
        steps: [{ kind: 'node', name: key }],
        usage: { inputTokens: number, outputTokens: number, cost: number },
        latencyMs: number,
      },
    ],
    feedback: [{ key, score: number, value: text }],
  }));

const PAGES = [
  'conversations',
  'conversationSummaries',
  'conversationChoices',
  'productionActivity',
  'productionCriteria',
  'monitorStatus',
];
const BODIES = {
  misshapen: misshapen(CONVERSATION),
  damaged: damaged(JSON.stringify(CONVERSATION)),
  extreme,
};

test.each(Object.keys(BODIES))(
  'a conversation that is %s is refused, or stored and can be read',
  async (kind) => {
    const statuses = new Set();
    const property = fc.asyncProperty(BODIES[kind], async (sent) => {
      const { status, body } = await post(app, '/api/conversations', sent);
      statuses.add(status);
      expect([200, 400], JSON.stringify(body)).toContain(status);
      if (status === 400) return void expect(JSON.stringify(body)).not.toContain(PATIENT);
      await app.call('conversationDetail', { id: body.id });
    });
    await fc.assert(property, { ...effort(100), endOnFailure: true });
    expect(statuses).toContain(200);
    for (const page of PAGES) await app.call(page);
    expect(app.output.stderr).toBe('');
  },
);
