// Rows that are not to be played: one that a recording has sent, and those that the user names.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { asSheet, CLAIMS, serveClaims } from '../sheets/claims.mjs';
import { until } from '../support/errand.mjs';
import { answerDialog } from './file-dialog.mjs';
import { clickAt, typeKeys } from './live.mjs';
import { KEYS, openWindow } from './window.mjs';

test('rows that are left out of a sheet', async (t) => {
  const site = await serveClaims(t);
  const window = await openWindow(t, { env: { ERRAND_LOCAL_SITES: new URL(site.url).host } });
  const { home } = window;
  await home.json(['skills', 'save', home.write(site.script), '--name', 'Claim', '--no-check']);
  const shows = (path) =>
    window.waitFor(
      () => window.evaluate((end) => document.querySelector('.live input')?.value.includes(end), path),
      path,
    );
  async function enter(fields, leadsTo) {
    for (const [y, text] of Object.entries(fields)) {
      await clickAt(window, 200, Number(y));
      await typeKeys(window, text);
    }
    await typeKeys(window, KEYS.enter);
    await shows(leadsTo);
  }

  await t.test(
    'a discarded recording, with a sign-in, a wrong try and an untouched list, has sent its row',
    async () => {
      await window.goTo('New task');
      await window.press('Record a chore');
      await window.type("The site's address", site.url);
      await window.type('Name (optional)', 'First try');
      await window.press('Start recording', 'dialog');
      await shows(new URL(site.url).host);
      await enter({ 60: 'office', 120: 'tangerine77' }, '/new');
      await enter({ 60: 'Rail tickets 1', 120: '2026-11-01', 240: '7,00' }, '/claim');
      await enter({ 60: 'Rail tickets 1', 120: '2026-11-01', 240: '7.00' }, '/done');
      await window.press('Discard…');
      await window.press('Discard', 'dialog');
      await window.sees('The recording was discarded');
      assert.deepEqual(site.claims.splice(0), ['Rail tickets 1']);

      await window.goTo('Sheets');
      await window.press('New sheet');
      await window.choose('Claim');
      await window.press('Choose a file…');
      await answerDialog(window, 'Choose a CSV or Excel file', home.write(asSheet(CLAIMS), 'csv'));
      await window.sees(/“First try” sent, or may have sent, row 2 to .*Try row 3\s+Run 49 rows/s);
    },
  );

  await t.test('rows are left out by their numbers, when trying, going on and saving', async () => {
    await window.type('Rows to leave out', '3, 77');
    await window.sees('There is no row 77 to leave out.');
    await window.picture('sheets-leave-out-wrong');
    await window.type('Rows to leave out', '3, 7-51');
    await window.sees(/Rows 3, 7–51 are left out.*Try row 4\s+Run 3 rows/s);
    await window.audit();
    await window.picture('sheets-leave-out');
    await window.press('Try row 4');
    await window.press('Go ahead');
    await window.sees(/Row 4: Done.*Try row 5\s+Run 2 rows/s);
    await window.picture('sheets-leave-out-tried');

    await window.goTo('Sheets');
    await window.press('Claim');
    await window.sees(/46 left out · 1 to check.*Go on with 2 rows/s);
    await window.press('Leave out row 5');
    await window.sees('Go on with 1 row');
    await window.press('Take back row 3');
    await window.sees('Go on with 2 rows');
    await window.picture('sheets-leave-out-begun');
    await window.press('Go on with 2 rows');
    await window.press('Go ahead for all rows');
    await window.sees('3 of 50 rows done · 46 left out · 1 to check');
    assert.deepEqual(site.claims.sort(), ['Café 2', 'City taxi 5', 'Paper 3']);

    const out = join(home.path, 'results.csv');
    await window.press('Save for Excel…');
    await answerDialog(window, 'Save the results', out);
    await until(() => existsSync(out), 'the results');
    assert.match(readFileSync(out, 'utf8'), /\nPost office 4,2026-11-04,Travel,10.00,,left_out,/);
  });
});
