import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { messageOf, UsageError } from '../core/errors.ts';
import { hasCode } from '../project/has-code.ts';
import { type WorkspaceOptions, withWorkspace } from '../runs/workspace.ts';
import { Access } from './access.ts';
import type { Failure } from './api/types.ts';
import { createApi } from './create-api.ts';
import { createApp } from './create-app.ts';
import { openGuards } from './review-draft.ts';

export interface ServeOptions extends WorkspaceOptions {
  /** 0 takes any free port. */
  port?: number;
  /** A token that is accepted beside the one in the link. */
  token?: string;
  /** Gets the link that signs a browser in. */
  onListening(url: string): void;
  onFault(trace: string): void;
}

const HOST = '127.0.0.1';
const DEFAULT_PORT = 4747;

/** Serves the web app and its API until the signal aborts. */
export function serve({ port, token, onListening, onFault, ...options }: ServeOptions): Promise<void> {
  return withWorkspace(options, async (workspace) => {
    await openGuards(workspace);
    const access = new Access(token);
    const app = createApp(createApi(workspace), access, onFault);
    // Node loads its Request and Response on first use, which the first page should not wait for.
    await app.request('/');
    const server = createServer(
      getRequestListener(app.fetch, { overrideGlobalObjects: false, errorHandler: malformed }),
    );
    await (port === undefined
      ? listen(server, DEFAULT_PORT).catch(() => listen(server, 0))
      : listen(server, port));
    onListening(`http://${HOST}:${(server.address() as AddressInfo).port}/?token=${access.linkToken}`);

    if (!workspace.signal.aborted) await once(workspace.signal, 'abort');
    server.close().closeAllConnections();
    await once(server, 'close');
  });
}

/** For a request that never reaches the app. */
function malformed(): Response {
  const failure: Failure = { error: { message: 'The address or its Host header is malformed.' } };
  return Response.json(failure, { status: 400 });
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const problem = hasCode(error, 'EADDRINUSE') ? 'is in use' : `cannot be opened (${messageOf(error)})`;
    throw new UsageError(`Port ${port} ${problem}.`, {
      remedy: 'Choose another with --port, or leave the flag out to get a free one.',
    });
  }
}
