import type { Item } from '../../core/label.ts';
import type { Block } from '../../grading/blocks.ts';
import { casePrompt } from '../../grading/judge/prompt.ts';

/** An item as a judge sees it, without its images. */
export function itemBlock({ transcript: { messages, turns }, facts }: Item): Block {
  const lines = casePrompt({ messages, turns, graded: turns, facts }).user.split('\n');
  // The first and last lines address the judge.
  return { name: 'item', text: lines.slice(1, -1).join('\n') };
}
