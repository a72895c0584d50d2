import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import { NotFoundError, traceOf, UsageError } from '../core/errors.ts';
import type { Intake } from '../monitor/ingest/intake.ts';
import type { Workspace } from '../runs/workspace.ts';
import { isOutage } from '../store/workers/through-outages.ts';
import { type Access, allowAnyone, denyUndeclared, storeUnreachable } from './access.ts';
import { addSignIn } from './accounts/add-sign-in.ts';
import { apiForCallers, type CallAs } from './accounts/api-for-callers.ts';
import type { Route } from './api/route.ts';
import { routes } from './api/routes.ts';
import type { Failure, Output, RouteName } from './api/types.ts';
import { isApiPath, ownPagesOnly, protectiveHeaders } from './guards.ts';
import { addIngestion } from './ingest/add-ingestion.ts';
import { limitBody, readBody } from './read-body.ts';

/** `onFault` gets where a fault arose, without its message or the query, which may quote patient text. */
export function createApp(
  workspace: Workspace,
  intake: Intake,
  access: Access,
  onFault: (trace: string) => void,
): Hono {
  const app = new Hono();
  app.use(protectiveHeaders, noStore, ownPagesOnly(access.address), denyUndeclared);
  addApi(app, apiForCallers(workspace), access);
  addSignIn(app, workspace, access, onFault);
  addIngestion(app, intake, access, onFault);
  addWebApp(app, access);
  app.notFound((context) => refuse(context, 404, 'There is nothing at this address.'));
  app.onError((thrown, context) => {
    const error = isOutage(thrown) ? storeUnreachable(thrown) : thrown;
    if (error instanceof HTTPException) {
      if (error.cause) onFault(traceOf(error.cause));
      return refuse(context, error.status, error.message);
    }
    if (error instanceof UsageError)
      return refuse(context, error instanceof NotFoundError ? 404 : 400, error.message);
    onFault(traceOf(error));
    return refuse(
      context,
      500,
      'Countersign failed. The terminal that runs `countersign serve` shows where.',
    );
  });
  return app;
}

function noStore(context: Context, next: () => Promise<void>): Promise<void> {
  context.header('cache-control', 'no-store');
  return next();
}

/** The app's own files hold no data, so a browser may keep them and ask only whether they changed. */
function keepable(context: Context, next: () => Promise<void>): Promise<void> {
  if (context.req.path.startsWith('/assets/')) context.header('cache-control', 'no-cache');
  return next();
}

function refuse(context: Context, status: HTTPException['status'], message: string): Response {
  if (status === 429 || status === 503) context.header('retry-after', '1');
  return context.json<Failure>({ error: { message } }, status);
}

function addApi(app: Hono, callAs: CallAs, access: Access): void {
  for (const [name, route] of Object.entries(routes) as [RouteName, Route][]) {
    const path = route.path.replace(/\{(\w+)\}/g, ':$1');
    app.on(
      route.method,
      path,
      access.allow(route.allow),
      ...(route.isUpload ? [] : [limitBody(route.mostMebibytes)]),
    );
    app.on(route.method, path, async (context) => {
      const given = await inputOf(route, context);
      const output = await callAs(context.var.caller, name, { ...given, ...context.req.param() });
      if (typeof route.response !== 'string') return context.json(output as object);
      if (route.response === 'html') context.header('content-disposition', 'attachment');
      const { bytes, mediaType } = output as Output<'image'>;
      return context.body(new Uint8Array(bytes), 200, { 'content-type': mediaType });
    });
  }
}

async function inputOf({ method, isUpload }: Route, context: Context): Promise<Record<string, unknown>> {
  if (isUpload) return { upload: context.req.raw.body };
  return method === 'post' ? readBody(context) : context.req.query();
}

function addWebApp(app: Hono, access: Access): void {
  const page = fileURLToPath(import.meta.resolve('#web-app'));
  // A path with an extension names a file. Any other is a view of the app.
  app.get('/:file{.+\\.\\w+}', allowAnyone, keepable, etag(), serveStatic({ root: dirname(page) }));
  app.get('*', allowAnyone, async (context) => {
    const url = new URL(context.req.url);
    if (isApiPath(url.pathname) || url.pathname.startsWith('/assets/')) return context.notFound();
    // A passkey cannot belong to an IP address. Moving before signing in keeps one cookie and one stored name.
    const isDocument = context.req.header('sec-fetch-dest') === 'document';
    if (isDocument && !access.address.publicUrl && url.hostname !== 'localhost') {
      url.hostname = 'localhost';
      return context.redirect(url.href, 303);
    }
    if (await access.hasAccounts()) return context.html(await readFile(page, 'utf8'));
    const token = url.searchParams.get('token');
    if (token !== null) {
      access.link.signIn(context, token);
      url.searchParams.delete('token');
      return context.redirect(url.href, 303);
    }
    // The app is sent even so: a link from another site brings no cookie, but the app's own requests will.
    return context.html(await readFile(page, 'utf8'), (await access.callerOf(context)) ? 200 : 401);
  });
}
