import * as oidc from 'openid-client';
import { messageOf } from '../core/errors.ts';
import type { Person } from '../core/person.ts';
import { createHttpClient } from '../models/http-client.ts';
import type { AccountSettings } from '../project/schema/accounts.ts';
import type { Workspace } from '../runs/workspace.ts';
import { readCredential } from '../store/people.ts';
import type { Store } from '../store/store.ts';
import { acceptInvitation, issueChallenge, redeemChallenge, SignInError, stillMember } from './sign-in.ts';

type Settings = NonNullable<AccountSettings['oidc']>;

const TIMEOUT_SECONDS = 10;

/** Sign-in by OpenID Connect. The provider says who someone is, and never what they may do. */
export class IdentityProvider {
  readonly #store: Store;
  readonly #settings: Settings;
  readonly #fetch: oidc.CustomFetch;
  readonly #onProblem: (message: string) => void;
  #discovered: oidc.Configuration | undefined;

  constructor(workspace: Workspace, settings: Settings, onProblem: (message: string) => void) {
    this.#store = workspace.store;
    this.#settings = settings;
    this.#fetch = proxiedFetch(workspace);
    this.#onProblem = onProblem;
  }

  /** `challenge` stays with the browser, and ties the provider's answer to it. */
  async begin(request: { callback: string; invitation?: string; next: string }) {
    const { callback, invitation, next } = request;
    const configuration = await this.#configuration();
    const [state, nonce, verifier] = [oidc.randomState(), oidc.randomNonce(), oidc.randomPKCECodeVerifier()];
    const url = oidc.buildAuthorizationUrl(configuration, {
      redirect_uri: callback,
      scope: 'openid email',
      state,
      nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      // On a shared computer, someone else may still be signed in at the provider.
      ...(invitation && { prompt: 'login' }),
    });
    const challenge = await issueChallenge(this.#store, 'oidc', { invitation, state, nonce, verifier, next });
    return { url: url.href, challenge };
  }

  /** `answer` is the callback's address with the provider's query. */
  async finish(challenge: string, answer: URL): Promise<{ person: Person; next: string }> {
    const store = this.#store;
    const { invitation, state, nonce, verifier, next } = await redeemChallenge(store, 'oidc', challenge);
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc
      .authorizationCodeGrant(await this.#configuration(), answer, checks)
      .catch((error) => this.#fail(error));
    const { iss: issuer, sub: subject, email } = tokens.claims() ?? this.#fail('It sent no ID token');
    const person = invitation
      ? await acceptInvitation(store, invitation, {
          issuer,
          subject,
          details: { label: `${typeof email === 'string' ? email : subject} at ${new URL(issuer).host}` },
        })
      : (await readCredential(store, { issuer, subject }))?.person;
    return { person: stillMember(person), next };
  }

  /** At the first sign-in, so that a provider that is down does not keep traces from arriving. */
  async #configuration(): Promise<oidc.Configuration> {
    const issuer = new URL(this.#settings.issuer);
    this.#discovered ??= await oidc
      .discovery(issuer, this.#settings.clientId, undefined, clientAuthentication(), {
        [oidc.customFetch]: this.#fetch,
        execute: [
          oidc.enableNonRepudiationChecks,
          // The configuration allows http only on this machine.
          ...(issuer.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
        ],
      })
      .catch((error) => this.#fail(error));
    return this.#discovered;
  }

  #fail(error: unknown): never {
    const code = error instanceof oidc.ResponseBodyError ? error.error : undefined;
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause.message : undefined;
    const why = [messageOf(error), code, cause].filter(Boolean).join(': ').replace(/\.$/, '');
    const remedy =
      code === 'invalid_client' ? ' Check accounts.oidc.clientId and COUNTERSIGN_OIDC_SECRET.' : '';
    this.#onProblem(`A sign-in through ${this.#settings.issuer} failed: ${why}.${remedy}`);
    throw new SignInError('provider');
  }
}

/** Through the environment's proxy, as model calls go. */
function proxiedFetch({ defer, signal }: Workspace): oidc.CustomFetch {
  const client = createHttpClient();
  defer(client.close);
  return async (url, { method, headers, body }) => {
    const answer = await client.send({
      url: new URL(url),
      method: method === 'GET' ? 'GET' : undefined,
      headers,
      body: String(body ?? ''),
      timeout: TIMEOUT_SECONDS,
      signal,
    });
    return new Response(new Uint8Array(answer.body), {
      status: answer.status,
      headers: { 'content-type': String(answer.headers['content-type']) },
    });
  };
}

/** In the body where the provider offers that, since providers disagree on how to decode the header. */
function clientAuthentication(): oidc.ClientAuth {
  const secret = process.env.COUNTERSIGN_OIDC_SECRET?.trim();
  if (!secret) return oidc.None();
  return (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (inBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };
}
