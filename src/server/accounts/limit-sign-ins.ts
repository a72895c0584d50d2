import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context, MiddlewareHandler } from 'hono';
import { rateLimiter } from 'hono-rate-limiter';
import { MINUTE } from '../../core/time.ts';
import type { Address } from '../address.ts';
import type { Failure } from '../api/types.ts';

/** A sign-in takes two or three, and a whole clinic may share one address. */
const REQUESTS_A_MINUTE = 300;

/** No secret here can be guessed, but each attempt writes to the store, and needs no account. */
export function limitSignIns({ behindProxy }: Address): MiddlewareHandler {
  // Behind a proxy everyone has its address, and one sender could lock the rest out. It appends the sender's own.
  const senderOf = (context: Context) =>
    (behindProxy && lastAddress(context.req.header('x-forwarded-for') ?? '')) ||
    String(getConnInfo(context).remote.address);
  const message: Failure = { error: { message: 'There were too many attempts to sign in. Wait a minute.' } };
  return rateLimiter({
    windowMs: MINUTE,
    limit: REQUESTS_A_MINUTE,
    keyGenerator: senderOf,
    message: { ...message },
  });
}

/** Some proxies add the sender's port, which is new with each connection. */
function lastAddress(forwarded: string): string {
  const last = forwarded
    .slice(forwarded.lastIndexOf(',') + 1)
    .trim()
    .slice(0, 64);
  return last.replace(/^([\d.]+|\[.*\]):\d+$/, '$1');
}
