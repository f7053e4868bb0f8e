export const meta = {"name":"Open","params":{}};

export default async function ({ page, params, step, files, secret, collect, memory }) {
  await step('Open it', () => page.goto('http://shop.example'));
}
