import * as z from 'zod';
import type { Edit, Example, ProposedChange } from '../../core/alignment.ts';
import { UsageError } from '../../core/errors.ts';
import { contentHash } from '../../core/hash.ts';
import { asText } from '../../core/json.ts';
import { exchangeAt } from '../../core/transcript.ts';
import { ask } from '../../grading/ask.ts';
import type { Calls } from '../../runs/calls.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { writerModel } from '../../runs/writer-model.ts';
import { itemBlock } from './item-block.ts';
import { agrees, expertCritique, type Graded, type Labelled } from './labelled.ts';
import { quotedBy } from './quoted.ts';
import type { Tunable } from './with-edits.ts';

const LONGEST_EXAMPLE = 2000;

const INSTRUCTIONS = `An AI judge grades an assistant's replies against a criterion. On one item it disagreed with an expert, who is right.
Write one guideline that would lead the judge to the expert's verdict on this item and on others like it.
- State the general rule behind the expert's critique, in one or two sentences. Add no rule that the expert did not imply.
- Quote nothing from the item, and leave out every name, date and personal detail.
- If a numbered guideline misled the judge or nearly says this already, rewrite it and give its number as "replaces". Otherwise give 0.`;

const answer = z.object({ guideline: z.string().trim().min(1).max(600), replaces: z.int() });

export interface DraftedChange {
  change: ProposedChange;
  scenario: string;
}

function draftOf({ item }: Labelled, edit: Edit): DraftedChange {
  const id = contentHash('change/1', edit).slice(0, 8);
  return { change: { ...edit, id, item: item.id }, scenario: item.scenario };
}

/** One call an item, so that each guideline can be erased with the item that it came from. */
export function draftGuidelines(
  workspace: Workspace,
  calls: Calls,
  { own }: Tunable,
  disagreements: Graded[],
  writer?: string,
): Promise<DraftedChange[]> {
  const { name, model, cacheScope } = writerModel(workspace, writer);
  const { judge, guidelines = [] } = own;
  return calls.map(disagreements, async (row) => {
    const material = [
      { name: 'criterion', text: `${judge}\nYes means "pass".` },
      ...guidelines.map((text, index) => ({ name: 'guideline', attributes: ` number="${index + 1}"`, text })),
      itemBlock(row.item),
      { name: 'judge', attributes: ` verdict="${row.verdict.outcome}"`, text: row.verdict.critique },
      { name: 'expert', attributes: ` verdict="${row.outcome}"`, text: expertCritique(row) },
    ];
    const asked = await calls.cached(cacheScope, row.item, (cache) =>
      ask(model, { instructions: INSTRUCTIONS, material, answer }, { signal: workspace.signal, cache }),
    );
    if ('problem' in asked) {
      throw new UsageError(`The model "${name}" drafted no guideline. ${asked.problem}`, {
        remedy: 'Run this again, or name a stronger model with --model.',
      });
    }
    const { guideline: text, replaces } = asked.value;
    return draftOf(row, { kind: 'guideline', text, replaces: guidelines[replaces - 1] });
  });
}

/** One failure and one pass, where there are any. What the judge got wrong teaches it most. */
export function pickExamples(rows: Graded[], heldOut: Labelled[]): DraftedChange[] {
  const wrongFirst = rows.toSorted((a, b) => Number(agrees(a)) - Number(agrees(b)));
  return (['fail', 'pass'] as const).flatMap((outcome) => {
    for (const row of wrongFirst) {
      const example = row.outcome === outcome && exampleOf(row);
      if (!example) continue;
      const isQuoted = quotedBy([example], []);
      if (!heldOut.some(({ item }) => isQuoted(item))) return draftOf(row, { kind: 'example', example });
    }
    return [];
  });
}

/** An example is one exchange of text. Anything else would be shown without what decided its verdict. */
function exampleOf(row: Labelled): Example | undefined {
  const { transcript, facts } = row.item;
  const { messages, turns } = transcript;
  const isPlain =
    turns.length === 1 &&
    messages.filter(({ role }) => role !== 'system').length <= 2 &&
    messages.every(({ images }) => !images?.length) &&
    turns.every(({ steps }) => steps.every(({ kind }) => kind !== 'tool'));
  const { input: message, reply } = exchangeAt(transcript);
  const input = facts.context === undefined ? message : { context: facts.context, message };
  if (!isPlain || asText(input).length + reply.length > LONGEST_EXAMPLE) return undefined;
  return { input, reply, critique: expertCritique(row), verdict: row.outcome };
}
