import type { Tuning } from '../review/align/tune.ts';
import { openQuestions } from './open-questions.ts';
import { presentChange, presentTrials } from './present/proposal.ts';
import { print } from './terminal.ts';

/** Shows each change in full, and resolves with the ids of those that the person said yes to. */
export async function askApproval(tuning: Tuning, signal: AbortSignal): Promise<string[]> {
  const { changes, path } = tuning.proposal;
  const approved: string[] = [];
  const { ask, close } = openQuestions(signal);
  print(presentTrials(tuning));
  for (const change of changes) {
    const answer = await ask(
      `\n${presentChange(change)}\nIs it right, and free of patient details? Write it to ${path}? [y/N]`,
    );
    if (answer === 'y' || answer === 'yes') approved.push(change.id);
  }
  close();
  return approved;
}
