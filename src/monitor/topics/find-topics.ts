import { UsageError } from '../../core/errors.ts';
import type { Spent } from '../../core/run.ts';
import { findTag } from '../../core/taxonomy.ts';
import { now } from '../../core/time.ts';
import { LARGEST_SAMPLE, MOST_TOPICS, type TopicMap, type TopicSearch } from '../../core/topic.ts';
import { count } from '../../core/words.ts';
import { openEmbedder } from '../../models/open-embedder.ts';
import { loadTaxonomy } from '../../project/load-taxonomy.ts';
import { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { type Cluster, cluster } from '../../stats/cluster.ts';
import { readTags } from '../../store/tags.ts';
import { type Member, saveTopics } from '../../store/topics.ts';
import { drawConversations, lastDays } from '../draw-conversations.ts';
import { countCovering } from './count-covering.ts';
import { developmentCases, embedCases } from './embed-cases.ts';
import { embedConversations, type Placed } from './embed-conversations.ts';
import { layOut } from './lay-out.ts';
import { nameTopic } from './name-topic.ts';
import { oneForEachPatient } from './one-for-each-patient.ts';
import { openWriter, type Writer } from './open-writer.ts';
import { proposalFor } from './propose-tags.ts';
import { readTopics } from './read-topics.ts';

const MOST_POINTS = 1000;
const MOST_TITLE_SOURCES = 12;

export interface TopicOptions {
  tag?: string;
  days: number;
  /** The most conversations to draw. */
  sample: number;
  /** How many groups to make. By default it is chosen from the data. */
  count?: number;
  model?: string;
  concurrency?: number;
}

export interface FoundTopics extends TopicMap {
  /** For the tag `other`: YAML to paste into the taxonomy. */
  proposal?: string;
  spent: Spent;
}

/** It computes for seconds on end, so a server only reads what it stored. */
export async function findTopics(workspace: Workspace, options: TopicOptions): Promise<FoundTopics> {
  const { project, store } = workspace;
  const { tag, days } = options;
  if (tag !== undefined) findTag(await loadTaxonomy(project), tag);
  const { ids, population } = await draw(workspace, options);
  const cases = await developmentCases(workspace);
  const writer = await openWriter(workspace, new Calls(workspace, options.concurrency, ''), options.model);
  const embedder = await openEmbedder(project);
  workspace.defer(() => embedder.close());
  // A wrong key is found before the summaries are paid for.
  await embedder.embed(['A test.'], workspace.signal);

  const placed = await embedConversations(workspace, { writer, embedder }, ids);
  const vectors = await embedCases(workspace, { writer, embedder }, cases.slice(0, LARGEST_SAMPLE));
  // Groups that average under twice the threshold would often be hidden.
  const most = Math.min(MOST_TOPICS, Math.floor(placed.length / (2 * project.config.topics.minPatients)));
  const clusters = cluster(placed, options.count ? { count: options.count } : { most });
  const covering = vectors.length > 0 ? countCovering(clusters, vectors) : [];
  const search: TopicSearch = {
    version: 1,
    tag,
    days,
    population,
    sampled: ids.length,
    errors: ids.length - placed.length,
    unidentified: placed.filter(({ subject }) => subject === undefined).length,
    cases: { total: cases.length, compared: vectors.length },
    by: store.user,
    at: now(),
  };
  await saveTopics(store, search, await membersOf(workspace, writer, { placed, clusters, covering }));
  const map = await readTopics(workspace, search);
  return { ...map, proposal: await proposalFor(project, map), spent: writer.calls.spent };
}

async function draw({ store }: Workspace, { tag, days, sample }: TopicOptions) {
  const drawn = await drawConversations(store, {
    ...lastDays(days),
    most: sample,
    async eligible(page) {
      if (tag === undefined) return page;
      const tags = await readTags(
        store,
        page.map(({ id }) => id),
      );
      return page.filter(({ id }) => tags.get(id)?.includes(tag));
    },
  });
  if (drawn.population > 0) return drawn;
  const which = tag === undefined ? 'No conversation' : `No conversation tagged ${tag}`;
  throw new UsageError(`${which} started in the last ${count(days, 'day')}.`, {
    remedy: `Give more --days, or run \`countersign ${tag === undefined ? 'import FILE' : 'tags apply'}\` first.`,
  });
}

/** A group of too few patients is neither named nor kept, and has no part in the map. */
async function membersOf(
  { project, signal }: Workspace,
  writer: Writer,
  { placed, clusters, covering }: { placed: Placed[]; clusters: Cluster<Placed>[]; covering: number[] },
): Promise<Member[]> {
  const spec = project.config.topics;
  const shown = clusters
    .map(({ members }, at) => ({
      members,
      patients: oneForEachPatient(members, spec),
      cases: covering[at] ?? null,
    }))
    .filter(({ patients }) => patients.length >= spec.minPatients)
    .map(({ patients, ...group }) => ({ ...group, sources: patients.slice(0, MOST_TITLE_SOURCES) }));
  const titles = await writer.calls.map(shown, ({ sources }) =>
    nameTopic(
      writer,
      sources.map(({ summary }) => summary),
      signal,
    ),
  );
  const isShown = new Set(shown.flatMap(({ members }) => members));
  const mapped = placed.filter((each) => isShown.has(each)).slice(0, MOST_POINTS);
  const points = await layOut(
    mapped.map(({ vector }) => vector),
    signal,
  );
  const pointOf = new Map(mapped.map((each, at) => [each, points[at]]));
  return shown.flatMap(({ members, cases, sources }, at) =>
    members.map((member, rank) => ({
      conversation: member.conversation,
      summary: member.summary,
      topic: { number: at + 1, cases },
      title: titles[at],
      isTitleSource: sources.includes(member),
      rank,
      point: pointOf.get(member),
    })),
  );
}
