// Fixing without code: values, pointing, and the steps themselves. The agent's model is a scripted stand-in.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { changingSite, saveSkill } from '../mending/skill.mjs';
import { finish, runCode } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';
import { doTask } from '../support/task.mjs';
import { BAR, change, clickChip, fileHas, openCode, openPlayed, read, serveShop } from './fix.mjs';
import { at, clickAt, playInWindow, request, typeKeys } from './live.mjs';
import { KEYS, openWindow } from './window.mjs';

const [ALT, UP] = ['\uE00A', '\uE013'];

const script = (name, shop) =>
  `\uFEFFexport const meta = {
  name: '${name}',
  params: { town: { type: 'string', default: 'Leeds', description: 'Where you live' } },
};

export default async function ({ page, params, step }) {
  page.setDefaultTimeout(2500);
  await step('Open the shop', () => page.goto('${shop.url}'));
  await step('Add a mug', () => page.getByRole('button', { name: 'Add a mug' }).click());

  // The form is filled in first.
  await step('Search', async () => {
    await page.getByLabel("Product").fill("kettle"); // always this
    await page.getByLabel('Town').fill(params.town);
    await page.getByRole('button', { name: 'Search' }).click();
  });
  const heading = await step('Read the heading', () => page.getByRole('heading').innerText());
  await step('Check it', () => page.keyboard.type(heading));
}
`.replaceAll('\n', '\r\n');

