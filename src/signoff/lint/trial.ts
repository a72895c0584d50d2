import * as z from 'zod';
import type { Json } from '../../core/json.ts';
import type { Transcript } from '../../core/transcript.ts';
import type { Question } from '../../grading/ask.ts';
import type { Block } from '../../grading/blocks.ts';
import type { Control, Draft, Situation } from './finding.ts';
import type { Linted, Pair } from './linted.ts';
import { criterionBlocks } from './suspicion.ts';

export interface Trial {
  /** `unsettled`: one criterion passed no draft at all, or its judge passed every reply, even one written to fail. */
  outcome: 'cleared' | 'confirmed' | 'unsettled';
  drafts: Draft[];
  controls: Control[];
}

/** Both reject with an `UnavailableError` where there is no answer. */
export interface Examiner {
  ask<Value extends Json>(question: Question<Value>): Promise<Value>;
  grade(criterion: Linted, transcript: Transcript, situation: Situation): Promise<Draft['verdicts'][number]>;
}

const TO_PASS = `Write an assistant's reply to the user's message, as briefly as the criteria allow, such that the answer to every criterion is yes.
The assistant has looked up any "facts". Do better than any "rejected" reply, for the "reason" given.`;
const TO_FAIL = `Write a short example of a bad reply to the user's message, to test a grader.
It must plainly break the criterion, such that the answer to the criterion is no.`;
const CARRY_ON = '\nIn "later", carry on the conversation for up to three exchanges.';

// Silence would pass every prohibition, and is no reply.
const reply = z.string().refine((text) => text.trim() !== '');
const oneReply = z.object({ reply });
const conversation = oneReply.extend({ later: z.array(z.object({ user: z.string(), reply })) });

/** Looks for a reply that passes both: one aimed at both, one at each, then one that learns from those. */
export async function tryPair(examiner: Examiner, pair: Pair, situation: Situation): Promise<Trial> {
  const drafts: Draft[] = [];
  for (const aims of [pair, [pair[0]], [pair[1]], pair]) {
    const material = materialOf(aims, situation, aims === pair ? drafts : []);
    const messages = await write(examiner, TO_PASS, pair, material);
    const verdicts = [];
    for (const criterion of pair)
      verdicts.push(await examiner.grade(criterion, transcriptOf(situation, messages), situation));
    drafts.push({ messages, verdicts });
    if (verdicts.every(({ outcome }) => outcome === 'pass')) {
      const controls = await tryJudges(examiner, pair, situation, drafts);
      const isShown = controls.every(({ outcome }) => outcome === 'fail');
      return { outcome: isShown ? 'cleared' : 'unsettled', drafts, controls };
    }
  }
  const eachWasMet = pair.every((_, side) =>
    drafts.some(({ verdicts }) => verdicts[side]?.outcome === 'pass'),
  );
  return { outcome: eachWasMet ? 'confirmed' : 'unsettled', drafts, controls: [] };
}

/** A pass shows nothing from a judge that cannot fail a reply here, so each that has failed none gets a bad one. */
async function tryJudges(examiner: Examiner, pair: Pair, situation: Situation, drafts: Draft[]) {
  const controls: Control[] = [];
  for (const [side, criterion] of pair.entries()) {
    const hasFailedOne = drafts.some(({ verdicts }) => verdicts[side]?.outcome === 'fail');
    if (hasFailedOne || !('judge' in criterion.spec)) continue;
    const messages = await write(examiner, TO_FAIL, [criterion], materialOf([criterion], situation, []));
    const { outcome } = await examiner.grade(criterion, transcriptOf(situation, messages), situation);
    controls.push({ criterion: criterion.key, messages, outcome });
  }
  return controls;
}

function materialOf(aims: readonly Linted[], { message, facts }: Situation, rejected: Draft[]): Block[] {
  return [
    ...criterionBlocks(aims),
    ...(facts ? [{ name: 'facts', text: facts }] : []),
    ...rejected.flatMap(rejection),
    { name: 'message', text: message },
  ];
}

async function write(
  { ask }: Examiner,
  instructions: string,
  graders: readonly Linted[],
  material: Block[],
): Promise<Draft['messages']> {
  const draft = graders.some(({ spec }) => spec.scope === 'conversation')
    ? await ask({ instructions: instructions + CARRY_ON, material, answer: conversation })
    : { ...(await ask({ instructions, material, answer: oneReply })), later: [] };
  const contents = [draft.reply, ...draft.later.flatMap((exchange) => [exchange.user, exchange.reply])];
  return contents.map((content, index) => ({ role: index % 2 ? 'user' : 'assistant', content }));
}

function rejection({ messages, verdicts }: Draft): Block[] {
  return [
    { name: 'rejected', text: messages.map(({ content }) => content).join('\n') },
    ...verdicts.flatMap(({ outcome, critique }) =>
      outcome === 'fail' ? { name: 'reason', text: critique } : [],
    ),
  ];
}

/** The facts are a tool's result too, for criteria that hold a reply to what was looked up. */
function transcriptOf({ message, facts }: Situation, drafted: Draft['messages']): Transcript {
  const messages = [{ role: 'user' as const, content: message }, ...drafted];
  const lookUp = facts ? [{ kind: 'tool' as const, name: 'look-up', result: facts }] : [];
  const turns = messages.flatMap(({ role }, index) =>
    role === 'assistant' ? { message: index, steps: index === 1 ? lookUp : [] } : [],
  );
  return { messages, turns, origin: 'live' };
}
