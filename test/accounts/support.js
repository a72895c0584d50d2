import { once } from 'node:events';
import { request as plainRequest } from 'node:http';
import { request as tlsRequest } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { invite } from '../../src/accounts/invite.ts';
import { hashOf } from '../../src/accounts/secrets.ts';
import { startSession } from '../../src/accounts/sessions.ts';
import { acceptInvitation } from '../../src/accounts/sign-in.ts';
import { routes } from '../../src/server/api/routes.ts';

export const SETTINGS = { sessionHours: 12, idleMinutes: 60 };
export const bearer = (token) => ({ authorization: `Bearer ${token}` });
export const invitationHash = ({ path }) => hashOf(path.split('#')[1]);

/** Someone who has accepted an invitation, with the secret of a session. Browsers do the same in sign-in.test.js. */
export async function addPerson(project, store, name, ...roles) {
  const invitation = await invite({ project, store }, { name, roles });
  const credential = { issuer: 'https://id.example', subject: name, details: { label: name } };
  const person = await acceptInvitation(store, invitationHash(invitation), credential);
  return { ...person, session: await startSession(store, person, SETTINGS) };
}

/** Starts the real `countersign serve` on loopback. `ca` is the certificate of one that has TLS. */
export async function startServe(project, { args = [], env, ca } = {}) {
  const command = project.start(['serve', '--json', '--port', '0', ...args], env);
  await once(command.child.stdout, 'data');
  const { url, port } = JSON.parse(command.output.stdout);

  async function send(method, path, headers, input) {
    const options = { host: '127.0.0.1', servername: 'localhost', port, method, path, headers, ca };
    const sent = (ca ? tlsRequest : plainRequest)(options).end(input && JSON.stringify(input));
    const [response] = await once(sent, 'response');
    const text = String(await buffer(response));
    const isJson = response.headers['content-type']?.includes('json');
    return { status: response.statusCode, headers: response.headers, text, body: isJson && JSON.parse(text) };
  }

  function call(headers, name, input = {}) {
    const { method, path: pattern } = routes[name];
    const rest = { ...input };
    const path = pattern.replace(/\{(\w+)\}/g, (_, key) => {
      delete rest[key];
      return encodeURIComponent(input[key] ?? 'any');
    });
    if (method === 'post') return send('POST', path, headers, rest);
    return send('GET', `${path}?${new URLSearchParams(rest)}`, headers);
  }

  const cookieOf = ({ session }) => ({ cookie: `countersign_session${port}=${session}` });
  return { ...command, url, port, send, call, cookieOf };
}
