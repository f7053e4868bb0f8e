// @ts-check
// The kinds of run in the soak, and the shop that they work on. The model is scripted.
import { isDeepStrictEqual } from 'node:util';
import { finish, modelServer, runCode } from '../../tests/support/model-server.mjs';
import { serve } from '../../tests/support/site.mjs';

/**
 * @typedef {import('@protocol').RunHead} RunHead
 * @typedef {object} Chore
 * @property {string} title As the window lists it.
 * @property {unknown} request
 * @property {(head: RunHead) => boolean} isRight Whether it ended as it does when it is left alone.
 * @property {() => void} [close]
 */

const PRICES = Array.from({ length: 40 }, (_, place) => place + 1);
const READ_PRICES = `(await page.locator('td').allInnerTexts()).map(Number)`;
const ORDER = `await step('Open the form', () => page.goto(url + '/form'));
  await step('Fill it in', () => page.getByLabel('Ticket').fill(params.ticket));
  await step.once('Order', () => page.getByRole('button', { name: 'Place order' }).click());
  return step('Read the receipt', () => page.getByRole('heading').innerText());`;

/** @param {(text: string) => string} write Saves a script, and gives its path. */
export async function openShop(write) {
  /** @type {Map<string, number>} How often each ticket was sent. */
  const orders = new Map();
  /** @type {(route: (response: import('node:http').ServerResponse, body: string) => void) => unknown} */
  const answer = (route) => (/** @type {unknown} */ _, /** @type {any} */ response, /** @type {string} */ body) =>
    route(response, body);
  const site = await serve(null, {
    '/': `<a href="/prices">Prices</a> <a href="/bill" target="_blank">Bill</a>`,
    '/prices': `<table>${PRICES.map((price) => `<tr><th>Item ${price}<td>${price}`).join('')}</table>`,
    '/form': `<form method="post" action="/order"><input name="ticket" aria-label="Ticket"><button>Place order</button></form>`,
    '/order': answer((response, body) => {
      const ticket = new URLSearchParams(body).get('ticket') ?? '';
      orders.set(ticket, (orders.get(ticket) ?? 0) + 1);
      // Slow, so that trouble can come between an order and its receipt.
      setTimeout(() => response.setHeader('content-type', 'text/html').end(`<h1>${ticket}</h1>`), 100);
    }),
    '/bill': answer((response) => {
      response.setHeader('content-disposition', 'attachment; filename=bill.txt').write('x'.repeat(50_000));
      setTimeout(() => response.end('x'.repeat(50_000)), 150);
    }),
  });
  /** @type {import('@protocol').RunOptions} */
  const options = { config: [], consent: 'given' };

  /** @type {(name: string, body: string) => unknown} */
  const script = (name, body) => ({
    type: 'file',
    value: write(`export const meta = { name: '${name}', params: { ticket: { type: 'string' } } };
      const url = '${site.url}';
      export default async ({ page, params, step, files }) => { ${body} };`),
  });
  /** @type {(title: string, body: string, isRight: Chore['isRight']) => Chore} */
  const play = (title, body, isRight) => ({
    title,
    request: { type: 'play', script: script(title, body), params: { ticket: title }, options },
    isRight,
  });
  /** @type {(result: unknown) => Chore['isRight']} */
  const gives = (result) => (head) => head.status === 'succeeded' && isDeepStrictEqual(head.result, result);
  /** @type {(ticket: string) => Chore['isRight']} */
  const ordered = (ticket) => (head) => gives(ticket)(head) && orders.has(ticket);

  return {
    orders,
    ordered,
    close: site.close,
    /** @param {string} title */
    prices: (title) =>
      play(
        title,
        `await step('Open the shop', () => page.goto(url));
        await step('Open the prices', () => page.getByText('Prices').click());
        return step('Read them', async () => ${READ_PRICES});`,
        gives(PRICES),
      ),
    /** @param {string} title */
    order: (title) => play(title, ORDER, ordered(title)),
    /** @param {string} title */
    download: (title) =>
      play(
        title,
        `await step('Open the shop', () => page.goto(url));
        return step('Fetch the bill', async () => {
          const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Bill').click()]);
          await download.saveAs('kept.txt');
          return (await files.read('kept.txt')).length;
        });`,
        gives(100_000),
      ),
    /** @param {string} title */
    failure: (title) =>
      play(
        title,
        `await step('Open the shop', () => page.goto(url));
        await step('Press what is not there', () => page.getByText('Sale').click({ timeout: 300 }));`,
        ({ status, error }) => status === 'failed' && error?.code === 'action_failed',
      ),
    /** @type {(title: string) => Promise<Chore>} */
    async task(title) {
      const model = await modelServer(null, [
        runCode('Open the prices', `await page.getByText('Prices').click();`),
        runCode('Read them', `return ${READ_PRICES};`),
        finish('They go from 1 to 40.'),
      ]);
      const config = ['model=compatible/scripted-server', `base_url=${model.url}`, 'verify=replay'];
      const request = { type: 'start_task', task: title, start_url: site.url, options: { ...options, config } };
      return { title, request, isRight: gives(PRICES), close: model.close };
    },
    /** @type {(title: string, run: string, from_step: number) => Chore} */
    rerun: (title, run, from_step) => ({
      title,
      request: {
        type: 'rerun',
        rerun: { run, from_step, with: { type: 'same' }, params: {}, pause_at_failure: false },
        options,
      },
      // An order that has gone, or may have, is not sent again without a yes.
      isRight: (head) => ordered(title)(head) || ['needs_consent', 'declined'].includes(head.error?.code ?? ''),
    }),
    /** @type {(title: string, tickets: string[]) => unknown} */
    sheet: (title, tickets) => ({
      type: 'start',
      sheet: {
        script: script(title, ORDER),
        source: { type: 'text', value: ['ticket', ...tickets].join('\n') },
        columns: {},
        params: {},
        notations: [],
      },
      options: { run: options, at_once: 2, only_rows: [], retry_failed: false, redo_rows: [] },
    }),
  };
}
