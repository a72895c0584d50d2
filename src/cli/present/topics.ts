import { boundsText } from '../../core/rate-text.ts';
import { spending } from '../../core/report-text.ts';
import { basisOf, caveatsOf } from '../../core/topic-words.ts';
import { count, percent } from '../../core/words.ts';
import type { FoundTopics } from '../../monitor/topics/find-topics.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, printable, wrap } from '../terminal.ts';
import { table } from './table.ts';

/** Names and summaries come from patients' words, so a CI log gets neither. */
export function withPermittedText(found: FoundTopics, { showText }: Invocation): FoundTopics {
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
    cases === 0 ? { text: 'none', style: 'yellow' as const } : String(cases ?? '–'),
  ]);
  const notes = [
    ...caveatsOf(found),
    ...(showText ? [] : ['Names are left out because CI is set; --show-text shows them.']),
  ];
  const title = `${count(topics.length, 'topic')}${uncovered > 0 ? `, ${uncovered} with no test case` : ''}`;
  const sections = [
    `${paint('bold', title)}\n${wrap(basisOf(found), '  ')}`,
    rows.length > 0 && table([['topic', 'conversations', 'patients', 'share [95%]', 'cases'], ...rows]),
    notes.map((note) => wrap(note, '  ')).join('\n'),
    proposal &&
      `Proposed tags. Check them for patient details, and paste those you want under \`tags\` in the taxonomy:\n\n${printable(proposal).trimEnd()}`,
    rows.length > 0 && 'See the map with `countersign serve`, under Production.',
    spent.calls > 0 && paint('dim', spending(spent).join(' · ')),
  ];
  return sections.filter(Boolean).join('\n\n');
}
