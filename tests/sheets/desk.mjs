// A site that looks names up and takes orders, and scripts for it.
import { html, serve } from '../support/site.mjs';

/** `held` has the names whose look-ups or orders are taken and never answered. */
export async function serveDesk(t) {
  const held = { looks: new Set(), orders: new Set() };
  const [looks, orders] = [[], []];
  const site = await serve(t, {
    '/person': (request, response) => {
      const name = new URL(request.url, 'http://desk').searchParams.get('name');
      looks.push({ name, at: performance.now() });
      if (held.looks.has(name)) return;
      html(
        response,
        `<h1>${name === 'Nobody' ? 'Not found' : 'Found'}</h1><form method=post action=/order>
         <label>Name <input name=name></label><button>Place order</button></form>`,
      );
    },
    '/order': (_, response, body) => {
      const name = new URLSearchParams(body).get('name');
      orders.push(name);
      if (!held.orders.has(name)) html(response, `<h1>Order ${orders.length}</h1>`);
    },
  });
  const script = (name, body) => `
    export const meta = { name: '${name}', params: {
      name: { type: 'string' }, amount: { type: 'number', default: 1 }, due: { type: 'date', default: '2026-01-01' },
    } };
    export default async function ({ page, params, step }) {
      await step('Look up ' + params.name, async () => {
        await page.goto('${site.url}/person?name=' + encodeURIComponent(params.name), { timeout: 0 });
        if ((await page.locator('h1').innerText()) !== 'Found') throw new Error('There is no such person');
      });
      ${body}
    }`;
  const ordering = script(
    'Order',
    `await step.once('Order for ' + params.name, async () => {
        await page.getByLabel('Name').fill(params.name);
        await page.getByRole('button', { name: 'Place order' }).click({ timeout: 0 });
      });
      await page.waitForURL('**/order', { timeout: 0 });
      return 'Ordered for ' + params.name;`,
  );
  return {
    url: site.url,
    held,
    looks,
    orders,
    looking: script('Look up', 'return { who: params.name, amount: params.amount, due: params.due };'),
    ordering,
    /** The same chore, as if recorded again: it reads the amount as text, and has no date. */
    orderingAnew: ordering
      .replace("name: 'Order'", "name: 'Order anew'")
      .replace(/amount: .*/, "amount: { type: 'string', default: '' },"),
  };
}
