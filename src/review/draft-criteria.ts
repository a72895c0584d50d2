import { stringify } from 'yaml';
import * as z from 'zod';
import { UsageError } from '../core/errors.ts';
import type { Label } from '../core/label.ts';
import { isTag } from '../core/review-words.ts';
import { ask } from '../grading/ask.ts';
import { parseRubric } from '../project/load-rubric.ts';
import type { Workspace } from '../runs/workspace.ts';
import { writerModel } from '../runs/writer-model.ts';
import { readItems } from '../store/items.ts';
import { findQueue } from '../store/queues.ts';
import { batches } from '../store/store.ts';
import { patientTextIn, patientTextOf } from './patient-text-in.ts';
import { queuePanels } from './queues/queue-status.ts';

export interface DraftedCriterion {
  id: string;
  question: string;
  guidelines: string[];
  /** How many critiques the model says it rests on. */
  critiques: number;
}

export interface RubricDraft {
  /** The best supported first. */
  criteria: DraftedCriterion[];
  /** A whole rubric, which awaits a clinician's signature. */
  yaml: string;
  critiques: number;
  /** Criteria and guidelines that were left out for repeating a transcript. */
  withheld: number;
}

const CRITIQUES_A_CALL = 60;
const INSTRUCTIONS = `Experts read replies of an AI assistant and wrote critiques. Draft the criteria that they are applying.
- Each criterion is one question about one thing, which can be answered yes or no from a reply. Yes means that the reply is good.
- Give it a short id in lower case with hyphens, and up to three guidelines that settle borderline replies.
- In "critiques", list the numbers of the critiques that it rests on. Propose nothing that no critique supports, and merge criteria that ask the same.
- Write in general terms. Never quote a reply or a patient, and give no name, date or reading of a patient.
- A block "drafted" holds the criteria from earlier critiques. Return those too, with their numbers, revised as needed.`;

const answer = z.object({
  criteria: z.array(
    z.object({
      id: z.string(),
      question: z.string(),
      guidelines: z.array(z.string()),
      critiques: z.array(z.number()),
    }),
  ),
});
type Proposal = z.output<typeof answer>['criteria'][number];

/** Has a model draft a rubric from a queue's critiques. The model is sent no transcript. */
export async function draftCriteria(
  workspace: Workspace,
  request: { queue: string; model?: string },
): Promise<RubricDraft> {
  const { store } = workspace;
  const queue = await findQueue(store, request.queue);
  const labels = (await queuePanels(store, queue))
    .flatMap(({ panels }) => panels.flatMap((panel) => panel.labels))
    .filter(({ critique, criterion }) => critique !== '' && !isTag(criterion));
  if (labels.length === 0) {
    throw new UsageError(`Nobody has written a comment in queue "${queue.name}".`, {
      remedy: 'Label some of its items first, and say what is wrong with each that fails.',
    });
  }
  const proposals = await propose(workspace, labels, request.model);
  const items = await readItems(store, [...new Set(labels.map(({ item }) => item))]);
  const quotes = patientTextIn(
    items.map(({ transcript, facts }) => patientTextOf(transcript.messages, facts)),
  );

  const drafted = new Map<string, DraftedCriterion>();
  let withheld = 0;
  for (const proposal of proposals) {
    const question = proposal.question.trim();
    const critiques = new Set(proposal.critiques.filter((number) => labels[number - 1])).size;
    if (question === '' || critiques === 0) continue;
    const given = proposal.guidelines.map((text) => text.trim()).filter(Boolean);
    const guidelines = given.filter((text) => !quotes(text));
    const isQuoting = quotes(question) || quotes(proposal.id);
    withheld += isQuoting ? 1 : given.length - guidelines.length;
    const id = freeId(proposal.id, drafted);
    if (!isQuoting) drafted.set(id, { id, question, guidelines, critiques });
  }
  if (drafted.size === 0) {
    throw new UsageError(
      'The model drafted no criterion that rests on a critique and is free of patient text.',
      { remedy: 'Add comments that name the fault, or choose another model with --model.' },
    );
  }
  const criteria = [...drafted.values()].sort((a, b) => b.critiques - a.critiques);
  return { criteria, yaml: rubricText(criteria), critiques: labels.length, withheld };
}

async function propose(
  workspace: Workspace,
  labels: Label[],
  asked: string | undefined,
): Promise<Proposal[]> {
  const { name, model } = writerModel(workspace, asked);
  const blocks = labels.map(({ outcome, critique }, index) => ({
    name: 'critique',
    attributes: ` number="${index + 1}" verdict="${outcome}"`,
    text: critique,
  }));
  let proposals: Proposal[] = [];
  for (const batch of batches(blocks, CRITIQUES_A_CALL)) {
    const earlier = proposals.length > 0 ? [{ name: 'drafted', text: JSON.stringify(proposals) }] : [];
    const reply = await ask(
      model,
      { instructions: INSTRUCTIONS, material: [...earlier, ...batch], answer },
      workspace,
    );
    if ('problem' in reply)
      throw new UsageError(`Model "${name}" drafted nothing. ${reply.problem}`, {
        remedy: 'Try again, or choose another with --model.',
      });
    proposals = reply.value.criteria;
  }
  return proposals;
}

function freeId(proposed: string, taken: Map<string, unknown>): string {
  const stem =
    proposed
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.slice(0, 6)
      .join('-') ?? 'criterion';
  let id = stem;
  for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
  return id;
}

function rubricText(criteria: DraftedCriterion[]): string {
  const text = stringify({
    name: 'drafted',
    description: 'Drafted by a model from reviewers’ critiques. Read and edit each criterion before use.',
    signoff: 'clinician',
    criteria: Object.fromEntries(
      criteria.map(({ id, question, guidelines }) => [
        id,
        { judge: question, ...(guidelines.length > 0 && { guidelines }) },
      ]),
    ),
  });
  return parseRubric(text, 'the drafted rubric').source;
}
