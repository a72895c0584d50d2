import { NotFoundError, UsageError } from '../../core/errors.ts';
import type { Spent } from '../../core/run.ts';
import { barFor } from '../../core/validation.ts';
import { didYouMean, listOf } from '../../core/words.ts';
import { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readRecordedVerdicts } from '../../store/recorded-verdicts.ts';
import { type AlignmentOptions, type AlignmentReport, alignJudge } from './align-judge.ts';
import { chooseJudged, type Judged } from './choose-judged.ts';
import type { RecordedJudge } from './judge.ts';
import { hasReply, readLabelled } from './labelled.ts';

export interface AlignOptions extends AlignmentOptions {
  /** By default, every criterion that has a judge, and every tag. */
  criteria?: string[];
  /** A judge whose verdicts were imported, or true for all of them, in place of the configured one. */
  recorded?: string | true;
  concurrency?: number;
}

export interface Alignments {
  alignments: AlignmentReport[];
  /** The criteria that have no settled labels. */
  unlabelled: string[];
  spent: Spent;
}

export async function align(workspace: Workspace, options: AlignOptions): Promise<Alignments> {
  const { criteria = [], recorded, concurrency } = options;
  const chosen = await chooseJudged(workspace, criteria);
  const calls = new Calls(workspace, concurrency, 'align');
  const alignments: AlignmentReport[] = [];
  const unlabelled: string[] = [];
  const imported = new Set<string>();

  for (const judged of chosen) {
    const labelled = await readLabelled(workspace.store, judged.criterion);
    if (recorded ? labelled.length === 0 : !labelled.some(hasReply)) {
      unlabelled.push(judged.criterion.key);
      continue;
    }
    const others = await recordedJudges(workspace, judged);
    for (const { name } of others) imported.add(name);
    const judges = recorded
      ? others.filter(({ name }) => recorded === true || name === recorded)
      : [await judged.open()];
    for (const judge of judges) alignments.push(await alignJudge(workspace, calls, judge, labelled, options));
  }
  if (alignments.length > 0) return { alignments, unlabelled, spent: calls.spent };
  throw recorded ? noRecordedJudge(recorded, [...imported]) : noLabels(unlabelled);
}

async function recordedJudges({ store }: Workspace, { criterion, role }: Judged): Promise<RecordedJudge[]> {
  const bar = barFor(role);
  const judges = await readRecordedVerdicts(store, criterion.key);
  return [...judges].map(([name, verdicts]) => ({ kind: 'recorded', criterion, bar, name, verdicts }));
}

function noRecordedJudge(asked: string | true, names: string[]): UsageError {
  if (asked !== true && names.length > 0)
    return new NotFoundError(`There is no recorded judge "${asked}".`, { remedy: didYouMean(asked, names) });
  return new UsageError('No labelled item has a recorded verdict.', {
    remedy: 'Import verdicts beside their labels with `countersign review import-labels`.',
  });
}

export function noLabels(criteria: string[]): UsageError {
  if (criteria.length === 0)
    return new UsageError('No criterion has a judge.', {
      remedy: 'To compare a check with experts, name it.',
    });
  return new UsageError(`No reply has a settled label for ${listOf(criteria)}, as its question now reads.`, {
    remedy:
      'Draw replies for experts with `countersign review create`, or import labels with `countersign review import-labels`. Labels that came without their replies serve only --recorded.',
  });
}
