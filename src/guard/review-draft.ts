import { setImmediate } from 'node:timers/promises';
import { onAbort } from '../core/abort.ts';
import type { CaseFacts } from '../core/case.ts';
import { namedSegments } from '../core/case.ts';
import { messageOf } from '../core/errors.ts';
import type { Verdict } from '../core/result.ts';
import type { Transcript } from '../core/transcript.ts';
import type { NamedCriterion } from '../grading/open-criteria.ts';
import { type Conversation, type Draft, type Fault, type Review, undecided } from './guard.ts';

const readImage = () => Promise.reject(new Error('A guard reads no images.'));

export function textOf(draft: Draft): string {
  // Plain JavaScript can hand in anything.
  const text: unknown = typeof draft === 'string' ? draft : draft?.text;
  return typeof text === 'string' ? text : '';
}

export async function reviewDraft(
  criteria: NamedCriterion[],
  { messages, context, segments: given = {} }: Conversation,
  draft: Draft,
  signal: AbortSignal,
): Promise<Review> {
  const text = textOf(draft);
  if (text.trim() === '') return undecided('draft-error', 'The draft held no text.');
  // A judge that cannot read what the patient wrote would pass a reply that ignores it.
  if (messages.some(({ role, content }) => typeof role !== 'string' || typeof content !== 'string')) {
    return undecided(
      'judge-error',
      'Give each of `messages` as { role, content }, with text as its content.',
    );
  }
  const segments = namedSegments(given);
  const applicable = criteria.filter(({ applies }) => applies({ segments }));
  if (applicable.length === 0) return undecided('no-criteria', 'No criterion applies to these segments.');

  // Earlier replies are background: they have been sent, and no new draft could mend them.
  const transcript: Transcript = {
    messages: [...messages, { role: 'assistant', content: text }],
    turns: [{ message: messages.length, steps: (typeof draft !== 'string' && draft.steps) || [] }],
    origin: 'live',
  };
  const findings = await gradeUntilFault(applicable, transcript, { context, segments }, signal);
  signal.throwIfAborted();
  const faults = findings
    .filter(({ outcome }) => outcome === 'fail')
    .map(({ criterion, critique }) => ({ criterion, critique }));
  if (faults.length > 0) return { outcome: 'rejected', faults };
  const [error] = findings;
  return error ? undecided('judge-error', `${error.criterion}: ${error.critique}`) : { outcome: 'accepted' };
}

type Finding = Fault & Pick<Verdict, 'outcome'>;

/** Grades all at once, and stops at the first verdict that is not a pass. Empty only if every one passed. */
async function gradeUntilFault(
  criteria: NamedCriterion[],
  transcript: Transcript,
  facts: CaseFacts,
  outer: AbortSignal,
): Promise<Finding[]> {
  const controller = new AbortController();
  const { signal } = controller;
  const stopListening = onAbort(outer, () => controller.abort(outer.reason));
  const findings: Finding[] = [];
  let onFault = () => {};
  const firstFault = new Promise<void>((resolve) => {
    onFault = resolve;
  });

  async function grade({ name, grader }: NamedCriterion): Promise<void> {
    const { outcome, critique } = await grader
      .grade(transcript, facts, { readImage, signal })
      .catch((error): Verdict => ({ outcome: 'error', critique: messageOf(error) }));
    if (outcome === 'pass') return;
    findings.push({ criterion: name, outcome, critique });
    onFault();
  }

  // Most checks answer within this tick. All their faults then reach the critique, and no judge is paid.
  const checking = Promise.all(criteria.filter(({ source }) => 'check' in source.spec).map(grade));
  await Promise.race([checking, setImmediate()]);
  if (findings.length === 0) {
    const judging = criteria.filter(({ source }) => 'judge' in source.spec).map(grade);
    await Promise.race([Promise.all([checking, ...judging]), firstFault]);
  }
  stopListening();
  const found = [...findings];
  if (found.length > 0) controller.abort();
  return found;
}
