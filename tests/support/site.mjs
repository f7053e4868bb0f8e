// Small sites on loopback, for one test each.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** Answers a request with a page. */
export function html(response, body, headers = {}) {
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(`<!doctype html>${body}`);
}

/**
 * Each route, keyed by path, is a page's HTML or `(request, response, body) => void`.
 * `requests` lists what the site was sent, as `{ method, path, headers, body }`.
 */
export async function serve(t, routes) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '');
    requests.push({ method: request.method, path: request.url, headers: request.headers, body });
    const route = routes[request.url.split('?')[0]];
    if (typeof route === 'function') return route(request, response, body);
    response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html>${route ?? 'Not found'}`);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const url = `http://127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  t?.after(close);
  return { url, requests, close };
}

/** An address on loopback where nothing listens. */
export async function deadAddress() {
  const { url, close } = await serve(null, {});
  close();
  return url;
}
