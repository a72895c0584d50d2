import type { Context, MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { matchedRoutes } from 'hono/route';
import { sessionCaller } from '../accounts/sessions.ts';
import { tokenCaller } from '../accounts/tokens.ts';
import { type Caller, type Grant, isAllowed, OWNER } from '../core/roles.ts';
import type { Workspace } from '../runs/workspace.ts';
import { hasPeople } from '../store/people.ts';
import { ownCookie } from './accounts/own-cookie.ts';
import type { Address } from './address.ts';
import { OwnerLink } from './owner-link.ts';

declare module 'hono' {
  interface ContextVariableMap {
    /** Set by `allow`. */
    caller: Caller;
  }
}

const declarations = new WeakSet<object>();

function declared(handler: MiddlewareHandler): MiddlewareHandler {
  declarations.add(handler);
  return handler;
}

/** For what holds no data: the app's own files, and signing in. */
export const allowAnyone = declared((_, next) => next());

/** Refuses every route whose first handler is neither `access.allow(…)` nor `allowAnyone`. */
export const denyUndeclared: MiddlewareHandler = (context, next) => {
  const [first] = matchedRoutes(context).slice(context.req.routeIndex + 1);
  if (!first || declarations.has(first.handler)) return next();
  throw new HTTPException(403, { message: 'Nobody is allowed at this address.' });
};

/** Senders retry after a 503, and drop their spans after most other answers. */
export const storeUnreachable = (cause: unknown) =>
  new HTTPException(503, { message: 'The database cannot be reached. Try again shortly.', cause });

/** Tells who is calling, and whether they may. */
export class Access {
  readonly link: OwnerLink;
  readonly address: Address;
  readonly #workspace: Pick<Workspace, 'store' | 'project'>;
  #hasAccounts: boolean;

  constructor(workspace: Pick<Workspace, 'store' | 'project'>, address: Address, ownToken?: string) {
    this.#workspace = workspace;
    this.address = address;
    this.link = new OwnerLink(ownToken);
    this.#hasAccounts = address.isShared;
  }

  /** They come on with the first invitation, even while the server runs, and then stay on. */
  async hasAccounts(): Promise<boolean> {
    if (!this.#hasAccounts && (await hasPeople(this.#workspace.store))) this.#hasAccounts = true;
    return this.#hasAccounts;
  }

  /** Goes first among a route's handlers. Those after it find the caller in `context.var.caller`. */
  allow(grants: readonly Grant[]): MiddlewareHandler {
    return declared(async (context, next) => {
      // Whatever keeps the store from answering, a full disk too.
      const caller = await this.callerOf(context).catch((cause) => Promise.reject(storeUnreachable(cause)));
      if (!caller) {
        context.header('www-authenticate', 'Bearer');
        const message = (await this.hasAccounts())
          ? 'Sign in, or send a token from `countersign token add` as `Authorization: Bearer TOKEN`.'
          : 'Open the link that `countersign serve` printed, or send its token or COUNTERSIGN_TOKEN as `Authorization: Bearer TOKEN`.';
        throw new HTTPException(401, { message });
      }
      if (!isAllowed(caller, grants)) {
        const what = caller.kind === 'token' ? 'This token’s scope does' : 'Your roles do';
        throw new HTTPException(403, { message: `${what} not allow this. It is for: ${grants.join(', ')}.` });
      }
      context.set('caller', caller);
      await next();
    });
  }

  async callerOf(context: Context): Promise<Caller | undefined> {
    const { store, project } = this.#workspace;
    const bearer = /^Bearer +(.+)$/i.exec(context.req.header('authorization') ?? '')?.[1];
    // LangSmith's SDKs send theirs in a header of their own.
    const token = bearer ?? context.req.header('x-api-key');
    if (token !== undefined) {
      const scoped = await tokenCaller(store, token);
      return scoped ?? (this.link.isToken(token) && !(await this.hasAccounts()) ? OWNER : undefined);
    }
    if (!(await this.hasAccounts())) return this.link.hasCookie(context) ? OWNER : undefined;
    const session = ownCookie(context, this.address, 'session').value;
    return session ? sessionCaller(store, session, project.config.accounts) : undefined;
  }
}
