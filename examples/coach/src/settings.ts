import { fileURLToPath } from 'node:url';

export const DIRECTORY = fileURLToPath(new URL('..', import.meta.url));

function required(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new Error(`Set ${name}. The README lists the variables that name the coach's model.`);
}

export const BASE_URL = required('COACH_BASE_URL');
export const MODEL = required('COACH_MODEL');
export const MAX_TOKENS = Number(process.env.COACH_MAX_TOKENS) || undefined;
export const TIMEOUT_SECONDS = Number(process.env.COACH_TIMEOUT) || 60;

/** The model of `supervisor` or of any specialist, where it is not the default. */
export const OPTIONS: { models: Record<string, string> } = { models: { default: MODEL } };

/** A model as Countersign takes it, for the guard's judge, the suites' judge or the simulated patient. */
export function modelFor(role: 'GUARD' | 'JUDGE' | 'PATIENT') {
  return {
    provider: 'openai-compatible' as const,
    model: process.env[`COACH_${role}_MODEL`] || MODEL,
    baseUrl: BASE_URL,
    timeout: TIMEOUT_SECONDS,
    ...(MAX_TOKENS && { maxTokens: MAX_TOKENS }),
    ...(process.env.COACH_API_KEY && { apiKeyEnv: 'COACH_API_KEY' }),
  };
}
