import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';

// Any port, since a tunnel may give it another.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const SELF = ["'self'"];
const NONE = ["'none'"];

export const protectiveHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: [...SELF, 'data:'],
    fontSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: SELF,
    frameAncestors: NONE,
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

export const isApiPath = (path: string) => path === '/api' || path.startsWith('/api/');

/** Refuses what another site can make a browser send, by its own requests or by a name rebound to this machine. */
export const ownPagesOnly: MiddlewareHandler = async ({ req }, next) => {
  const host = req.header('host') ?? '';
  if (!LOOPBACK_HOST.test(host)) {
    throw new HTTPException(403, { message: 'This server answers only to 127.0.0.1 and localhost.' });
  }
  const {
    origin = `http://${host}`,
    'sec-fetch-site': site = 'none',
    'sec-fetch-dest': destination,
  } = req.header();
  // Following a link from elsewhere only loads the app, which holds no data.
  const opensApp = req.method === 'GET' && destination === 'document' && !isApiPath(req.path);
  if (origin !== `http://${host}` || !(opensApp || site === 'none' || site === 'same-origin')) {
    throw new HTTPException(403, { message: 'This server answers only its own pages.' });
  }
  await next();
};
