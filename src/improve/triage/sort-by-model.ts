import * as z from 'zod';
import { groupBy } from '../../core/collections.ts';
import { UnavailableError } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import type { FailureMode, Member } from '../../core/triage.ts';
import { ask, type Question } from '../../grading/ask.ts';
import { NO_IDENTIFIERS, type Writer } from '../../monitor/topics/open-writer.ts';
import { wordsOf } from '../../review/patient-text-in.ts';
import { batches } from '../../store/store.ts';
import { sortByWords } from './sort-by-words.ts';
import type { Sorting } from './sorting.ts';
import { textOf } from './wording.ts';

const CRITIQUES_A_CALL = 20;
/** Of one group in one triage. Further critiques go with those that they resemble. */
const MOST_READ = 200;
const LONGEST_SHOWN = 600;
const LONGEST_NAME = 80;

const NAME_RULE = `A name says in three to eight words what the assistant did wrong, such as "Promises a result that it cannot know". ${NO_IDENTIFIERS}`;
const SORTING = {
  instructions: `Replies of an AI assistant failed a question, and each has a critique. Sort the critiques into failure modes: faults that one change would fix. For each critique give its number and the name of its mode. Where a block "mode" fits, repeat its name exactly. Otherwise make a new name, and use as few as you can. ${NAME_RULE}`,
  answer: z.object({ critiques: z.array(z.object({ number: z.number(), mode: z.string() })) }),
};
const NAMING = {
  instructions: `Replies of an AI assistant failed a question, and each has a critique. Name the fault that most of them share. ${NAME_RULE}`,
  answer: z.object({ name: z.string() }),
};

export interface Sorter {
  writer: Writer;
  signal: AbortSignal;
  /** Modes that someone has closed or made a case for. */
  pinned: Set<string>;
  /** Members that were placed by this triage. */
  isNew: (member: Member) => boolean;
  /** Is told of an answer that could not be used. */
  onProblem: (problem: string) => void;
}

/** Has a model sort what only words have sorted so far. It reads critiques, never transcripts. Rejects on an outage. */
export async function sortByModel(sorting: Sorting, sorter: Sorter): Promise<void> {
  const { pinned, isNew } = sorter;
  for (const member of sorting.members)
    member.isSorted ||= textOf(member) === '' || (pinned.has(member.mode) && !isNew(member));
  await nameSettled(sorting, sorter);

  const unsorted = sorting.members.filter(({ isCurrent, isSorted }) => isCurrent && !isSorted);
  const twins = [...groupBy(unsorted, (member) => sorting.termsOf(member).join() || textOf(member)).values()];
  twins.sort((a, b) => b.length - a.length);
  for (const batch of batches(twins.slice(0, MOST_READ), CRITIQUES_A_CALL))
    await sortBatch(sorting, sorter, batch);
  const unread = twins.slice(MOST_READ).flat();
  sortByWords(sorting, unread, { mayOpen: false });
  for (const member of unread) member.isSorted = true;
}

/** A mode whose members stay in it needs a name, for new critiques to be sorted under. */
async function nameSettled(sorting: Sorting, sorter: Sorter): Promise<void> {
  for (const mode of sorting.modes) {
    if (mode.name !== null || (mode.isGeneral && !sorter.pinned.has(mode.id))) continue;
    const shown = sorting.members
      .filter((member) => member.mode === mode.id && member.isSorted && textOf(member) !== '')
      .slice(0, CRITIQUES_A_CALL);
    if (shown.length === 0) continue;
    const answer = await askAbout(sorting, sorter, NAMING, shown, []);
    sorting.name(mode, await sorter.writer.clean(answer?.name ?? '', LONGEST_NAME), shown);
  }
}

async function sortBatch(sorting: Sorting, sorter: Sorter, batch: Member[][]): Promise<void> {
  const shown = batch.map(([first]) => first as Member);
  const answer = await askAbout(sorting, sorter, SORTING, shown, sorting.modes);
  const given = new Map(answer?.critiques.map(({ number, mode }) => [number - 1, mode]));
  const answered = batch.map((members, at) => ({ members, name: given.get(at) ?? '' }));
  const byName = [...groupBy(answered, ({ name }) => folded(name)).values()]
    .map((same) => ({ name: same[0]?.name ?? '', members: same.flatMap(({ members }) => members) }))
    .sort((a, b) => b.members.length - a.members.length);

  for (const { name: raw, members } of byName) {
    const name = await sorter.writer.clean(raw, LONGEST_NAME);
    let mode = sorting.modes.find((each) => each.name && folded(each.name) === folded(name));
    if (!mode && folded(name) !== '') {
      mode = modeToName(sorting, sorter, members);
      if (mode) sorting.name(mode, name, shown);
    }
    for (const member of members) Object.assign(member, { mode: mode?.id ?? member.mode, isSorted: true });
  }
}

/** The nameless mode that these members are in keeps its id, and takes the name. */
function modeToName(sorting: Sorting, { pinned }: Sorter, members: Member[]): FailureMode | undefined {
  const held = new Set(members.map(({ mode }) => mode));
  const nameless = sorting.modes.find(({ id, name }) => name === null && held.has(id) && !pinned.has(id));
  return nameless ?? (sorting.hasRoom ? sorting.open(members[0] as Member) : undefined);
}

const folded = (name: string) => wordsOf(name).join(' ');

/** Nothing is cached, since no one patient owns the answer. */
async function askAbout<Value extends Json>(
  { question }: Sorting,
  { writer, signal, onProblem }: Sorter,
  task: Omit<Question<Value>, 'material'>,
  shown: Member[],
  modes: FailureMode[],
): Promise<Value | undefined> {
  const material = [
    { name: 'question', text: question },
    ...modes.flatMap(({ name }) => (name ? { name: 'mode', text: name } : [])),
    ...shown.map((member, at) => ({
      name: 'critique',
      attributes: ` number="${at + 1}"`,
      text: textOf(member).slice(0, LONGEST_SHOWN),
    })),
  ];
  const asked = writer.calls.count(await ask(writer.model, { ...task, material }, { signal }));
  if ('value' in asked) return asked.value;
  if (!asked.answered) throw new UnavailableError(asked.problem);
  onProblem(asked.problem);
  return undefined;
}
