import type { ProposedChange } from '../../core/alignment.ts';
import { shareText, trialText, whyNoChange } from '../../core/alignment-words.ts';
import { asText } from '../../core/json.ts';
import { count, shellWord } from '../../core/words.ts';
import type { Applied } from '../../review/align/proposal.ts';
import type { Tuning } from '../../review/align/tune.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, printable } from '../terminal.ts';
import { block, leftOutInCi, paragraphs, spentText } from './text.ts';

/** Without the changes, which may quote patients, where it goes to a CI log. */
export function withPermittedChanges(
  tuning: Tuning,
  { showText }: Invocation,
): Tuning & { withheld: number } {
  if (showText) return { ...tuning, withheld: 0 };
  const { proposal } = tuning;
  return { ...tuning, proposal: { ...proposal, changes: [], diff: '' }, withheld: proposal.changes.length };
}

export function presentTrials({ proposal, spent }: Tuning): string {
  const { criterion, trials, before, after } = proposal;
  return [
    `${paint('bold', `Tuning ${oneLine(criterion)}`)} · ${spentText(spent)}`,
    ...trials.map((trial) => `  ${trialText(trial)}`),
    trials.some(({ outcome }) => outcome === 'kept')
      ? `Agreement on tuning items went from ${shareText(before)} to ${shareText(after)}. The changes were chosen on these items, so expect less on others.`
      : whyNoChange(proposal),
  ].join('\n');
}

export function presentTuning(tuning: Tuning & { withheld: number }): string {
  const { criterion, changes, diff } = tuning.proposal;
  const ids = changes.map(({ id }) => id).join(',');
  return paragraphs([
    presentTrials(tuning),
    ...changes.map(presentChange),
    printable(diff).trimEnd(),
    tuning.withheld > 0 && leftOutInCi(count(tuning.withheld, 'change')),
    changes.length > 0 &&
      `Nothing was written. Rubrics go into git, so read each change for patient details. Approve on the Judges page, or name those you approve: \`countersign align ${shellWord(criterion)} --approve ${ids}\`.`,
  ]);
}

export function presentChange(change: ProposedChange): string {
  const parts =
    change.kind === 'guideline'
      ? [block('text', change.text), ...(change.replaces ? [block('in place of', change.replaces)] : [])]
      : Object.entries(change.example).map(([name, value]) => block(name, asText(value)));
  return [paint('bold', `${change.kind} ${change.id}`), ...parts].join('\n');
}

export function presentApplied({ criterion, path, approved, declined }: Applied): string {
  if (approved === 0) return `Nothing was approved, so ${path} is as it was.`;
  const rest = declined > 0 ? `, and dropped ${declined}` : '';
  return `Wrote ${count(approved, 'change')} to ${path}${rest}. This version has not been measured: run \`countersign align ${shellWord(criterion)}\`.`;
}
