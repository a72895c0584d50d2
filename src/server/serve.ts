import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { DEFAULT_PORT } from '../core/default-port.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import { hasCode } from '../project/has-code.ts';
import { type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import { hasPeople } from '../store/people.ts';
import { Access } from './access.ts';
import { type Address, type AddressOptions, checkedAddress } from './address.ts';
import type { Failure } from './api/types.ts';
import { createApp } from './create-app.ts';
import { openIngestion } from './ingest/open-ingestion.ts';
import type { OperationOptions } from './operations/log-event.ts';
import { openOperations } from './operations/open-operations.ts';
import { watchRequests } from './operations/watch-requests.ts';
import { prepareMonitors } from './production/prepare-monitors.ts';
import { startRetention } from './production/start-retention.ts';
import { openGuards } from './review-draft.ts';

export interface ServeOptions extends WorkspaceOptions, OperationOptions, AddressOptions {
  signal: AbortSignal;
  /** 0 takes any free port. */
  port?: number;
  /** A token that is accepted beside the one in the link, until there are accounts. */
  token?: string;
  /** What the pages' commands begin with, in place of `countersign`. */
  launcher?: string;
  /** Without accounts, `url` is the link that signs a browser in. */
  onListening(listening: { url: string; port: number; accounts: boolean }): void;
}

const HOST = '127.0.0.1';

/** Serves the web app and its API until the signal aborts, and then answers the requests that it has begun. */
export function serve({
  port,
  token,
  launcher,
  onListening,
  signal,
  ...options
}: ServeOptions): Promise<void> {
  // Requests that are being answered still need the workspace's models and store.
  const drained = new AbortController();
  return withWorkspace({ ...options, signal: drained.signal }, async (workspace) => {
    const accounts = await hasPeople(workspace.store);
    const address = await checkedAddress(options, accounts);
    const operations = await openOperations(workspace, options, signal);
    const { onFault } = operations;
    await openGuards(workspace);
    const monitor = await prepareMonitors(workspace, onFault);
    const access = new Access(workspace, address, token);
    const app = createApp(
      { ...workspace, launcher },
      await openIngestion(workspace, onFault),
      access,
      onFault,
    );
    // Node loads its Request and Response on first use, which the first page should not wait for.
    await app.request('/');
    const answer = getRequestListener(app.fetch, { overrideGlobalObjects: false, errorHandler: malformed });
    const { listener, drain } = watchRequests(app, answer, operations);
    const listening = await listen(listener, address, port ?? DEFAULT_PORT).catch((error) => {
      // A public URL leads to one port.
      if (port !== undefined || address.publicUrl) throw error;
      return listen(listener, address, 0);
    });
    const origin =
      address.publicUrl?.origin ??
      `${address.scheme}://${accounts || address.tls ? 'localhost' : HOST}:${listening.port}`;
    workspace.defer(monitor(origin));
    await startRetention(workspace, onFault);
    onListening({
      url: accounts ? `${origin}/` : `${origin}/?token=${access.link.token}`,
      port: listening.port,
      accounts,
    });
    operations.log({ event: 'started' });

    if (!signal.aborted) await once(signal, 'abort');
    await drain();
    drained.abort();
    await Promise.all(listening.servers.map(close));
  });
}

/** For a request that never reaches the app. */
function malformed(): Response {
  const failure: Failure = { error: { message: 'The address or its Host header is malformed.' } };
  return Response.json(failure, { status: 400 });
}

/** Browsers may take `localhost` for ::1, so that port must be this server's too, or another would get the token. */
async function listen(
  listener: RequestListener,
  address: Address,
  wanted: number,
): Promise<{ port: number; servers: Server[] }> {
  const servers: Server[] = [];
  const open = async (port: number, host: string) => {
    const server = address.tls ? createTlsServer(address.tls, listener) : createServer(listener);
    await once(server.listen(port, host), 'listening');
    servers.push(server);
    return (server.address() as AddressInfo).port;
  };
  try {
    if (address.host) return { port: await open(wanted, address.host), servers };
    const port = await open(wanted, HOST);
    await open(port, '::1').catch((error) => {
      // Any other refusal means that the machine has no IPv6.
      if (hasCode(error, 'EADDRINUSE')) throw error;
    });
    return { port, servers };
  } catch (error) {
    await Promise.all(servers.map(close));
    if (wanted === 0 && servers.length > 0) return listen(listener, address, 0);
    const problem = hasCode(error, 'EADDRINUSE') ? 'is in use' : `cannot be opened (${messageOf(error)})`;
    throw new UsageError(`Port ${wanted} ${problem}.`, {
      remedy: address.publicUrl
        ? 'Check --host, or choose another with --port.'
        : 'Choose another with --port, or leave the flag out to get a free one.',
    });
  }
}

async function close(server: Server): Promise<void> {
  server.close().closeAllConnections();
  await once(server, 'close');
}
