import type { Reason } from '../../core/decision.ts';
import { barFor, judgeStanding, STANDING_WORDS } from '../../core/validation.ts';
import { count, shellWord } from '../../core/words.ts';
import { FROM_CASE_REMEDY } from '../../gate/unvalidated-judges.ts';
import { readLock } from '../../project/lock.ts';
import { plannedKey } from '../../review/run-item.ts';
import type { Workspace } from '../../runs/workspace.ts';
import type { Problem } from './load-problem.ts';

export async function unvalidatedObjective(
  { project }: Workspace,
  { objective }: Problem,
): Promise<Reason[]> {
  const { kind, hash, servedAt, role, fromCase } = objective.planned;
  if (kind !== 'judge') return [];
  const criterion = plannedKey(objective.planned);
  const { validations } = await readLock(project.directory);
  const { status } = judgeStanding(validations, { criterion, hash, servedAt, bar: barFor(role) });
  if (status === 'validated') return [];
  return [
    {
      kind: 'unvalidated-objective',
      effect: 'warning',
      message: `The judge of ${criterion} is not validated against experts (${STANDING_WORDS[status]}), so a gain may only mean that the prompt has learned to please it.`,
      remedy: fromCase
        ? FROM_CASE_REMEDY
        : `Get labels with \`countersign review create\`, then run \`countersign align ${shellWord(criterion)}\`.`,
    },
  ];
}

export function repeatedLook(look: number, suite: string): Reason[] {
  if (look <= 1) return [];
  return [
    {
      kind: 'looks',
      effect: 'warning',
      message: `${count(look - 1, 'earlier optimisation has', 'earlier optimisations have')} measured on the held-out cases of ${suite}. The interval holds for one look, and each further one is another chance of a false gain.`,
      remedy: 'Add new cases before you rely on a narrow gain.',
    },
  ];
}
