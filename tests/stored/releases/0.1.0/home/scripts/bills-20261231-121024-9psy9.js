export const meta = {"name":"Bills","params":{}};

export default async function ({ page, params, step, files, secret, collect, memory }) {
  await step('Open the account', () => page.goto('http://shop.example/account'));
  return step('Fetch the bill', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Bill').click()]);
    return download.suggestedFilename();
  });
}
