import * as z from 'zod';
import { openingMessages } from '../../core/case.ts';
import { asText } from '../../core/json.ts';
import { type Result, transcriptOf } from '../../core/result.ts';
import { ATTEMPTS, ask } from '../../grading/ask.ts';
import type { Block } from '../../grading/blocks.ts';
import type { Criterion } from '../../project/rubric.ts';
import { charge } from '../../runs/allowance.ts';
import { refuseErased } from '../../runs/refuse-erased.ts';
import { writerModel } from '../../runs/writer-model.ts';
import { readResult } from '../../store/results.ts';
import { isConstraint } from './check-constraints.ts';
import { splitFrontMatter } from './editable-prompts.ts';
import type { Lab } from './lab.ts';
import type { Problem } from './load-problem.ts';
import type { Trial } from './trial.ts';
import { type Shown, variablesOf, whyRefused } from './why-refused.ts';

const INSTRUCTIONS = `You improve a prompt. Below are the prompt, some cases that an assistant failed while using it, and a critique of each failure.
Work out from the critiques what the assistant should have done, and write the whole prompt again so that it says so, as general rules.
Keep what the prompt already asks for, its layout and its variables. Never quote a case, a name or one case's answer.`;
const CLOSING = 'Write the new prompt: the old prompt, with the advice in the critiques added.';
const ANSWER = z.object({ newPrompt: z.string() });
const TEMPERATURE = 0.8;
const LONGEST_BLOCK = 6000;
/** For the cost of a writer that has no `maxTokens`. */
const ASSUMED_OUTPUT_TOKENS = 8192;

export const NO_ANSWER = 'The writer gave no usable answer. Check that it is up, and its maxTokens.';

export type Proposal = { text: string } | { refused: string };

type Lesson = Shown & { result: Result };

/** Has the writer rewrite one prompt after reading the parent's failures on these learning rows. */
export async function reflect(lab: Lab, parent: Trial, prompt: string, rows: number[]): Promise<Proposal> {
  const { workspace, problem, journal, budget } = lab;
  const { settings, body: before } = splitFrontMatter(parent.texts[prompt] ?? '');
  const lessons = await Promise.all(rows.map((row) => lessonOf(lab, parent, row)));
  const material = [
    ...aims(problem),
    ...blockOf('variables', variablesOf(before).join(' ')),
    { name: 'prompt', text: before },
    ...lessons.flatMap((lesson) => lessonBlocks(problem, lesson)),
  ];

  const { name, model } = writerModel(workspace, problem.goal.writer);
  const price = await workspace.models.priceOf(name, {
    // No token is shorter than a byte.
    inputTokens: Buffer.byteLength(INSTRUCTIONS + CLOSING + JSON.stringify(material)),
    cachedTokens: 0,
    outputTokens: workspace.project.config.models[name]?.maxTokens ?? ASSUMED_OUTPUT_TOKENS,
  });
  const atRisk = { calls: ATTEMPTS, cost: ATTEMPTS * (price ?? 0) };
  budget.require(atRisk.calls, atRisk.cost);
  await lab.save(atRisk);
  await refuseErased(workspace.store, problem.suites);
  const question = {
    instructions: INSTRUCTIONS,
    material,
    closing: CLOSING,
    answer: ANSWER,
    temperature: TEMPERATURE,
  };
  const { calls, usage, ...asked } = await ask(model, question, { signal: workspace.signal });
  journal.overhead.calls += calls;
  charge(journal.overhead, usage);
  await lab.save();
  // An endpoint's complaint may quote the request, so it is neither stored nor logged.
  if ('problem' in asked) {
    workspace.onOutput(asked.problem);
    return { refused: NO_ANSWER };
  }

  const text = laidOutLike(before, asked.value.newPrompt);
  const refused = whyRefused(
    before,
    text,
    lessons,
    problem.main.cases.map((item) => item.case),
  );
  return refused ? { refused } : { text: settings + text };
}

async function lessonOf({ workspace, problem: { main } }: Lab, { id }: Trial, row: number): Promise<Lesson> {
  const testCase = main.cases[row]?.case;
  const result =
    testCase &&
    (await readResult(workspace.store, id, {
      side: 'candidate',
      suite: main.name,
      caseId: testCase.id,
      sample: 0,
    }));
  if (!result) throw new Error(`Run ${id} lost a result.`);
  const unanswered = { messages: openingMessages(testCase.input), turns: [], origin: 'live' as const };
  return { testCase, result, transcript: transcriptOf(result.answer) ?? unanswered };
}

function aims({ suites, objective }: Problem): Block[] {
  const inWords = ({ spec }: Criterion) => ('judge' in spec ? spec.judge : (spec.description ?? ''));
  const kept = suites
    .flatMap(({ criteria }) => criteria)
    .filter(({ planned }) => planned.hash !== objective.planned.hash && isConstraint(planned))
    .map(({ source }) => inWords(source));
  return [
    ...blockOf('aim', inWords(objective.source)),
    ...blockOf('must-still-hold', [...new Set(kept)].filter(Boolean).join('\n')),
  ];
}

function lessonBlocks({ main }: Problem, { testCase, transcript, result }: Lesson): Block[] {
  const steps = transcript.turns.flatMap((turn) => turn.steps.map(({ name }) => name));
  const critiques = result.verdicts.flatMap((verdict, position) => {
    const planned = main.criteria[position]?.planned;
    return verdict?.outcome === 'fail' && planned && isConstraint(planned) ? [verdict.critique] : [];
  });
  const lines = [
    ...(testCase.context === undefined ? [] : [`context: ${clipped(asText(testCase.context))}`]),
    ...transcript.messages.map(({ role, content }) => `${role}: ${clipped(content)}`),
    ...(steps.length > 0 ? [`steps: ${steps.join(', ')}`] : []),
    ...[...new Set(critiques)].map((critique) => `critique: ${clipped(critique)}`),
  ];
  return blockOf('failure', lines.join('\n'));
}

const blockOf = (name: string, text: string): Block[] => (text ? [{ name, text }] : []);

function clipped(text: string): string {
  return text.length > LONGEST_BLOCK ? `${text.slice(0, LONGEST_BLOCK)} [cut short here]` : text;
}

/** With the same line endings and the same end, so that the diff shows only what was meant. */
function laidOutLike(before: string, text: string): string {
  const lines = text.replace(/(?![\n\t])[\p{Cc}\p{Cs}]/gu, '').trim();
  return (
    lines.replaceAll('\n', before.includes('\r\n') ? '\r\n' : '\n') + before.slice(before.trimEnd().length)
  );
}
