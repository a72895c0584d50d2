import { UsageError } from '../core/errors.ts';
import { didYouMean } from '../core/words.ts';
import type { ModelSpec } from '../project/schema/model.ts';
import { connectChatCompletions } from './connect-chat-completions.ts';
import { createHttpClient } from './http-client.ts';
import type { Models } from './model.ts';

export function openModels(specs: Record<string, ModelSpec>): Models {
  const http = createHttpClient();
  const priceOf: Models['priceOf'] = async (name, { inputTokens, cachedTokens, outputTokens }) => {
    const price = specs[name]?.price;
    if (!price) return null;
    const input =
      (inputTokens - cachedTokens) * price.input + cachedTokens * (price.cachedInput ?? price.input);
    return (input + outputTokens * price.output) / 1e6;
  };
  return {
    get(name, place) {
      const spec = specs[name];
      if (!spec) {
        throw new UsageError(`There is no model named "${name}".`, {
          place,
          remedy: didYouMean(name, Object.keys(specs)),
        });
      }
      if ('use' in spec || !spec.baseUrl)
        throw new UsageError('This model has no address.', { place, remedy: 'Set baseUrl.' });
      const connection = connectChatCompletions(
        spec,
        spec.baseUrl,
        spec.apiKeyEnv && process.env[spec.apiKeyEnv],
        http,
      );
      return {
        identity: { provider: spec.provider, model: spec.model },
        async generate(request) {
          const start = performance.now();
          const { text, finish, tokens } = await connection.send({
            ...request,
            schema: request.schema,
            temperature: spec.temperature ?? request.temperature,
            maxTokens: spec.maxTokens,
            timeout: spec.timeout ?? 120,
            refused: [],
          });
          const usage = {
            inputTokens: 0,
            cachedTokens: 0,
            outputTokens: 0,
            ...tokens,
            cost: tokens ? await priceOf(name, tokens) : null,
          };
          return {
            text,
            truncated: finish === 'truncated',
            usage,
            latencyMs: performance.now() - start,
            dropped: [],
          };
        },
      };
    },
    priceOf,
    close: () => http.close(),
  };
}
