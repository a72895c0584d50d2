import { resolve } from 'node:path';
import { messageOf, UsageError } from '../core/errors.ts';
import { importFrom } from '../project/import-export.ts';
import type { Project } from '../project/load-project.ts';
import { type EmbeddingSource, PLACE } from './embedder.ts';

const PACKAGE = '@huggingface/transformers';

/** The part of the package that is used. It is too large to install for its types. */
type Pipeline = (
  task: 'feature-extraction',
  model: string,
  options: { dtype: 'fp32' },
) => Promise<{
  (texts: string[], options: { pooling: 'mean' }): Promise<{ tolist(): unknown[] }>;
  dispose(): Promise<void>;
}>;

/** `model` is a folder of ONNX weights, or a name on Hugging Face, from where it is downloaded once. */
export async function loadLocalEmbeddings(model: string, project: Project): Promise<EmbeddingSource> {
  // ONNX Runtime's binary holds a telemetry address, and reads this as it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  const { pipeline } = await importFrom(resolve(project.directory, 'package.json'), PACKAGE).catch(
    (error) => {
      throw new UsageError(`A local model needs ${PACKAGE}, which failed to load (${firstLine(error)}).`, {
        place: PLACE,
        remedy:
          'Set ONNXRUNTIME_NODE_INSTALL=skip and add it to the project with your package manager, or name a provider’s model.',
      });
    },
  );
  const source = model.startsWith('.') ? resolve(project.directory, model) : model;
  const extract = await (pipeline as Pipeline)('feature-extraction', source, { dtype: 'fp32' }).catch(
    (error) => {
      throw new UsageError(`The model ${model} failed to load (${firstLine(error)}).`, {
        place: PLACE,
        remedy:
          'Name one that has ONNX weights on Hugging Face, or a folder that starts with ./ and holds them.',
      });
    },
  );
  return {
    mostTexts: 16,
    embed: async (texts) => (await extract(texts, { pooling: 'mean' })).tolist(),
    close: () => extract.dispose(),
  };
}

const firstLine = (error: unknown) => messageOf(error).split('\n')[0];
