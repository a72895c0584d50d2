import { boundsText } from '../../core/rate-text.ts';
import { basisOf, caveatsOf } from '../../core/topic-words.ts';
import { count, percent } from '../../core/words.ts';
import type { FoundTopics } from '../../monitor/topics/find-topics.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, printable, wrap } from '../terminal.ts';
import { NONE, table } from './table.ts';
import { leftOutInCi, paragraphs, sentences, spentText } from './text.ts';

/** Names and summaries come from patients' words, so a CI log gets neither. */
export function withPermittedTopics(found: FoundTopics, { showText }: Invocation): FoundTopics {
  if (showText) return found;
  const topics = found.topics.map((topic) => ({
    ...topic,
    name: `Topic ${topic.number}`,
    description: '',
    examples: [],
  }));
  return { ...found, topics, proposal: undefined };
}

export function presentTopics(found: FoundTopics, { showText }: Invocation): string {
  const { topics, proposal, spent } = found;
  const uncovered = topics.filter(({ cases }) => cases === 0).length;
  const rows = topics.map(({ name, conversations, patients, share, lower, upper, cases }) => [
    oneLine(name, 40),
    String(conversations),
    String(patients),
    `${percent(share)} ${boundsText({ lower, upper })}`,
    cases === 0 ? { text: 'none', style: 'yellow' as const } : String(cases ?? NONE),
  ]);
  const notes = [...caveatsOf(found), !showText && leftOutInCi('names')];
  const title = `${count(topics.length, 'topic')}${uncovered > 0 ? `, ${uncovered} with no test case` : ''}`;
  return paragraphs([
    `${paint('bold', title)}\n${wrap(basisOf(found), '  ')}`,
    rows.length > 0 &&
      table([['topic', 'conversations', 'patients', 'share [95% interval]', 'cases'], ...rows]),
    sentences(notes, '  '),
    proposal &&
      `Proposed tags. Check them for patient details, and paste those you want under \`tags\` in the taxonomy:\n\n${printable(proposal).trimEnd()}`,
    rows.length > 0 && 'See the map with `countersign serve`, under Production.',
    spent.calls > 0 && spentText(spent),
  ]);
}
