export const meta = {
  name: 'Look at the form',
  description: 'Recorded on shop.example',
};

export default async function ({ page, step }) {
  await step('Open “shop.example”', async () => {
    await page.goto('http://shop.example/');
  });

  await step('Open “shop.example/form”', async () => {
    await page.goto('http://shop.example/form');
  });
}
