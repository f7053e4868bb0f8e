// The scripts that go into a stored data folder.
import { SHOP, SPELT_OUT } from './shop.mjs';

const script = (name, params, body) => `export const meta = ${JSON.stringify({ name, params })};

export default async function ({ page, params, step, files, secret, collect, memory }) {
  ${body}
}
`;
const ticket = { ticket: { type: 'string', default: 'usual' } };
const order = (password) => `await step('Fill in the form', async () => {
    await page.goto('${SHOP}/form');
    await page.getByLabel('Ticket').fill(params.ticket);
    await page.getByLabel('Password').fill(${password});
  });
  await step.once('Order', () => page.getByRole('button', { name: 'Place order' }).click());`;
const RECEIPT = `return step('Read the receipt', () => page.getByRole('heading').innerText());`;

export const READ_PRICES = `await page.locator('tr').evaluateAll((all) => all.map(({ cells }) => ({ name: cells[0].innerText, price: +cells[1].innerText })))`;

export const PRICES = script(
  'Prices',
  {},
  `await step('Open the shop', () => page.goto('${SHOP}'));
  const rows = await step('Read the prices', async () => ${READ_PRICES});
  await collect(rows, { key: 'name' });
  memory.looks = (memory.looks ?? 0) + 1;
  return rows;`,
);

export const ORDER = script('Order', ticket, `${order(`secret('shop-password')`)}\n  ${RECEIPT}`);

export const ORDER_WITH_PASSWORD = script(
  'Order with a password',
  { ...ticket, password: { type: 'string' } },
  `${order('params.password')}\n  ${RECEIPT}`,
);

export const BILLS = script(
  'Bills',
  {},
  `await step('Open the account', () => page.goto('${SHOP}/account'));
  return step('Fetch the bill', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Bill').click()]);
    return download.suggestedFilename();
  });`,
);

/** It fails until the shop has a sale. Its journal holds the full path of a file. */
export const SALE = script(
  'Sale',
  ticket,
  `const note = await step('Write a note', () => files.write('note.txt', 'Remember the sale'));
  ${order(`secret('shop-password')`)}
  await step('Open the shop', () => page.goto('${SHOP}'));
  await step('Find the sale', () => page.getByText('Sale').waitFor({ timeout: 3000 }));
  return { note, text: String(await files.read('note.txt')) };`,
);

export const opening = (url) => script('Open', {}, `await step('Open it', () => page.goto('${url}'));`);

export const OFFERS = script(
  'Offers',
  {},
  `await step('Open the offers', () => page.goto('${SHOP}/offers'));
  await step('Search', async () => {
    await page.getByRole('button', { name: 'Search' }).click();
    await page.getByRole('heading').waitFor();
  });
  const offer = await step('Read the offer', () => page.evaluate(() => document.querySelector('p').innerText));
  return { offer };`,
);

export const READ_OFFER_ANEW = `return page.locator('p, td').innerText();`;

export const SPELLING_OUT = script(
  'Spelt out',
  {},
  `await step('Type the password', async () => {
    await page.goto('${SHOP}/form');
    await page.getByLabel('Password').fill('${SPELT_OUT}');
  });`,
);

export const DASHBOARD = `await page.goto('${SHOP}');
const rows = (${READ_PRICES}).map(Object.values);
const sections = [{ type: 'table', title: 'Prices', columns: ['Name', 'Price'], rows }];
return { sources: [{ name: 'Shop', url: page.url() }], result: { headline: 'A kettle is ' + rows[0][1], sections } };`;
