import type { LanguageModelV2, LanguageModelV3 } from '@ai-sdk/provider';
import { UnavailableError } from '../core/errors.ts';
import type { Answer, Parameter, Tokens } from './connection.ts';

type Result = Awaited<ReturnType<(LanguageModelV2 | LanguageModelV3)['doGenerate']>> & {
  /** Version 4: the answer alone, where the content also holds drafts of it. */
  structuredOutputText?: string;
};

const PARAMETERS: Record<string, Parameter> = {
  temperature: 'temperature',
  responseFormat: 'response_format',
};

/** Reads the result of `doGenerate`, in versions 2 to 4 of the AI SDK's specification. */
export function readSdkResult(result: Result, provider: string): Answer {
  const reason = typeof result.finishReason === 'string' ? result.finishReason : result.finishReason.unified;
  if (['error', 'interrupted'].includes(reason))
    throw new UnavailableError('The model stopped with an error.');
  return {
    text:
      result.structuredOutputText ??
      result.content.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    finish: reason === 'length' ? 'truncated' : reason === 'content-filter' ? 'filtered' : 'complete',
    tokens: tokensOf(result, provider),
    unsupported: result.warnings.flatMap((warning) => {
      if (warning.type === 'unsupported') return PARAMETERS[warning.feature] ?? [];
      return warning.type === 'unsupported-setting' ? (PARAMETERS[String(warning.setting)] ?? []) : [];
    }),
  };
}

function tokensOf({ usage, providerMetadata }: Result, provider: string): Tokens | undefined {
  const { inputTokens: input, outputTokens: output } = usage;
  if (typeof input === 'object' && typeof output === 'object') {
    if (input.total === undefined || output.total === undefined) return undefined;
    return {
      inputTokens: input.total,
      cachedTokens: input.cacheRead ?? 0,
      cacheWriteTokens: input.cacheWrite ?? 0,
      outputTokens: output.total,
    };
  }
  if (typeof input !== 'number' || typeof output !== 'number') return undefined;
  // Version 2 passes on each provider's own way of counting.
  const { cachedInputTokens: cachedTokens = 0, reasoningTokens = 0 } = usage as {
    cachedInputTokens?: number;
    reasoningTokens?: number;
  };
  if (/anthropic|bedrock/.test(provider)) {
    const bedrock: { cacheWriteInputTokens?: unknown } = Object(providerMetadata?.bedrock?.usage);
    const cacheWriteTokens = Number(
      providerMetadata?.anthropic?.cacheCreationInputTokens ?? bedrock.cacheWriteInputTokens ?? 0,
    );
    return {
      inputTokens: input + cachedTokens + cacheWriteTokens,
      cachedTokens,
      cacheWriteTokens,
      outputTokens: output,
    };
  }
  return {
    inputTokens: input,
    cachedTokens,
    outputTokens: provider.startsWith('google') ? output + reasoningTokens : output,
  };
}
