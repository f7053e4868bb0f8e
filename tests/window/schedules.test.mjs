import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pressClose, shownWindows, startPanel } from '../schedules/desktop.mjs';
import { clockIn, january } from '../schedules/rig.mjs';
import { startBus } from '../sign-ins/bus.mjs';
import { until } from '../support/errand.mjs';
import { serve } from '../support/site.mjs';
import { KEYS, openWindow } from './window.mjs';

const SCRIPT = `export const meta = {
  name: 'Kettle prices',
  params: { shop: { type: 'url' }, since: { type: 'date', default: 'yesterday' } },
};
export default async ({ page, params }) => {
  await page.goto(params.shop + '/?since=' + params.since);
  return JSON.parse(await page.locator('body').innerText());
};`;

test('schedules in the window and in the tray', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'errand-test-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const clock = clockIn(join(folder, 'clock'), '2026-12-31T12:00+01:00');
  const bus = await startBus(t);
  let panel = await startPanel(t, bus.env);
  const env = { ...bus.env, TZ: 'Europe/Berlin', ERRAND_CLOCK: clock.path, XDG_CONFIG_HOME: folder };
  const window = await openWindow(t, { env });
  const { home, display } = window;
  const launch = (args, more) =>
    home.start(args, { env: { ...env, DISPLAY: display, GDK_BACKEND: 'x11', NO_AT_BRIDGE: '1', ...more } });
  const windows = (count) => until(async () => (await shownWindows(display)).length === count, `${count} windows`);
  const told = (words) => until(() => bus.notifications().find((texts) => texts.join().includes(words)), words);

  let shown = JSON.stringify([{ name: 'Steel kettle', price: '€34.00' }]);
  const shop = await serve(t, {
    '/': (_, response) => response.setHeader('content-type', 'text/plain; charset=utf-8').end(shown),
  });
  const visits = () => shop.requests.map(({ path }) => path).filter((path) => path.includes('since'));

  await t.test('the form says what it understood, and keeps what was typed when it refuses', async () => {
    await window.goTo('Schedules');
    await window.sees('Errand stays in the tray');
    await window.picture('schedules-empty');
    await home.play(SCRIPT, { params: { shop: shop.url } });
    await window.press('Add a schedule');
    await window.press('Next', 'dialog');
    await window.sees('Every weekday at 08:00. Next: Fri, Jan 1, 08:00 · Mon, Jan 4', 'dialog');
    await window.choose('Every so often');
    await window.sees('Every 6 hours.', 'dialog');
    await window.choose('Once a month');
    await window.type('At', '25');
    await window.sees('“25” is not a time of day', 'dialog');
    await window.type('At', '9am');
    await window.sees('The first working day of the month at 09:00', 'dialog');
    await window.choose('Every weekday');
    await window.type('When this becomes true', 'cheap');
    await window.press('Save', 'dialog');
    await window.sees('is not a condition', 'dialog');
    await window.picture('schedules-refused');
    await window.type('When this becomes true', 'price below 30');
    await window.tick('When the result changes');
    await window.picture('schedules-form');
    await window.press('Save', 'dialog');
    await window.sees('Every weekday at 09:00 · Next: Fri, Jan 1, 09:00');
  });

  await t.test('it runs at its time while the window is open', async () => {
    clock.set(january(1, '09:00'));
    await window.sees('Worked last time');
    assert.equal(visits().at(-1), '/?since=2026-12-31');
  });

  await t.test('it goes on in the tray, from which a second launch brings the window back', async () => {
    await pressClose(display);
    await windows(0);
    await told('Errand is in the tray');
    shown = JSON.stringify([{ name: 'Steel kettle', price: '€27.50' }]);
    clock.set(january(4, '09:00'));
    assert.match((await told('found what you were waiting for')).join(), /Steel kettle \(€27\.50\)/);
    assert.equal((await launch([]).done).exit, 0);
    await windows(1);
    await window.sees('Steel kettle (€27.50)');
    await window.picture('schedules-list');
    assert.equal(visits().length, 3);
  });

  await t.test('pressing a notification brings it back too', async () => {
    await pressClose(display);
    await windows(0);
    await until(() => panel.press('found what you were waiting for'));
    await windows(1);
  });

  await t.test('its news stays in the window, also past a quiet run, until it has been seen', async () => {
    const messages = '[aria-label=Messages]';
    const isRead = async () => (await home.json(['schedule', 'show', 'Kettle prices'], { env })).news === null;
    await window.goTo('History');
    await until(isRead, 'what the screen showed to count as read');
    for (const [minute, price] of ['€31.00', '€32.00', '€32.00'].entries()) {
      shown = JSON.stringify([{ name: 'Steel kettle', price }]);
      clock.set(january(4, `10:0${minute}`));
      await home.json(['schedule', 'run', 'Kettle prices'], { env });
    }
    await window.sees(/“Kettle prices” has changed.*€31\.00 → €32\.00.*1 more message/s, messages);
    await window.audit();
    await window.picture('schedules-news');
    await window.press('Got it', messages);
    await window.sees('€27.50 → €31.00', messages);
    await window.press('Open Schedules', messages);
    await window.sees(/New.*€27\.50 → €31\.00/s);
    await window.picture('schedules-unread');
    assert.equal(await isRead(), false);
    await window.press('See the result');
    await window.sees(/Compared with.*€27\.50.*€31\.00/s, '[role=tabpanel][data-state=active]');
    await window.picture('schedules-changes');
    await window.goTo('Schedules');
  });

  await t.test('it can be changed, and one that keeps failing is paused until it is resumed', async () => {
    await window.press('More for Kettle prices');
    await window.waitFor(() => window.evaluate(() => document.activeElement.role === 'menu'));
    await window.keys(KEYS.home);
    await window.waitFor(() => window.evaluate(() => document.activeElement.textContent === 'Change…'));
    await window.keys(KEYS.enter);
    await window.sees('Every weekday at 09:00', 'dialog');
    await window.unfold('More options');
    await window.choose('1 failure');
    await window.type('Days off', '6 January');
    await window.audit();
    await window.picture('schedules-more');
    await window.press('Save', 'dialog');
    await window.sees('not counting 6 January');
    shown = 'Closed for stocktaking';
    await window.press('Run now');
    await window.sees('Paused by failures');
    await window.waitFor(() => window.evaluate(() => document.querySelector('nav [aria-label="One needs a look"]')));
    await window.audit();
    await window.picture('schedules-paused');
    await window.press('Resume');
    await window.sees('Next: Tue, Jan 5, 09:00');
    assert.doesNotMatch(await window.text(), /until you resume/);

    await window.goTo('Results');
    await window.press('Kettle prices');
    await window.press('Schedules');
    await window.sees('not counting 6 January');
    await window.picture('schedules-result');
    await window.goTo('Schedules');
  });

  await t.test('starting at sign-in is switched on and off', async () => {
    const entry = join(folder, 'autostart', 'errand.desktop');
    await window.tick('Start Errand when I sign in to this computer');
    await window.waitFor(() => window.evaluate(() => document.querySelector('main input:checked')));
    assert.match(readFileSync(entry, 'utf8'), new RegExp(`^Exec=env "ERRAND_HOME=${home.path}" ".+" --tray$`, 'm'));
    await home.run(['schedule', 'at-sign-in', 'off'], { env });
    assert.equal(existsSync(entry), false);
  });

  await t.test('the window returns if the tray goes, and closing it then ends Errand', async () => {
    await pressClose(display);
    await windows(0);
    panel.quit();
    await windows(1);
    await pressClose(display);
    await until(
      () =>
        window.text().then(
          () => false,
          () => true,
        ),
      'Errand to end',
    );
  });

  await t.test('at sign-in it starts with no window, and its icon opens and quits it', async () => {
    panel = await startPanel(t, bus.env);
    const errand = launch(['--tray']);
    await until(() => panel.icons.length > 0);
    assert.deepEqual(await shownWindows(display), []);
    await until(() => panel.choose('Open Errand'));
    await windows(1);
    await pressClose(display);
    await windows(0);
    await until(() => panel.choose('Quit'));
    assert.equal((await errand.done).exit, 0);
  });

  await t.test('with no library for the tray it opens a window, and ends when that is closed', async () => {
    const libraries = join(folder, 'libraries');
    mkdirSync(libraries);
    for (const name of ['libayatana-appindicator3', 'libappindicator3'])
      writeFileSync(join(libraries, `${name}.so.1`), '');
    const errand = launch(['--tray'], { LD_LIBRARY_PATH: libraries });
    await windows(1);
    await pressClose(display);
    assert.equal((await errand.done).exit, 0);
  });
});
