import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play, resultOf } from './play.mjs';

const COVER = '<div style="position:fixed;inset:0;background:#fff"><h2>We use cookies</h2></div>';
const click = "getByRole('button', { name: 'Search' }).click({ timeout: 1500 })";
const failures = [
  ['what covers it', `<button>Search</button>${COVER}`, click, /“Search” button is covered by “We use cookies”/],
  ['that it is disabled', '<button disabled>Search</button>', click, /“Search” button is disabled/],
  ['that it is hidden', '<button hidden>Search</button>', click, /“Search” button is on the page but hidden/],
  ['that there are three', '<button>Search</button>'.repeat(3), click, /There are 3 things .* “Search” button/],
  [
    'what is there instead',
    '<h1>Search</h1><a href="/">Help</a><button>Join</button><button>Serch now</button><a href="/">Find</a>',
    click,
    /Couldn't find the “Search” button\. The page has: the “Serch now” button, the “Find” link\. Change/,
  ],
  [
    'nothing of controls that are not like it',
    '<h1>Town</h1><a href="/">Town</a><input aria-label="Mail"><input aria-label="Code">',
    "getByLabel('Town').fill('York', { timeout: 1500 })",
    /Couldn't find “Town”\. The site may have changed/,
  ],
  [
    'what the site complains of',
    '<p role="alert"></p><input aria-invalid="true" aria-errormessage="why"><p id="why">Give an amount</p>',
    click,
    /Couldn't find the “Search” button\. The page says “Give an amount”/,
  ],
  [
    'that a dialog hides it',
    '<main aria-hidden="true"><button>Search</button></main><div role="dialog" aria-label="Sign up">x</div>',
    click,
    /“Sign up” is open in front/,
  ],
  [
    'that a frame has it',
    '<iframe srcdoc="<button>Search</button>"></iframe>',
    click,
    /a frame within the page has it/,
  ],
  [
    'which choices there are',
    '<select aria-label="Size"><option>S<option>M</select>',
    "getByLabel('Size').selectOption('XL', { timeout: 1500 })",
    /“Size” has no such choice\. It offers “S”, “M”/,
  ],
];

for (const [what, html, action, words] of failures) {
  test(`a failed action says ${what}`, async (t) => {
    const run = await play(
      t,
      { '/': html },
      `async ({ page, params }) => { await page.goto(params.site); await page.${action}; }`,
    );
    assert.equal(run.error.code, 'action_failed');
    assert.match(run.error.message, words);
  });
}

const FORM = `<table><tr><td><input type="password" aria-label="Password" oninput="setAttribute('value', value)"></table>
  <button onclick="document.querySelector('input').type = 'text'">Show</button>
  <label>Max price <input></label> <label><input type="checkbox"> In stock</label>
  <select aria-label="Size"><option>S<option>M</select>`;

test('actions are told as sentences, without the password', async (t) => {
  const run = await play(t, { '/': FORM }, async ({ page, params, expect }) => {
    await page.goto(params.site.replace('//', '//kim:hunter2@'));
    await page.locator('label > input').first().fill('40');
    await page.getByLabel('Password').fill('hunter2');
    await page.keyboard.type('hunter2');
    await expect(page.getByLabel('Password')).toHaveValue('hunter2hunter2');
    await page.getByRole('checkbox').check();
    await page.locator('select').selectOption('M');
    await page.locator('button').click();
  });
  const { stdout } = await run.home.run(['show', run.run]);
  const sentences = [
    'Opened “127.0.0.1:',
    'Typed “40” into “Max price”',
    'Typed a password into “Password”',
    'Ticked “In stock”',
    'Chose “M” in “Size”',
    'Clicked “Show”',
  ];
  for (const sentence of sentences) assert.ok(stdout.includes(sentence), `${sentence} in\n${stdout}`);
  assert.doesNotMatch(stdout, /hunter2/);
});

test('a password stays out of snapshots and errors, even once the page shows it', async (t) => {
  const seen = await resultOf(t, { '/': FORM }, async ({ page, params, expect }) => {
    await page.goto(params.site);
    const field = page.getByLabel('Password');
    await field.fill('hunter2');
    await page.getByText('Show').click();
    const texts = [
      await page.ariaSnapshot({ mode: 'ai' }),
      await page.locator('table').ariaSnapshot(),
      await page.locator('input').click().catch(String),
      await expect(field).toHaveValue('other', { timeout: 100 }).catch(String),
    ];
    return { texts, isKnown: (await field.inputValue()) === 'hunter2' };
  });
  assert.match(seen.texts[0], /textbox "Password".*••••/);
  for (const text of seen.texts) assert.doesNotMatch(text, /hunter2/);
  assert.equal(seen.isKnown, true);
});

test('an option or a member that is not supported says so', async (t) => {
  const errors = await resultOf(t, {}, ({ page, context, browser }) => {
    const tries = [
      () => page.click('p', { wiggle: true }),
      () => page.clock.install(),
      () => context.tracing.start(),
      () => browser.newContext({ recordVideo: {} }),
    ];
    return Promise.all(tries.map((each) => Promise.try(each).then(() => 'allowed', String)));
  });
  for (const error of errors) assert.match(error, /is not supported/);
});