test('a script is fixed without code', async (t) => {
  const window = await openWindow(t);
  const hasFocus = (words) =>
    window.waitFor(async () => (await window.focused()) === words, `the keyboard on ${words}`);

  await t.test(
    'a renamed button is mended by pointing, from the keyboard alone, and nothing is sent twice',
    async (t) => {
      const shop = await serveShop(t);
      shop.button = 'Find it';
      const source = script('Renamed', shop);
      const path = await openPlayed(window, 'Renamed', source);
      await window.status('Failed');
      await window.sees('If the site has changed, show Errand what to use now.');
      await window.audit();
      await window.tabTo('Point at the right one');
      await window.keys(KEYS.enter);
      const PROMPT = 'Point at what to use in place of “Search”';
      await hasFocus(PROMPT);
      await window.keys(KEYS.escape);
      await hasFocus('Point again');
      await window.keys(KEYS.enter);
      await hasFocus(PROMPT);
      await window.keys(UP);
      await window.sees('Find it', '.live-outline');
      await window.picture('pointing');
      await window.audit();
      await window.keys(KEYS.enter);
      await window.sees('It will use “Find it” in place of “Search”.', BAR);
      assert.equal(read(path), source.replace("name: 'Search'", "name: 'Find it'"));
      assert.deepEqual(shop.sent('GET /results'), [], 'pointing does not press');

      await hasFocus('Go on from step 3');
      assert.doesNotMatch(await window.text('.run-header'), /Go on/, 'that would play the script as it was');
      await window.keys(KEYS.enter);
      await window.status('Done');
      assert.deepEqual(shop.sent('POST'), ['POST /basket']);
      assert.deepEqual(shop.sent('GET /results'), ['GET /results?product=kettle&town=Leeds']);
    },
  );

  await t.test('a skill is mended while it waits, then checked, and its tries are one entry', async (t) => {
    const form = (field, button, colour, to) => `<body style="background:${colour}"><h1>Parcel number lookup</h1>
      <form action="${to}"><input ${at(640, 200)} name="${colour}" aria-label="${field}"><button ${at(640, 400)}>${button}</button></form>`;
    const site = await changingSite(t, {
      '/': form('Parcel number', 'Track', 'white', '/found'),
      '/found': '<h1>Delivered</h1>',
      '/where': '',
    });
    const skill = await saveSkill(
      window.home,
      'Parcels',
      `export const meta = { params: { parcel: { type: 'string', default: 'AB12' }, password: { type: 'string', default: '' } } };
      export default async ({ page, params, step }) => {
        page.setDefaultTimeout(600_000);
        await step('Open', () => page.goto('${site.url}'));
        await step('Fill in “Parcel number”', () => page.getByRole('textbox', { name: 'Parcel number' }).fill(params.parcel));
        await step('Click Track', () => page.getByRole('button', { name: 'Track' }).click());
        return step('Read it', () => page.getByRole('heading').innerText());
      };`,
      ['--yes'],
    );
    const picture = () => readFileSync(join(dirname(skill.path), 'picture.jpg'), 'base64');
    const [oldPicture, GRADE] = [picture(), '[aria-label="The skill\'s grade"]'];
    // Nothing ties these to the old ones, so the skill cannot mend itself.
    site.pages['/'] = form('Shipment', 'Locate', 'plum', '/where');
    site.pages['/where'] = '<body style="background:plum"><h1>Delivered</h1>';

    await window.goTo('Skills');
    await window.press('Play', '[aria-label="Your skills"]');
    await window.type('Parcel', 'ZX77');
    await window.type('Password', `blue-stapler${KEYS.enter}`);
    await window.sees('Still looking for “Parcel number”', '.stuck[role=status]');
    await window.sees('Point at it now');
    await window.sees('Parcel: ZX77 · Password: (hidden)', '.run-header');
    await window.audit();
    await window.picture('stuck');
    await window.tabTo('Point at it now');
    await window.keys(KEYS.enter);
    await hasFocus('Point at what to use in place of “Parcel number”');
    await clickAt(window, 640, 200);
    await window.press('Go on from step 2', BAR);
    await window.sees('Still looking for “Track”');
    await window.press('Point at it now');
    await window.sees('in place of “Track”');
    await clickAt(window, 640, 200);
    await window.sees('It will use “Shipment” in place of “Track”', BAR);
    await window.press('Point again', BAR);
    await window.sees('Point at what to use');
    await clickAt(window, 640, 400);
    await window.sees('It will use “Locate”', BAR);
    await window.press('Go on from step 3', BAR);
    await window.status('Done');
    assert.deepEqual(await window.texts('.step-title'), ['Open', 'Fill in “Shipment”', 'Click Locate', 'Read it']);

    await window.sees(/The skill is not verified.*has changed since it was checked.*This run worked/s, GRADE);
    await window.audit();
    await window.picture('not-verified');
    assert.equal(picture(), oldPicture);
    await window.tabTo('Check it');
    await window.keys(KEYS.enter);
    await window.sees(/The skill is verified.*replayed its example/s, GRADE);
    await hasFocus('Check again');
    assert.notEqual(picture(), oldPicture);

    const statuses = async () =>
      (await window.texts('main .row')).filter((row) => row.includes('ZX77')).map((row) => /Done|Stopped/.exec(row)[0]);
    await window.goTo('History');
    await window.sees('Show 2 earlier tries');
    assert.deepEqual(await statuses(), ['Done']);
    await window.press('Show 2 earlier tries');
    await window.sees('Earlier try');
    assert.deepEqual(await statuses(), ['Done', 'Stopped', 'Stopped']);
    await window.audit();
    await window.picture('earlier-tries');
    await window.goTo('Skills');
    await window.press('Parcels', '[aria-label="Your skills"]');
    await window.sees(/ZX77.*After 2 earlier tries/);
    assert.deepEqual(await statuses(), ['Done']);
    assert.doesNotMatch(await window.text('body'), /blue-stapler/);
    await window.picture('mended-skill');
  });

  await t.test('a slow page is waited for, and what has been pressed is not said to be lost', async (t) => {
    const held = {};
    const site = await serve(t, {
      '/': `<script>fetch('/late').then(() => { document.body.innerHTML = '<a href="/next">Next</a>'; })</script>`,
      '/late': (_, response) => Object.assign(held, { late: response }),
      '/next': (_, response) => Object.assign(held, { next: response }),
    });
    const { run } = await playInWindow(
      window,
      'Slow',
      `export default ({ page, step }) => step('Go on', async () => {
        page.setDefaultTimeout(600_000);
        await page.goto('${site.url}');
        await page.getByRole('link', { name: 'Next' }).click();
      });`,
      { consent: 'given' },
    );
    await window.sees('Still looking for “Next”');
    held.late.end();
    await window.waitFor(() => held.next, 'the click');
    assert.equal((await request(window, { type: 'get_stuck', run })).value, null);
    await window.waitFor(async () => (await window.text('.stuck')) === '', 'the notice to go');
    held.next.setHeader('content-type', 'text/html').end('There');
    await window.status('Done');
  });

  await t.test(
    'a title follows a value, unless its step has sent a change by which a rerun must know it',
    async (t) => {
      const shop = await serveShop(t);
      const { run, script: path } = await window.home.play(`export default async ({ page, step }) => {
      await step('Open', () => page.goto('${shop.url}'));
      await step('Click “Add a mug”', () => page.getByText('Add a mug').click());
      await step('Type “kettle”', () => page.getByLabel('Product').fill('kettle'));
    };`);
      async function edit(card, edit) {
        const [[, { began }]] = (await request(window, { type: 'get_actions', run, card, since: 0 })).value.changed;
        const fix = { type: 'edit', edit: { ...edit, action: began }, base: null, anyway: false };
        assert.equal(
          (await request(window, { type: 'fix', script: { type: 'run', value: run }, fix })).failure,
          undefined,
        );
      }
      await edit(1, { type: 'point', locator: "getByText('Add a cup')" });
      await edit(2, { type: 'value', chip: 'value', texts: ['teapot'], keep: true });
      assert.match(read(path), /'Click “Add a mug”'.*'Add a cup'.*'Type “teapot”'/s);
    },
  );

  await t.test('an action that took the wrong thing is mended on the page that it met', async (t) => {
    const shop = await serveShop(t);
    const source = `export const meta = { name: 'Wrong field' };
      export default ({ page, step }) => step('Search', async () => {
        await page.goto('${shop.url}/search');
        await page.getByLabel('Town').fill('kettle');
        await page.getByRole('button').click();
      });`;
    await openPlayed(window, 'Wrong field', source);
    await window.press('Search');
    await clickChip(window, 'Town');
    await window.press('Point at the right one', '.timeline');
    await window.sees('Point at what to use in place of “Town”');
    await clickAt(window, 680, 195);
    await window.sees('It will use “Product” in place of “Town”.', BAR);
    await window.press('Go on from step 1', BAR);
    await window.status('Done');
    assert.deepEqual(shop.sent('GET /results'), [
      'GET /results?product=&town=kettle',
      'GET /results?product=kettle&town=',
    ]);
  });

  await t.test('a value and a list that are pointed at are still read when their words change', async (t) => {
    let prices = [30, 25, 80];
    const card = (price) =>
      `<li style="height:40px"><b>Kettle</b> <span class="cost" style="display:block">$${price}</span></li>`;
    const shop = await serve(t, {
      '/': (_, response) =>
        response
          .setHeader('content-type', 'text/html')
          .end(
            `<h1 ${at(900, 100)}>${prices.length} found</h1><ul ${at(300, 300, 400, 120)}>${prices.map(card).join('')}</ul>`,
          ),
    });
    const source = `export const meta = { name: 'Prices' };
      export default async ({ page, step }) => {
        await step('Open', () => page.goto('${shop.url}'));
        const found = await step('Read the count', () => page.locator('#count').innerText({ timeout: 500 }));
        const prices = await step('Read the prices', () => page.locator('.price').allInnerTexts());
        return { found, prices };
      };`;
    const path = await openPlayed(window, 'Prices', source);
    await window.press('Point at the right one');
    await window.sees('Point at what to read');
    await clickAt(window, 900, 100);
    await window.sees('It will read the place that now says “3 found”.', BAR);
    await window.press('Go on from step 2', BAR);
    await window.status('Done');

    await window.press('Read the prices');
    await window.sees('Read', '.actions');
    await window.tabTo((await window.texts('.action'))[0]);
    await window.keys(KEYS.enter);
    await window.press('Point at the right one');
    await window.sees('in any one row of the list');
    await clickAt(window, 300, 308);
    await window.sees('It will read “3 of these: $30, $25, $80”.', BAR);
    await window.press('Stop');
    await window.status('Stopped');

    prices = [12, 7];
    assert.deepEqual((await window.home.json(['play', path])).result, { found: '2 found', prices: ['$12', '$7'] });
  });

  await t.test('a value and a parameter are changed in the sentence', async (t) => {
    const shop = await serveShop(t);
    const source = script('Values', shop);
    const path = await openPlayed(window, 'Values', source, { params: { town: 'York' } });
    await window.sees('Town: York', '.run-header');
    await window.press('Search');
    await clickChip(window, 'kettle');
    await window.type('New value', `6" pan${KEYS.enter}`);
    await window.sees('Changed a value to “6" pan”.', BAR);
    await window.sees(/kettle 6" pan/, '.actions');

    await clickChip(window, 'York');
    await window.sees('The script asks for this when it is played');
    assert.equal(await window.valueOf('Where you live'), 'York');
    await window.type('Where you live', `Hull${KEYS.enter}`);
    await window.sees('“Hull”', BAR);
    assert.equal(read(path), source.replace('"kettle"', '"6\\" pan"').replace('Leeds', 'Hull'));

    await window.press('Go on from step 3', BAR);
    await window.waitFor(() => shop.sent('GET /results').length === 2, 'the second search');
    await window.status('Done');
    assert.equal(shop.sent('GET /results')[1], 'GET /results?product=6%22+pan&town=Hull');
    assert.equal(shop.sent('POST').length, 1);
  });

  await t.test(
    'steps are renamed, skipped, moved, added and deleted, with a warning where one is needed',
    async (t) => {
      const shop = await serveShop(t);
      const source = script('Arranged', shop);
      const path = await openPlayed(window, 'Arranged', source);
      await window.press('Add a mug');
      await change(window, 'Add a mug', 'Rename…');
      await window.picture('rename');
      await window.type('Name', `Don't forget a mug${KEYS.enter}`);
      await fileHas(window, path, "step('Don\\'t forget a mug'");
      await change(window, "Don't forget a mug", 'Skip');
      await fileHas(window, path, 'step.skip(');
      await window.sees('Skipped', BAR);
      await change(window, "Don't forget a mug", 'Stop skipping');
      await window.sees('Stopped skipping', BAR);
      for (const note of ['Skipped “', 'Renamed “']) {
        await window.press('Undo', BAR);
        await window.sees(note, BAR);
      }
      await window.press('Undo', BAR);
      await window.waitFor(() => read(path) === source, 'the script as it was');

      await change(window, 'Add a mug', 'See all the steps');
      await change(window, 'Read the heading', 'Delete', '.script');
      await window.sees('“Check it” uses “heading”, which it gets from “Read the heading”', 'dialog');
      await window.picture('warning');
      await window.press('Leave it as it is', 'dialog');
      await change(window, 'Check it', 'Delete', '.script');
      await window.sees('Deleted “Check it”', BAR);

      await window.audit();
      await window.press('Add a step');
      await window.choose('Open an address');
      await window.type('Address', `${shop.url}/search${KEYS.enter}`);
      await window.sees('/search', '.script-steps');
      const titles = () => window.texts('.script-steps .two-lines');
      const added = `Open ${shop.url}/search`;
      await window.press(`Move up: ${added}`);
      const movedTo = (place) =>
        window.waitFor(async () => {
          const focused = await window.evaluate(
            () => document.querySelector('.script-steps:not([aria-busy=true]) li:focus-within')?.textContent,
          );
          return (await titles())[place] === added && focused?.includes(added);
        }, 'the step to move, and the keyboard with it');
      await movedTo(3);
      await window.keys(ALT, UP);
      await movedTo(2);
      await change(window, 'Add a mug', 'Skip', '.script');
      await window.sees('Skipped', '.script-steps');

      await window.press('Go on from step 2', BAR);
      await window.sees('Skipped: Add a mug', '.timeline');
      await window.status('Done');
      assert.deepEqual(await window.texts('.step-title'), [
        'Open the shop',
        'Skipped: Add a mug',
        added,
        'Search',
        'Read the heading',
      ]);
      assert.deepEqual([shop.sent('POST').length, shop.sent('GET /results').length], [1, 2]);
    },
  );

  await t.test('what the script works out says so, and offers a next move with no model set', async (t) => {
    const shop = await serveShop(t);
    await openPlayed(
      window,
      'Worked out',
      `export const meta = { name: 'Worked out' };
      export default ({ page, step }) => step('Type', async () => {
        await page.goto('${shop.url}/search');
        await page.getByLabel('Town').fill(['Le', 'eds'].join(''));
      });`,
    );
    await window.press('Type');
    await clickChip(window, 'Leeds');
    await window.sees('The script works this out as it runs, so it cannot be changed here.');
    assert.doesNotMatch(await window.text(), /Say what should change/);
    await window.press('Edit the code');
    await window.sees("['Le', 'eds']", '.script');
    await window.press('For Type', '.timeline');
    await window.sees('Rename…', '[role=menu]');
    assert.doesNotMatch(await window.text('[role=menu]'), /Say what should change/);
    await window.press('See all the steps', '[role=menu]');
    await window.sees('Add a step', '.script-foot');
    assert.doesNotMatch(await window.text(), /Say what should change/);
  });

  await t.test('the script that the agent left is changed through the steps of its run', async (t) => {
    const shop = await serveShop(t);
    const ref = (request, name) =>
      JSON.stringify(request.messages).match(new RegExp(`${name}[^[]*(?:\\[active\\] )?\\[ref=(\\w+)\\]`))[1];
    const { script: path } = await doTask(t, window.home, `${shop.url}/search`, [
      runCode('Search', "throw new Error('A false start');"),
      (request) =>
        runCode(
          'Search',
          `await ref('${ref(request, 'textbox ..Town')}').fill('Leeds');\nawait ref('${ref(request, 'textbox ..Product')}').fill('kettle');
          await ref('${ref(request, 'button ..Search')}').click();`,
        ),
      finish('Found.'),
    ]);
    const source = read(path);
    await window.goTo('Do the chore');
    await window.press('Search');
    await window.press('Change…');
    await window.sees('The script has no step of its own for this.', '[role=menu]');
    await window.keys(KEYS.escape);
    await window.evaluate(() => [...document.querySelectorAll('.step-summary')].at(-1).click());
    await clickChip(window, 'kettle');
    await window.waitFor(
      () => window.evaluate(() => document.activeElement.value === 'kettle'),
      'the value, ready to type over',
    );
    await typeKeys(window, `teapot${KEYS.enter}`);
    await window.sees('“teapot”', BAR);
    assert.equal(read(path), source.replace('kettle', 'teapot'));
    await openCode(window);
    await window.sees("fill('teapot')", '.code-marked');

    await window.press('Go on from step 3', BAR);
    await window.waitFor(() => shop.sent('GET /results').length === 2, 'the second search');
    assert.equal(shop.sent('GET /results')[1], 'GET /results?product=teapot&town=Leeds');
    await window.status('Done');
  });
});
