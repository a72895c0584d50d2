import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openEmbedder } from '../../src/models/open-embedder.ts';
import { openModels } from '../../src/models/open-models.ts';
import { countCovering } from '../../src/monitor/topics/count-covering.ts';
import { findTopics } from '../../src/monitor/topics/find-topics.ts';
import { layOut } from '../../src/monitor/topics/lay-out.ts';
import { singlesOut } from '../../src/monitor/topics/name-topic.ts';
import { proposeTags } from '../../src/monitor/topics/propose-tags.ts';
import { readTopics } from '../../src/monitor/topics/read-topics.ts';
import { loadProject } from '../../src/project/load-project.ts';
import { parseTaxonomy } from '../../src/project/load-taxonomy.ts';
import { cluster, silhouette } from '../../src/stats/cluster.ts';
import { partitionBy, productSpace, vectorSpace } from '../../src/stats/k-means.ts';
import { seededRandom } from '../../src/stats/random.ts';
import { dot, unit } from '../../src/stats/vectors.ts';
import { saveConversations } from '../../src/store/conversations.ts';
import { deleteLinked } from '../../src/store/erasure/delete-linked.ts';
import { conversation } from '../monitor/support.js';
import { startServer } from '../support/servers.js';
import { describeStores } from '../support/stores.js';
import { LOG, topicsProject, vectorOf } from './support.js';

const { signal } = new AbortController();
const brief = ({ topics }) =>
  topics.map(({ name, conversations, patients, cases }) => [name, conversations, patients, cases]);

describeStores('topics', (newStore) => {
  async function start(log) {
    const { project: folder, ...servers } = await topicsProject();
    const project = await loadProject(folder.directory);
    const models = openModels(project.config.models);
    onTestFinished(() => models.close());
    const store = await (await newStore())();
    await saveConversations(
      store,
      log.map(({ id, patient, input, output }) => conversation(id, [input, output], { subject: patient })),
    );
    const workspace = { project, store, models, signal, onProgress() {}, defer: onTestFinished };
    return { ...servers, workspace, store, find: () => findTopics(workspace, { days: 1, sample: 100 }) };
  }

  test('uncovered topics lead, one patient’s is never shown, and erasure can take a topic away', async () => {
    const { find, model, embeddings, workspace, store } = await start([
      ...LOG,
      { id: 'x', input: 'GARBLED', output: '' },
    ]);
    const found = await find();
    expect(brief(found)).toEqual([
      ['About pills', 12, 12, 0],
      ['About travel', 10, 5, 0],
      ['About sleep', 14, 14, 1],
    ]);
    expect(found).toMatchObject({ sampled: 46, errors: 1, hidden: 9 });
    expect(found.topics.flatMap(({ points }) => points)).toHaveLength(36);
    expect(JSON.stringify(found)).not.toMatch(/rarity/);
    const kept = await store.db.selectFrom('topic_summaries').selectAll().execute();
    expect(JSON.stringify([found, kept, embeddings.requests])).not.toContain('someone@');

    const [asked, embedded] = [model.requests.length, embeddings.requests.length];
    expect((await find()).topics).toEqual(found.topics);
    // Three names, and three attempts at the one without a summary; the test of the key, and the case.
    expect([model.requests.length - asked, embeddings.requests.length - embedded]).toEqual([6, 2]);

    const unread = await store.db
      .selectFrom('topic_members')
      .selectAll()
      .where('is_title_source', '=', 0)
      .execute();
    const sleeper = unread.find(({ conversation }) => conversation.startsWith('sleep')).conversation;
    await deleteLinked(store, { conversation: ['travel-0', 'travel-5', 'pills-0', sleeper] });
    const left = JSON.stringify(await store.db.selectFrom('topic_members').selectAll().execute());
    expect(left).not.toMatch(/About (pills|travel)/);
    const after = await readTopics(workspace, found);
    expect(brief(after).map(([name, size]) => [name, size])).toEqual([
      [expect.stringMatching(/^Topic \d$/), 11],
      ['About sleep', 13],
    ]);
    expect(JSON.stringify(after.topics)).not.toMatch(/travel|pills-0/);
  });

  test('conversations with no patient id count as one patient, unless the team vouches for them', async () => {
    const { find, workspace } = await start(LOG.map(({ patient: _, ...row }) => row));
    expect(await find()).toMatchObject({ topics: [], unidentified: 45, hidden: 45 });
    workspace.project.config.topics.unidentified = 'distinct-patients';
    expect((await find()).topics).toHaveLength(4);
  });
});

test('a case that is nearest to a topic, but far from it, does not cover it', () => {
  const items = LOG.slice(0, 26).map(({ input }) => ({ vector: unit(vectorOf(input)) }));
  const cases = ['sleep', 'travel'].map((text) => unit(vectorOf(text)));
  expect(countCovering(cluster(items, { count: 2 }), cases)).toEqual([1, 0]);
});

const vectors = fc.array(
  fc
    .array(fc.integer({ min: -2, max: 2 }), { minLength: 3, maxLength: 3 })
    .filter((values) => values.some(Boolean))
    .map((values) => ({ vector: unit(values) })),
  { minLength: 1, maxLength: 30 },
);

