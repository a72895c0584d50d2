import { UsageError } from '../../core/errors.ts';
import { excerpt } from '../check-reply.ts';
import { TooManyCallsError } from '../paced-retries.ts';
import { RetryableError } from '../with-retries.ts';
import type { GraphFailure } from './graph-runtime.ts';

// The providers' SDKs. A server passes on only the class of an error, and sometimes its message.
const THROTTLED = /\b(\w*RateLimitError|ResourceExhausted|ThrottlingException)\b/;
const UNAVAILABLE =
  /\b\w*(InternalServer|ServerError|ConnectError|ServiceUnavailable|Overloaded|(API|Model)(Connection|Timeout)|ModelAPIError|IncompleteStream|UserInterrupt)\w*\b/;
const WRONG_KEY = /AuthenticationError\b/;
const QUOTED_STATUS = /(?:^Error: |Error code: |(?:Client|Server) error ')(\d{3})\b/;

/** Tells a provider's failure, which says nothing about the graph, from the graph's own. */
export function graphError({ name, message, status: given }: GraphFailure, place: string): Error {
  const status = given ?? Number(QUOTED_STATUS.exec(message)?.[1]);
  const text = excerpt(message) || 'The graph failed without a message.';
  if (status === 429 || THROTTLED.test(name)) return new TooManyCallsError(text);
  if (status >= 500 || UNAVAILABLE.test(name)) return new RetryableError(text);
  if (!WRONG_KEY.test(name)) return new Error(text);
  return new UsageError('A provider refused the graph’s key.', {
    place,
    remedy: 'Check the keys in the environment that the graph runs in.',
  });
}
