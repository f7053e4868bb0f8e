// Sites and scripts for the tests of reruns. Each site counts what it is sent.
import { html, serve } from '../support/site.mjs';

/** Serves `routes`. `sent('POST /x')` counts requests, and `bodies('/x')` gives what was posted there. */
export async function counting(t, routes) {
  const site = await serve(t, routes);
  return {
    ...site,
    sent: (what) => site.requests.filter(({ method, path }) => `${method} ${path.split('?')[0]}` === what).length,
    bodies: (path) => site.requests.filter((it) => it.method === 'POST' && it.path === path).map((it) => it.body),
  };
}

/** A script of these lines, with the site's address as `url`. */
export const script = (site, body, name = 'Test') => `export const meta = { name: '${name}' };
const url = '${site.url}';
export default async function ({ page, context, browser, step, expect, files }) {
${body}
}`;

/** An application of three pages behind a sign-in. Each form has a token that is good for one showing of it. */
export async function application(t) {
  let tokens = 0;
  const form = (action, fields) =>
    `<form method="post" action="${action}"><input type="hidden" name="token" value="${++tokens}">${fields}</form>`;
  const onTo = (location, headers) => (_, response) => response.writeHead(303, { location, ...headers }).end();
  const signedIn = (route) => (request, response, body) =>
    request.headers.cookie?.includes(`session=${site.session}`)
      ? route(request, response, body)
      : onTo('/')(request, response);
  const site = await counting(t, {
    '/': (_, response) =>
      html(
        response,
        `<h1>Sign in</h1>${form('/login', '<label>User <input name="user"></label><button>Sign in</button>')}`,
      ),
    '/login': (request, response) =>
      onTo('/name', { 'set-cookie': `session=${site.session}; HttpOnly` })(request, response),
    '/name': signedIn((_, response) =>
      html(
        response,
        `<h1>Your name</h1><p>Case <b>C-7</b></p>${form('/names', '<label>Name <input name="name"></label><button>Next</button>')}`,
      ),
    ),
    '/names': signedIn(onTo('/address')),
    '/address': signedIn((_, response) => {
      const fields = `<label>Street <input name="street"></label>
        <label>Country <select name="country"><option>France<option>Norway</select></label>
        <label><input type="checkbox" name="gift"> Gift</label><button>Send</button>`;
      html(response, `<h1>Your address</h1>${form('/applications', fields)}`);
    }),
    '/applications': signedIn((request, response, body) =>
      body.includes(`token=${tokens}&`) ? onTo('/thanks')(request, response) : response.writeHead(403).end('Stale'),
    ),
    '/thanks': '<h1>Thank you</h1>',
  });
  site.session = 'first-secret-session';
  return site;
}

/** With a `button` other than Send, its fifth step fails. */
export const applying = (site, button = 'Send') =>
  script(
    site,
    `  await step('Sign in', async () => {
    await page.goto(url);
    await page.getByLabel('User').fill('ann');
    await page.getByRole('button').click();
  });
  const number = await step('Note the case', () => page.locator('b').innerText());
  await step('Give the name', async () => {
    await page.getByLabel('Name').fill('Ann');
    await page.getByRole('button').click();
  });
  await step('Fill in the address', async () => {
    await page.getByLabel('Street').fill('1 Quay Road');
    await page.getByLabel('Country').selectOption('Norway');
    await page.getByLabel('Gift').check();
  });
  await step('Send it', () => page.getByRole('button', { name: '${button}' }).click({ timeout: ${button === 'Send' ? 30000 : 300} }));
  return number + ': ' + (await step('Read the answer', () => page.locator('h1').innerText()));`,
    'Apply',
  );

/** A tally that lives only in the page's memory. */
export const tally = (t) =>
  counting(t, {
    '/': '<h1>Start</h1><a href="/tally">Count</a>',
    '/tally': `<h1>Tally</h1><p>Counted: <output>0</output></p><script>let n = 0</script>
      <button onclick="document.querySelector('output').value = ++n">Add one</button>
      <button onclick="fetch('/totals', { method: 'POST', body: n }).then(() => this.after('Saved'))">Save</button>`,
    '/totals': 'ok',
  });

export const tallying = (site, last = '') =>
  script(
    site,
    `  await step('Open the site', () => page.goto(url));
  await step('Open the tally', () => page.getByRole('link').click());
  for (let n = 1; n <= 2; n++) await step('Add number ' + n, () => page.getByText('Add one').click());
  await step('Save the total', async () => {
    ${last}
    await page.getByText('Save').click();
    await page.getByText('Saved').waitFor();
  });`,
    'Tally',
  );

export const rerun = (home, { run }, step, source, ...more) =>
  home.json(['rerun', run, '--from-step', String(step), ...(source ? ['--script', home.write(source)] : []), ...more]);
