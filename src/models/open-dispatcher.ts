import type { Dispatcher } from 'undici';
import Pool from 'undici/lib/dispatcher/pool.js';

// Each request carries its own deadline.
const OPTIONS = { headersTimeout: 0, bodyTimeout: 0 };
const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PROXY_VARIABLES = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'];

/** Keep-alive connections to one origin, through the environment's proxy unless the origin is this machine. */
export async function openDispatcher(origin: string): Promise<Dispatcher> {
  const direct =
    LOOPBACK.test(new URL(origin).hostname) || !PROXY_VARIABLES.some((name) => process.env[name]);
  if (direct) return new Pool(origin, OPTIONS);
  const [{ default: EnvHttpProxyAgent }, { default: connect }] = await Promise.all([
    import('undici/lib/dispatcher/env-http-proxy-agent.js'),
    import('undici/lib/api/api-connect.js'),
  ]);
  return new EnvHttpProxyAgent({
    ...OPTIONS,
    // Tunnelling needs `connect`, which only undici's index adds to a pool.
    clientFactory: (proxy, options) => Object.assign(new Pool(proxy, options), { connect }),
  });
}
