import assert from 'node:assert/strict';
import { test } from 'node:test';
import { modelServer } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';
import { more } from './fix.mjs';
import { keyboardOf } from './keyboard.mjs';
import { KEYS, openWindow } from './window.mjs';

test('a script pauses before a chosen step, does one step, pauses in slow motion, and goes on', async (t) => {
  const site = await serve(t, { '/': '<h1>Counter</h1><button onclick="fetch(\'/count\')">Count</button>' });
  const clicks = () => site.requests.filter(({ path }) => path === '/count').length;
  // With a model, a step's menu is at its longest.
  const window = await openWindow(t, { model: await modelServer(t, []) });
  await window.home.play(`export const meta = { name: 'Counter' };
    export default async ({ page, step }) => {
      const count = () => Promise.all([page.waitForResponse('**/count'), page.getByRole('button').click()]);
      await step('Open', () => page.goto('${site.url}'));
      await step('Count once', count);
      await step('Count again', count);
      await step('Count many times', async () => { for (let n = 0; n < 40; n++) await count(); });
      await step('Count a last time', count);
    };`);
  assert.equal(clicks(), 43);
  site.requests.length = 0;

  await window.goTo('Counter');
  await window.press('Count once');
  await more(window, 'Count once', 'Play up to here');
  await window.sees(/Count once\s+Step 2 · Paused before this step/, '.timeline');
  await window.status('Paused');
  assert.equal(clicks(), 0);

  const { use, hears } = await keyboardOf(window);
  await use('One step');
  await window.sees(/Count again\s+Step 3 · Paused before this step/, '.timeline');
  assert.equal(clicks(), 1);

  await window.resize(1024, 700);
  await window.press('For Count again', '.timeline');
  await window.sees('Delete', '[role=menu]');
  await window.picture('change-menu');
  const hidden = () => [...document.querySelectorAll('[role=menu]')].map((it) => it.scrollHeight - it.clientHeight);
  assert.deepEqual(await window.evaluate(hidden), [0], 'the longest menu fits the small window');
  await window.keys(KEYS.escape);

  await window.press('Pause before this step', '.steps-ahead li:last-child');
  await window.sees('Will pause here', '.steps-ahead');
  await window.picture('paused');
  await window.audit();
  await more(window, 'Counter', 'Slow motion');
  await use('Go on');
  await hears('Count many times');
  await window.sees('Clicked', '.actions');
  await window.waitFor(() => clicks() > 2, 'the long step');
  await use('Pause');
  await hears('Paused');
  await window.sees(/Count many times\s+Step 4 · Paused/, '.timeline');
  assert.ok(clicks() < 42);

  await more(window, 'Counter', 'Usual speed');
  await use('Go on');
  await window.sees(/Count a last time\s+Step 5 · Paused before this step/, '.timeline');
  assert.equal(clicks(), 42);
  await use('Go on');
  await hears('Done');
  assert.equal(clicks(), 43);
});
