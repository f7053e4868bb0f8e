import assert from 'node:assert/strict';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dayOf, openShop, period, solve } from '../skills/shop.mjs';
import { answerDialog } from './file-dialog.mjs';
import { KEYS, openWindow } from './window.mjs';

const daysAgo = (days) => dayOf(new Date(new Date().setDate(new Date().getDate() - days)));

test('a task is saved as a skill, played from its form, shared and deleted', async (t) => {
  const [window, shop] = [await openWindow(t), await openShop(t)];
  const { home } = window;
  const fromMenu = async (name, item) => {
    await window.press(`More for ${name}`);
    await window.press(item, '[role=menu]');
  };
  await window.goTo('Skills');
  await window.sees('No skills yet');
  await window.picture('skills-empty');

  await solve(home, shop.url, 'Show yesterday’s orders to Leeds', 'Show the orders', period(daysAgo(1), 'Leeds'));
  await window.press('Show yesterday’s orders to Leeds');
  await window.press('Save as skill', '[aria-label=Ending]');
  await window.sees('What changes from one time to the next?', 'dialog');
  assert.deepEqual(
    [await window.valueOf('Name'), await window.valueOf('Usually')],
    ['Show yesterday’s orders to …', 'yesterday'],
  );
  await window.type('Name', 'Daily orders');
  await window.type('Label', 'First day');
  await window.audit();
  await window.picture('skills-save');
  await window.press('Save and check', 'dialog');
  await window.sees(/Verified.*replayed its example/s, '[aria-label=Grade]');

  await window.press('Play');
  await window.sees('Today that is', 'dialog[open]');
  await window.type('First day', 'soon');
  await window.press('Play', 'dialog');
  await window.sees('cannot be “soon”', 'dialog .field-error');
  await window.press('Dates that move on, for First day', 'dialog');
  await window.sees('last successful run', 'dialog [role=menu]');
  await window.picture('skills-dates');
  await window.keys(KEYS.home);
  await window.keys(KEYS.enter);
  await window.sees('Today that is', 'dialog');
  assert.equal(await window.valueOf('First day'), 'today');
  await window.type('First day', '3 days ago');
  await window.type('To', 'York');
  await window.audit();
  await window.picture('skills-form');
  await window.keys(KEYS.enter);
  await window.status('Done');
  assert.equal(
    shop.requests.findLast(({ path }) => path.startsWith('/orders')).path,
    `/orders?from=${daysAgo(3)}&to=York`,
  );
  assert.doesNotMatch(await window.text('[aria-label=Ending]'), /Save as skill/);

  mkdirSync(join(home.path, 'skills', 'from-a-friend'));
  writeFileSync(join(home.path, 'skills', 'from-a-friend', 'skill.json'), '{ "format": 9 }');
  await window.goTo('Skills');
  await window.sees(
    /Daily orders.*Worked in 1 of 1 run.*Verified.*newer version.*Cannot be used/s,
    '[aria-label="Your skills"]',
  );
  await window.audit();
  await window.picture('skills-library');
  await window.evaluate(() => document.querySelector('[type=search]').focus());
  await window.keys('y', 'l');
  await window.sees('No skill has those words');
  await window.goTo('History');
  await window.goTo('Skills');

  await fromMenu('Daily orders', 'Rename…');
  await window.sees('Rename this skill', 'dialog[open]');
  await window.type('Name', 'Orders by town');
  await window.press('Rename', 'dialog');
  await window.press('Orders by town', '[aria-label="Your skills"]');
  await window.press('Show the code');
  await window.sees('params.firstDay');
  await window.audit();
  await window.picture('skills-page');

  const folder = join(home.path, 'shared');
  mkdirSync(folder);
  await fromMenu('Orders by town', 'Export to share…');
  await answerDialog(window, 'Export the skill to a folder', folder);
  await window.sees('Exported', 'body');
  await fromMenu('Orders by town', 'Delete…');
  await window.press('Delete', 'dialog');
  await window.sees('Cannot be used');
  assert.equal(existsSync(join(home.path, 'skills', 'daily-orders')), false);

  await window.press('Import…');
  // The dialog opens where the last choice was made.
  await answerDialog(window, 'Import a skill', 'shared');
  await window.sees(new RegExp(`Sites\\s+${new URL(shop.url).host}\\s+Passwords\\s+None`), 'dialog');
  await window.audit();
  await window.picture('skills-import');
  await window.press('Import', 'dialog');
  await window.sees('Not verified', '[aria-label=Grade]');
  await window.sees(/Imported\s+Press “Check it”/, '[aria-label=Messages]');
  await window.picture('skills-imported');

  await t.test('a skill saved elsewhere shows on coming back, with its values as a person says them', async () => {
    const played = await home.play(`export const meta = { params: {
      gift: { type: 'boolean', default: false }, password: { type: 'string', default: '' }, town: { type: 'string', default: 'Ely' },
    } };
    export default async ({ params }) => params.town;`);
    await window.goTo('Skills');
    await window.sees('Orders by town', '[aria-label="Your skills"]');
    await window.xdotool('windowfocus', '0');
    await window.waitFor(() => window.evaluate(() => !document.hasFocus()), 'the focus to leave');
    assert.equal((await home.json(['skills', 'save', played.run, '--name', 'Wrapping'])).exit, 0);
    await window.xdotool('search', '--onlyvisible', '--name', '^Errand$', 'windowfocus', '--sync');
    await window.press('Wrapping', '[aria-label="Your skills"]');
    await window.sees('Gift: No · Town: Ely', '[aria-label=Examples]');
    await window.picture('skills-example');
  });
});
