import type { Command } from 'commander';
import type { DraftCase } from '../core/draft-case.ts';
import { UsageError } from '../core/errors.ts';
import type { Decision } from '../improve/drafts/decide-drafts.ts';
import { findDraft, listDrafts } from '../improve/drafts/drafts.ts';
import type { Workspace } from '../runs/workspace.ts';
import { openQuestions } from './open-questions.ts';
import { type Invocation, refuseJson } from './perform.ts';
import { draftInFull } from './present/drafts.ts';

const UNATTENDED = 'Name each draft as ID@DIGEST, which `countersign drafts show ID` prints.';

/** A digest says that its text was seen. Any other draft is shown in full, and the person asked. */
export async function gatherDecisions(
  { store, signal }: Workspace,
  { references, suite }: { references: string[]; suite?: string },
  command: Command,
  { showText }: Invocation,
): Promise<Decision[]> {
  const decisions: Decision[] = [];
  const unseen = references.length > 0 ? [] : await listDrafts(store, { suite, status: 'pending' });
  for (const reference of references) {
    const [id = '', digest] = reference.split('@');
    if (digest === undefined) unseen.push(await findDraft(store, id));
    else decisions.push({ seen: { id, digest }, outcome: 'accept' });
  }
  if (unseen.length === 0) return decisions;
  refuseJson(command, 'each draft would have to be shown and asked about.', UNATTENDED);
  if (!showText) throw new UsageError('In CI, nobody can be asked about a draft.', { remedy: UNATTENDED });
  return [...decisions, ...(await askAbout(unseen, signal))];
}

async function askAbout(drafts: DraftCase[], signal: AbortSignal): Promise<Decision[]> {
  const decisions: Decision[] = [];
  const { ask, close } = openQuestions(signal);
  for (const [place, draft] of drafts.entries()) {
    const answer = await ask(
      `${draftInFull(draft)}\n\n(${place + 1} of ${drafts.length}) Is it right, and free of any real person’s details? [a]ccept, [r]eject, [q]uit and save, or Enter to skip`,
    );
    if (answer === undefined || /^q(uit)?$/.test(answer)) break;
    if (/^(a|accept|y|yes)$/.test(answer)) decisions.push({ seen: draft, outcome: 'accept' });
    if (/^(r|reject)$/.test(answer)) decisions.push({ seen: draft, outcome: 'reject' });
  }
  close();
  return decisions;
}
