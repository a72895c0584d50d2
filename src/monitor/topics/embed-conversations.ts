import { UsageError } from '../../core/errors.ts';
import { count } from '../../core/words.ts';
import { dialogueBlocks } from '../../grading/blocks.ts';
import type { Embedder, Vector } from '../../models/embedder.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { readConversations } from '../../store/conversations.ts';
import { batches, inTransaction, type Store } from '../../store/store.ts';
import { type Embedding, readSummary, type Summary, saveEmbedding, saveSummary } from '../../store/topics.ts';
import type { Writer } from './open-writer.ts';

export interface Placed {
  conversation: string;
  subject?: string;
  summary: string;
  vector: Vector;
}

type Summarised = Summary & Pick<Placed, 'conversation' | 'subject'> & { embedding?: Embedding };

/** Summarises and embeds conversations, keeping each as it is done. Those that get no summary are left out. */
export async function embedConversations(
  { store, signal }: Workspace,
  { writer, embedder }: { writer: Writer; embedder: Embedder },
  ids: string[],
): Promise<Placed[]> {
  const results = await writer.calls.map(ids, (id) => summarise(store, writer, id));
  const summarised = results.filter((result) => typeof result !== 'string');
  if (summarised.length * 2 < ids.length) {
    const problem = results.find((result) => typeof result === 'string');
    throw new UsageError(
      `The model summarised only ${summarised.length} of ${count(ids.length, 'conversation')}. ${problem}`,
      { remedy: 'Check the model and run this again. The summaries so far are kept.' },
    );
  }
  for (const batch of batches(summarised.filter(({ embedding }) => embedding?.embedder !== embedder.id))) {
    const vectors = await embedder.embed(
      batch.map(({ text }) => text),
      signal,
    );
    await inTransaction(store, async (inside) => {
      for (const [at, each] of batch.entries()) {
        // As the store rounds it, so that a second search finds the same topics.
        each.embedding = { embedder: embedder.id, vector: (vectors[at] as Vector).map(Math.fround) };
        await saveEmbedding(inside, each, each.embedding);
      }
    });
  }
  return summarised.flatMap(({ conversation, subject, text, embedding }) =>
    embedding ? { conversation, subject, summary: text, vector: embedding.vector } : [],
  );
}

/** Resolves with a summary, or with why there is none. */
async function summarise(store: Store, writer: Writer, id: string): Promise<Summarised | string> {
  const erased = 'A conversation was erased meanwhile.';
  const [conversation] = await readConversations(store, [id]);
  if (!conversation) return erased;
  const whose = { conversation: id, subject: conversation.subject };
  const material = dialogueBlocks(conversation.transcript.messages);
  const digest = writer.digestOf(material);
  const known = await readSummary(store, id);
  if (known?.digest === digest) return { ...whose, ...known };
  const asked = await writer.summarise(material);
  if ('problem' in asked) return asked.problem;
  const summary = { digest, text: asked.value };
  return (await saveSummary(store, id, summary)) ? { ...whose, ...summary } : erased;
}
