export const meta = {
  name: 'Price board',
};

export default async function ({ page, step }) {
  await step('Open shop.example', async () => {
    await page.goto("http://shop.example");
  });

  return await step('Read the prices', async () => {
    await page.goto('http://shop.example');
    const rows = (await page.locator('tr').evaluateAll((all) => all.map(({ cells }) => ({ name: cells[0].innerText, price: +cells[1].innerText })))).map(Object.values);
    const sections = [{ type: 'table', title: 'Prices', columns: ['Name', 'Price'], rows }];
    return { sources: [{ name: 'Shop', url: page.url() }], result: { headline: 'A kettle is ' + rows[0][1], sections } };
  });
}
