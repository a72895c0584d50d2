import { groupBy } from '../../core/collections.ts';
import type { Topic, TopicMap, TopicSearch } from '../../core/topic.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { wilson } from '../../stats/intervals.ts';
import type { Member } from '../../store/topics.ts';
import { readMembers } from '../../store/topics.ts';
import { oneForEachPatient } from './one-for-each-patient.ts';

const EXAMPLES = 3;
const UNNAMED =
  'The model failed to name it, or its name went with an erased conversation. Find the topics again.';

/** Patients are counted on every reading, so a topic goes as soon as erasure or a higher threshold leaves it too few. */
export async function readTopics(
  { store, project }: Pick<Workspace, 'store' | 'project'>,
  search: TopicSearch,
): Promise<TopicMap> {
  const spec = project.config.topics;
  const summarised = search.sampled - search.errors;
  const all = (await readMembers(store, search.tag)).sort((a, b) => a.rank - b.rank);
  const topics = [...groupBy(all, ({ topic }) => topic.number).values()].flatMap((members): Topic[] => {
    const { topic, title } = members.at(-1) as Member;
    const patients = oneForEachPatient(members, spec);
    if (patients.length < spec.minPatients) return [];
    return [
      {
        ...topic,
        ...(title ?? { name: `Topic ${topic.number}`, description: UNNAMED }),
        conversations: members.length,
        patients: patients.length,
        share: members.length / summarised,
        ...wilson(members.length, summarised),
        examples: patients.slice(0, EXAMPLES).map(({ conversation, summary }) => ({ conversation, summary })),
        points: members.flatMap(({ conversation, point }) => (point ? { conversation, ...point } : [])),
      },
    ];
  });
  return {
    ...search,
    minPatients: spec.minPatients,
    trustsUnidentified: spec.unidentified === 'distinct-patients',
    topics: topics.sort((a, b) => Number(b.cases === 0) - Number(a.cases === 0) || a.number - b.number),
    hidden: topics.reduce((left, { conversations }) => left - conversations, summarised),
  };
}
