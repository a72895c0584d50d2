import type { ProviderV3 } from '@ai-sdk/provider';
import type { ProviderModelSpec } from '../project/schema/model.ts';
import { requireAddress } from './address-of.ts';
import { StatusError } from './connection.ts';
import { readVariable } from './credentials.ts';
import { type HttpClient, retryAfterMs } from './http-client.ts';

export type HostedProvider = Exclude<ProviderModelSpec['provider'], 'openai-compatible'>;

type Provider = Pick<ProviderV3, 'languageModel' | 'embeddingModel'>;

export interface Access {
  place: string;
  key: string | undefined;
  http: HttpClient;
  /** Seconds. */
  timeout: number;
}

/** Imports one provider's SDK, and points it at our transport. */
export async function loadProvider(
  provider: HostedProvider,
  { baseUrl }: Pick<ProviderModelSpec, 'baseUrl'>,
  { place, key, http, timeout }: Access,
): Promise<Provider> {
  const settings = { apiKey: key, baseURL: baseUrl, fetch: fetchThrough(http, timeout) };
  switch (provider) {
    case 'openai':
      return (await import('@ai-sdk/openai')).createOpenAI(settings);
    case 'anthropic':
      return (await import('@ai-sdk/anthropic')).createAnthropic(settings);
    case 'google':
      return (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings);
    case 'azure':
      requireAddress({ provider, baseUrl }, place);
      return (await import('@ai-sdk/azure')).createAzure(settings);
    case 'bedrock':
      if (!baseUrl || !key) readVariable('AWS_REGION', place, 'Set it to a region such as us-east-1.');
      return (await import('@ai-sdk/amazon-bedrock')).createAmazonBedrock(settings);
  }
}

/** As much of `fetch` as `doGenerate` and `doEmbed` use: a POST of JSON text. The SDK lets our own errors through. */
function fetchThrough(http: HttpClient, timeout: number): typeof fetch {
  return async (url, init) => {
    const { status, headers, body } = await http.send({
      url: new URL(String(url)),
      headers: init?.headers as Record<string, string>,
      body: String(init?.body),
      timeout,
      signal: init?.signal as AbortSignal,
    });
    if (status >= 300) throw new StatusError(status, body.toString(), retryAfterMs(headers));
    return new Response(body.toString());
  };
}
