import type { Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod';
import type { IdentityProvider } from '../../accounts/identity-provider.ts';
import { hashOf } from '../../accounts/secrets.ts';
import { endSession, startSession } from '../../accounts/sessions.ts';
import { CHALLENGE_MINUTES, invitedPerson, issueChallenge, SignInError } from '../../accounts/sign-in.ts';
import type { Person, SignInMethod } from '../../core/person.ts';
import type { Workspace } from '../../runs/workspace.ts';
import { type Access, allowAnyone } from '../access.ts';
import { originOf } from '../address.ts';
import { text } from '../api/route.ts';
import { limitBody, readBody } from '../read-body.ts';
import { limitSignIns } from './limit-sign-ins.ts';
import { ownCookie } from './own-cookie.ts';

const CALLBACK = '/auth/callback';
const MOST_MEBIBYTES = 1 / 16;

const invitation = z.string().transform(hashOf);
const answer = <Shape extends z.ZodRawShape>(passkey: Shape) =>
  z.object({ challenge: text, passkey: z.object({ id: text, clientDataJSON: text, ...passkey }) });

/** The addresses under /auth. They stand outside the route table, since their callers are nobody yet. */
export function addSignIn(
  app: Hono,
  workspace: Workspace,
  access: Access,
  onFault: (trace: string) => void,
): void {
  const { store } = workspace;
  const settings = workspace.project.config.accounts;
  const origin = (context: Context) => originOf(access.address, context.req.url);
  const method = async (): Promise<SignInMethod> =>
    (await access.hasAccounts()) ? (settings.oidc ? 'oidc' : 'passkey') : 'link';

  const limit = limitSignIns(access.address);

  let opened: Promise<IdentityProvider> | undefined;
  function provider(): Promise<IdentityProvider> {
    const { oidc } = settings;
    if (!oidc) throw new SignInError('provider');
    opened ??= import('../../accounts/identity-provider.ts').then(
      ({ IdentityProvider }) => new IdentityProvider(workspace, oidc, onFault),
    );
    return opened;
  }

  async function signOut(context: Context): Promise<void> {
    const { value } = ownCookie(context, access.address, 'session');
    if (value) await endSession(store, value);
  }

  async function signIn(context: Context, person: Person): Promise<object> {
    await signOut(context);
    const secret = await startSession(store, person, settings);
    ownCookie(context, access.address, 'session').set(secret, settings.sessionHours * 3600);
    return {};
  }

  /** A team with a provider has no passkeys, or leaving the organisation would not end someone's access. */
  function post<Body>(
    path: string,
    methods: SignInMethod[],
    schema: z.ZodType<Body>,
    handle: (body: Body, context: Context) => Promise<object>,
  ): void {
    app.post(`/auth/${path}`, allowAnyone, limit, limitBody(MOST_MEBIBYTES), async (context) => {
      if (!methods.includes(await method()))
        throw new HTTPException(404, { message: 'This server does not sign people in that way.' });
      const body = schema.safeParse(await readBody(context));
      if (!body.success) throw new HTTPException(400, { message: 'This is no part of a sign-in.' });
      const output = await handle(body.data, context).catch((error) => {
        throw error instanceof SignInError ? new HTTPException(403, { message: error.message }) : error;
      });
      return context.json(output);
    });
  }

  app.get('/auth/method', allowAnyone, async (context) => context.json({ method: await method() }));
  post('invitation', ['passkey', 'oidc'], z.object({ invitation }), (body) =>
    invitedPerson(store, body.invitation),
  );
  // With no limit, so that nobody is ever kept signed in.
  app.post('/auth/sign-out', allowAnyone, async (context) => {
    await signOut(context);
    ownCookie(context, access.address, 'session').clear();
    return context.json({});
  });

  post('passkey/challenge', ['passkey'], z.object({ invitation: invitation.optional() }), async (body) => ({
    challenge: await issueChallenge(store, 'passkey', body),
  }));
  post('passkey/join', ['passkey'], answer({ attestationObject: text }), async (body, context) => {
    const { joinWithPasskey } = await import('../../accounts/passkey-sign-in.ts');
    return signIn(context, await joinWithPasskey(store, { ...body, origin: origin(context) }));
  });
  post(
    'passkey',
    ['passkey'],
    answer({ authenticatorData: text, signature: text }),
    async (body, context) => {
      const { signInWithPasskey } = await import('../../accounts/passkey-sign-in.ts');
      return signIn(context, await signInWithPasskey(store, { ...body, origin: origin(context) }));
    },
  );

  const departure = z.object({ invitation: invitation.optional(), next: text.max(4000).startsWith('/') });
  post('oidc', ['oidc'], departure, async (body, context) => {
    const { url, challenge } = await (await provider()).begin({
      ...body,
      callback: origin(context) + CALLBACK,
    });
    ownCookie(context, access.address, 'challenge').set(challenge, CHALLENGE_MINUTES * 60);
    return { url };
  });
  app.get(CALLBACK, allowAnyone, limit, async (context) => {
    const own = origin(context);
    const challenge = ownCookie(context, access.address, 'challenge');
    challenge.clear();
    try {
      const answered = new URL(own + CALLBACK + new URL(context.req.url).search);
      const { person, next } = await (await provider()).finish(challenge.value ?? '', answered);
      await signIn(context, person);
      // After the origin, no path can lead to another site.
      return context.redirect(new URL(own + next).href, 303);
    } catch (error) {
      if (error instanceof SignInError)
        return context.redirect(`${own}/sign-in?problem=${error.problem}`, 303);
      throw error;
    }
  });
}
