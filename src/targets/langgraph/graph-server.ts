import { DeadlineError, UnavailableError } from '../../core/errors.ts';
import type { Json } from '../../core/json.ts';
import { parseJson } from '../../core/parse-json.ts';
import { createHttpClient, type HttpRequest } from '../../models/http-client.ts';
import type { GraphServerSpec } from '../../project/schema/target.ts';
import { redactor } from '../../project/without-secrets.ts';
import { excerpt } from '../check-reply.ts';
import { httpHeaders } from '../http-headers.ts';
import { throwIfRefused } from '../throw-if-refused.ts';
import { RetryableError } from '../with-retries.ts';

const BOOKKEEPING_SECONDS = 30;

export type ServerRequest = Partial<Pick<HttpRequest, 'method' | 'timeout' | 'signal' | 'onText'>> & {
  body?: object;
};

/** The server will not do this, whichever case it is for. */
export class RejectedError extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export interface GraphServer {
  /** A graph's failure comes inside a 200, so no error from here is a crash. */
  ask(path: string, request?: ServerRequest): Promise<Json | undefined>;
  redact(text: string): string;
  close(): Promise<void>;
}

export function openGraphServer(place: string, spec: GraphServerSpec): GraphServer {
  const { headers, secrets } = httpHeaders(spec.headers ?? {}, place);
  const redact = redactor(Object.entries(secrets));
  const client = createHttpClient();
  const defaults = { timeout: BOOKKEEPING_SECONDS, signal: new AbortController().signal };

  async function ask(path: string, { body, ...request }: ServerRequest = {}) {
    const url = new URL(spec.langgraph);
    url.pathname = url.pathname.replace(/\/*$/, () => path);
    const response = await client
      .send({ ...defaults, ...request, url, headers, body: body ? JSON.stringify(body) : '' })
      .catch((error) => {
        if (request.signal?.aborted) throw error;
        if (error instanceof DeadlineError) throw new UnavailableError(`${url.host}: ${error.message}`);
        throw error instanceof UnavailableError ? new RetryableError(error.message) : error;
      });
    throwIfRefused(response, url, secrets, place);
    const { status } = response;
    const text = redact(response.body.toString());
    if (status < 300) return parseJson(text);
    const problem = `${url.host} answered ${status}. ${excerpt(text)}`.trim();
    throw status >= 500 || status === 409 ? new RetryableError(problem) : new RejectedError(problem, status);
  }

  return { ask, redact, close: () => client.close() };
}
