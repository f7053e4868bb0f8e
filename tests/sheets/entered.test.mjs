// Rows that a run has entered which was no row of a sheet. Recordings are in tests/window/sheets-entered.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { doTask, step, tool } from '../support/task.mjs';
import { asSheet, CLAIMS, serveClaims } from './claims.mjs';

test('rows that single runs have entered', async (t) => {
  const [home, site] = [newHome(t), await serveClaims(t)];
  const [script, rows] = [home.write(site.script), home.write(asSheet(CLAIMS), 'csv')];
  const warned = async (file = rows) =>
    (await home.json(['play', script, '--rows', file, '--preview'])).already_sent.map((it) => it.rows);
  const playOne = (claim, ...args) =>
    home.json(['play', script, '--yes', ...Object.entries(claim).flatMap((it) => ['--param', it.join('=')]), ...args]);
  const fill = (values) =>
    Object.entries(values)
      .map(([label, value]) => `await page.getByLabel('${label}').fill('${value}');`)
      .join('');
  const open = `await page.goto('${site.url}/new');`;
  const send = (values) =>
    `${open}${fill(values)}await page.getByRole('button').click(); await page.waitForURL('**/done');`;

  await t.test('a play that failed after sending counts, unless it was private or had another value', async () => {
    assert.equal((await playOne(CLAIMS[5])).status, 'failed');
    await playOne(CLAIMS[12], '--private');
    await playOne({ ...CLAIMS[19], category: 'Travel' });
    assert.deepEqual([site.claims.length, await warned()], [3, [[7]]]);
  });

  await t.test('a task counts for each row that it sent, and not for one that it only typed', async () => {
    await doTask(
      t,
      home,
      site.url,
      [
        step('One', send({ Payee: 'rail tickets 1', Date: '01.11.2026', Amount: '7' })),
        step('Two', send({ Payee: 'Post office 4', Date: '4 November 2026', Amount: '€10.00' })),
        step('Another claim', send({ Payee: 'Florist', Date: '2026-11-02', Amount: '14' })),
        step('Not sent', open + fill({ Payee: 'Paper 3', Date: '2026-11-03', Amount: '9' })),
        tool('finish', { answer: 'Entered' }),
      ],
      '--yes',
    );
    assert.deepEqual([site.claims.length, await warned()], [6, [[2, 5], [7]]]);
  });

  await t.test('such rows are left to check, and a row can be left out before it is played', async () => {
    site.claims.length = 0;
    const few = home.write(asSheet(CLAIMS.slice(0, 6)), 'csv');
    const play = (...args) => home.json(['play', script, '--rows', few, '--yes', ...args]);
    assert.match((await play()).error.message, /sent, or may have sent, rows 2 and 5 to/);
    const { run } = await play('--already-sent', 'skip', '--only-row', '3');
    await home.json(['batches', 'mark-done', run, '4,6']);
    await home.json(['batches', 'mark-done', run, '6', '--undo']);
    const { succeeded, to_check, left_out } = (await play('--retry-failed')).batch.counts;
    assert.deepEqual([succeeded, to_check, left_out, site.claims], [2, 3, 1, ['Café 2', 'City taxi 5']]);
  });
});
