import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from '../support/errand.mjs';
import { filesHolding } from '../support/files.mjs';
import { finish, modelServer, runCode } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';
import { answerDialog } from './file-dialog.mjs';
import { more } from './fix.mjs';
import { at, clickAt, doubleClickAt, drag, hoverAt, playInWindow, typeKeys, wheelAt } from './live.mjs';
import { KEYS, openWindow } from './window.mjs';

const { tab: TAB, down: DOWN, f6: F6 } = KEYS;
const SAY = `<script>const say = (what) => { fetch('/saw?' + encodeURIComponent(what)); };</script>`;

const PLAYGROUND = `${SAY}<title>Playground</title><body style="height:3000px" onscroll="say('scrolled')">
  <a href="/second" ${at(200, 60)} onmouseenter="say('hovered')">Second page</a>
  <button ${at(500, 60)} ondblclick="say('double')">Twice</button>
  <div ${at(200, 160)} draggable="true" ondragstart="event.dataTransfer.setData('text', 'kettle')">Kettle</div>
  <div ${at(800, 160)} ondragover="event.preventDefault()" ondrop="say('dropped ' + event.dataTransfer.getData('text'))">Basket</div>
  <input aria-label="First" ${at(200, 260)} oninput="say((event.isComposing ? 'composing ' : 'first ') + value)">
  <input aria-label="Copy" ${at(500, 260)} oninput="say('copy ' + value)" onpaste="say('pasted')">
  <script>addEventListener('compositionend', (event) => say('composed ' + event.data))</script>
  <script>addEventListener('keydown', ({ ctrlKey, key }) => (ctrlKey || key === 'F1') && say('pressed ' + key))</script>
  <select aria-label="Size" ${at(200, 360)} onchange="say('size ' + value)">
    <option>Small<optgroup label="More"><option disabled>Medium<option value="l">Large</optgroup></select>
  <input type="date" aria-label="Day" value="2026-03-01" ${at(500, 360)} onchange="say('day ' + value)">
  <button ${at(200, 460)} onclick="say('named ' + prompt('Name the list', 'Untitled'))">Rename</button>
  <input type="file" aria-label="Receipt" ${at(500, 460)} onchange="files[0].text().then((text) => say(files[0].name + ': ' + text))">
  <a href="/second" target="_blank" ${at(200, 560)}>In a tab</a>
  <form method="post" action="/order"><button ${at(500, 560)}>Order</button></form>`;

const SIGN_UP = (frame) => `${SAY}<title>Sign up</title>
  <style>nav ul { display: none; margin: 0; padding: 0 } nav:hover ul { display: block }</style>
  <nav ${at(900, 80, 200, 80)}><span>Plans</span><ul><a href="#gold" style="display:block;height:60px" onclick="say('gold')">Gold</a></ul></nav>
  <iframe title="Terms" src="${frame}/terms" ${at(900, 300, 400, 200)}></iframe>
  <a href="/offer" target="_blank" ${at(900, 500)}>See the offer</a>
  <form method="post" action="/members" onsubmit="return confirm('Join now?')">
    <input name="name" aria-label="Name" ${at(200, 60)}>
    <select name="town" aria-label="Town" ${at(200, 160)}><option>Ely<option>York</select>
    <label ${at(200, 260)}><input type="checkbox" name="news" hidden>Send me news</label>
    <button ${at(200, 360)}>Join</button>
  </form>`;

const SIGN_IN = `${SAY}<form method="post" action="/login">
  <input name="user" aria-label="User" ${at(200, 60)}>
  <input name="word" type="password" aria-label="Your word" ${at(200, 160)}>
  <button type="button" ${at(500, 160)} onclick="word.type = 'text'">Show</button>
  <input name="sms" aria-label="From the text message" autocomplete="one-time-code" ${at(200, 260)}>
  <button ${at(200, 360)}>Sign in</button></form>`;

/** Waits in its second step until the page says Welcome. */
const waiting = (url) => `export default async ({ page, step }) => {
  await step('Open the site', () => page.goto('${url}'));
  await step('Wait for the welcome', () => page.getByText('Welcome').waitFor({ timeout: 120_000 }));
};`;

