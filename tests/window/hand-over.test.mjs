import assert from 'node:assert/strict';
import { test } from 'node:test';
import { finish, modelServer, runCode } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';
import { keyboardOf } from './keyboard.mjs';
import { at, typeKeys } from './live.mjs';
import { KEYS, openWindow } from './window.mjs';

test('the (scripted) model hands over for a sign-in, which is done by keyboard alone, and then goes on', async (t) => {
  const site = await serve(t, {
    '/': `<form method="post" action="/login"><input type="password" name="word" aria-label="Password" ${at(200, 60)}></form>`,
    '/login': '<title>Signed in</title><h1>Your balance is 12</h1>',
  });
  const model = await modelServer(t, [
    { tool: 'hand_over', args: { reason: 'Please sign in.' } },
    runCode('Read the balance', "return page.locator('h1').innerText();"),
    finish('It is 12.'),
  ]);
  const window = await openWindow(t, { model, settings: 'verify = "off"' });

  const { use, fill, isOn, hears } = await keyboardOf(window);
  await fill('Task', 'Find my balance');
  await fill('Start address (optional)', site.url + KEYS.enter);
  await hears('Over to youPlease sign in.');
  await window.picture('over-to-you');
  await use('Take over');
  await isOn('The page');
  await typeKeys(window, `${KEYS.tab}tangerine77${KEYS.enter}`);
  await window.sees('Signed in');
  await window.picture('hand-over');
  await window.keys(KEYS.f6);
  await use('Hand back');

  await hears('It is 12.');
  await window.status('Done');
  const posts = site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
  assert.deepEqual(posts, ['word=tangerine77']);
  const sent = JSON.stringify(model.requests);
  assert.match(sent, /Your balance is 12/);
  assert.doesNotMatch(sent, /tangerine/);
});
