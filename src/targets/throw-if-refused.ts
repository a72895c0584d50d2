import { UsageError } from '../core/errors.ts';
import { type HttpResponse, retryAfterMs } from '../models/http-client.ts';
import { TooManyCallsError } from './paced-retries.ts';
import { RetryableError } from './with-retries.ts';

const GATEWAY_STATUSES = [502, 503, 504];

/** Throws for a service that refuses the key or is busy. `secrets` are the variables in the request's headers. */
export function throwIfRefused(
  { status, headers }: HttpResponse,
  url: URL,
  secrets: Record<string, string>,
  place: string,
): void {
  if (status === 429 || GATEWAY_STATUSES.includes(status)) {
    const Failure = status === 429 ? TooManyCallsError : RetryableError;
    throw new Failure(`${url.host} answered ${status}.`, retryAfterMs(headers));
  }
  if (status !== 401 && status !== 403) return;
  const variables = Object.keys(secrets);
  const remedy =
    variables.length > 0
      ? `Check the environment variable ${variables.join(' and ')}.`
      : 'Give it a key, as in headers: { authorization: "Bearer {{env.SERVICE_TOKEN}}" }.';
  throw new UsageError(`The service refused the request (${status}).`, { place, remedy });
}
