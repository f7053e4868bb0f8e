export const meta = {"name":"Spelt out","params":{}};

export default async function ({ page, params, step, files, secret, collect, memory }) {
  await step('Type the password', async () => {
    await page.goto('http://shop.example/form');
    await page.getByLabel('Password').fill('made-up-word-in-a-script');
  });
}
