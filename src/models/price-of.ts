import type { ModelSpec } from '../project/schema/model.ts';
import type { Tokens } from './connection.ts';

/** US dollars for one request, or null where the price is unknown. */
export function priceOf(spec: ModelSpec, tokens: Tokens): number | null | Promise<number | null> {
  const { price } = spec;
  if (price) {
    const { inputTokens, cachedTokens, outputTokens } = tokens;
    const input =
      (inputTokens - cachedTokens) * price.input + cachedTokens * (price.cachedInput ?? price.input);
    return (input + outputTokens * price.output) / 1e6;
  }
  if ('use' in spec) return listPrice(spec.use.provider.replace(/\..*/, ''), spec.use.modelId, tokens);
  // Anyone can serve any model under any name, so the name says nothing about the price.
  return spec.provider === 'openai-compatible' ? null : listPrice(spec.provider, spec.model, tokens);
}

export async function listPrice(providerId: string, model: string, tokens: Tokens): Promise<number | null> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const usage = {
    input_tokens: tokens.inputTokens,
    cache_read_tokens: tokens.cachedTokens,
    cache_write_tokens: tokens.cacheWriteTokens ?? 0,
    output_tokens: tokens.outputTokens,
  };
  // The library throws on counts that contradict each other.
  if (usage.cache_read_tokens + usage.cache_write_tokens > usage.input_tokens) return null;
  const found = calcPrice(usage, model, { providerId });
  // Some models are listed without a price, which the library adds up to zero.
  return found?.model_price.input_mtok === undefined ? null : found.total_price;
}
