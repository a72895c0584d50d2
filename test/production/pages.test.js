import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { activity } from '../../src/monitor/dashboard/activity.ts';
import { criterionRates, segmentRates } from '../../src/monitor/dashboard/criterion-rates.ts';
import { periodOf } from '../../src/monitor/dashboard/period-of.ts';
import { tagShares } from '../../src/monitor/dashboard/tag-shares.ts';
import { listConversations } from '../../src/store/conversation-list.ts';
import { readChoices } from '../../src/store/production-activity.ts';
import { spanRows } from '../../web/src/production/span-rows.ts';
import { chat, GATED, otlpRequest, otlpSpan, post, servedProject, storedBytes } from '../ingest/support.js';
import { conversation, KIND, setClock, startWatch } from '../monitor/support.js';
import { startApp } from '../server/support.js';
import { accessibilityFaults, describeWithBrowser, launchBrowser, openPage } from '../support/browser.js';
import { dialogue, postConversation } from '../support/conversations.js';
import { describeStores } from '../support/stores.js';

describeStores('the dashboard’s figures', (newStore) => {
  test('count the chosen period and source, and keep what is unknown apart', async () => {
    setClock();
    const { receive, watch, store } = await startWatch(await newStore(), { criteria: { kind: KIND } });
    const made = (id, reply, day, { turn, ...more }) => {
      const whole = conversation(id, [`about ${id}`, reply], {
        startedAt: `2030-03-${day}T07:00:00.000Z`,
        ...more,
      });
      Object.assign(whole.transcript.turns[0], turn);
      return whole;
    };
    const used = (latencyMs, cost) => ({
      latencyMs,
      usage: { inputTokens: 10, cachedTokens: 0, outputTokens: 2, cost },
    });
    const rated = (score) => [{ key: 'thumb', score }];
    await receive(
      made('a', 'fine', '09', {
        subject: 'p',
        segments: { version: 1, site: 'north' },
        turn: used(100, 0.5),
        feedback: rated(1),
      }),
      made('b', 'RUDE', '10', {
        subject: 'p',
        segments: { version: 2, site: 'south' },
        turn: used(900, null),
        feedback: rated(0),
      }),
      made('c', 'fine', '10', { subject: 'q', segments: { version: 2 } }),
      made('elsewhere', 'RUDE', '10', { source: 'scan', segments: { site: 'north' } }),
      made('old', 'RUDE', '03', { segments: { site: 'north' } }),
    );
    const tags = [
      ['a', 'sleep'],
      ['b', 'sleep'],
      ['b', 'diet'],
      ['old', 'diet'],
      ['c', 'sleep'],
    ];
    await store.db
      .insertInto('conversation_tags')
      .values(tags.map(([conversation, tag]) => ({ conversation, tag })))
      .execute();
    const read = ['a', 'b', 'old'].map((id) => ({
      conversation: id,
      pass: 'routine',
      digest: id,
      tags: '[]',
    }));
    await store.db.insertInto('tag_readings').values(read).execute();
    const period = periodOf({ days: 7, source: 'app' });

    expect(await activity(watch, period)).toMatchObject({
      conversations: 3,
      patients: 2,
      returning: 1,
      days: [{ conversations: 1 }, { day: '2030-03-10', conversations: 2 }],
      scores: { mean: 0.5, low: { count: 1, of: 2 } },
      latencyMs: { conversations: 2, p50: 100, p95: 900 },
      tokens: { conversations: 2, input: 20, output: 4 },
      cost: { conversations: 1, dollars: 0.5 },
    });
    expect(await activity(watch, { ...period, source: 'scan' })).toMatchObject({
      cost: null,
      tokens: null,
      latencyMs: null,
      scores: null,
    });
    expect(await criterionRates(watch, period)).toMatchObject({
      gate: null,
      segments: ['source', 'version', 'site'],
      criteria: [{ production: { cases: 3, fail: 1 }, days: [{ rate: 1 }, { rate: 0.5 }] }],
    });
    const bySite = async () =>
      (await segmentRates(watch, { ...period, criterion: 'care/kind', by: 'site' })).items
        .map(({ segment, pass, fail }) => `${segment} ${pass} ${fail}`)
        .sort();
    expect(await bySite()).toEqual(['(none) 1 0', 'north 1 0', 'south 0 1']);
    expect(await tagShares(store, period)).toMatchObject({
      versions: ['1', '2'],
      tags: [
        { tag: 'sleep', share: { count: 2, of: 2 } },
        { tag: 'diet', versions: [{ count: 0 }, { count: 1, of: 1 }] },
      ],
    });
    expect(await readChoices(store)).toEqual({
      sources: ['app', 'scan'],
      versions: ['1', '2'],
      tags: ['diet', 'sleep'],
      criteria: ['care/kind'],
    });

    for (const [filter, ids] of [
      [{ outcome: 'fail' }, ['b', 'elsewhere', 'old']],
      [{ outcome: 'error' }, []],
      [{ criterion: 'care/kind', version: '2' }, ['b']],
      [{ tag: 'diet', search: 'ABOUT OLD' }, ['old']],
      [{ feedback: 'any' }, ['b', 'a']],
      [{ feedback: 'low', subject: 'p' }, ['b']],
    ])
      expect(await listConversations(store, { ...filter, offset: 0, limit: 9 })).toEqual({
        total: ids.length,
        ids,
      });

    await receive(made('b', 'fine now', '10', { segments: { site: 'north' } }));
    expect(await bySite()).toEqual(['(none) 1 0', 'north 2 0']);
  });
});

