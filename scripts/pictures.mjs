// Takes the manual's pictures from the real window, on the practice site. No model is asked: the tour's replies are
// scripted, and its picture says so. Build first, then `node scripts/pictures.mjs`. It needs ImageMagick.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { answerDialog } from '../tests/window/file-dialog.mjs';
import { clickAt, typeKeys } from '../tests/window/live.mjs';
import { KEYS, openWindow } from '../tests/window/window.mjs';

const FOLDER = fileURLToPath(new URL('../docs/manual/pictures', import.meta.url));
/** ui/src/help/help.css keeps room of this shape. */
const [WIDTH, HEIGHT] = [1024, 700];
/** Places on the shop's first page. */
const SHOP = { cookies: [930, 735], search: [450, 73] };

test("the manual's pictures", async (t) => {
  const window = await openWindow(t);
  const { home } = window;
  await window.resize(WIDTH, HEIGHT);
  const shop = await home.practice();
  const example = async (name) => (await home.run(['examples'])).stdout.split('\n').find((it) => it.includes(name));
  const redesign = (id) => fetch(`${shop}/redesigns`, { method: 'POST', body: new URLSearchParams({ redesign: id }) });
  const liveAt = (path) =>
    window.waitFor(
      () => window.evaluate((it) => document.querySelector('.live input')?.value.includes(it), path),
      path,
    );

  async function take(name) {
    await window.xdotool('mousemove', '1500', '950');
    await window.evaluate(() => document.activeElement.blur());
    // Nothing tells when the last frame and the last picture have reached the display.
    await sleep(2500);
    const crop = ['-window', 'root', '-crop', `${WIDTH}x${HEIGHT}+0+0`, '+repage'];
    const small = ['+dither', '-colors', '255', '-strip', '-define', 'png:compression-level=9'];
    await window.onDisplay('import', ...crop, join(home.path, 'whole.png'));
    await window.onDisplay('convert', join(home.path, 'whole.png'), ...small, `PNG8:${join(FOLDER, `${name}.png`)}`);
  }

  async function play(name, ending) {
    await window.goTo('Skills');
    await window.press(name);
    await window.press('Play', 'dialog');
    await window.status(ending);
  }

  async function openSkill() {
    await window.goTo('Skills');
    await window.press('Cheapest in the shop');
    await window.sees('Verified');
  }

  await t.test('the tour', async () => {
    await window.press('Take the tour');
    await window.status('Done');
    await take('tour');
  });

  await t.test('a model', async () => {
    await window.goTo('Settings');
    await window.sees('Test connection');
    await take('model');
  });

  await t.test('consent', async () => {
    await play('Order something', 'Needs you');
    await take('consent');
    await window.press('Go ahead');
    await window.status('Done');
  });

  await t.test('a result and its schedule', async () => {
    await play('Collect a price table', 'Done');
    await window.press('Play again');
    await window.press('Play', 'dialog');
    await window.waitFor(async () => {
      const runs = (await home.json(['runs', '--search', 'price table', '--status', 'succeeded'])).value;
      return runs.filter(({ title }) => title === 'Collect a price table').length === 2;
    }, 'the second result');
    await window.goTo('Results');
    await window.press('Collect a price table');
    await window.sees('Brook Compact Kettle', 'table');
    await take('result');
    await window.press('Schedule…');
    await window.sees('Notify me', 'dialog');
    await take('schedule');
    await window.press('Cancel', 'dialog');
  });

  await t.test('a sign-in', async () => {
    await window.goTo('Sign-ins');
    await window.press('Add a sign-in');
    await window.type("The site's address", `${shop}/sign-in`);
    await window.type('Name (optional)', 'The practice shop');
    await window.press('Open the site', 'dialog');
    await liveAt('/sign-in');
    await take('sign-in');
    await window.press('Stop');
  });

  await t.test('a recording', async () => {
    await window.goTo('New task');
    await window.press('Record a chore');
    await window.type("The site's address", shop);
    await window.type('Name (optional)', 'Kettle prices');
    await window.press('Start recording', 'dialog');
    await liveAt(shop.slice('http://'.length));
    await clickAt(window, ...SHOP.cookies);
    await window.sees('Only necessary cookies');
    await clickAt(window, ...SHOP.search);
    await typeKeys(window, `kettle${KEYS.enter}`);
    await liveAt('q=kettle');
    await take('recording');
    await window.press('Discard…');
    await window.press('Discard', 'dialog');
  });

  await t.test('a skill, a sheet and a mend', async () => {
    await home.run(['skills', 'save', await example('cheapest-match'), '--name', 'Cheapest in the shop']);
    const sheet = join(home.path, 'Shopping list.csv');
    writeFileSync(sheet, 'What to look for\nkettle\nmug\nlamp\npan\nunicorn\n');
    await window.goTo('Sheets');
    await window.press('New sheet');
    await window.choose('Cheapest in the shop');
    await window.press('Choose a file…');
    await answerDialog(window, 'Choose a CSV or Excel file', sheet);
    await window.press('Run all 5 rows');
    await window.press('Yes, the same for all', 'dialog');
    await window.sees('Partly done');
    await take('sheet');

    await openSkill();
    await take('skill');
    await redesign('renamed');
    await window.press('Play');
    await window.press('Play', 'dialog');
    await window.sees('Review the repair');
    await take('mended');
  });

  await t.test('a failure', async () => {
    await redesign('');
    await play('Find the cheapest match', 'Done');
    await redesign('renamed');
    await play('Find the cheapest match', 'Failed');
    await take('failure');
  });
});
