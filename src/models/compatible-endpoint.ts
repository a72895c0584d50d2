import { StatusError } from './connection.ts';
import { type HttpClient, type HttpRequest, retryAfterMs } from './http-client.ts';

export interface CompatibleEndpoint {
  url: URL;
  /** The text of its answer. Rejects with a `StatusError`, or as `HttpClient.send` does. */
  post(request: Pick<HttpRequest, 'body' | 'timeout' | 'signal'>): Promise<string>;
}

/** One path of an OpenAI-compatible server. */
export function compatibleEndpoint(
  baseUrl: string | undefined,
  path: string,
  key: string | undefined,
  http: HttpClient,
): CompatibleEndpoint {
  const url = new URL(String(baseUrl));
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${path}`;
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  return {
    url,
    async post({ body, timeout, signal }) {
      const response = await http.send({ url, headers, body, timeout, signal });
      const text = response.body.toString();
      if (response.status < 300) return text;
      throw new StatusError(response.status, text, retryAfterMs(response.headers));
    },
  };
}
