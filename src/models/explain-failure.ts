import { messageOf, UnavailableError, UsageError } from '../core/errors.ts';
import { valueAt } from '../core/json.ts';
import { parseJson } from '../core/parse-json.ts';
import type { Message } from '../core/transcript.ts';
import { redactor } from '../project/without-secrets.ts';
import { SdkError, StatusError } from './connection.ts';
import type { Credentials } from './credentials.ts';
import { ThrottledError } from './retrier.ts';

const LONGEST_DETAIL = 300;
const SHORTEST_QUOTE = 12;
// An error names its cause at the start; later words may be quoted from the request.
const LONGEST_SIGN = 80;
// Where OpenAI, Anthropic and Google; Bedrock and vLLM; Ollama; and FastAPI servers put their explanation.
const MESSAGE_PATHS = ['error.message', 'message', 'error', 'detail', 'detail.0.msg', '0.error.message'];
// For keys that we cannot know, such as a model object's, and those that a provider shows in part.
const KEY_LIKE = /\b(?:sk-|AIza|AKIA|ASIA|Bearer )\S+|\b(?=[A-Za-z]*\d)[A-Za-z\d]{32,}/g;

const BAD_KEY = /API key (?:not valid|expired)|(?:incorrect|invalid) API key/i;
const NO_CREDIT = /credit balance is too low|insufficient_quota/i;
const UNKNOWN_MODEL =
  /model_not_found|DeploymentNotFound|model identifier is invalid|(?:invalid|unknown|not a valid|no such) model/i;
const TOO_LARGE = /^request too large/i;

export interface FailedCall {
  /** The model, as a place in the configuration. */
  place: string;
  credentials: Credentials;
  messages: Message[];
  /** The model has answered before, so its key and name were right then. */
  proven: boolean;
}

/** Turns what an attempt threw into the error that says what to do next, free of keys and request text. */
export function explainFailure(error: unknown, call: FailedCall): unknown {
  if (error instanceof StatusError) return explainStatus(error, call);
  if (error instanceof SdkError) return new Error(`${call.place}: ${redact(messageOf(error), call)}`);
  return error;
}

function explainStatus({ status, body, retryAfterMs }: StatusError, call: FailedCall): Error {
  const { place, credentials, proven } = call;
  const { message, code } = readError(body);
  const detail = redact(message, call);
  const signs = `${message.slice(0, LONGEST_SIGN)} ${code}`;
  const answered = `The endpoint answered HTTP ${status}${detail && ` (${detail})`}.`;
  const stop = (problem: string, remedy: string) => new UsageError(problem, { place, remedy });

  // Without the endpoint's words, which often quote part of the key.
  if (status === 401 || (status === 400 && BAD_KEY.test(signs))) {
    return stop(`The endpoint rejected the credentials (HTTP ${status}).`, credentials.remedy);
  }
  if (status === 402 || NO_CREDIT.test(signs))
    return stop(answered, 'Add credit or raise the quota, then resume.');
  if (status < 400)
    return stop(`The endpoint redirects (HTTP ${status}).`, 'Set baseUrl to the final address.');
  if (!proven && (status === 404 || status === 405 || UNKNOWN_MODEL.test(signs))) {
    return stop(answered, "Check the model's name and baseUrl.");
  }
  if (!proven && status === 403) return stop(answered, credentials.remedy);

  const text = `${place}: ${answered}`;
  const overloaded = status === 529 || (status === 503 && retryAfterMs !== undefined);
  if (status === 429 && TOO_LARGE.test(detail)) return new UnavailableError(text);
  if (status === 429 || overloaded) return new ThrottledError(text, retryAfterMs);
  const aboutThisRequest = [400, 413, 415, 422].includes(status);
  return aboutThisRequest ? new Error(text) : new UnavailableError(text);
}

function readError(body: string): { message: string; code: string } {
  const parsed = parseJson(body);
  if (parsed === undefined) return { message: body.trimStart().startsWith('<') ? '' : body, code: '' };
  const texts = (paths: string[]) =>
    paths.map((path) => valueAt(parsed, path)).filter((value) => typeof value === 'string');
  return { message: texts(MESSAGE_PATHS)[0] ?? '', code: texts(['error.code', 'error.type']).join(' ') };
}

/** Hides keys, and ends the text where it starts to quote the request. */
function redact(text: string, { credentials, messages }: FailedCall): string {
  const hidden = redactor(credentials.secrets.map((secret) => ['key', secret]))(text);
  const shown = hidden.slice(0, 2 * LONGEST_DETAIL).replace(KEY_LIKE, '[key]');
  let end = Math.min(shown.length, LONGEST_DETAIL);
  // A dump of the request may escape or reformat its text.
  const dump = shown.search(/[[{]\s*\\*["']/);
  if (dump >= 0) end = Math.min(end, dump);
  for (let at = 0; at < end && at + SHORTEST_QUOTE <= shown.length; at++) {
    const stretch = shown.slice(at, at + SHORTEST_QUOTE);
    if (messages.some(({ content }) => content.includes(stretch))) end = at;
  }
  return (end < shown.length ? `${shown.slice(0, end)}…` : shown).replace(/[\s\p{Cc}]+/gu, ' ').trim();
}
