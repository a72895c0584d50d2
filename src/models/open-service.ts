import { Readable } from 'node:stream';
import { messageOf, NotFoundError, UsageError } from '../core/errors.ts';
import { type JsonObject, valueAt } from '../core/json.ts';
import { parseJson } from '../core/parse-json.ts';
import { readAddress } from './credentials.ts';
import { createHttpClient, type HttpRequest, type HttpResponse } from './http-client.ts';

const TIMEOUT_SECONDS = 600;
const LONGEST_QUOTE = 500;

export interface ServiceSpec {
  /** As it starts a sentence. */
  name: string;
  addressVariable: string;
  authorization: string | undefined;
  /** What to do when it refuses the credentials. */
  accessRemedy: string;
}

export interface Service {
  /** Without a closing slash. */
  address: string;
  /** Rejects with a `UsageError` unless it answers with success and JSON; for HTTP 404, a `NotFoundError`. */
  call<Answer>(
    method: HttpRequest['method'],
    path: string,
    body?: JsonObject | Buffer | Readable,
  ): Promise<Answer>;
}

/** A JSON API of the team's own, at the address in an environment variable. */
export function openService(
  { signal, defer }: { signal: AbortSignal; defer(cleanUp: () => Promise<void>): void },
  { name, addressVariable: place, authorization, accessRemedy }: ServiceSpec,
): Service {
  const base = readAddress(
    place,
    name,
    'Set it to the server’s http or https address, without a user name or password.',
  );
  const address = `${base.origin}${base.pathname.replace(/\/+$/, '')}`;
  const http = createHttpClient();
  defer(() => http.close());

  function answerIn({ status, body }: HttpResponse) {
    const answer = parseJson(body.toString());
    if (status < 300 && answer) return answer;
    const said = answer && (valueAt(answer, 'error.message') ?? valueAt(answer, 'message'));
    const problem = `${name} answered HTTP ${status}${said ? `: ${String(said).slice(0, LONGEST_QUOTE).replace(/\.?$/, '.')}` : '.'}`;
    if (status === 401 || status === 403) throw new UsageError(problem, { remedy: accessRemedy });
    if (!said)
      throw new UsageError(problem, {
        place,
        remedy: `Check that ${address} is its address. Redirects are not followed.`,
      });
    // A refusal brings its own remedy, and would only be repeated.
    const remedy = status >= 500 || status === 429 ? 'It is safe to send again.' : '';
    throw new (status === 404 ? NotFoundError : UsageError)(problem, { remedy });
  }

  return {
    address,
    async call<Answer>(method: HttpRequest['method'], path: string, body?: JsonObject | Buffer | Readable) {
      const isBytes = Buffer.isBuffer(body) || body instanceof Readable;
      const response = await http
        .send({
          url: new URL(address + path),
          method,
          headers: {
            'content-type': isBytes ? 'application/octet-stream' : 'application/json',
            ...(authorization && { authorization }),
          },
          body: isBytes ? body : (JSON.stringify(body) ?? ''),
          timeout: TIMEOUT_SECONDS,
          signal,
        })
        .catch((error) => {
          signal.throwIfAborted();
          throw new UsageError(messageOf(error), {
            place,
            remedy: 'Check the address, and that the server is running.',
          });
        });
      return answerIn(response) as Answer;
    },
  };
}
