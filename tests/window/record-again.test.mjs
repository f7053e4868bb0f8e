import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../support/site.mjs';
import { keyboardOf } from './keyboard.mjs';
import { typeKeys } from './live.mjs';
import { KEYS, openWindow } from './window.mjs';

test('by keyboard alone, a chore is recorded, saved, and recorded again after a redesign', async (t) => {
  const words = { field: 'Search', count: 'Found' };
  const html = (response, page) => response.setHeader('content-type', 'text/html').end(page);
  const site = await serve(t, {
    '/': (_, response) =>
      html(
        response,
        `<form action="/find"><input name="q" aria-label="${words.field}"></form><script>document.forms[0].q.focus(); console.error('No tracker')</script>`,
      ),
    '/find': ({ url }, response) => {
      const sought = url.split('=')[1];
      html(response, `<title>Matches</title><dl><dt>${words.count}<dd>${sought.length} of ${sought}</dl>`);
    },
  });
  const window = await openWindow(t);
  const { use, fill, stepTo, isOn, hears } = await keyboardOf(window);
  const play = async (...args) => (await window.home.json(['play', 'Stock', ...args])).result;

  async function searchAndPoint(sought) {
    await window.sees(new URL(site.url).host, '.live-tabs');
    await window.waitFor(
      () => window.evaluate(() => document.querySelector('.live-bar').ariaBusy === 'false'),
      'the page',
    );
    await isOn('The page');
    await typeKeys(window, sought + KEYS.enter);
    await window.sees('Matches', '.live-tabs');
    await window.keys(KEYS.f6);
    await use('Collect a value');
    await isOn('Point at the value');
    await window.keys(KEYS.down);
    await hears(words.count);
    await window.keys(KEYS.down);
    await hears(`of ${sought}`);
    await window.keys(KEYS.enter);
    await window.sees('Collect this value', 'dialog');
  }

  async function finish(name = 'Found') {
    await window.sees(new RegExp(`Collected\\s+${name}`));
    await isOn('The page');
    await window.keys(KEYS.f6);
    await use('Finish');
    await hears('Done');
    assert.doesNotMatch(await window.text('.timeline'), /Outside any step/, 'the page’s error makes no card');
    await use('Save as skill');
    await isOn('Name');
  }

  async function recordAgain(sought) {
    await use('More for Stock');
    await isOn('Rename…');
    await stepTo('Record again…', KEYS.down);
    await window.keys(KEYS.enter);
    await window.sees('it becomes the new version', 'dialog');
    await window.picture('record-again');
    await use('Start recording');
    await searchAndPoint(sought);
  }

  await use('Record a chore');
  await fill("The site's address", site.url);
  await fill('Name (optional)', `Stock${KEYS.enter}`);
  await isOn('The page');
  await window.keys(KEYS.f6);
  await use('Finish');
  await hears('Nothing is recorded yet');
  await window.waitFor(
    async () => (await window.focused()).startsWith('The page') || window.keys(KEYS.f6),
    'F6 to lead back into the page',
  );
  await searchAndPoint('kettle');
  await window.keys(KEYS.enter);
  await finish();
  await window.sees('Nothing is ticked', 'dialog');
  await window.picture('save-nothing-ticked');
  await use('kettle', KEYS.space);
  await window.waitFor(async () => !(await window.texts('dialog')).join().includes('Nothing is ticked'), 'it to go');
  await use('Save and check');
  await window.sees('Verified', '[aria-label=Grade]');

  Object.assign(words, { field: 'Product', count: 'In stock' });
  await recordAgain('mug');
  await window.sees('use the names that it has: Found.', 'dialog');
  await window.picture('collect-again');
  await fill('Call it', `Found${KEYS.enter}`);
  await finish();
  assert.deepEqual(await Promise.all(['Name', 'Label', 'Usually'].map(window.valueOf)), ['Stock', 'Query', 'kettle']);
  await window.picture('save-again');
  await use('Save and check');
  await hears('Added to your skill “Stock”');

  assert.equal((await window.home.json(['skills', 'list'])).value.length, 1);
  assert.deepEqual(await play(), { Found: '6 of kettle' });
  assert.deepEqual(await play('--param', 'query=lamp'), { Found: '4 of lamp' });

  // With a result of another shape, it can only be a skill of its own.
  await recordAgain('cup');
  await fill('Call it', `Left${KEYS.enter}`);
  await finish('Left');
  await use('Save and check');
  await window.sees(/Its result has “Found” and this one does not.*same names.*choose another name/s, 'dialog');
  await window.picture('save-refused');
  await fill('Name', `Leftovers${KEYS.enter}`);
  await window.sees('Leftovers', 'h1');
  await window.sees('Verified', '[aria-label=Grade]');
  assert.deepEqual(await play(), { Found: '6 of kettle' });
});
