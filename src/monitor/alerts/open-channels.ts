import { createHmac } from 'node:crypto';
import { DEFAULT_PORT } from '../../core/default-port.ts';
import { DeadlineError, UsageError } from '../../core/errors.ts';
import { readAddress, readVariable } from '../../models/credentials.ts';
import { createHttpClient, retryAfterMs } from '../../models/http-client.ts';
import type { ChannelSpec } from '../../project/schema/alerts.ts';
import type { Workspace } from '../../runs/workspace.ts';
import type { AlertMessage } from '../../store/alert-deliveries.ts';
import { slackBody, webhookBody } from './message-bodies.ts';

const TIMEOUT_SECONDS = 15;
const LEAST_SECRET_BYTES = 24;

/** Why a message was not taken. It is stored, so it holds nothing of the address or the answer. */
export interface Refusal {
  problem: string;
  retryAfterMs?: number;
}

/** By name, a function that makes one attempt. */
export type Channels = Map<string, (message: AlertMessage) => Promise<Refusal | undefined>>;

type Compose = (message: AlertMessage, base: string) => { body: string; headers?: Record<string, string> };

/** `origin` is this server's, for links where the configuration gives no `baseUrl`. */
export function openChannels(
  { project, signal, defer }: Workspace,
  origin = () => `http://127.0.0.1:${DEFAULT_PORT}`,
): Channels {
  const { baseUrl, channels } = project.config.alerts;
  const http = createHttpClient();
  defer(() => http.close());

  const opened: Channels = new Map();
  for (const [name, spec] of Object.entries(channels)) {
    const { url, compose } = readChannel(spec, `alerts.channels.${name}`);
    opened.set(name, async (message) => {
      const { body, headers } = compose(message, (baseUrl ?? origin()).replace(/\/+$/, ''));
      const request = { url, body, headers: { 'content-type': 'application/json', ...headers } };
      try {
        const { status, headers } = await http.send({ ...request, timeout: TIMEOUT_SECONDS, signal });
        if (status < 300) return undefined;
        const problem = `It answered HTTP ${status}${status < 400 ? ', and redirects are not followed' : ''}.`;
        return { problem, retryAfterMs: retryAfterMs(headers) };
      } catch (error) {
        signal.throwIfAborted();
        return { problem: error instanceof DeadlineError ? error.message : 'The connection failed.' };
      }
    });
  }
  return opened;
}

function readChannel(spec: ChannelSpec, place: string): { url: URL; compose: Compose } {
  if ('slackEnv' in spec)
    return {
      url: readUrl(spec.slackEnv, place),
      compose: (message, base) => ({ body: slackBody(message, base) }),
    };
  const url = readUrl(spec.webhookEnv, place);
  const secret = readSecret(spec.secretEnv, place);
  return {
    url,
    compose(message, base) {
      const body = webhookBody(message, base);
      return { body, headers: signedHeaders(secret, message.id, Math.floor(Date.now() / 1000), body) };
    },
  };
}

/** By the Standard Webhooks scheme. */
function signedHeaders(secret: Buffer, id: string, seconds: number, body: string): Record<string, string> {
  const signature = createHmac('sha256', secret).update(`${id}.${seconds}.${body}`).digest('base64');
  return { 'webhook-id': id, 'webhook-timestamp': String(seconds), 'webhook-signature': `v1,${signature}` };
}

function readUrl(variable: string, place: string): URL {
  const remedy = 'Set it to the channel’s http or https address, without a user name or password.';
  return readAddress(variable, place, remedy);
}

function readSecret(variable: string, place: string): Buffer {
  const remedy = 'Set it to whsec_ followed by what `openssl rand -base64 32` prints.';
  const [, encoded = ''] =
    /^(?:whsec_)?([A-Za-z\d+/]+={0,2})$/.exec(readVariable(variable, place, remedy)) ?? [];
  const secret = Buffer.from(encoded, 'base64');
  if (secret.length >= LEAST_SECRET_BYTES) return secret;
  throw new UsageError(`${variable} does not hold ${LEAST_SECRET_BYTES} or more bytes in base64.`, {
    place,
    remedy,
  });
}
