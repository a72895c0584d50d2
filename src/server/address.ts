import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { messageOf, UsageError } from '../core/errors.ts';

export interface AddressOptions {
  /** What to listen on. By default 127.0.0.1 and ::1. */
  host?: string;
  /** Files in PEM. */
  tlsCert?: string;
  tlsKey?: string;
  /** A proxy in front ends TLS. */
  behindProxy?: boolean;
  /** Where people open it. */
  publicUrl?: string;
}

/** Where the server listens, and what it is called. No `X-Forwarded-` header has a say in it. */
export interface Address {
  /** Absent on loopback. */
  host?: string;
  tls?: { cert: Buffer; key: Buffer };
  publicUrl?: URL;
  scheme: 'http' | 'https';
  behindProxy?: boolean;
  /** Other machines can reach it. */
  isShared: boolean;
}

/** Narrower than `isLoopback`: to connect to 0.0.0.0 is local, but to listen on it is not. */
export const isLocalName = (host: string) => /^(127\.0\.0\.1|localhost|::1|\[::1\])$/i.test(host);

/** Refuses every way of serving others that would be open to all, or in the clear. */
export async function checkedAddress(options: AddressOptions, hasAccounts: boolean): Promise<Address> {
  const { behindProxy } = options;
  const host = options.host === undefined || isLocalName(options.host) ? undefined : options.host;
  if (host?.trim() === '')
    throw new UsageError('--host is empty.', { remedy: 'Give an address, or leave it out.' });
  const publicUrl = options.publicUrl ? parsePublicUrl(options.publicUrl) : undefined;
  const tls = await readTls(options);
  const isShared = Boolean(host || behindProxy || (publicUrl && !isLocalName(publicUrl.hostname)));
  if (isShared && !hasAccounts) {
    throw new UsageError('Without accounts, Countersign serves only this machine.', {
      remedy: 'Invite the first admin with `countersign people invite NAME --role admin`.',
    });
  }
  if ((isShared || publicUrl?.protocol === 'https:') && !tls && !behindProxy) {
    throw new UsageError('Patient data would cross the network unencrypted.', {
      remedy: 'Give --tls-cert and --tls-key, or --behind-proxy if a proxy in front ends TLS.',
    });
  }
  if ((isShared || (tls && publicUrl)) && publicUrl?.protocol !== 'https:') {
    throw new UsageError('The server needs the https address at which people open it.', {
      remedy: 'Give it as --public-url https://countersign.example.org.',
    });
  }
  return { host, tls, publicUrl, scheme: tls ? 'https' : 'http', behindProxy, isShared };
}

export function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isPlain = url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
  // A passkey cannot belong to an IP address.
  if (isPlain && !isIP(url.hostname.replace(/^\[|\]$/g, ''))) return url;
  throw new UsageError('The public URL must be a host’s name, with no path, and not an IP address.', {
    remedy: 'Write it as https://countersign.example.org, with a port if it has one.',
  });
}

/** What a browser calls this server. Without a public URL, a tunnel may have given it any port. */
export function originOf({ publicUrl, scheme }: Address, requestUrl: string): string {
  return publicUrl?.origin ?? new URL(`${scheme}://localhost:${new URL(requestUrl).port}`).origin;
}

async function readTls({ tlsCert, tlsKey }: AddressOptions): Promise<Address['tls']> {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey)
    throw new UsageError('--tls-cert and --tls-key go together.', { remedy: 'Give both.' });
  try {
    const tls = { cert: await readFile(tlsCert), key: await readFile(tlsKey) };
    createSecureContext(tls);
    return tls;
  } catch (error) {
    throw new UsageError(`They cannot be used (${messageOf(error)}).`, {
      place: `${tlsCert} and ${tlsKey}`,
      remedy: 'Give a certificate and its unencrypted key, both in PEM.',
    });
  }
}
