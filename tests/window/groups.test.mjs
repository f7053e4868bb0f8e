// Groups, delivery and the choices of a skill's form, in the real window.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { signIn, startBank } from '../sign-ins/bank.mjs';
import { addPortalSkill, filesIn, openPortal } from '../skills/portals.mjs';
import { addSkill, script } from '../skills/shop.mjs';
import { newHome, until } from '../support/errand.mjs';
import { opener } from './opener.mjs';
import { openWindow } from './window.mjs';

test('skills are grouped, and deliver their downloads', async (t) => {
  const desktop = opener(t);
  const [window, folder] = [await openWindow(t, { env: desktop.env }), newHome(t).path];
  const [acme, bolt] = [await openPortal(t, 'Acme', { 17: 'a', 18: 'b' }), await openPortal(t, 'Bolt', { 2: 'c' })];
  await addPortalSkill(window.home, acme);
  await addPortalSkill(window.home, bolt);

  await t.test('a group is made in a form', async () => {
    await window.goTo('Skills');
    await window.press('New group');
    await window.type('Name', 'Suppliers');
    for (const skill of ['Acme', 'Bolt']) {
      await window.press('Add a skill', 'dialog');
      await window.press(skill, '[role=menu]');
    }
    await window.press('Its own values', 'dialog [aria-label=Bolt]');
    await window.type('Label', 'Bolt Ltd');
    await window.picture('group-member');
    await window.press('Its own values', 'dialog [aria-label="Bolt Ltd"]');
    await window.unfold('Where its downloads go');
    await window.type('Folder', join(folder, 'all'));
    await window.type('Names', '{source}/{number');
    await window.sees("needs a field's name", 'dialog');
    await window.type('Names', '{source}/{number}');
    await window.audit();
    await window.picture('group-form');
    await window.press('Save', 'dialog');
    await window.sees('It has not been played yet');
  });

  await t.test('one failure leaves the other, and Retry failed does only that one', async () => {
    bolt.isDown = true;
    await window.press('Play all');
    await window.picture('group-play');
    await window.press('Play', 'dialog');
    await window.sees(/1 of 2 worked.*The portal is down.*2 rows, with none from Bolt Ltd/s);
    await window.audit();
    await window.picture('group-failed');
    bolt.isDown = false;
    await window.press('Retry failed');
    await window.sees(/2 of 2 worked.*3 rows/s);
    assert.equal(acme.count('/invoices'), 1);
    assert.deepEqual(filesIn(folder), ['all/Acme/17.pdf', 'all/Acme/18.pdf', 'all/Bolt Ltd/2.pdf']);
  });

  await t.test("a run's files are delivered by hand, and the skill's from then on", async () => {
    await window.press('Acme');
    await window.sees('Delivered 2 files');
    await window.press('Files');
    await window.sees(`Delivered to ${join(folder, 'all')}`, '.files');
    await window.picture('files');
    await window.press('Deliver to a folder…');
    await window.type('Folder', join(folder, 'own'));
    await window.type('Names', '{supplier} ');
    await window.press('number', 'dialog');
    await window.sees('→ Acme 17.pdf', 'dialog');
    await window.tick('Do this after every run of this skill');
    await window.audit();
    await window.picture('deliver');
    await window.press('Deliver', 'dialog');
    await window.sees('Delivered 2 new files', 'body');
    assert.deepEqual(filesIn(join(folder, 'own')), ['Acme 17.pdf', 'Acme 18.pdf']);
    await window.sees(`Delivered to ${join(folder, 'own')}`, '.files');
    await window.picture('delivered-by-hand');
    await window.press('Show delivered');
    assert.equal(await until(desktop.opened, 'the folder to be opened'), `${join(folder, 'own')}\n`);
    await window.goTo('Skills');
    await window.sees('2 of 2 worked');
    await window.picture('groups');
    await window.press('Acme');
    await window.sees('as {supplier} {number}');
    await window.picture('skill-delivery');
  });

  await t.test("the form's choices hold: a private practice run delivers nothing", async () => {
    acme.invoices[19] = 'new';
    await window.press('Play');
    await window.unfold('More options');
    await window.tick('Only practise: stop before paying, sending or deleting');
    await window.tick('Private run: keep nothing that the pages show');
    await window.press('Play', 'dialog');
    await window.sees(/This practice run/);
    await window.sees('This was a private run');
    assert.equal(filesIn(join(folder, 'own')).length, 2);
  });

  await t.test("a choice, a yes or no and the skill's own sign-in can each be changed in the form", async () => {
    const bank = await startBank(t);
    await signIn(window.home, bank, 'add', 'My bank', bank.url);
    const params = { size: { type: 'choice', options: [1, 2], default: 1 }, gift: { type: 'boolean', default: false } };
    const body = `await page.goto('${bank.url}/account');
      const isIn = page.url().endsWith('/account');
      return [params.size + 1, params.gift, isIn ? 'signed in' : 'signed out'].join(' and ');`;
    await addSkill(window.home, 'Account', script(body, params));
    const first = await window.home.json(['play', 'account', '--sign-in', 'My bank']);
    assert.equal(first.result, '2 and false and signed in');
    await window.goTo('Skills');
    await window.press('Account');
    await window.sees(/Signed in as\s+My bank/);
    await window.press('Play');
    await window.choose('2');
    await window.choose('Yes');
    await window.waitFor(() => window.evaluate(() => document.querySelector('.sign-in-picker :checked')), 'a tick');
    await window.evaluate(() => document.querySelector('.sign-in-picker :checked').click());
    await window.audit();
    await window.picture('choices');
    await window.press('Play', 'dialog');
    await window.press('See the result');
    await window.sees('3 and true and signed out');
  });

  await t.test("a schedule and a member of a group can each do without the skill's sign-in", async () => {
    const untick = () => window.click(() => document.querySelector('.sign-in-picker :checked'));
    await window.goTo('Skills');
    await window.press('Account');
    await window.press('Add a schedule');
    await untick();
    await window.press('Save', 'dialog');
    await window.sees('Signed out');
    await window.goTo('Skills');
    await window.press('New group');
    await window.type('Name', 'As a guest');
    await window.press('Add a skill', 'dialog');
    await window.press('Account', '[role=menu]');
    await window.press('Its own values', 'dialog');
    await untick();
    await window.picture('group-signed-out');
    await window.press('Save', 'dialog');
    await window.sees('It has not been played yet');
    assert.deepEqual((await window.home.json(['groups', 'show', 'As a guest'])).members[0].sign_ins, []);
  });
});
