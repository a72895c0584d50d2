import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** A loopback server in this process. */
export async function serveJson(
  answerTo: (request: IncomingMessage, body: string) => [status: number, body: unknown],
) {
  const server = createServer(async (request, response) => {
    const [status, answer] = answerTo(request, await text(request));
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}
