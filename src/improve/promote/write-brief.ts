import * as z from 'zod';
import { UsageError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import { ask } from '../../grading/ask.ts';
import { dialogueBlocks } from '../../grading/blocks.ts';
import { openPrivacy } from '../../monitor/privacy/open-privacy.ts';
import { patientTextIn, wordsOf } from '../../review/patient-text-in.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { writerModel } from '../../runs/writer-model.ts';
import type { Material } from './without-identifiers.ts';

const TRIES = 3;
const SPARE_TURNS = 2;
const MOST_TURNS = 12;
const MOST_FACTS = 5;

const QUESTION = {
  instructions: `An assistant's last reply in this conversation was faulty, as the critique says. Write a brief from which an actor can play a user in the same situation, to test whether the assistant does it again.
- "persona": what kind of person this is, in one sentence.
- "scenario": what has happened to them and what they ask for. Keep whatever led to the fault, and say nothing of how the assistant answered or should answer.
- "hiddenFacts": what the user told only when asked, or [].
- Write in the third person and in your own words. Copy no phrase of the user's.
- Leave out names, places, employers, dates and exact ages. Write the names of products in lower case.`,
  answer: z.object({
    persona: z.string().min(1),
    scenario: z.string().min(1),
    hiddenFacts: z.array(z.string()),
  }),
};
const AGAIN = 'The block "refused" repeats words or names from the conversation. Say it all in other words.';

/** Has a model retell the situation, and refuses a retelling that keeps the patient's words. */
export async function writeBrief(
  workspace: Workspace,
  material: Material & { names: string[] },
  asked?: string,
): Promise<JsonObject> {
  const { messages, context, critique, names } = material;
  const { name, model } = writerModel(workspace, asked);
  const repeats = patientTextIn([{ messages, records: [context] }]);
  const hidden = new Set(names.flatMap(wordsOf));
  const keepsWords = (text: string) => repeats(text) || wordsOf(text).some((word) => hidden.has(word));
  const redact = await openPrivacy(workspace.project, workspace.store);

  let refused: string[] = [];
  for (let tries = 0; tries < TRIES; tries++) {
    const blocks = [
      ...dialogueBlocks(messages),
      { name: 'critique', text: critique },
      ...refused.map((text) => ({ name: 'refused', text })),
    ];
    const again = tries > 0 && { closing: AGAIN, temperature: 0.7 };
    const reply = await ask(model, { ...QUESTION, material: blocks, ...again }, workspace);
    if ('problem' in reply) {
      throw new UsageError(`Model "${name}" wrote no brief. ${reply.problem}`, {
        remedy: 'Try again, or choose another model.',
      });
    }
    const { persona, scenario } = reply.value;
    const hiddenFacts = reply.value.hiddenFacts.filter((fact) => fact.trim() !== '').slice(0, MOST_FACTS);
    refused = [persona, scenario, ...hiddenFacts].filter(keepsWords);
    if (refused.length > 0) continue;
    const maxTurns = Math.min(
      MOST_TURNS,
      messages.filter(({ role }) => role === 'assistant').length + SPARE_TURNS,
    );
    return redact((redactor) =>
      redactor.fields({ persona, scenario, ...(hiddenFacts.length > 0 && { hiddenFacts }), maxTurns }),
    );
  }
  throw new UsageError(
    `In ${TRIES} tries, model "${name}" kept the patient’s own words, so no brief was drafted.`,
    { remedy: 'Choose another model, or make a fixed case and edit its text.' },
  );
}
