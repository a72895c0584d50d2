import type { Queue } from '../../core/label.ts';
import { boundsText } from '../../core/rate-text.ts';
import { isOpenEnded, outcomeWord } from '../../core/review-words.ts';
import { count, percent, shellWord } from '../../core/words.ts';
import type { RubricDraft } from '../../review/draft-criteria.ts';
import type { Tie } from '../../review/queues/adjudication.ts';
import type { CriterionStatus, QueueStatus, QueueSummary } from '../../review/queues/queue-status.ts';
import { oneLine, paint, printable } from '../terminal.ts';
import { NONE, table } from './table.ts';
import { block, paragraphs, sentences, timeText } from './text.ts';

const asks = (queue: Queue) =>
  isOpenEnded(queue) ? 'open-ended' : count(queue.criteria.length, 'criterion', 'criteria');

export function presentCreated({ queue, items }: { queue: Queue; items: number }): string {
  return [
    `Queue "${oneLine(queue.name)}" (${queue.id}): ${count(items, 'item')}, ${asks(queue)}, ${count(queue.reviewersPerItem, 'reviewer')} for each.`,
    `Label it under Review in \`countersign serve\`, or send a workbook with \`countersign review export ${queue.id} --out review.xlsx\`.`,
  ].join('\n');
}

export function presentQueues({ queues }: { queues: QueueSummary[] }): string {
  if (queues.length === 0)
    return 'There are no queues. Draw one from a run with `countersign review create`.';
  return table([
    ['queue', 'name', 'labelled', 'asks', 'panel', 'created'],
    ...queues.map((queue) => [
      queue.id,
      oneLine(queue.name, 40),
      `${queue.finished}/${queue.items}`,
      asks(queue),
      String(queue.reviewersPerItem),
      timeText(queue.createdAt),
    ]),
  ]);
}

export function presentQueue({ queue, reviewers, criteria }: QueueStatus): string {
  const ties = criteria.reduce((sum, { tied }) => sum + tied, 0);
  const advice = [
    ...criteria.flatMap(warningsOf),
    ...(ties > 0
      ? [
          `Settle ${count(ties, 'tie')} in the web app, or with \`countersign review adjudicate ${queue.id}\`.`,
        ]
      : []),
    ...(isOpenEnded(queue) && reviewers.length > 0
      ? [`Draft criteria from the critiques with \`countersign review draft ${queue.id}\`.`]
      : []),
  ];
  return paragraphs([
    `${paint('bold', oneLine(queue.name))}: ${queue.finished} of ${count(queue.items, 'item')} labelled by ${count(queue.reviewersPerItem, 'reviewer')} each.`,
    reviewers.length > 0 &&
      table([['reviewer', 'items'], ...reviewers.map(({ name, items }) => [oneLine(name), String(items)])]),
    table([
      ['criterion', 'settled', 'tied', 'all agree [95% interval]', 'alpha'],
      ...criteria.map(criterionRow),
    ]),
    sentences(advice),
  ]);
}

function criterionRow({ key, settled, tied, compared, unanimous, alpha }: CriterionStatus): string[] {
  const agreed =
    unanimous && `${percent(unanimous.rate)} ${unanimous.items}/${compared} ${boundsText(unanimous)}`;
  return [oneLine(key), String(settled), String(tied), agreed ?? NONE, alpha?.toFixed(2) ?? NONE];
}

function warningsOf({ key, isUnclear, isReworded }: CriterionStatus): string[] {
  return [
    isUnclear && `Reviewers disagree on ${key} too often to rely on. Its guidelines are probably unclear.`,
    isReworded &&
      `The question of ${key} has changed, so these labels do not count toward its judge. Draw a new queue.`,
  ].filter((line) => line !== false);
}

export function presentTie({ queue, total, tie }: { queue: string; total: number; tie: Tie | null }): string {
  if (!tie) return 'There are no ties to settle.';
  const { item, criterion, labels } = tie;
  const command = `countersign review adjudicate ${queue} --settle ${item.id} --criterion ${shellWord(criterion.key)}`;
  const facts = Object.entries({ context: item.context, expected: item.expected, notes: item.notes });
  return [
    `${count(total, 'tie')}. This one is under ${oneLine(criterion.key)}: ${oneLine(criterion.question)}`,
    ...facts.flatMap(([name, value]) => (value === undefined ? [] : block(name, JSON.stringify(value)))),
    ...item.messages.map(({ role, content, images }) =>
      block(images ? `${role}, with images that only the web app shows` : role, content),
    ),
    ...labels.map(({ reviewer, outcome, critique }) =>
      block(`${oneLine(reviewer)} (${outcomeWord(criterion.key, outcome)})`, critique),
    ),
    `Settle it with \`${command} --pass --reason TEXT\`, or with --fail.`,
  ].join('\n\n');
}

export function presentRubricDraft({
  criteria,
  yaml,
  critiques,
  withheld,
  file,
}: RubricDraft & { file?: string }): string {
  const summary = `${count(criteria.length, 'criterion', 'criteria')} from ${count(critiques, 'critique')}.${withheld > 0 ? ` Left out ${count(withheld, 'passage')} that repeated a transcript.` : ''}`;
  if (file === undefined) return `# ${summary}\n${printable(yaml).trimEnd()}`;
  return `Wrote ${file}: ${summary} Edit it, then add it to a suite’s rubrics.`;
}
