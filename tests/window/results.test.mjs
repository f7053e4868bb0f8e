import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { drop, FLATS, openShop, reporting, TUESDAY } from '../results/shop.mjs';
import { setSecret } from '../secrets/keeping.mjs';
import { until } from '../support/errand.mjs';
import { finish, modelServer, runCode } from '../support/model-server.mjs';
import { everything } from '../support/task.mjs';
import { answerDialog } from './file-dialog.mjs';
import { opener } from './opener.mjs';
import { KEYS, openWindow } from './window.mjs';

test('the Results screen', async (t) => {
  const shop = await openShop(t);
  const model = await modelServer(t, [runCode('Read the prices', reporting(shop.url)), finish('Here they are.')]);
  const { env, opened } = opener(t);
  const window = await openWindow(t, { model, settings: 'verify = "replay"', env });
  const { home } = window;
  const card = '[aria-label="Kitchen prices"]';
  const names = () => window.texts('tbody td:first-child');
  async function pick(menu, choice) {
    await window.press(menu);
    await window.press(choice, '[role=menu]');
  }

  await t.test('shows a folder that is dropped in, with its markup as text and only web links to open', async () => {
    await window.goTo('Results');
    await window.sees('No results yet');
    drop(home, 'flats', { 'report.json': FLATS, 'task.json': { title: 'Flats to let', cadence: 'daily' } });
    await window.press('Flats to let');
    await window.sees(/Two flats <i>to let<\/i>.*nearer.*\$1,385\+.*The deposit.*Seen\s+14.*Elm Row.*Not a page/s);
    assert.deepEqual([await window.texts('main i'), await window.texts('.report-link')], [[], ['Lettings']]);
    await window.press('Lettings');
    assert.equal(await until(opened), 'https://lettings.example/flats\n');
    await window.audit();
    await window.picture('report');
  });

  await t.test('refreshes a card, and shows what changed', async () => {
    await home.play(shop.script);
    await window.goTo('Results');
    await window.sees(/Good.*6 rows.*Café kettle\s+€1.299,00/s, card);
    shop.stock = TUESDAY;
    await window.press('Refresh', card);
    await window.sees(/Good.*1 new · 1 gone · 5 changed/s, card);
    await window.audit();
    await window.picture('results');
    await window.press('Kitchen prices');
    await window.press('What changed');
    await window.sees("Rows are matched by Name (Errand's guess)");
    await window.press('Change matching…');
    const ignored = await window.evaluate(() => document.querySelector('select[name=checked] [value=ignored]'));
    await window.send('POST', `/element/${Object.values(ignored)[0]}/click`, {});
    await window.audit();
    await window.picture('matching');
    await window.press('Save', 'dialog');
    await window.sees(/1 new · 1 gone · 1 changed.*New\s+Jug.*Teapot\s+€24,90 → €19,90.*Gone\s+Whisk/s);
    await window.audit();
    await window.picture('changes');
  });

  await t.test('charts a number, and leads from it to the earlier result', async () => {
    await window.press('Chart');
    await window.choose('Teapot › Price');
    await window.sees('Lowest €19,90 · Highest €24,90');
    await window.audit();
    await window.picture('chart');
    await window.evaluate(() => document.querySelector('[role=slider]').focus());
    await window.keys('\uE012');
    await window.press('Show this result');
    await window.sees(/This is an earlier result.*Whisk/s);
  });

  await t.test('sorts by amount, searches, and copies and exports the rows as they are shown', async () => {
    await window.press('Price');
    await window.waitFor(
      async () => (await names()).join() === '=1+1,<i>Mug</i>,Teapot,Tray,Whisk,Café kettle',
      'the order',
    );
    await window.picture('table');
    await window.type('Search rows', 'CAFE');
    await window.sees('1 of 6 rows');
    const file = join(home.path, 'rows.csv');
    await pick('More for the table', 'CSV…');
    await answerDialog(window, 'Export the result', file);
    await window.sees('Exported', 'aside');
    assert.equal(readFileSync(file, 'utf8'), '\ufeffname,price,checked\r\nCafé kettle,"€1.299,00",1\r\n');
    await window.press('Copy');
    await window.sees('Copied', 'aside');
    await window.goTo('New task');
    await window.type('Task', 'x');
    await window.keys(KEYS.control, 'v');
    await window.waitFor(
      async () => /\nTeapot\t€24,90\t1\n'=1\+1\t/.test(await window.valueOf('Task')),
      'the pasted rows',
    );
  });

  await t.test('leads from a value to its step and picture', async () => {
    await window.goTo('Results');
    await window.press('Kitchen prices');
    await window.sees('Tray');
    await window.evaluate(() => document.querySelector('[aria-label="Where Tray came from"]').focus());
    await window.keys(KEYS.enter);
    await window.press('€24,90', 'dialog');
    await window.sees(`Step 2: Read the second page\n${shop.url}/2`, 'dialog');
    await window.waitFor(
      () => window.evaluate(() => document.querySelector('dialog img')?.naturalWidth),
      'the picture',
    );
    await window.audit();
    await window.picture('trace');
    await window.press('Open this step', 'dialog');
    await window.sees(/Read the second page.*Opened\s+\S+\/2/s, '.timeline');
  });

  await t.test('makes a dashboard of a run', async () => {
    await window.press('Result');
    await window.sees('Teapot', '.run-side');
    await window.picture('run-result');
    await pick('More for the result', 'Make this a dashboard');
    await window.sees('The dashboard is under Results');
    await window.status('Done');
    assert.match(everything(model.requests[0]), /wants a dashboard.*Read the second page/s);
    await window.press('Result');
    await window.press('Open in Results');
    await window.sees('First is Jug');
  });

  await t.test('says so when a refresh fails', async () => {
    shop.stock = [];
    await window.press('Refresh');
    await window.sees(/Last result.*Failed.*Nothing is listed.*First is Jug/s);
    await window.picture('failed');
  });

  await t.test('hides a secret on a card that it has already shown', async () => {
    await window.goTo('Results');
    await window.sees('Mill Lane', '[aria-label="Flats to let"]');
    await setSecret(home, 'Mill Lane', 'odd', '--site', shop.url);
    await window.goTo('History');
    await window.goTo('Results');
    await window.sees('$1,385+', '[aria-label="Flats to let"]');
    assert.doesNotMatch(await window.text(), /Mill Lane/);
  });

  await t.test('tucks away the parts of a result that did not change', async () => {
    const seeds = (price) => `export const meta = { name: 'Seeds' };
      export default () => ({ pages: 3, seeds: [{ name: 'Kale', price: ${price} }, { name: 'Dill', price: ${price} }] });`;
    const path = home.write(seeds(2));
    await home.json(['play', path]);
    writeFileSync(path, seeds(3));
    await home.json(['play', path]);
    await window.goTo('Results');
    await window.press('Seeds');
    await window.press('What changed');
    await window.sees(/2 changed\s+Seeds\s+Rows are matched.*What stayed the same\s*$/s);
    await window.unfold('What stayed the same');
    await window.sees(/Pages\s+Ignore…/);
    await window.picture('changes-same');
  });
});
