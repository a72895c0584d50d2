import type { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import { onAbort } from '../core/abort.ts';
import { DeadlineError, messageOf, UnavailableError } from '../core/errors.ts';

const MOST_RESPONSE_MIB = 32;
const UNKNOWN_AUTHORITY = /SELF_SIGNED_CERT|UNABLE_TO_VERIFY_LEAF|UNABLE_TO_GET_ISSUER_CERT/;

export type HttpHeaders = Record<string, string | string[] | undefined>;

export interface HttpRequest {
  url: URL;
  /** POST unless given. */
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  headers: Record<string, string>;
  body: string | Buffer | Readable;
  /** Seconds until the whole response must have arrived. */
  timeout: number;
  signal: AbortSignal;
  /** Receives a successful response as it arrives. It is then not kept, and has no size limit. */
  onText?: (text: string) => void;
}

export interface HttpResponse {
  status: number;
  /** Names are in lower case. */
  headers: HttpHeaders;
  body: Buffer;
}

export interface HttpClient {
  /**
   * One attempt, which resolves whatever the status and follows no redirect. Rejects with an `UnavailableError`
   * if the connection fails, a `DeadlineError`, the signal's reason, or a plain error past the size limit.
   */
  send(request: HttpRequest): Promise<HttpResponse>;
  close(): Promise<void>;
}

export function createHttpClient(): HttpClient {
  const dispatchers = new Map<string, Promise<Dispatcher>>();
  return {
    async send(request) {
      const { origin } = request.url;
      let dispatcher = dispatchers.get(origin);
      if (!dispatcher) {
        dispatcher = import('./open-dispatcher.ts').then(({ openDispatcher }) => openDispatcher(origin));
        dispatchers.set(origin, dispatcher);
      }
      return exchange(await dispatcher, request);
    },
    async close() {
      const open = [...dispatchers.values()];
      dispatchers.clear();
      await Promise.allSettled(open.map(async (dispatcher) => (await dispatcher).destroy()));
    },
  };
}

/** The wait that a response asks for, in milliseconds. */
export function retryAfterMs(headers: HttpHeaders): number | undefined {
  const value = String(headers['retry-after']);
  const readings = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    Number(value) * 1000,
    Date.parse(value) - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function exchange(dispatcher: Dispatcher, request: HttpRequest): Promise<HttpResponse> {
  const { url, method = 'POST', headers, body, timeout, signal, onText } = request;
  const decoder = onText && new TextDecoder();
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const chunks: Buffer[] = [];
    let size = 0;
    let status = 0;
    let responseHeaders: HttpHeaders = {};
    let controller: Dispatcher.DispatchController | undefined;
    let failure: Error | undefined;

    const timer = setTimeout(() => fail(new DeadlineError(timeout)), timeout * 1000);
    const stopListening = onAbort(signal, () => fail(signal.reason));
    function finish() {
      clearTimeout(timer);
      stopListening();
    }
    function fail(error: Error) {
      if (failure) return;
      failure = error;
      finish();
      reject(error);
      controller?.abort(error);
    }

    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers, body },
      {
        onRequestStart(started) {
          controller = started;
          if (failure) started.abort(failure);
        },
        onResponseStart(_, statusCode, received) {
          status = statusCode;
          responseHeaders = received;
        },
        onResponseData(_, chunk) {
          if (decoder && status < 300) return onText(decoder.decode(chunk, { stream: true }));
          size += chunk.length;
          if (size <= MOST_RESPONSE_MIB * 2 ** 20) chunks.push(chunk);
          else
            fail(new Error(`The response from ${url.host} is over the limit of ${MOST_RESPONSE_MIB} MiB.`));
        },
        onResponseEnd() {
          finish();
          resolve({ status, headers: responseHeaders, body: Buffer.concat(chunks, size) });
        },
        onResponseError(_, error) {
          fail(new UnavailableError(`The connection to ${url.host} failed (${causeOf(error)}).`));
        },
      },
    );
  });
}

function causeOf(error: NodeJS.ErrnoException): string {
  const { code = '' } = error;
  if (UNKNOWN_AUTHORITY.test(code))
    return 'its certificate is not trusted; for a private authority, set NODE_EXTRA_CA_CERTS to that authority’s certificate file';
  // A refusal on every address of a host has a code but no message.
  return messageOf(error) || code;
}
