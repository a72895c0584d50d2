import { isObject, valueAt } from '../core/json.ts';
import { parseJson } from '../core/parse-json.ts';
import type { EmbeddingsSpec, ProviderModelSpec } from '../project/schema/model.ts';
import { compatibleEndpoint } from './compatible-endpoint.ts';
import { translate } from './connect-sdk-model.ts';
import { DEFAULT_TIMEOUT_SECONDS } from './create-model.ts';
import { readCredentials } from './credentials.ts';
import { type EmbeddingSource, PLACE } from './embedder.ts';
import { explainFailure } from './explain-failure.ts';
import { createHttpClient } from './http-client.ts';
import { type Access, type HostedProvider, loadProvider } from './load-provider.ts';
import { Retrier } from './retrier.ts';
import { Throttle } from './throttle.ts';

/** The lowest default limit among common local servers. */
const MOST_TEXTS = 32;

type Spec = Omit<EmbeddingsSpec, 'provider'> & Pick<ProviderModelSpec, 'provider'>;
type Endpoint = Omit<EmbeddingSource, 'close'>;

export async function connectEmbeddings(spec: Spec): Promise<EmbeddingSource> {
  const credentials = readCredentials(spec, PLACE);
  const http = createHttpClient();
  const access = {
    place: PLACE,
    key: credentials.key,
    http,
    timeout: spec.timeout ?? DEFAULT_TIMEOUT_SECONDS,
  };
  const { mostTexts, embed } =
    spec.provider === 'openai-compatible'
      ? compatible(spec, access)
      : await hosted(spec.provider, spec, access);
  const retrier = new Retrier(new Throttle(Infinity));
  return {
    mostTexts,
    embed: (texts, signal) =>
      retrier.call(
        () =>
          embed(texts, signal).catch((error) => {
            const messages = texts.map((content) => ({ role: 'user' as const, content }));
            throw explainFailure(translate(error, PLACE), {
              place: PLACE,
              credentials,
              messages,
              proven: false,
            });
          }),
        signal,
      ),
    close: () => http.close(),
  };
}

function compatible({ model, baseUrl, providerOptions }: Spec, { key, http, timeout }: Access): Endpoint {
  const { post } = compatibleEndpoint(baseUrl, 'embeddings', key, http);
  return {
    mostTexts: MOST_TEXTS,
    async embed(input, signal) {
      const body = JSON.stringify({ model, input, ...providerOptions?.['openai-compatible'] });
      const data = valueAt(parseJson(await post({ body, timeout, signal })), 'data');
      return (Array.isArray(data) ? data : [])
        .map((item) => (isObject(item) ? item : {}))
        .sort((a, b) => Number(a.index ?? 0) - Number(b.index ?? 0))
        .map(({ embedding }) => embedding);
    },
  };
}

async function hosted(provider: HostedProvider, spec: Spec, access: Access): Promise<Endpoint> {
  const model = (await loadProvider(provider, spec, access)).embeddingModel(spec.model);
  const { providerOptions } = spec;
  return {
    mostTexts: Math.min(MOST_TEXTS, (await model.maxEmbeddingsPerCall) ?? Infinity),
    embed: async (values, abortSignal) =>
      (await model.doEmbed({ values, abortSignal, providerOptions })).embeddings,
  };
}
