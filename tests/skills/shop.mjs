// A small shop whose data and design a test can change, and the ways to make skills for it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { html, serve } from '../support/site.mjs';

const queryOf = (request) => new URL(request.url, 'http://shop.invalid').searchParams;

export async function openShop(t) {
  const stock = { kettle: '$24.90', mug: '$4.50', 'tea & cake': '$7.00' };
  const site = await serve(t, {
    '/': `<h1>Corner shop</h1>
      <form action="/find"><label>Search <input name="q"></label><button>Go</button></form>
      <form action="/orders"><label>From <input name="from"></label><label>To <input name="to"></label>
        <button>Show</button></form>
      <form action="/order" method="post"><button>Place order</button></form>`,
    '/find': (request, response) => {
      const found = Object.entries(stock).filter(([name]) => name === queryOf(request).get('q'));
      const rows = found.map(([name, price]) => `<li><b>${name}</b> <i>${price}</i></li>`);
      html(response, `<h1>Results</h1><ul>${rows.join('')}</ul>`);
    },
    '/orders': (request, response) =>
      html(response, `<h1>Orders</h1><p>${[...queryOf(request).values()].join(' to ')}</p>`),
    '/order': '<h1>Thank you</h1>',
    '/invoice': (_, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end('Paid'),
  });
  return { ...site, stock, orders: () => site.requests.filter(({ method }) => method === 'POST').length };
}

export const search = (word) => `await page.getByLabel('Search').fill('${word}');
await page.getByRole('button', { name: 'Go' }).click();
await page.getByRole('heading', { name: 'Results' }).waitFor();
return { name: await page.locator('b').allInnerTexts(), price: await page.locator('i').allInnerTexts() };`;

export const period = (from, to) => `await page.getByLabel('From').fill('${from}');
await page.getByLabel('To').fill('${to}');
await page.getByRole('button', { name: 'Show' }).click();
return page.locator('p').innerText();`;

/** A run of the real agent loop on scripted replies, with one step. Routing is off, since it would take a reply. */
export async function solve(home, url, task, title, code, answer = 'Done.') {
  const replies = [
    { tool: 'run_code', args: { title, code } },
    { tool: 'finish', args: { answer } },
  ];
  const run = await home.json([
    'run',
    task,
    '--start-url',
    url,
    '--model',
    home.scripted(replies),
    '--verify',
    'off',
    '--yes',
    '-c',
    'routing=skip',
  ]);
  assert.equal(run.status, 'succeeded', run.stderr);
  return run.run;
}

/** `errand skills …` */
export const skillsOf =
  (home) =>
  (...args) =>
    home.json(['skills', ...args]);

export const script = (body, params = {}) => `export const meta = { params: ${JSON.stringify(params)} };
export default async function ({ page, step, params, memory, skills, secret, files, collect }) {
${body}
}
`;

/** Saves a script as a skill, unchecked unless `flags` are given. */
export async function addSkill(home, name, source, flags = ['--no-check']) {
  const saved = await home.json(['skills', 'save', home.write(source), '--name', name, ...flags]);
  assert.equal(saved.exit, 0, saved.stderr);
  return saved;
}

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** In this computer's time zone, as year-month-day. */
export const dayOf = (date) => date.toLocaleDateString('sv');