test('taking over', async (t) => {
  const thought = {};
  const model = await modelServer(t, [
    () => new Promise((reply) => Object.assign(thought, { reply })),
    runCode('Read the greeting', "return page.getByText('Hello').innerText({ timeout: 10_000 });"),
    finish('It says hello.'),
  ]);
  const window = await openWindow(t, { model, settings: 'verify = "replay"' });
  const other = await serve(t, { '/terms': `${SAY}<button ${at(200, 100)} onclick="say('agreed')">I agree</button>` });
  const site = await serve(t, {
    '/': PLAYGROUND,
    '/second': '<title>Second</title>',
    '/order': '<title>Ordered</title>',
    '/sign-up': SIGN_UP(other.url.replace('127.0.0.1', 'localhost')),
    '/offer': `${SAY}<title>Offer</title><button ${at(200, 60)} onclick="say('taken')">Take it</button>`,
    '/members': '<title>Joined</title>Welcome',
    '/banner': `<button ${at(200, 60)} onclick="outerText = 'Hello'">Accept cookies</button>`,
    '/sign-in': SIGN_IN,
    '/login': '<title>Signed in</title>Welcome',
  });
  const said = (what, by = site) =>
    by.requests.filter(({ path }) => decodeURIComponent(path) === `/saw?${what}`).length;
  const saw = (what, by) => window.waitFor(() => said(what, by), `the page to say "${what}"`);
  const posts = (path) => site.requests.filter((it) => it.method === 'POST' && it.path === path).map((it) => it.body);
  const showsTab = (title) => window.sees(title, '.live-tabs [data-current=true]');
  const focused = () => window.evaluate(() => document.activeElement.getAttribute('aria-label'));
  const inPage = () =>
    window.waitFor(async () => (await focused())?.startsWith('The page'), 'the focus to be in the page');

  const { onDisplay, xdotool } = window;

  const inField = (label) => window.waitFor(async () => (await focused()) === label, `the focus to be in ${label}`);

  async function pressTool(label) {
    const css = `.live [aria-label="${label}"]:not([aria-disabled=true])`;
    const tool = await window.waitFor(() => window.evaluate((it) => document.querySelector(it), css), css);
    await window.send('POST', `/element/${Object.values(tool)[0]}/click`, {});
  }

  async function takeOver(name, path) {
    const played = await playInWindow(window, name, waiting(site.url + path));
    await window.sees('Wait for the welcome', '.timeline ol');
    await window.press('Take over');
    await inPage();
    return played;
  }

  const { run } = await takeOver('Playground', '/');

  await t.test('the mouse hovers, double-clicks and drags, and the cursor has the page’s shape', async () => {
    await hoverAt(window, 200, 60);
    await saw('hovered');
    await window.waitFor(
      () => window.evaluate(() => document.querySelector('.live-surface').style.cursor === 'pointer'),
      'a hand',
    );
    // On a busy computer the driver's two clicks can be too far apart to be a double click.
    await window.waitFor(async () => {
      await doubleClickAt(window, 500, 60);
      await hoverAt(window, 700, 60);
      // The page's report takes a moment, and clicking on meanwhile would make it a triple click.
      return until(() => said('double'), 'its report', 5000).catch(() => false);
    }, 'a double click');
    await drag(window, [200, 160], [800, 160]);
    await saw('dropped kettle');
    await window.sees(/Double-clicked\s+Twice[\s\S]+Dragged\s+Kettle\s+to\s+Basket/, '.turn');
  });

  await t.test('keys, accents and an input method type, and text is copied and pasted', async () => {
    await clickAt(window, 200, 260);
    await typeKeys(window, 'Caf');
    await saw('first Caf');
    await xdotool('search', '--onlyvisible', '--name', '^Errand$', 'windowfocus', '--sync');
    await onDisplay('setxkbmap', 'us', '-variant', 'intl');
    await xdotool('key', 'dead_acute', 'e');
    await saw('first Café');
    await onDisplay('setxkbmap', 'us');
    // GTK's own input method composes a character from its number.
    await xdotool('key', 'ctrl+shift+u', '6', '7', '7', '1', 'space');
    await saw('first Café東');
    // Only on Windows and macOS does the window hear of unfinished text, so here those events are made up.
    const compose = (type, data) =>
      window.evaluate(
        (...args) =>
          document.activeElement.dispatchEvent(new CompositionEvent(args[0], { data: args[1], bubbles: true })),
        type,
        data,
      );
    await compose('compositionupdate', 'きょう');
    await saw('composing Café東きょう');
    await compose('compositionend', '京');
    await saw('composed 京');

    await window.keys(KEYS.control, 'a');
    await window.waitFor(async () => {
      await window.keys(KEYS.control, 'c');
      return window.evaluate(() => document.querySelector('.live-keys').value);
    }, 'the selection');
    await typeKeys(window, TAB);
    await window.keys(KEYS.control, 'v');
    await saw('copy Café東京');
    assert.equal(said('pasted'), 1);

    // The window's own shortcuts go to the page too.
    await xdotool('key', 'ctrl+q', 'ctrl+1', 'F1');
    for (const key of ['q', '1', 'F1']) await saw(`pressed ${key}`);
    await inPage();
  });

  await t.test('a list, a date field, a dialog and a file chooser are drawn by the window', async () => {
    async function openList() {
      await clickAt(window, 200, 360);
      await window.sees(/Small\s+More\s+Medium\s+Large/, '[role=menu]');
      await window.waitFor(
        () => window.evaluate(() => document.activeElement.textContent === 'Small'),
        'the chosen option',
      );
    }
    // What was chosen already is recorded, though the page hears of no change.
    await openList();
    await typeKeys(window, KEYS.enter);
    await window.sees(/Small\s+\w+\s+Size/, '.turn');
    await inPage();

    await openList();
    await typeKeys(window, DOWN);
    await window.waitFor(
      () => window.evaluate(() => document.activeElement.textContent === 'Large'),
      'the next option',
    );
    await typeKeys(window, KEYS.enter);
    await saw('size l');
    assert.equal(said('size Small'), 0);
    await inPage();

    await clickAt(window, 588, 360);
    await window.sees('Day', '[role=alertdialog]');
    await inField('Day');
    await typeKeys(window, '12');
    await window.press('Set');
    await saw('day 2026-12-01');
    await inPage();

    await clickAt(window, 200, 460);
    await window.sees('Name the list', '[role=alertdialog]');
    await inField('Your answer');
    await typeKeys(window, `Tea${KEYS.enter}`);
    await saw('named Tea');
    await inPage();

    const receipt = join(window.home.path, 'receipt.txt');
    writeFileSync(receipt, 'paid');
    await clickAt(window, 430, 450);
    await answerDialog(window, 'Choose a file for the page', receipt);
    await saw('receipt.txt: paid');
    const { files } = await window.home.json(['show', run]);
    assert.deepEqual(readdirSync(files), ['receipt.txt']);
  });

  await t.test('tabs open and close, and the address bar goes to a page and back', async () => {
    await clickAt(window, 200, 560);
    await showsTab('Second');
    await pressTool('Close Second');
    await showsTab('Playground');
    await inPage();

    await typeKeys(window, F6);
    assert.equal(await window.focused(), 'Hand back');
    await typeKeys(window, F6);
    await inPage();
    await window.keys(KEYS.control, 'l');
    assert.equal(await focused(), 'Address');
    await typeKeys(window, `cheap kettles${KEYS.enter}`);
    await window.sees('not the address of a web page', '.live');
    await window.keys(KEYS.control, 'l');
    await typeKeys(window, `${site.url.slice('http://'.length)}/second${KEYS.enter}`);
    await showsTab('Second');
    await pressTool('Back');
    await showsTab('Playground');
    await pressTool('Forward');
    await showsTab('Second');
    await pressTool('Back');
    await showsTab('Playground');

    await pressTool('New tab');
    await showsTab('New tab');
    await window.press('Playground', '.live-tabs');
    await showsTab('Playground');
  });

  await t.test('a change leaves a mark, and reloading does not send it again unasked', async () => {
    await wheelAt(window, 900, 600, 10);
    await saw('scrolled');
    await wheelAt(window, 900, 600, -1000);
    await window.waitFor(() => said('scrolled') > 1, 'the page to scroll back');
    await clickAt(window, 500, 555);
    await showsTab('Ordered');
    await window.sees('Sent 1 change to the site', '.turn');
    await pressTool('Reload');
    await window.sees('Send the form again?');
    await window.press('Cancel', '.live');
    await inPage();
    assert.equal(posts('/order').length, 1);
    await window.press('Stop');
    await window.status('Stopped');
  });

  await t.test('what was done is kept as steps, which do it again across frames and tabs', async () => {
    const { path } = await takeOver('Sign up', '/sign-up');
    await hoverAt(window, 850, 48);
    await clickAt(window, 850, 90);
    await saw('gold');
    await clickAt(window, 902, 302);
    await saw('agreed', other);
    await clickAt(window, 850, 490);
    await showsTab('Offer');
    await window.waitFor(async () => {
      await hoverAt(window, 200, 60 + Math.random() * 9);
      return !(await window.evaluate(() => document.querySelector('.live-bar').ariaBusy === 'true'));
    }, 'the offer to load');
    await clickAt(window, 200, 60);
    await saw('taken');
    await pressTool('Close Offer');
    await showsTab('Sign up');
    await clickAt(window, 200, 60);
    await typeKeys(window, `Ann O'Neil${TAB}${DOWN}`);
    await clickAt(window, 200, 260);
    await clickAt(window, 200, 360);
    await window.press('OK', '.live');
    await showsTab('Joined');
    await window.press('Hand back');
    await window.status('Done');
    assert.deepEqual(posts('/members'), ['name=Ann+O%27Neil&town=York&news=on']);

    await window.press('Keep as steps');
    await window.sees('Kept as steps of the script', '.turn');
    const again = await window.home.json(['play', path, '--yes']);
    assert.equal(again.status, 'succeeded', `${again.stderr}\n${readFileSync(path, 'utf8')}`);
    assert.deepEqual(
      again.steps.map((step) => step.title),
      [
        'Open the site',
        'Click “Gold”',
        'Click “I agree”',
        'Click “See the offer”',
        'Click “Take it”',
        'Close the tab',
        'Fill in the form, then click “Join”',
        'Wait for the welcome',
      ],
    );
    assert.deepEqual([said('gold'), said('agreed', other), said('taken')], [2, 2, 2]);
    assert.deepEqual(posts('/members'), Array(2).fill('name=Ann+O%27Neil&town=York&news=on'));
    assert.match(readFileSync(path, 'utf8'), /step\.once\('Fill in the form/);
  });

  await t.test('a password and a one-time code are written nowhere, and become a secret and a question', async () => {
    const { path } = await takeOver('Sign in', '/sign-in');
    await clickAt(window, 200, 60);
    await typeKeys(window, 'ann');
    await clickAt(window, 500, 160);
    await clickAt(window, 200, 160);
    await typeKeys(window, `tangerine77${TAB}${TAB}90817263${KEYS.enter}`);
    await showsTab('Signed in');
    await window.sees(/Typed a password into\s+Your word/, '.turn');
    await window.press('Hand back');
    await window.status('Done');
    await window.press('Keep as steps');
    await window.sees('Kept as steps of the script', '.turn');

    assert.deepEqual(posts('/login'), ['user=ann&word=tangerine77&sms=90817263']);
    assert.match(readFileSync(path, 'utf8'), /\.fill\(secret\('127-0-0-1-password'\)\)/);
    assert.match(readFileSync(path, 'utf8'), /\.fill\(await ask\(.*From the text message.*, { secret: true }\)\)/);
    await window.press('Play again');
    await window.sees('What is the code for “From the text message”?');
    await window.type('Your answer', '90817264');
    await window.press('Answer');
    await window.waitFor(() => posts('/login')[1] === 'user=ann&word=tangerine77&sms=90817264', 'the second sign-in');
    await window.status('Done');
    const holding = (text) => filesHolding(window.home.path, text);
    assert.notDeepEqual(holding('"value":"ann"'), [], 'the search can read the record');
    assert.deepEqual([...holding('tangerine'), ...holding('9081726')], []);
  });

  await t.test('the (scripted) model is told what was done, and the task’s script does it too', async () => {
    await window.startTask('Read the greeting', `${site.url}/banner`);
    await window.waitFor(() => thought.reply, 'the model to be asked');
    await window.press('Take over');
    await inPage();
    thought.reply(finish('A banner is in the way.'));
    await clickAt(window, 200, 60);
    await window.sees(/Clicked\s+Accept cookies/, '.turn');
    await window.press('Hand back');
    await window.sees(/It says hello\.\s+Checked/, '[aria-label=Ending]');
    await window.sees('Kept as steps of the script', '.turn');
    assert.match(JSON.stringify(model.requests[1].messages), /Clicked “Accept cookies”/);
  });

  await t.test('pointing outlines and names what is under the mouse, and works from the keyboard', async () => {
    const script = window.home.write(`export const meta = { name: 'Lost' };
      export default async ({ page, step }) => {
        await step('Open', () => page.goto('${site.url}'));
        await step('Press', () => page.getByRole('button', { name: 'Thrice' }).click({ timeout: 500 }));
      };`);
    await window.home.json(['play', script]);
    await window.goTo('Lost');
    await window.press('Point at the right one', '[aria-label=Ending]');
    const hovers = said('hovered');
    await window.waitFor(async () => {
      await hoverAt(window, 200, 160);
      await hoverAt(window, 200, 60);
      return (await window.text('.live-outline')).includes('Second page');
    }, 'the link to be outlined');
    await typeKeys(window, DOWN + DOWN);
    await window.sees('Twice', '.live-outline');
    await typeKeys(window, KEYS.enter);
    await window.waitFor(() => readFileSync(script, 'utf8').includes("name: 'Twice'"), 'the script to change');
    assert.equal(said('hovered'), hovers);
    await window.press('Stop');
    await window.status('Stopped');
  });

  await t.test('a script can be played in a browser window of its own', async () => {
    const script = window.home.write(
      `export const meta = { name: 'Shown' };\n${waiting(`${site.url}/second`).replace('120_000', '1')}`,
    );
    await window.home.json(['play', script]);
    await window.goTo('Shown');
    await window.status('Failed');
    writeFileSync(script, waiting(`${site.url}/second`));
    await more(window, 'Shown', 'Play in a window of its own');
    // A search fails if a window goes while it looks.
    await window.waitFor(
      () => xdotool('search', '--onlyvisible', '--name', '^Second').catch(() => false),
      'its window',
    );
    await window.press('Stop');
    await window.status('Stopped');
  });
});
