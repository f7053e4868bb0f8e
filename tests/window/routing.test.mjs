import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { READ_FIRST, search, shop, solveCheapest } from '../routing/shop.mjs';
import { newHome } from '../support/errand.mjs';
import { finish, modelServer, runCode } from '../support/model-server.mjs';
import { everything } from '../support/task.mjs';
import { answerDialog } from './file-dialog.mjs';
import { openWindow } from './window.mjs';

test('a skill is learned, does a task with no model, and can be overruled', async (t) => {
  const [window, site] = [await openWindow(t), await shop(t)];
  const elsewhere = newHome(t);
  await solveCheapest(elsewhere, site, 'towel', '-o', join(elsewhere.path, 'out', 'towel'));
  await solveCheapest(window.home, site, 'kettle');
  await solveCheapest(window.home, site, 'lamp');

  await window.goTo('Skills');
  await window.press('Learn from runs');
  await window.picture('learn');
  await window.press('Learn from History', 'dialog');
  await window.sees(/New, from 2 runs.*Verified/s, 'dialog');
  await window.picture('learned');
  await window.press('Close', 'dialog');
  await window.press('Learn from runs');
  await window.press('From a folder…', 'dialog');
  await answerDialog(window, 'Choose a folder of exported runs', join(elsewhere.path, 'out'));
  await window.sees(/Gained 1 run.*Verified/s, 'dialog');
  await window.press('Close', 'dialog');

  await window.goTo('New task');
  await window.type('Task', 'Find the cheapest mug over $5');
  await window.sees('may hold a condition');
  await window.sees('Connect a model');
  await window.type('Task', 'Find the cheapest mug');
  await window.sees(/does this on \S+, with \w+ “mug”/);
  await window.picture('will-run');
  await window.press('Start');
  await window.sees(/Answer.*Clay Mug.*A verified skill did this/s, '.timeline');
  await window.sees('no model', '.run-header');
  await window.picture('ran');

  const model = await modelServer(t, [
    runCode('Look it up', `${search('mug')}\n${READ_FIRST}`),
    finish('The Clay Mug.'),
    finish('They have no spoons.'),
  ]);
  const settings = `model = "compatible/stand-in"\nbase_url = "${model.url}"\nverify = "off"\nrepair = "never"\n`;
  writeFileSync(join(window.home.path, 'settings.toml'), settings);
  await window.press('Ask the model instead');
  await window.sees('only a head start');
  await window.type('Start address (optional)', site.url);
  await window.picture('overruled');
  await window.press('Start');
  await window.sees('The Clay Mug.', '.timeline');
  await window.sees('A skill is the head start');
  await window.picture('adapted');
  assert.match(everything(model.requests[0]), /head start/);

  await window.press('Play the skill');
  await window.type('Query', 'towel');
  await window.press('Play', 'dialog');
  await window.press('See the result');
  await window.sees('Bath Towel');

  // The skill waits for a first result, of which there is none.
  await window.goTo('New task');
  await window.type('Task', 'Find the cheapest spoon');
  await window.press('More options');
  await window.tick('Private run: keep nothing that the pages show');
  await window.press('Start');
  await window.sees('Look it up', '.timeline');
  await window.press('Stop, and ask the model instead');
  await window.sees('only a head start');
  const { private: privacy, status } = (await window.home.json(['runs', '--limit', '1'])).value[0];
  assert.deepEqual([status, privacy !== null, model.requests.length], ['stopped', true, 2]);
  assert.equal(await window.evaluate(() => document.querySelector('main :checked[type=checkbox]') !== null), true);

  site.isBroken = true;
  await window.choose('Let the skill do it, if it can');
  await window.tick('Private run: keep nothing that the pages show');
  await window.press('Start');
  await window.sees(/failed, so the model takes over.*They have no spoons/s, '.timeline');
  await window.picture('taken-over');

  await window.openSettings('Tasks');
  await window.choose('Do not use skills');
  await window.picture('settings');
  await window.press('Save');
  const verdict = async () => (await window.home.json(['skills', 'route', 'Find the cheapest mug'])).verdict;
  await window.waitFor(async () => (await verdict()) === 'skip', 'the setting to be saved');
});
