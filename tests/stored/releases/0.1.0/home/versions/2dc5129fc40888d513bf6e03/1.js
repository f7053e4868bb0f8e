export const meta = {"name":"Prices","params":{}};

export default async function ({ page, params, step, files, secret, collect, memory }) {
  await step('Open the shop', () => page.goto('http://shop.example'));
  const rows = await step('Read the prices', async () => await page.locator('tr').evaluateAll((all) => all.map(({ cells }) => ({ name: cells[0].innerText, price: +cells[1].innerText }))));
  await collect(rows, { key: 'name' });
  memory.looks = (memory.looks ?? 0) + 1;
  return rows;
}