test('clustering keeps every item once, whatever repeats there are, and its silhouette is the textbook one', () => {
  fc.assert(
    fc.property(vectors, fc.integer({ min: 1, max: 12 }), (items, count) => {
      const groups = cluster(items, { count }).map(({ members }) => members);
      expect(groups.length).toBeLessThanOrEqual(count);
      expect([groups.flat().length, new Set(groups.flat()).size]).toEqual([items.length, items.length]);
      const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
      const widths = groups.flatMap((own) =>
        own.map((item) => {
          if (own.length === 1 || groups.length === 1) return 0;
          const to = (group) =>
            mean(group.filter((each) => each !== item).map(({ vector }) => 1 - dot(vector, item.vector)));
          const [within, between] = [to(own), Math.min(...groups.filter((group) => group !== own).map(to))];
          return (between - within) / Math.max(within, between);
        }),
      );
      const labels = groups.flatMap((members, label) => members.map(() => label));
      for (const spaceOf of [vectorSpace, productSpace]) {
        const space = spaceOf(groups.flat().map(({ vector }) => vector));
        expect(silhouette(space, partitionBy(space, labels))).toBeCloseTo(mean(widths), 6);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('planted clusters are found, also among the items past those that are searched', () => {
  const random = seededRandom(1);
  const items = Array.from({ length: 1200 }, (_, at) => ({
    planted: at % 12,
    vector: unit(Array.from({ length: 15 }, (_, axis) => random() - 0.5 + (axis === at % 12 ? 2 : 0))),
  }));
  const found = cluster(items, { most: 20 }).map(({ members }) => members.map(({ planted }) => planted));
  expect(found.map((planted) => [planted.length, new Set(planted).size])).toEqual(Array(12).fill([100, 1]));
});

test.each([3, 40])('%i identical conversations get a place on the map', async (length) => {
  const points = await layOut(
    Array.from({ length }, () => [0.6, 0.8]),
    signal,
  );
  expect(points.filter(({ x, y }) => x >= 0 && x <= 1 && y >= 0 && y <= 1)).toHaveLength(length);
});

test('a name that comes from one patient is not fit to head a topic', () => {
  const summaries = [
    'John asks about Ozempic doses.',
    'Nausea on Ozempic.',
    'A travel question, with nausea.',
  ];
  const titles = ['John', 'Doses for John', 'Ozempic', 'Nausea', 'Travel Doses', 'Side effects'];
  expect(titles.filter((title) => singlesOut(title, summaries))).toEqual(['John', 'Doses for John']);
});

test('proposed tags can be pasted, whatever the model named the topics', () => {
  const source = 'tags:\n  sleep: Sleep.\n';
  const line = fc
    .string({ unit: 'grapheme', minLength: 1 })
    .map((text) => text.replace(/[\s\p{Cc}]+/gu, ' ').trim() || 'a');
  const name = fc.oneof(line, fc.constantFrom('Sleep', 'Other', '007', 'true', 'x'.repeat(80)));
  fc.assert(
    fc.property(fc.array(fc.record({ name, description: line })), (topics) => {
      const { tags } = parseTaxonomy(
        source + proposeTags(topics, parseTaxonomy(source, 'tags.yaml')),
        'tags.yaml',
      );
      expect(tags.slice(1).map(({ description }) => description)).toEqual(
        topics.map(({ description }) => description),
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});

async function embedderFor(embeddings) {
  const { project } = await topicsProject({ embeddings });
  const embedder = await openEmbedder(await loadProject(project.directory));
  onTestFinished(() => embedder.close());
  return embedder;
}

test.each([
  ['openai', { data: [{ embedding: [3, 4] }] }],
  ['azure', { data: [{ embedding: [3, 4] }] }],
  ['google', { embedding: { values: [3, 4] } }],
  ['bedrock', { embedding: [3, 4], inputTextTokenCount: 1 }],
])('%s gives embeddings', async (provider, body) => {
  vi.stubEnv('EMBEDDING_KEY', 'a-key');
  onTestFinished(() => vi.unstubAllEnvs());
  const { url } = await startServer(() => ({ body }));
  const embedder = await embedderFor({
    provider,
    model: 'vectors',
    baseUrl: url,
    apiKeyEnv: 'EMBEDDING_KEY',
  });
  expect(await embedder.embed(['a'], signal)).toEqual([[0.6, 0.8]]);
});

test.each([
  [{ body: { data: [{ embedding: [1] }] } }, /one vector of the same size for each/],
  [{ body: { data: [{ embedding: [1] }, { embedding: [1, 2] }] } }, /one vector of the same size for each/],
  [{ status: 401, body: {} }, /embeddings: The endpoint rejected the credentials/],
  [{ status: 400, body: { error: 'Too long: a private matter' } }, /HTTP 400 \(Too long: …\)/],
])('a bad answer of the embedding model is refused: %j', async (answer, message) => {
  const { url } = await startServer(() => answer);
  const embedder = await embedderFor({ provider: 'openai-compatible', model: 'vectors', baseUrl: url });
  await expect(embedder.embed(['a private matter', 'b'], signal)).rejects.toThrow(message);
});

test.each([
  [undefined, /There is no model for embeddings/],
  ['anthropic/claude', /Choose from: openai/],
  ['local/./weights', /needs @huggingface\/transformers.*with your package manager/s],
])('embeddings of %s are refused', (embeddings, message) =>
  expect(embedderFor(embeddings)).rejects.toThrow(message),
);
