// Rerunning from a step, in the real window, with the sites counting what they are sent.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { application, applying, tally, tallying } from '../rerun/sites.mjs';
import { finish, modelServer, runCode } from '../support/model-server.mjs';
import { more } from './fix.mjs';
import { KEYS, openWindow } from './window.mjs';

const ENDING = '[aria-label=Ending]';

test('reruns', async (t) => {
  const add = (title) => runCode(title, "await page.getByText('Add one').click();");
  const read = runCode('Read the tally', "return page.innerText('output');");
  const model = await modelServer(t, [add('Add one'), add('Add another'), finish('Two.'), read, finish('Only one.')]);
  const window = await openWindow(t, { model, settings: 'verify = "off"' });
  const ask = (request) =>
    window.evaluate((it) => window.__TAURI_INTERNALS__.invoke('request', { request: it }), request);

  await t.test('in the middle of a multi-page form, and then of a change that was already made', async (t) => {
    const site = await application(t);
    const { script } = await window.home.play(applying(site, 'Submit'));
    await window.goTo('Apply');
    await window.sees('Rerun from step 5', ENDING);
    await window.picture('rerun-failed');
    const cards = () =>
      window.evaluate(() =>
        [...document.querySelectorAll('.step')].map((card) => ({
          isCarried: card.textContent.includes('Carried over'),
          picture: card.querySelector('img')?.src ?? null,
        })),
      );
    const pictures = (await cards()).map((card) => card.picture);
    writeFileSync(script, applying(site));
    await window.press('Rerun from step 5');
    await window.press('Go ahead');
    await window.status('Done');
    await window.sees('The browser was restored from the checkpoint before step 5.');
    const carried = (await cards()).filter((card) => card.isCarried).map((card) => card.picture);
    assert.deepEqual(carried, pictures.slice(0, 4));
    assert.ok(carried.some(Boolean));
    assert.deepEqual(['POST /login', 'POST /names', 'POST /applications'].map(site.sent), [1, 1, 1]);
    assert.match(site.bodies('/applications')[0], /street=1\+Quay\+Road&country=Norway&gift=on/);
    await window.sees('Rerun ·', '.run-header');
    await window.picture('rerun-done');

    await window.press('Send it');
    await window.press('Rerun from here');
    await window.sees('This was already done once in this task');
    await window.picture('rerun-consent');
    await window.press("Don't");
    await window.status('Stopped');
    assert.equal(site.sent('POST /applications'), 1);

    // Under another title it is known by its request, which waits.
    writeFileSync(script, applying(site).replace('Send it', 'Finish'));
    await window.press('Rerun from step 5');
    await window.sees('Finish');
    await window.sees('This was already done once in this task');
    assert.equal(site.sent('POST /applications'), 1);
    await window.press('Go ahead');
    await window.status('Done');
    assert.deepEqual(['POST /names', 'POST /applications'].map(site.sent), [1, 2]);
  });

  await t.test('where the page’s state lives only in memory', async (t) => {
    const site = await tally(t);
    const { script } = await window.home.play(tallying(site, "throw new Error('not yet');"));
    await window.goTo('Tally');
    await window.sees('not yet', ENDING);
    writeFileSync(script, tallying(site));
    await window.press('Rerun from step 5');
    await window.status('Done');
    await window.sees('It went back to step 3, because the page did not look the same');
    assert.deepEqual([site.bodies('/totals'), site.sent('GET /')], [['2'], 1]);
  });

  await t.test('paused before the action that failed, an edit goes on in the same browser', async (t) => {
    const site = await tally(t);
    const source = (button) =>
      tallying(
        site,
        `await page.getByText('Add one').click(); await page.getByText('${button}').click({ timeout: ${button === 'Add one' ? 30000 : 300} });`,
      ).replace("'Tally'", "'Paused tally'");
    const { run, script } = await window.home.play(source('Add two'));
    const rerun = { run, from_step: 5, with: { type: 'same' }, params: {}, pause_at_failure: true };
    const { value: paused } = await ask({ type: 'rerun', rerun, options: { config: [], consent: 'ask' } });
    await window.waitFor(async () => (await window.home.json(['show', paused])).status === 'paused', 'the pause');
    await window.goTo('Paused tally');
    await window.status('Paused');
    await window.picture('rerun-paused');
    const loads = site.sent('GET /tally');

    writeFileSync(script, source('Add one'));
    await window.press('Rerun from here');
    await window.status('Done');
    await window.sees('It went on with step 5 in the same browser.');
    await window.sees('Step 4 · Carried over');
    assert.deepEqual([site.bodies('/totals'), site.sent('GET /tally')], [['4'], loads]);

    await window.press('See the earlier run');
    await window.sees('This run went on in a rerun', ENDING);
    await window.picture('rerun-went-on');
    await window.press('See where it went on');
    await window.status('Done');
  });

  await t.test('a task is forked at a step with a hint', async (t) => {
    const site = await tally(t);
    await window.startTask('Count to two', `${site.url}/tally`);
    await window.sees('Two.', ENDING);
    await window.press('Add another');
    await more(window, 'Add another', 'Try another way…');
    await window.type('What should Errand do differently?', 'One is enough');
    await window.picture('rerun-fork');
    await window.keys(KEYS.enter);
    await window.sees('Only one.', ENDING);
    await window.sees('Continued ·', '.run-header');
    assert.match(JSON.stringify(model.requests[3].messages), /One is enough/);
    assert.equal((await window.home.json(['runs'])).value[0].result, '1');
  });
});
