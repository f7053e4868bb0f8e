// Suppliers' portals with invoices to download, and a skill for each.
import { filesUnder } from '../support/files.mjs';
import { serve } from '../support/site.mjs';
import { addSkill, script } from './shop.mjs';

/** Its `invoices`, from number to contents, can be changed, and so can `isDown`. */
export async function openPortal(t, supplier, invoices) {
  const asked = (request) => new URL(request.url, 'http://portal.invalid').searchParams;
  const portal = await serve(t, {
    '/': `<button onclick="fetch('/note', { method: 'POST' })">Leave a note</button>`,
    '/note': '',
    '/invoices': (_, response) => {
      const links = Object.keys(portal.invoices).map((it) => `<a href="/file?n=${encodeURIComponent(it)}">${it}</a>`);
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
      response.end(portal.isDown ? '<h1>Down</h1>' : `<h1>${supplier}</h1>${links.join(' ')}`);
    },
    '/file': (request, response) =>
      response
        .writeHead(200, { 'content-disposition': 'attachment; filename=invoice.pdf' })
        .end(portal.invoices[asked(request).get('n')]),
  });
  const count = (start) => portal.requests.filter(({ path }) => path.startsWith(start)).length;
  return Object.assign(portal, { supplier, invoices, isDown: false, count });
}

/** With `notes`, it first changes something on the site. */
export function addPortalSkill(home, { url, supplier }, { notes = false } = {}) {
  const note = `await step('Leave a note', async () => {
  await page.goto('${url}');
  await Promise.all([page.waitForResponse(/note/), page.getByRole('button').click()]);
});`;
  const body = `${notes ? note : ''}
return step('Download the invoices', async () => {
  await page.goto('${url}/invoices?since=' + params.since);
  const supplier = await page.locator('h1').innerText();
  if (supplier === 'Down') throw new Error('The portal is down');
  const invoices = [];
  for (const link of await page.getByRole('link').all()) {
    const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
    const file = 'saved-' + invoices.length + '.pdf';
    await download.saveAs(file);
    invoices.push({ number: await link.innerText(), since: params.since, file });
  }
  return { supplier, invoices };
});`;
  return addSkill(home, supplier, script(body, { since: { type: 'date', default: 'last month' } }));
}

export const filesIn = (folder) => filesUnder(folder).sort();
