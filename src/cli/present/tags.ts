import type { Queue } from '../../core/label.ts';
import { boundsText } from '../../core/rate-text.ts';
import { STANDING_WORDS } from '../../core/validation.ts';
import { count, percent } from '../../core/words.ts';
import type { TagStatus } from '../../monitor/tags/commands.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { NONE, table } from './table.ts';
import { paragraphs, sentences } from './text.ts';

export function presentTagStatus({ days, conversations, tagged, errors, waiting, tags }: TagStatus): string {
  const rows = tags.map(({ name, urgent, conversations, share, standing }) => [
    urgent ? `${name} (urgent)` : name,
    String(conversations),
    share ? `${percent(share.rate)} ${boundsText(share)}` : NONE,
    STANDING_WORDS[standing],
  ]);
  const notes = [
    ...tags.map(
      ({ name, uncounted }) =>
        uncounted > 0 &&
        `${name} is also on ${count(uncounted, 'conversation')} that the tagger has yet to read whole.`,
    ),
    errors > 0 &&
      `The tagger failed on ${count(errors, 'conversation')}. Check its model, and run \`countersign tags apply\`.`,
    waiting > 0 && `${count(waiting, 'job waits', 'jobs wait')} for quiet, another try or tomorrow’s calls.`,
    tagged + errors < conversations && waiting === 0 && 'Tag the rest with `countersign tags apply`.',
    tags.some(({ standing }) => standing !== 'validated') &&
      'To validate a tag, have experts label a queue from `countersign tags review`, and run `countersign align`.',
  ];
  return paragraphs([
    paint(
      'bold',
      `Tagged ${tagged} of ${count(conversations, 'conversation')} from the last ${count(days, 'day')}`,
    ),
    table([['tag', 'conversations', 'share [95% interval]', 'standing'], ...rows]),
    sentences(notes, '  '),
  ]);
}

export function presentTagQueue(drawn: { queue: Queue; items: number; population: number }): string {
  const { queue, items, population } = drawn;
  return wrap(
    `Drew ${items} of ${count(population, 'conversation')} into "${oneLine(queue.name)}", with ${count(queue.criteria.length, 'tag')} to ask about. Label them with \`countersign serve\` or \`countersign review export\`.`,
  );
}
