import type { Alignment, Split } from '../../core/alignment.ts';
import type { Role } from '../../core/criterion.ts';
import type { CriterionKey } from '../../core/label.ts';
import { isTag } from '../../core/review-words.ts';
import { type JudgeStanding, judgeStanding } from '../../core/validation.ts';
import { type Lock, readLock } from '../../project/lock.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readAlignments } from '../../store/alignments.ts';
import { readRecordedVerdicts } from '../../store/recorded-verdicts.ts';
import { readReferences } from '../references.ts';
import { chooseJudged, findJudged, type Judged } from './choose-judged.ts';
import { looksAt } from './look-at-held-out.ts';
import { type ShownProposal, showProposal, standingProposal } from './proposal.ts';
import { countSplits } from './split.ts';
import { findTunable } from './with-edits.ts';

export interface JudgeSummary {
  criterion: CriterionKey;
  question: string;
  role: Role;
  /** The grading hash. */
  hash: string;
  standing: JudgeStanding;
  /** The settled labels of each split. */
  splits: Record<Split, number>;
  looks: number;
}

export interface JudgeDetail extends JudgeSummary {
  /** Of every version, and of recorded judges, oldest first. */
  alignments: Alignment[];
  /** The names of the judges whose verdicts were imported. */
  recorded: string[];
  proposal: ShownProposal | null;
}

/** Those named, or all. It calls no model, and is no look. */
export async function listJudges(workspace: Workspace, names: string[] = []): Promise<JudgeSummary[]> {
  const lock = await readLock(workspace.project.directory);
  const judged = await chooseJudged(workspace, names);
  const summaries = [];
  for (const criterion of judged) summaries.push(await summarise(workspace, lock, criterion));
  return summaries;
}

export async function judgeDetail(workspace: Workspace, name: string): Promise<JudgeDetail> {
  const { store, project } = workspace;
  const found = isTag(name) ? undefined : await findTunable(workspace, name);
  const summary = await summarise(
    workspace,
    await readLock(project.directory),
    await findJudged(workspace, name),
  );
  const proposal = found && (await standingProposal(workspace, found));
  return {
    ...summary,
    alignments: await readAlignments(store, summary.criterion),
    recorded: [...(await readRecordedVerdicts(store, summary.criterion)).keys()],
    proposal: found && proposal ? showProposal(found, proposal) : null,
  };
}

async function summarise(workspace: Workspace, lock: Lock, { role, open }: Judged): Promise<JudgeSummary> {
  const { criterion, hash, servedAt, bar } = await open();
  return {
    criterion: criterion.key,
    question: criterion.question,
    role,
    hash,
    standing: judgeStanding(lock.validations, { criterion: criterion.key, hash, servedAt, bar }),
    splits: countSplits(await readReferences(workspace.store, criterion)),
    looks: (await looksAt(workspace.store, lock, criterion.key)).size,
  };
}
