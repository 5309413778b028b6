// The page displays patient notes, so the server listens only on loopback and accepts requests only from its
// own page.

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono, type MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { formatFlagAndOption, LexitailError } from '../runtime/errors.js';
import type { ApiRequests, ApiResponses } from './protocol.js';
import { RefusalError } from './refusal.js';
import { REQUEST_SCHEMAS } from './requests.js';

const LOOPBACK = '127.0.0.1';

export type ApiHandlers = {
  [Endpoint in keyof ApiRequests]: (request: ApiRequests[Endpoint]) => Promise<ApiResponses[Endpoint]>;
};

/** Binds `port` before routes are registered, so that a port conflict is reported before the notes are read. */
export async function startServer(port: number): Promise<Server & Disposable> {
  const server = createServer().listen(port, LOOPBACK);
  try {
    await once(server, 'listening');
    return Object.assign(server, { [Symbol.dispose]: () => server.close().closeAllConnections() });
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const problem = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`;
    throw new LexitailError(
      'CANNOT_LISTEN',
      (formatOption) =>
        `port ${port} ${problem}; choose another, or omit ${formatOption('port')} to use a free port`,
      { cause },
    );
  }
}

/**
 * The Host check blocks DNS rebinding, the Origin check blocks other pages, and the token blocks other local
 * users.
 */
function createAccessGuard(port: number, token: string): MiddlewareHandler {
  const allowedHosts = [LOOPBACK, 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next) => {
    const { host = '', origin = `http://${host}` } = context.req.header();
    const receivedToken = Buffer.from(context.req.query('token') ?? '');
    const isAuthorized =
      allowedHosts.includes(host) &&
      origin === `http://${host}` &&
      receivedToken.length === token.length &&
      timingSafeEqual(receivedToken, Buffer.from(token));
    context.header('Cache-Control', 'no-store');
    return isAuthorized
      ? next()
      : context.text('Open the full URL that `lexitail mine explore` printed.', 403);
  };
}

const SECURITY_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    connectSrc: ["'self'"],
    imgSrc: ['data:'],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  strictTransportSecurity: false,
});

/** Disables translation and spell checking, which can send the notes to external services. */
function renderPage(token: string): string {
  return `<!doctype html>
<html lang="en" translate="no" spellcheck="false">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="google" content="notranslate">
<title>lexitail explorer</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/main.css?token=${token}">
<script type="module" src="/main.js?token=${token}"></script>
<noscript>The explorer needs JavaScript.</noscript>
</html>`;
}

function getErrorStatus(error: Error): 400 | 422 | 500 {
  if (error instanceof RefusalError) return 422;
  return error instanceof LexitailError ? 400 : 500;
}

/** Starts handling requests on `server`, and returns the page's URL. */
export async function registerRoutes(server: Server, handlers: ApiHandlers): Promise<string> {
  const { port } = server.address() as AddressInfo;
  const token = randomBytes(16).toString('hex');
  const app = new Hono().use(SECURITY_HEADERS, createAccessGuard(port, token));
  app.get('/', (context) => context.html(renderPage(token)));
  for (const [file, type] of [
    ['main.js', 'text/javascript'],
    ['main.css', 'text/css'],
  ]) {
    const content = await readFile(new URL(`page/${file}`, import.meta.url), 'utf8');
    app.get(`/${file}`, (context) =>
      context.body(content, 200, { 'Content-Type': `${type}; charset=utf-8` }),
    );
  }
  for (const endpoint of Object.keys(REQUEST_SCHEMAS) as (keyof ApiRequests)[]) {
    app.post(`/api/${endpoint}`, async (context) => {
      const { data: request, error } = REQUEST_SCHEMAS[endpoint].safeParse(
        await context.req.json().catch(() => null),
      );
      if (error) {
        const [{ path, message }] = error.issues;
        throw new LexitailError(
          'BAD_VALUE',
          `invalid ${path.join('.') || 'body'} in the ${endpoint} request (${message}); correct it and retry`,
        );
      }
      return context.json(await handlers[endpoint](request as never));
    });
  }
  app.onError((error, context) =>
    context.text(
      error instanceof LexitailError ? error.formatMessage(formatFlagAndOption) : error.message,
      getErrorStatus(error),
    ),
  );
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  return `http://${LOOPBACK}:${port}/?token=${token}`;
}
