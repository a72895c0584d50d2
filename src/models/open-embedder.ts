import { messageOf, UsageError } from '../core/errors.ts';
import { contentHash } from '../core/hash.ts';
import type { Project } from '../project/load-project.ts';
import { unit } from '../stats/vectors.ts';
import { addressOf } from './address-of.ts';
import { connectEmbeddings } from './connect-embeddings.ts';
import { type Embedder, PLACE, type Vector } from './embedder.ts';
import { loadLocalEmbeddings } from './load-local-embeddings.ts';

/** Rejects at once for a missing key or package, before anything has been spent on the texts. */
export async function openEmbedder(project: Project): Promise<Embedder> {
  const spec = project.config.embeddings;
  if (!spec) {
    throw new UsageError('There is no model for embeddings.', {
      place: project.configFile,
      remedy:
        'Name one, as in `embeddings: openai/text-embedding-3-small`, or `embeddings: local/Xenova/all-MiniLM-L6-v2` to run it on this machine.',
    });
  }
  const { provider, model, providerOptions } = spec;
  const baseUrl = addressOf(spec);
  const source =
    provider === 'local'
      ? await loadLocalEmbeddings(model, project)
      : await connectEmbeddings({ ...spec, provider });
  return {
    id: contentHash('embedder/1', { provider, model, baseUrl, providerOptions }).slice(0, 16),
    async embed(texts, signal) {
      const vectors: Vector[] = [];
      for (let start = 0; start < texts.length; start += source.mostTexts) {
        signal.throwIfAborted();
        const batch = texts.slice(start, start + source.mostTexts);
        const answer = await source.embed(batch, signal).catch((error) => {
          if (error instanceof UsageError || signal.aborted) throw error;
          throw new UsageError(messageOf(error), { remedy: 'Check `embeddings`, and run this again.' });
        });
        vectors.push(...checked(answer, batch.length, vectors[0]));
      }
      return vectors;
    },
    close: source.close,
  };
}

function checked(answer: unknown[], expected: number, earlier: Vector | undefined): Vector[] {
  const vectors = answer.filter(
    (each): each is number[] => Array.isArray(each) && each.every(Number.isFinite) && each.some(Boolean),
  );
  const size = (earlier ?? vectors[0])?.length;
  const isWhole = answer.length === expected && vectors.length === expected;
  if (isWhole && vectors.every(({ length }) => length === size)) return vectors.map(unit);
  throw new UsageError('The answer does not hold one vector of the same size for each text.', {
    place: PLACE,
    remedy: 'Check that the model is one for embeddings.',
  });
}
