// Mending in the real window. The model's replies are scripted.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changingSite, read, saveSkill, script } from '../mending/skill.mjs';
import { modelServer } from '../support/model-server.mjs';
import { everything, tool } from '../support/task.mjs';
import { KEYS, openWindow } from './window.mjs';

const choose = (words) => (request) =>
  tool('retry', { ref: new RegExp(`"${words}" \\[ref=(\\w+)`).exec(everything(request))[1] });
const page = (search, send, news = 'Two parcels') =>
  `<h1>Parcels</h1><form onsubmit="out.textContent = '${news}'; return false"><input name="q" aria-label="Town"><button>${search}</button></form>
  <p id="out"></p><button onclick="fetch('/remind', { method: 'POST' })">${send}</button>`;

test('a skill is mended, repaired and flagged in the window', async (t) => {
  const model = await modelServer(t, [choose('Nudge them')]);
  const window = await openWindow(t, { model });
  const site = await changingSite(t, { '/': page('Search', 'Remind the sender'), '/remind': '' });
  const body = `await step('Press “Search” for parcels', () => page.getByRole('button', { name: 'Search' }).click());
  await step.once('Remind the sender', () => page.getByRole('button', { name: 'Remind the sender' }).click());
  return page.locator('#out').innerText();`;
  const skill = await saveSkill(window.home, 'Parcels', script(site.url, body, 6000), ['--yes']);
  async function open(run) {
    await window.goTo('History');
    await window.press('Parcels');
    await window.sees(run);
  }

  await t.test('an odd result does not read as a success, and can be called right', async () => {
    site.pages['/'] = page('Search', 'Remind the sender', '');
    await skill.play();
    await open('gave no result this time');
    await window.status('Failed');
    await window.picture('flagged');
    await window.press('This result is right');
    await window.sees('pass from now on');
    assert.equal((await skill.play()).exit, 0);
  });

  await t.test('a mend is on the timeline, and its repair is kept only on request', async () => {
    site.pages['/'] = page('Go', 'Remind the sender');
    await skill.play();
    await open('The site no longer has “Search”. Errand used “Go”.');
    await window.sees('Review the repair');
    await window.picture('mended');
    await window.goTo('Skills');
    await window.press('Parcels');
    await window.sees('The site has changed');
    await window.picture('repair-card');
    await window.press('Review the repair');
    await window.sees(/Step 2\s+The site no longer has “Search”\. Errand used “Go”\./, 'dialog');
    await window.picture('review');
    await window.tabTo('The change to the code');
    await window.keys(KEYS.enter);
    await window.sees(/name: 'Search'.*name: 'Go'/s, 'dialog');
    await window.audit();
    assert.doesNotMatch(read(skill.path), /'Go'/);
    await window.press('Keep as new version', 'dialog');
    await window.sees('is now its new version');
    assert.match(read(skill.path), /'Press “Go” for parcels'.*'Go'/);
  });

  await t.test('the model is asked only if allowed, and what cannot be undone is confirmed', async () => {
    site.pages['/'] = page('Go', 'Nudge them');
    site.requests.length = 0;
    await window.press('Play');
    await window.press('Play', 'dialog');
    await window.sees('Let the model repair this step?');
    await window.picture('repair-question');
    assert.equal(model.requests.length, 0);
    await window.press('Repair it');
    await window.sees('Use “Nudge them” in place of “Remind the sender”?');
    await window.picture('repair-confirm');
    assert.deepEqual(site.posts(), []);
    await window.press('Go ahead');
    await window.sees('Remind the sender?');
    await window.press('Go ahead');
    await window.status('Done');
    await window.sees('The model chose “Nudge them”');
    assert.deepEqual(site.posts(), ['/remind']);
  });
});
