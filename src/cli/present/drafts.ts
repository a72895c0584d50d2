import {
  type Decided,
  type DraftCase,
  decidedText,
  foldersOf,
  openingOf,
  originText,
} from '../../core/draft-case.ts';
import { doubtsText } from '../../core/draft-doubts.ts';
import { asText } from '../../core/json.ts';
import { promotionText } from '../../core/triage-words.ts';
import { count, listOf, shellWord } from '../../core/words.ts';
import type { Promotion } from '../../improve/promote/promote.ts';
import type { Invocation } from '../perform.ts';
import { oneLine, paint, wrap } from '../terminal.ts';
import { table } from './table.ts';
import { block, presentWarning } from './text.ts';

const HIDDEN = '(hidden in CI; add --show-text)';

/** Nobody has yet approved the text of a draft that comes from a conversation. Unseen, it has no digest either. */
export function withPermittedDraft(draft: DraftCase, { showText }: Invocation): DraftCase {
  if (showText || draft.origin.kind === 'generated') return draft;
  return { ...draft, fields: { input: HIDDEN }, text: HIDDEN, digest: '', reason: undefined };
}

export function presentDrafts({ status, drafts }: { status: string; drafts: DraftCase[] }): string {
  if (drafts.length === 0)
    return `There are no ${status} drafts.${status === 'pending' ? ' Have some written with `countersign generate`.' : ''}`;
  const rows = drafts.map(({ id, suite, fields }) => [
    id,
    oneLine(suite),
    oneLine(asText(fields.category ?? ''), 24),
    oneLine(openingOf(fields), 56),
  ]);
  const next = ' Go through them with `countersign drafts accept`, or in the web app.';
  return [
    table([['draft', 'suite', 'category', 'starts'], ...rows]),
    wrap(`${count(drafts.length, 'draft is', 'drafts are')} ${status}.${status === 'pending' ? next : ''}`),
  ].join('\n\n');
}

export function draftInFull(draft: DraftCase): string {
  const { id, suite, status, changedBy, reason, text } = draft;
  const state = status === 'pending' ? '' : ` ${changedBy} ${status} it${reason ? `: ${reason}` : '.'}`;
  const doubts = doubtsText(draft);
  return [
    paint('bold', id),
    wrap(`For suite "${suite}". ${originText(draft)}${state}`),
    block('Its file', text.trimEnd()),
    ...(doubts ? [presentWarning(doubts)] : []),
  ].join('\n');
}

export function presentDraft(draft: DraftCase): string {
  if (draft.status === 'accepted' || !draft.digest) return draftInFull(draft);
  return `${draftInFull(draft)}\nTo accept this text: \`countersign drafts accept ${draft.id}@${draft.digest}\``;
}

export function presentDecided(decided: Decided & { warnings?: string[] }): string {
  const { accepted, edited, warnings = [] } = decided;
  return [
    decidedText(decided),
    ...(edited.length > 0 ? [wrap(`Edited: ${listOf(edited)}.`)] : []),
    ...(accepted.length > 0 ? [wrap(`Commit the new files in ${listOf(foldersOf(accepted))}`)] : []),
    ...warnings.map(presentWarning),
  ].join('\n');
}

export function presentDraftSheet(done: { drafts: number; leftOut: number; file: string }): string {
  const { drafts, leftOut, file } = done;
  const more =
    leftOut > 0
      ? ` ${count(leftOut, 'more does', 'more do')} not fit in a row: read those in the web app.`
      : '';
  return wrap(
    `Wrote ${count(drafts, 'draft')} to ${file}.${more} When it comes back, run \`countersign drafts import ${shellWord(file)} --reviewer NAME\`.`,
  );
}

export function presentPromotion(promotion: Promotion): string {
  const { draft, warnings } = promotion;
  if (draft.status === 'accepted') return `It is in the suite already.\n\n${presentDraft(draft)}`;
  return [
    wrap(promotionText(promotion)),
    ...warnings.map(presentWarning),
    '',
    presentDraft(draft),
    `To change it first: \`countersign drafts edit ${draft.id} --set PART=TEXT\``,
  ].join('\n');
}
