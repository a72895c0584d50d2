import { ChatOpenAI } from '@langchain/openai';
import { BASE_URL, MAX_TOKENS, MODEL, OPTIONS, TIMEOUT_SECONDS } from './settings.ts';
import type { CoachConfig } from './state.ts';

/** The model of the supervisor or of one specialist. A run's options come before the coach's own. */
export function chatModel(name: string, { configurable }: CoachConfig): ChatOpenAI {
  const models: Record<string, string> = { ...OPTIONS.models, ...configurable?.options?.models };
  return new ChatOpenAI({
    model: models[name] ?? models.default ?? MODEL,
    // Left unset, the client would send OPENAI_API_KEY to whichever server is named.
    apiKey: process.env.COACH_API_KEY || 'none',
    configuration: { baseURL: BASE_URL },
    maxTokens: MAX_TOKENS,
    timeout: TIMEOUT_SECONDS * 1000,
    maxRetries: 1,
  });
}
