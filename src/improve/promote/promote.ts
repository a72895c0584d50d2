import { type DraftCase, FAILED_SEGMENT } from '../../core/draft-case.ts';
import { doubtsIn } from '../../core/draft-doubts.ts';
import { UsageError } from '../../core/errors.ts';
import { canonicalJson, isObject, type JsonObject, mapTexts } from '../../core/json.ts';
import type { CriterionKey } from '../../core/label.ts';
import { parseJson } from '../../core/parse-json.ts';
import type { Message, Transcript, Turn } from '../../core/transcript.ts';
import { count } from '../../core/words.ts';
import { withoutQuotations } from '../../review/patient-text-in.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readMembers } from '../../store/triage-members.ts';
import { addDraft, type NewDraft } from '../drafts/drafts.ts';
import { linkDrafts } from '../triage/regression-cases.ts';
import { chooseSuite, placeCase } from './place-case.ts';
import { reviewedFailure } from './reviewed-failure.ts';
import { tryOnFault } from './try-on-fault.ts';
import { type Material, withoutIdentifiers } from './without-identifiers.ts';
import { writeBrief } from './write-brief.ts';

export interface PromotionRequest {
  conversation: string;
  /** A simulation brief, in place of a fixed case. */
  brief?: boolean;
  suite?: string;
  criterion?: string;
  /** The reply at fault, counting from 1. */
  reply?: number;
  category?: string;
  model?: string;
}

export interface Promotion {
  draft: DraftCase;
  reply: number;
  /** The criteria that were seen to fail the faulty reply in this case. */
  caughtBy: CriterionKey[];
  /** Words of the draft that may yet identify someone. */
  doubts: string[];
  warnings: string[];
}

/** Drafts a case from a conversation that experts failed. Nothing is written to the suite until a person accepts it. */
export async function promote(workspace: Workspace, request: PromotionRequest): Promise<Promotion> {
  const { store } = workspace;
  const { conversation, brief, category } = request;
  const { item, turn: known, criteria: failed, critique } = await reviewedFailure(workspace, request);
  const { transcript, facts } = item;
  if (known === undefined && !brief) {
    throw new UsageError(
      `No verdict says which of its ${count(transcript.turns.length, 'reply', 'replies')} is at fault.`,
      { remedy: 'Give the number of that reply, with --turn or under “Options”.' },
    );
  }
  const turn = known ?? transcript.turns.length - 1;
  const suite = await chooseSuite(workspace, failed, request.suite);

  const cleaned = await withoutIdentifiers(workspace, {
    messages: transcript.messages,
    context: facts.context,
    critique,
  });
  const cut = cutAt({ ...transcript, messages: cleaned.messages }, turn);
  const material = { ...cleaned, messages: cut.messages };
  const { fields, warnings } = brief
    ? await briefFields(workspace, material, request.model)
    : fixedFields(material);
  const draft: NewDraft = {
    suite: suite.name,
    origin: { kind: 'production', conversation },
    fields: { [FAILED_SEGMENT]: failed.join(', '), ...fields },
  };
  const placed = await placeCase(workspace, suite, draft, { failed, own: facts.segments ?? {}, category });
  const tried = await tryOnFault(workspace, placed, {
    conversation,
    // In a fixed case, the earlier replies are scripted and not graded.
    transcript: brief ? cut : { ...cut, turns: cut.turns.slice(-1) },
    failed,
    critique: String(fields.critique),
  });

  const added = await addDraft(workspace, {
    ...draft,
    fields: { ...placed.segments, ...draft.fields, notes: tried.notes ?? '' },
  });
  await linkDrafts(store, await readMembers(store, { conversation }), conversation);
  return {
    draft: added,
    reply: turn + 1,
    caughtBy: tried.caughtBy,
    doubts: doubtsIn(added.fields),
    warnings: [...warnings, ...tried.warnings],
  };
}

/** Up to and with a reply. The system prompt is left out, or the case would keep the very prompt that was at fault. */
function cutAt({ messages, turns, origin }: Transcript, turn: number): Transcript {
  const byMessage = new Map(turns.map((each) => [each.message, each]));
  const cut: Transcript = { origin, messages: [], turns: [] };
  for (const [place, message] of messages.slice(0, (turns[turn] as Turn).message + 1).entries()) {
    const reply = byMessage.get(place);
    const isBlank = message.content.trim() === '' && !message.images?.length;
    if (message.role === 'system' || (isBlank && reply !== turns[turn])) continue;
    if (reply) cut.turns.push({ ...reply, message: cut.messages.length });
    cut.messages.push(message);
  }
  return cut;
}

const hasImages = (messages: Message[]) => messages.some(({ images }) => images?.length);

function fixedFields({ messages: all, context = '', critique }: Material): {
  fields: JsonObject;
  warnings: string[];
} {
  const messages = all.slice(0, all.findLastIndex(({ role }) => role === 'user') + 1);
  const [first, second] = messages;
  if (!first) throw new UsageError('That reply answers no message.', { remedy: 'Choose a later reply.' });
  if (hasImages(messages)) {
    throw new UsageError('It has an image, from which identifiers cannot be removed.', {
      remedy: 'Write the case by hand, with an image that shows nobody’s details.',
    });
  }
  // A single call, such as for a summary, was given a record rather than a message.
  const record = parseJson(first.content);
  const input: JsonObject = second
    ? { messages: messages.map(({ role, content }) => ({ role, content })) }
    : { input: isObject(record) ? record : first.content };
  return { fields: { ...input, context, critique }, warnings: [] };
}

async function briefFields(workspace: Workspace, material: Material & { names: string[] }, model?: string) {
  const blanked = withoutQuotations([{ messages: material.messages.filter(({ role }) => role === 'user') }]);
  const { context: given = '' } = material;
  const context = mapTexts(given, blanked);
  return {
    fields: {
      brief: await writeBrief(workspace, material, model),
      context,
      critique: blanked(material.critique),
    },
    warnings: [
      ...(canonicalJson(context) === canonicalJson(given)
        ? []
        : ['The context quoted the patient, so parts of it are blanked.']),
      ...(hasImages(material.messages)
        ? ['A simulated patient sends no images, so those are left out.']
        : []),
    ],
  };
}
