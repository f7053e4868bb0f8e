// A site that takes expense claims after a sign-in, a script for it, and fifty claims that share dates and categories.
import { html, serve } from '../support/site.mjs';
import { at } from '../window/live.mjs';

const PAYEES = ['Rail tickets', 'Café', 'Paper', 'Post office', 'City taxi', 'Hotel', 'Print shop'];
const CATEGORIES = ['Travel', 'Meals', 'Supplies'];

/** The claim at place 0 is row 2. */
export const CLAIMS = Array.from({ length: 50 }, (_, place) => ({
  payee: `${PAYEES[place % 7]} ${place + 1}`,
  date: `2026-11-0${(place % 6) + 1}`,
  category: CATEGORIES[place % 3],
  amount: `${7 + place}.00`,
}));

export const asSheet = (claims) =>
  ['payee,date,category,amount', ...claims.map((claim) => Object.values(claim).join())].join('\n');

export async function serveClaims(t) {
  const claims = [];
  const form = `<form method=post action=/claim>
    <input name=payee aria-label=Payee ${at(200, 60)}><input name=date aria-label=Date ${at(200, 120)}>
    <select name=category aria-label=Category ${at(200, 180)}>${CATEGORIES.map((it) => `<option>${it}`).join('')}</select>
    <input name=amount aria-label=Amount ${at(200, 240)}><button ${at(200, 300)}>Submit claim</button></form>`;
  const { url } = await serve(t, {
    '/': `<form method=post action=/new><input name=user aria-label="User name" ${at(200, 60)}>
      <input name=password type=password aria-label=Password ${at(200, 120)}><button>Sign in</button></form>`,
    '/new': form,
    '/claim': (_, response, body) => {
      const claim = Object.fromEntries(new URLSearchParams(body));
      if (claim.amount.includes(',')) return html(response, form);
      claims.push(claim.payee);
      response.writeHead(303, { location: '/done' }).end();
    },
    '/done': '<h1>Received</h1>',
  });
  const script = `
    export const meta = { name: 'Claim', params: {
      payee: { type: 'string' }, date: { type: 'date' }, category: { type: 'string' }, amount: { type: 'number' },
    } };
    export default async function ({ page, params, step }) {
      await step.once('Claim', async () => {
        await page.goto('${url}/new');
        await page.getByLabel('Payee').fill(params.payee);
        await page.getByLabel('Date').fill(params.date);
        await page.getByLabel('Category').selectOption(params.category);
        await page.getByLabel('Amount').fill(String(params.amount));
        await page.getByRole('button').click();
        await page.waitForURL('**/done');
      });
      if (params.payee.startsWith('Hotel')) throw new Error('There is no receipt');
    }`;
  return { url, claims, script };
}
