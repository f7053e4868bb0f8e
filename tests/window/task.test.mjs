import assert from 'node:assert/strict';
import { test } from 'node:test';
import { finish, modelServer, runCode, silence, verdict } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';
import { KEYS, openWindow } from './window.mjs';

const PRACTISE = 'Only practise: stop before paying, sending or deleting';
const LAMP = `<body style="background: #00f">
  <button onclick="document.body.style.background = '#f00'; document.querySelector('p').textContent = 'It is red'">Paint</button>
  <p>It is blue</p>`;

/** A reply that the model gives only once the test says so. */
function held(reply) {
  let release;
  const released = new Promise((resolve) => {
    release = () => resolve(reply);
  });
  return Object.assign(() => released, { release });
}

function liveViewIs(window, colour) {
  return window.waitFor(async () => {
    const [red, , blue] = await window.evaluate(() => {
      const canvas = document.querySelector('canvas:not([hidden])');
      return canvas ? [...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data] : [];
    });
    return colour === 'red' ? red > 200 && blue < 50 : blue > 200 && red < 50;
  }, `a ${colour} live view`);
}

test('a typed task shows its steps and frames, and after a restart plays again with no model', async (t) => {
  const site = await serve(t, { '/': LAMP });
  const paint = held(
    runCode(
      'Paint it',
      "await page.getByRole('button', { name: 'Paint' }).click();\nreturn page.locator('p').innerText();",
      'The button should do it.',
    ),
  );
  const end = held(finish('It is red now.'));
  const model = await modelServer(t, [
    runCode('Open the page', `await page.goto('${site.url}/');`),
    paint,
    end,
    verdict(true, 'The page says that it is red.'),
  ]);
  const window = await openWindow(t, { model });

  await window.type('Task', 'Paint the page red');
  await window.keys(KEYS.control, KEYS.enter);
  await window.sees('Open the page', '.timeline');
  await liveViewIs(window, 'blue');
  paint.release();
  await window.sees(/Paint it.*The button should do it\..*It is red/s, '.timeline ol');
  await liveViewIs(window, 'red');

  await window.press('Show code');
  await window.sees("getByRole('button', { name: 'Paint' })", '.step-code');
  assert.ok((await window.texts('.action .chip')).includes('Paint'));
  await window.evaluate(() => document.querySelector('.action').focus());
  await window.keys(KEYS.enter);
  await window.waitFor(
    () => window.evaluate(() => document.querySelector('.browser-page img[src*=marked]')?.naturalWidth > 0),
    "the action's picture, with its target marked",
  );
  await window.press('Back to live');
  await liveViewIs(window, 'red');

  end.release();
  await window.status('Done');
  await window.sees(/It is red now\.\s+Checked/, '[aria-label=Ending]');
  await window.sees('model asked 4 times', '.run-header');

  await window.restart();
  const visits = () => site.requests.filter(({ path }) => path === '/').length;
  const visitsBefore = visits();
  await window.goTo('History');
  await window.sees('Paint the page red');
  await window.press('Play again');
  await window.sees('no model', '.run-header');
  await window.status('Done');
  assert.deepEqual(await window.texts('.step-title'), ['Open the page', 'Paint it']);
  assert.equal(visits(), visitsBefore + 1);
  assert.equal(model.requests.length, 4);

  await window.goTo('Skills');
  await window.sees(/Paint the page red.*Checked/s, '[aria-label="From your tasks"]');
  await window.goTo('Results');
  await window.sees(/It is red\s+Nothing changed/);
  await window.press('Paint the page red');
  await window.press('Earlier results');
  await window.press('Show', '.row:last-child');
  await window.sees('It is red now.');
});

test('the command line and a live run in the window do not disturb each other', async (t) => {
  const site = await serve(t, { '/': LAMP, '/other': '<h1>Another page</h1>' });
  const read = held(runCode('Read it', "return page.locator('p').innerText();"));
  const model = await modelServer(t, [read, finish('It stayed blue.')]);
  const window = await openWindow(t, { model, settings: 'verify = "off"' });
  await window.startTask('Look at the page', site.url);
  await liveViewIs(window, 'blue');

  const played = await window.home.play(`
    export const meta = { name: 'From the terminal' };
    export default async ({ page, step }) => {
      await step('Open another page', () => page.goto('${site.url}/other'));
      return page.locator('h1').innerText();
    };`);
  assert.deepEqual([played.status, played.result], ['succeeded', 'Another page']);
  const { value: runs } = await window.home.json(['runs']);
  assert.deepEqual(
    runs.map(({ status }) => status),
    ['succeeded', 'running'],
  );
  await window.sees('From the terminal', 'nav');
  await window.status('Working');

  read.release();
  await window.sees(/It stayed blue\.\s+Not checked/, '[aria-label=Ending]');
  await window.press('Read it');
  await window.sees('It is blue', '.step-output');
  await window.goTo('From the terminal');
  await window.sees('Open another page', '.timeline');
});

test('Stop ends a run while the model is silent, and during a long wait', async (t) => {
  const model = await modelServer(t, [silence, runCode('Wait an hour', 'await page.waitForTimeout(3_600_000);')]);
  const window = await openWindow(t, { model });

  await window.startTask('Ask and hear nothing');
  await window.sees('Thinking…');
  await window.waitFor(() => model.requests.length === 1);
  await window.press('Stop');
  await window.status('Stopped');

  await window.goTo('New task');
  await window.press('More options');
  await window.tick(PRACTISE);
  await window.startTask('Wait for ever');
  await window.sees(/Wait an hour\s+Step 1 · Under way/);
  await window.press('Stop');
  await window.status('Stopped');
  await window.sees(/Wait an hour\s+Step 1 · Not finished/);
  assert.equal(model.requests.length, 2);

  await window.press('Edit and try again');
  assert.equal(await window.valueOf('Task'), 'Wait for ever');
  await window.press('Start');
  await window.sees('Practice run', '.run-header');
});

test('markup from the user, the model and the page stays text', async (t) => {
  const markup = (who) => `<img src=x><i>${who}</i>`;
  const site = await serve(t, { '/': `<button>${markup('page').replaceAll('<', '&lt;')}</button>` });
  const code = "await page.getByRole('button').click();\nreturn page.getByRole('button').innerText();";
  const model = await modelServer(t, [runCode(markup('title'), code, markup('reasoning')), finish(markup('answer'))]);
  const window = await openWindow(t, { model, settings: 'verify = "off"' });

  await window.startTask(markup('task'), site.url);
  await window.status('Done');
  await window.press(markup('title'));
  for (const who of ['task', 'title', 'reasoning', 'page', 'answer']) await window.sees(markup(who));
  assert.deepEqual(await window.texts('i, img[src=x]'), []);
  await window.goTo('Results');
  await window.sees(markup('answer'));
  assert.deepEqual(await window.texts('i, img[src=x]'), []);
});

test("the model's words are shown while it is still writing", async (t) => {
  let reply;
  const model = await serve(t, {
    '/chat/completions': (_, response) => {
      reply = response.writeHead(200, { 'content-type': 'text/event-stream' });
    },
  });
  const window = await openWindow(t, { model });
  await window.startTask('Find a kettle');
  await window.sees('Thinking…');
  await window.waitFor(() => reply);
  const chunk = { choices: [{ index: 0, delta: { content: 'First I will open the shop' } }] };
  reply.write(`data: ${JSON.stringify(chunk)}\n\n`);
  await window.sees(/Thinking…\s+First I will open the shop/);
});
