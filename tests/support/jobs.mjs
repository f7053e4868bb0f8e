// A list of jobs on pages of 55, each of which repeats the last five of the page before.
import { html, serve } from './site.mjs';

export const jobs = (count) => Array.from({ length: count }, (_, id) => ({ id, title: `Job ${id}` }));

export const READ = `await page.locator('li').evaluateAll((all) => all.map((it) => ({ id: +it.dataset.id, title: it.textContent })))`;

export const ALL_PAGES = `for (;;) {
  await collect(${READ}, { key: 'id', of: 300 });
  if (!(await page.getByText('Next').count())) break;
  await page.getByText('Next').click();
}`;

/** The page with the number `site.stallAt`, from 0, never answers. */
export async function serveJobs(t, count) {
  const site = await serve(t, {
    '/': ({ url }, response) => {
      const number = Number(url.split('=')[1] ?? 0);
      if (number === site.stallAt) return;
      const items = jobs(count).slice(number * 50, number * 50 + 55);
      const next = number * 50 + 55 < count ? `<a href="/?page=${number + 1}">Next</a>` : '';
      const list = items.map(({ id, title }) => `<li data-id="${id}">${title}</li>`).join('');
      html(response, `<ul>${list}</ul>${next}`);
    },
  });
  return site;
}
