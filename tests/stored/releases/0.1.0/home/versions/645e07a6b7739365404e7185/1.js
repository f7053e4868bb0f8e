export const meta = {
  name: 'Offers',
};

export default async function ({ page, params, step, files, secret, collect, memory }) {
  await step('Open the offers', () => page.goto('http://shop.example/offers'));
  await step('Search', async () => {
    await page.getByRole('button', { name: 'Search' }).click();
    await page.getByRole('heading').waitFor();
  });
  const offer = await step('Read the offer', () => page.evaluate(() => document.querySelector('p').innerText));
  return { offer };
}
