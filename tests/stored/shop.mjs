// The site and the scripted model that the stored data folders know. Both are reached through one proxy on loopback, so
// no folder needs a port. Released folders play against these pages: add to them, and change nothing.
import { WALLS } from '../sign-ins/walls.mjs';
import { modelServer } from '../support/model-server.mjs';
import { html, serve } from '../support/site.mjs';

export const SHOP = 'http://shop.example';
/** It shows a bot check to a browser that has no window. */
export const GUARDED = 'http://guarded.example';
export const MODEL = 'http://model.example/v1';
/** What a stored `settings.toml` has in place of the proxy's address. */
export const PROXY = 'http://proxy.example:3128';
/** Delivery needs a folder outside the data folder. This one is the same wherever a release is made. */
export const BILLS = '/tmp/errand-stored-bills';
export const PASSWORD = 'made-up-password-41';
/** One that a script spells out, and that is stored nowhere else. */
export const SPELT_OUT = 'made-up-word-in-a-script';
export const KEY = 'made-up-key-for-no-service';
export const SHEET = 'ticket\nfirst row\nsecond row\nthird row\n';

export const OFFERS = {
  first: { button: 'Search', offer: '<p>$5.00</p>' },
  redesigned: { button: 'Go', offer: '<table><tr><td>$6.00</table>' },
};

/** The moments that schedules take for now, so that the date does not matter. */
export const january = (day) => ({ ERRAND_CLOCK: `2027-01-${day}T09:00Z`, TZ: 'UTC' });

/** `replies` are the model's, and can be added to. */
export async function openShop(t) {
  const shop = { prices: { Kettle: 30, Pan: 12 }, hasSale: false, isOpen: false, posts: [], replies: [] };
  shop.offers = OFFERS.first;
  const model = await modelServer(t, shop.replies);
  const page = (make) => (request, response, body) => html(response, make(request, response, body));
  const isKnown = ({ headers }) => headers.cookie?.includes('session=made-up');
  const rows = () => Object.entries(shop.prices).map(([name, price]) => `<tr><th>${name}<td>${price}`);
  const { url } = await serve(t, {
    [`${SHOP}/`]: page(() => `<table>${rows().join('')}</table>${shop.hasSale ? '<h2>Sale</h2>' : ''}`),
    [`${SHOP}/form`]: `<form method="post" action="/order"><input name="ticket" aria-label="Ticket">
      <input type="password" name="password" aria-label="Password"><button>Place order</button></form>`,
    [`${SHOP}/order`]: page((_, __, body) => {
      const { ticket, password } = Object.fromEntries(new URLSearchParams(body));
      shop.posts.push(ticket);
      return `<h1>${password === PASSWORD ? `Ordered ${ticket}` : 'Wrong password'}</h1>`;
    }),
    // While the shop `isOpen`, it signs in whoever comes, in place of a person doing so.
    [`${SHOP}/account`]: page((request, response) => {
      if (shop.isOpen) response.setHeader('set-cookie', 'session=made-up; HttpOnly');
      return shop.isOpen || isKnown(request) ? '<h1>Account</h1><a href="/bill">Bill</a>' : '<h1>Who are you?</h1>';
    }),
    [`${SHOP}/bill`]: (request, response) =>
      response.setHeader('content-disposition', 'attachment; filename=bill.txt').end(isKnown(request) ? 'Due: 42' : ''),
    [`${SHOP}/offers`]: page(({ url }) =>
      url.includes('?')
        ? `<h1>Offer</h1>${shop.offers.offer}`
        : `<form><input name="q" aria-label="Product"><button>${shop.offers.button}</button></form>`,
    ),
    [`${GUARDED}/`]: (request, response) =>
      (/Headless/.test(request.headers['user-agent']) ? WALLS.cloudflare[0] : page(() => 'Welcome'))(request, response),
    [`${MODEL}/chat/completions`]: async ({ headers: { authorization } }, response, body) => {
      const answer = await fetch(`${model.url}/chat/completions`, { method: 'POST', headers: { authorization }, body });
      response
        .writeHead(answer.status, { 'content-type': answer.headers.get('content-type'), 'retry-after-ms': 10 })
        .end(await answer.text());
    },
  });
  const env = { http_proxy: url, HTTP_PROXY: url, no_proxy: '127.0.0.1', NO_PROXY: '127.0.0.1', TZ: 'UTC' };
  return Object.assign(shop, { proxy: url, env, asked: model.requests });
}
