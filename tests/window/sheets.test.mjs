// Playing a script for each row, in the real window.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serveDesk } from '../sheets/desk.mjs';
import { until } from '../support/errand.mjs';
import { serve } from '../support/site.mjs';
import { answerDialog } from './file-dialog.mjs';
import { opener } from './opener.mjs';
import { KEYS, openWindow } from './window.mjs';

test('sheets in the window', async (t) => {
  const desk = await serveDesk(t);
  const [{ host, origin }, desktop] = [new URL(desk.url), opener(t)];
  const window = await openWindow(t, { env: { ERRAND_LOCAL_SITES: host, ...desktop.env } });
  const { home } = window;
  const ordered = () => desk.orders.splice(0).sort();
  const agree = () => window.press('Yes, the same for all', 'dialog');
  await home.json(['skills', 'save', home.write(desk.ordering), '--name', 'Order']);

  await t.test('a file is matched, asked about and previewed, and one row is tried', async () => {
    const lines = [
      'Orders',
      'Customer;Amount;Due',
      'Ann;1,5;03/04/2026',
      'Bo;2;',
      'Nobody;3;',
      'Cy;some;',
      'Di;4;',
      'Ed;5;',
    ];
    await window.goTo('Sheets');
    await window.sees('No sheets yet');
    await window.picture('sheets-none');
    await window.press('New sheet');
    await window.choose('Order');
    await window.audit();
    await window.picture('sheets-new');
    await window.press('Choose a file…');
    await answerDialog(window, 'Choose a CSV or Excel file', home.write(lines.join('\n'), 'csv'));
    await window.sees('Choose a column, or give one value for all rows.');
    await window.sees('Not used: “Customer”');
    await window.sees('What is 03/04/2026 in “Due”?');
    await window.audit();
    await window.picture('sheets-columns');
    await window.choose('From “Customer”');
    await window.tick('3 April 2026 (day first)');
    await window.sees(/Ann\s+1\.5\s+2026-04-03/);
    await window.sees('1 cannot be played as written');
    await window.sees('“Due” is empty in 4 rows, where the script will use “2026-01-01”.');

    await window.press('Try row 3');
    await window.sees('Row 3: Order for Ann?');
    await window.press('Go ahead');
    await window.sees('Ordered for Ann');
    await window.picture('sheets-tried');
    assert.deepEqual(ordered(), ['Ann']);
  });

  await t.test('one yes serves all rows, and the tried row is not done again', async () => {
    desk.held.looks.add('Ed');
    await window.press('Run 4 rows');
    await window.sees('Go ahead for all rows');
    await window.audit();
    await window.picture('sheets-asking');
    await window.press('Go ahead for all rows');
    await window.sees('3 of 6 rows done · 2 failed');
    await window.picture('sheets-running');
    assert.deepEqual(ordered(), ['Bo', 'Di']);
  });

  await t.test('it stops, and goes on with the rest, asking anew', async () => {
    await window.press('Stop');
    await window.sees('Go on with 1 row');
    desk.held.looks.clear();
    await window.press('Go on with 1 row');
    await window.press('Go ahead');
    await window.sees('Partly done');
    await window.picture('sheets-done');
    assert.deepEqual(ordered(), ['Ed']);
  });

  await t.test('a failed row leads to its run and back, and the results are saved', async () => {
    await window.press('Open the run of row 5');
    await window.sees('There is no such person');
    await window.picture('sheets-run');
    await window.press('Row 5');
    const out = join(home.path, 'results.csv');
    await window.press('Save for Excel…');
    await answerDialog(window, 'Save the results', out);
    await until(() => existsSync(out), 'the results');
    assert.match(readFileSync(out, 'utf8'), /\nAnn;1,5;03\/04\/2026;Ordered for Ann;succeeded;/);
  });

  await t.test('a failed row is marked as done, which is no success, and that is taken back', async () => {
    await window.press('Mark as done row 5');
    await window.sees(/4 of 6 rows done · 1 done by you · 1 failed.*Nobody.*Done by you/s);
    assert.doesNotMatch(await window.text(), /Retry/);
    await window.press('Mark as done row 6');
    await window.sees('Settled');
    await window.audit();
    await window.picture('sheets-marked');
    await window.press('Take back row 5');
    await window.sees(/Retry 1 failed row.*There is no such person/s);
  });

  await t.test(
    'pasted rows are played, and one that may have sent its order is done again only on request',
    async () => {
      desk.held.orders.add('Flo');
      await window.goTo('Sheets');
      await window.sees('4 of 6 rows done');
      await window.picture('sheets-list');
      await window.press('New sheet');
      await window.choose('Order');
      await window.press('Paste rows…');
      await window.type('Rows', `name${KEYS.enter}Flo`);
      await window.press('Use these rows', 'dialog');
      await window.press('Run 1 row');
      await agree();
      await window.press('Go ahead');
      await until(() => desk.orders.length === 1, 'the order');
      await window.press('Watch');
      await window.press('Stop');
      await window.status('Stopped');
      await window.press('Row 2');
      await window.sees('1 row may have sent a change');
      await window.audit();
      await window.picture('sheets-to-check');
      await window.press(`Open ${host}`);
      assert.equal(await until(desktop.opened, 'the site to be opened'), `${origin}/\n`);
      desk.held.orders.clear();
      await window.press('Do again row 2');
      await window.sees(`Open ${host}`, 'dialog');
      await window.picture('sheets-again');
      await window.press('Do it again', 'dialog');
      await window.press('Go ahead');
      await window.sees('1 of 1 row done');
      assert.deepEqual(ordered(), ['Flo', 'Flo']);
    },
  );

  await t.test('a row with the values of the run that a skill was made from is not done again', async () => {
    const { run } = await home.play(desk.ordering, { params: { name: 'Gil' }, args: ['--yes'] });
    await home.json(['skills', 'save', run, '--name', 'Order', '--no-check']);
    await window.goTo('Sheets');
    await window.press('New sheet');
    await window.choose('Order');
    await window.press('Paste rows…');
    await window.type('Rows', `name,pieces${KEYS.enter}Hal,3${KEYS.enter}Gil,4`);
    await window.press('Use these rows', 'dialog');
    await window.sees(/Hal\s+1\s+2026-01-01.*Every row will get “1” as Amount.*nothing is taken from “pieces”/s);
    await window.sees('Row 3 is done already');
    await window.picture('sheets-done-already');
    await window.sees(/No column was found for “Amount”, “Due”\s+Not used: “pieces”/);
    await window.evaluate(() => document.querySelector('.sheet-match').scrollIntoView());
    await window.picture('sheets-unmatched');
    await window.press('Try row 2');
    await window.sees(/Amount\s+1\s+Due\s+2026-01-01.*Nothing is taken from “pieces”/s, 'dialog');
    await window.audit();
    await window.picture('sheets-assumed');
    await window.press('No, go back', 'dialog');
    await window.press('Run 1 row');
    await agree();
    await window.press('Go ahead');
    await window.sees(/2 of 2 rows done.*Ordered for Hal.*Ordered for Gil/s);
    assert.deepEqual(ordered(), ['Gil', 'Hal']);
  });

  await t.test('rows that another skill has sent are left out, also when an older sheet goes on', async () => {
    await home.json(['skills', 'save', home.write(desk.orderingAnew), '--name', 'Order anew']);
    const file = home.write('name\nIda\nJo\n', 'csv');
    await home.json(['play', 'Order', '--rows', file, '--only-row', '2', '--yes']);
    await window.waitFor(() => window.evaluate(() => !document.querySelector('nav [data-tone=busy]')), 'it to rest');
    await window.goTo('Sheets');
    await window.press('New sheet');
    await window.choose('Order anew');
    await window.press('Choose a file…');
    await answerDialog(window, 'Choose a CSV or Excel file', file);
    await window.sees(new RegExp(`“Order” already sent row 2 to ${host} on .*Try row 3\\s+Run 1 row`, 's'));
    await window.tick('Play it anyway');
    await window.sees(/Try row 2\s+Run all 2 rows/);
    await window.tick('Play it anyway');
    await window.audit();
    await window.picture('sheets-sent-before');
    await window.press('Run 1 row');
    await window.press('Go ahead');
    await window.sees(/2 of 2 rows done.*Earlier, by Order\s+Ordered for Ida/s);
    await window.picture('sheets-left-out');

    await window.goTo('Sheets');
    await window.press('Order');
    await window.press('Go on with 1 row');
    await window.sees('“Order anew” already sent row 3');
    await window.picture('sheets-sent-since');
    await window.press('Leave them out');
    await window.sees('2 of 2 rows done');
    assert.deepEqual(ordered(), ['Ida', 'Jo']);
  });

  await t.test('the table of a result gives the rows, and a local address in it is asked about', async () => {
    const nearby = await serve(t, { '/': 'Private' });
    await home.play(
      `export const meta = { name: 'Links' }; export default () => [{ link: '${nearby.url}', hits: 2 }];`,
    );
    const visiting = `export const meta = { params: { link: { type: 'url' } } };
      export default async ({ page, params }) => { await page.goto(params.link); };`;
    await home.json(['skills', 'save', home.write(visiting), '--name', 'Visit']);
    await window.goTo('Sheets');
    await window.press('New sheet');
    await window.choose('Visit');
    await window.press('Use a result…');
    await window.sees('Links', 'dialog');
    await window.picture('sheets-results');
    await window.press('Links', 'dialog');
    await window.press('Try row 2');
    await window.sees('you did not name it');
    await window.press("Don't");
    await window.sees('Row 2: Stopped');
    await window.picture('sheets-refused');
    await window.press('Mark as done row 2');
    await window.sees(/Row 2: Done by you.*See the results/s);
    assert.deepEqual(nearby.requests, []);
  });
});