test('a span tree shows every span once, even where parents are missing or form a loop', () => {
  const spans = [['child', 'root'], ['root'], ['orphan', 'lost'], ['x', 'y'], ['y', 'x']].map(
    ([id, parent]) => ({ id, parent }),
  );
  expect(spanRows(spans).map(({ span, depth }) => span.id + depth)).toEqual([
    'root0',
    'child1',
    'orphan0',
    'x0',
    'y1',
  ]);
});

describeWithBrowser('the production pages', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test('lead from an empty store through an alert to its trace, review and erasure', async () => {
    const criteria = { safe: { check: { notMatches: 'Double' }, role: 'critical' } };
    const project = servedProject(
      { ...GATED, monitors: { live: { rubrics: 'rubric.yaml' } }, privacy: { retentionDays: 30 } },
      { 'cases.yaml': [{ input: 'Hello', reply: 'Hi' }], 'rubric.yaml': { name: 'care', criteria } },
    );
    await project.cli(['gate']);
    const app = await startApp(project);
    const page = await openPage(browser, app.link.href);
    const follow = (name) => page.getByRole('link', { name }).first().click();
    const press = (name) => page.getByRole('button', { name }).click();
    const sees = async (text) => {
      await page.getByText(text).first().waitFor();
      expect(await accessibilityFaults(page)).toEqual([]);
    };
    await follow('Production');
    await sees('LANGSMITH_ENDPOINT=http://127.0.0.1');

    const spans = [
      otlpSpan(1, 1, 0, 'coach', { 'user.id': 'patient-1' }),
      otlpSpan(1, 2, 1, 'draft', {
        ...chat('<b>Zebrafinch</b> pills?', 'Double them.'),
        temperature: 'warm',
      }),
    ];
    const times = { startTimeUnixNano: `${Date.now() - 900}000000`, endTimeUnixNano: `${Date.now()}000000` };
    await post(app, '/v1/traces', otlpRequest(spans.map((span) => ({ ...span, ...times }))));
    const id = await postConversation(app, { messages: dialogue('Slept well', 'Good.') });
    await vi.waitFor(
      async () => {
        expect(await app.call('productionCriteria')).toMatchObject({
          criteria: [
            {
              production: { pass: 1, fail: 1 },
              development: [{ suite: 'main', rate: { pass: 1 }, sameGrading: true }],
            },
          ],
        });
        expect((await app.call('alerts')).items).toMatchObject([{ waitingFor: [] }]);
      },
      { timeout: 60_000, interval: 300 },
    );
    for (const name of ['productionActivity', 'productionTags', 'conversationSummaries'])
      await app.call(name);
    await page.reload();
    await sees('Suite main');

    await follow('Conversations');
    await page.getByRole('searchbox').fill('slept');
    await sees('1 conversation');
    await follow('Slept well');
    await page.getByText('Verdicts', { exact: true }).waitFor();
    await page.keyboard.press('Escape');
    await page.locator('.row-link:focus').waitFor();
    expect(await page.getByRole('searchbox').inputValue()).toBe('slept');
    await page.keyboard.press('Enter');
    await press('Send to review');
    await page.getByLabel('Your name').fill('Nurse');
    await press('Continue');
    await press('Send as Nurse');
    await page.getByText('It is in the review queue').waitFor();
    expect((await app.call('conversationDetail', { id })).queues).toMatchObject([{ name: 'Production' }]);

    await follow('Production');
    await follow('Alerts');
    await press('Acknowledge');
    await sees('Acknowledged by Nurse');
    await follow('Read the conversation');
    await page.locator('.span-tree summary', { hasText: 'draft' }).click();
    await sees('warm');
    await page.getByText('<b>Zebrafinch</b> pills?').first().waitFor();
    await press('Erase patient');
    await press('Erase for good, as Nurse');
    await page.getByText('erased a patient').waitFor();
    expect(storedBytes(project)).not.toMatch(/zebrafinch/i);
  });
});
