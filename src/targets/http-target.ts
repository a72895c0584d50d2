import { UnavailableError, UsageError } from '../core/errors.ts';
import { type Json, valueAt } from '../core/json.ts';
import { createHttpClient, type HttpResponse, retryAfterMs } from '../models/http-client.ts';
import type { HttpTargetSpec } from '../project/schema/target.ts';
import { checkOutput, checkSteps, checkUsage, excerpt } from './check-reply.ts';
import { casePlace } from './check-variables.ts';
import { httpBody } from './http-body.ts';
import { httpHeaders } from './http-headers.ts';
import { pacedRetries, TooManyCallsError } from './paced-retries.ts';
import { payloadOf } from './payload-of.ts';
import { redactor } from './redact.ts';
import { DEFAULT_TIMEOUT_SECONDS, type Target, type TargetReply, type TargetSetting } from './target.ts';
import { whereItEnds } from './template.ts';
import { RetryableError } from './with-retries.ts';

const GATEWAY_STATUSES = [502, 503, 504];

export async function openHttpTarget(
  place: string,
  spec: HttpTargetSpec,
  setting: TargetSetting,
): Promise<Target> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, options = {} } = spec;
  const url = new URL(spec.http);
  const { headers, secrets } = httpHeaders(spec.headers ?? {}, place);
  const redact = redactor(secrets);
  const shape = spec.body === undefined ? undefined : httpBody(place, spec.body, options, setting);
  const withRetries = pacedRetries(spec.concurrency ?? Number.POSITIVE_INFINITY);
  const client = createHttpClient();
  // The client would load this during the first calls, and it would count as their latency.
  await import('../models/open-dispatcher.ts');

  async function attempt(body: string, signal: AbortSignal): Promise<TargetReply> {
    const startedAt = performance.now();
    const response = await client.post({ url, headers, body, timeout, signal }).catch((error) => {
      throw error instanceof UnavailableError ? new RetryableError(error.message) : error;
    });
    const latencyMs = performance.now() - startedAt;
    const { status } = response;
    if (status === 401 || status === 403) throw refusal(status, Object.keys(secrets), place);
    if (status === 429 || GATEWAY_STATUSES.includes(status)) {
      const Failure = status === 429 ? TooManyCallsError : RetryableError;
      throw new Failure(`${url.host} answered ${status}.`, retryAfterMs(response.headers));
    }
    const text = redact(response.body.toString());
    if (status >= 300) throw new Error(`${url.host} answered ${status}. ${excerpt(text)}`.trim());
    return { ...replyOf(answerOf(text, response, spec), spec), origin: 'live', latencyMs };
  }

  return {
    async respond(request, { suite, caseId, readImage, signal }) {
      const payload = await payloadOf(request, { prompts: setting.prompts, options }, readImage);
      const body = JSON.stringify(shape ? shape(payload, casePlace(place, suite, caseId)) : payload);
      return withRetries(() => attempt(body, signal), signal);
    },
    close: () => client.close(),
  };
}

function refusal(status: number, variables: string[], place: string): UsageError {
  const remedy =
    variables.length > 0
      ? `Check the environment variable ${variables.join(' and ')}.`
      : 'Give it a key, as in headers: { authorization: "Bearer {{env.SERVICE_TOKEN}}" }.';
  return new UsageError(`The service refused the request (${status}).`, { place, remedy });
}

function answerOf(text: string, { headers }: HttpResponse, { output }: HttpTargetSpec): Json {
  const contentType = String(headers['content-type'] ?? 'no content type');
  if (text === '' || (!output && !contentType.includes('json'))) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`The answer (${contentType}) is not JSON.`);
  }
}

function replyOf(answer: Json, { output = '', steps, usage }: HttpTargetSpec) {
  const reply = valueAt(answer, output);
  if (reply === undefined && answer !== '') {
    throw new Error(`The answer has no "${output}": ${whereItEnds(answer, output)}.`);
  }
  return {
    output: checkOutput(reply),
    steps: steps ? checkSteps(valueAt(answer, steps)) : [],
    usage: usage ? checkUsage(valueAt(answer, usage)) : undefined,
  };
}
