import assert from 'node:assert/strict';
import { test } from 'node:test';
import { posted } from '../secrets/keeping.mjs';
import { filesHolding } from '../support/files.mjs';
import { finish, modelServer, runCode } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';
import { keyboardOf } from './keyboard.mjs';
import { KEYS, openWindow } from './window.mjs';

test('secrets and private runs in the window', async (t) => {
  const form = '<form method="post" action="/login"><input type="password" name="word" aria-label="Word"></form>';
  const other = await serve(t, { '/': form });
  const site = await serve(t, { '/': form, '/login': '<h1>Pagemarker balance: 12</h1>' });
  const model = await modelServer(t, [
    runCode('Type the password', "await page.getByLabel('Word').fill(secret('Bank'));"),
    runCode('Count the fields', "return page.evaluate(() => document.querySelectorAll('input').length);"),
    runCode('Sign in', "await page.keyboard.press('Enter');\nreturn page.locator('h1').innerText();"),
    finish('Your Pagemarker balance is 12.'),
    runCode(
      'Ask',
      "const code = await ask('Your code?', { secret: true });\nawait page.getByLabel('Word').fill(code);",
    ),
    runCode('Go elsewhere', `await page.goto('${other.url}');\nawait page.getByLabel('Word').fill(code);`),
    { tool: 'give_up', args: { reason: 'It is for the other site.' } },
  ]);
  const window = await openWindow(t, { model, settings: 'verify = "off"' });
  const section = '[aria-label="Passwords and codes"]';

  await t.test('a secret is added and changed in Settings by keyboard alone, and never shown', async () => {
    const { use, fill, stepTo, isOn, hears } = await keyboardOf(window);
    await use('Settings');
    await use('Model');
    await stepTo('Passwords', KEYS.right);
    await use('Add a secret');
    await fill('Name of the secret', 'Bank');
    await fill('Site', 'my bank');
    await fill('Password', `Zq7marker${KEYS.enter}`);
    await hears('“my” is not a site');
    await isOn('Site');
    await window.audit();
    await window.picture('secret-dialog');
    await fill('Site', `bank.example${KEYS.enter}`);
    await hears('1 saved');
    await isOn('Add a secret');
    await window.sees('Password for bank.example', section);

    await use('Change Bank');
    assert.equal(await window.valueOf('Password'), '');
    await fill('Site', `bank.example, ${site.url}${KEYS.enter}`);
    await window.sees(`bank.example, ${site.url}`, section);
    await window.audit();
    await window.picture('secrets');
    assert.equal(await window.text('.settings > footer [role=status]'), '');
  });

  await t.test(
    'a private run is shown live, and asks before the (scripted) model’s code runs beside the secret',
    async () => {
      await window.goTo('New task');
      await window.press('More options');
      await window.tick('Private run: keep nothing that the pages show');
      await window.picture('private-choice');
      await window.startTask('Find my balance', site.url);
      await window.sees("Let the model's code run beside your secret?");
      await window.picture('evaluate');
      await window.press('Allow');
      await window.sees(/Pagemarker balance is 12.*go when you close Errand/s);
      await window.waitFor(
        () => window.evaluate(() => document.querySelector('.timeline img')?.naturalWidth),
        'a picture',
      );
      await window.picture('private-ended');
      assert.deepEqual(posted(site, '/login'), ['word=Zq7marker']);

      await window.restart();
      await window.goTo('History');
      await window.press('Find my balance');
      await window.sees(/were not kept.*keeps no pictures/s);
      assert.doesNotMatch(await window.text(), /Play again/);
      await window.picture('private-later');
      assert.deepEqual(filesHolding(window.home.path, 'marker'), []);
    },
  );

  await t.test('a secret answer says which site it is for, and goes to no other', async () => {
    await window.startTask('Enter my code', site.url);
    await window.sees(`Your code? (for ${new URL(site.url).host})`);
    await window.type('Your answer', '90817263');
    await window.press('Answer');
    await window.sees('It is for the other site.');
    assert.match(
      JSON.stringify(model.requests.at(-1)),
      new RegExp(`was for ${site.url}, so it was not given to ${other.url}`),
    );
    assert.deepEqual(filesHolding(window.home.path, '90817263'), []);
  });

  await t.test('removing one asks first', async () => {
    await window.openSettings('Passwords');
    await window.press('Remove Bank');
    await window.press('Remove', 'dialog');
    await window.waitFor(async () => !(await window.text(section)).includes('Bank'), 'the row to go');
    assert.deepEqual((await window.home.json(['secrets', 'list'])).value, []);
  });
});
