import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { modelServer } from '../support/model-server.mjs';
import { answerDialog } from './file-dialog.mjs';
import { keyboardOf } from './keyboard.mjs';
import { request } from './live.mjs';
import { opener } from './opener.mjs';
import { openWindow } from './window.mjs';

test('a task is kept while a model is connected, and a wrong key leads back to Settings', async (t) => {
  const refusal = { status: 401, error: { message: 'Incorrect API key provided' } };
  const model = await modelServer(t, [refusal, refusal]);
  const window = await openWindow(t);

  await window.type('Task', 'Find a kettle');
  await window.press('Connect a model');
  await window.choose('Another service (OpenAI-compatible)');
  await window.type('Model name', 'stand-in');
  await window.type('Address', model.url);
  await window.type('Key', 'not-the-key');
  await window.press('Test connection');
  await window.waitFor(
    async () => (await window.texts('.findings li:has([data-tone=bad])')).some((text) => /key/.test(text)),
    'a finding about the key',
  );
  await window.sees('Saved, but the test failed.');
  assert.equal(model.requests[0].headers.authorization, 'Bearer not-the-key');
  assert.equal(await window.valueOf('Key'), '');

  await window.press('Back to your task');
  assert.equal(await window.valueOf('Task'), 'Find a kettle');
  await window.press('Start');
  await window.status('Failed');
  const messages = await window.texts('.card[data-tone=bad]');
  assert.equal(messages.length, 1);
  assert.match(messages[0], /key/);
  await window.press('Open Settings');
  await window.sees('It is never shown');
  assert.equal(await window.valueOf('Key'), '');
  assert.doesNotMatch(await window.evaluate(() => document.body.outerHTML), /not-the-key/);
});

test('with no browser, one can be fetched, chosen or looked for again', async (t) => {
  const [gone, desktop] = [join(newHome(t).path, 'no-such-browser'), opener(t)];
  const window = await openWindow(t, {
    settings: `browser = ${JSON.stringify(gone)}`,
    env: { ...desktop.env, ERRAND_BROWSER: undefined },
  });
  const stored = () => readFileSync(join(window.home.path, 'settings.toml'), 'utf8');

  await window.sees('Errand needs a browser');
  assert.equal((await window.texts('[role=alert]')).length, 1);
  await window.audit();
  await window.picture('no-browser');
  await window.press('Get Chrome');
  await window.waitFor(() => desktop.opened() === 'https://www.google.com/chrome/\n', 'the page of downloads');
  await window.press('Check again');
  await window.sees('There is still none.');

  await window.press('Choose a browser…');
  await answerDialog(window, 'Choose a browser', '/bin/false');
  await window.sees('That one cannot be used.');
  await window.picture('wrong-browser');
  assert.ok(stored().includes(gone));

  await window.press('Let Errand look for one');
  await window.sees('It has found a browser');
  assert.ok(!stored().includes(gone));

  const { browser } = (await request(window, { type: 'get_settings' })).value;
  const own = join(window.home.path, 'my browser');
  symlinkSync(browser, own);
  writeFileSync(join(window.home.path, 'settings.toml'), `browser = ${JSON.stringify(gone)}`);
  await window.restart();
  // There is no window manager to give the new window the keyboard.
  await window.xdotool('search', '--onlyvisible', '--name', '^Errand$', 'windowfocus', '--sync');
  const { use, isOn, hears } = await keyboardOf(window);
  await use('Choose a browser…');
  await answerDialog(window, 'Choose a browser', own);
  await hears('Errand has a browser now');
  await isOn('Task');
  assert.ok(stored().includes(own));
  assert.doesNotMatch(await window.text(), /needs a browser/);
});

test('with no display, or one that has gone, a plain message says so', async (t) => {
  const home = newHome(t);
  for (const DISPLAY of [undefined, join(home.path, 'gone:0')]) {
    const { exit, stderr } = await home.run([], { env: { DISPLAY, WAYLAND_DISPLAY: undefined, GDK_BACKEND: 'x11' } });
    assert.equal(exit, 1);
    assert.match(stderr, /no display.*command line/s);
    assert.equal(stderr.trim().split('\n').length, 1, stderr);
  }
});

test('a settings file that cannot be read is named, and saving the form mends it', async (t) => {
  const window = await openWindow(t, { settings: 'max_steps = many' });
  await window.goTo('Settings');
  await window.sees(/settings\.toml cannot be used \(line 1/);
  await window.press('Save');
  await window.press('Check-up');
  await window.sees(/Settings\s+In order/);
});
