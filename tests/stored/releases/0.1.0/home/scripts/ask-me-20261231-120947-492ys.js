export const meta = {
  name: 'Ask me',
};

export default async function ({ page, step }) {
  await step('Open shop.example', async () => {
    await page.goto("http://shop.example/form");
  });

  await step('Fill it in', async () => {
    await page.getByRole('textbox', { name: 'Ticket' }).fill('late');
    console.log('Filled');
  });
}
