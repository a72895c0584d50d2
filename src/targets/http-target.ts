import { UnavailableError } from '../core/errors.ts';
import { type Json, valueAt } from '../core/json.ts';
import { createHttpClient, type HttpResponse } from '../models/http-client.ts';
import type { HttpTargetSpec } from '../project/schema/target.ts';
import { redactor } from '../project/without-secrets.ts';
import { checkOutput, checkSteps, checkUsage, excerpt } from './check-reply.ts';
import { casePlace } from './check-variables.ts';
import { httpBody } from './http-body.ts';
import { httpHeaders } from './http-headers.ts';
import { pacedRetries } from './paced-retries.ts';
import { payloadOf } from './payload-of.ts';
import { DEFAULT_TIMEOUT_SECONDS, type Target, type TargetReply, type TargetSetting } from './target.ts';
import { whereItEnds } from './template.ts';
import { throwIfRefused } from './throw-if-refused.ts';
import { RetryableError } from './with-retries.ts';

export async function openHttpTarget(
  place: string,
  spec: HttpTargetSpec,
  setting: TargetSetting,
): Promise<Target> {
  const { timeout = DEFAULT_TIMEOUT_SECONDS, options = {} } = spec;
  const url = new URL(spec.http);
  const { headers, secrets } = httpHeaders(spec.headers ?? {}, place);
  const redact = redactor(Object.entries(secrets));
  const shape = spec.body === undefined ? undefined : httpBody(place, spec.body, options, setting);
  const withRetries = pacedRetries(setting.models.newThrottle(spec.http, spec.concurrency ?? Infinity));
  const client = createHttpClient();
  // The client would load this during the first calls, and it would count as their latency.
  await import('../models/open-dispatcher.ts');

  async function attempt(body: string, signal: AbortSignal): Promise<TargetReply> {
    const startedAt = performance.now();
    const response = await client.send({ url, headers, body, timeout, signal }).catch((error) => {
      throw error instanceof UnavailableError ? new RetryableError(error.message) : error;
    });
    const latencyMs = performance.now() - startedAt;
    const { status } = response;
    throwIfRefused(response, url, secrets, place);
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
