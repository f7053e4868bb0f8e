// A secret goes to its own site by every way that a script has, and to another by none.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { filesHolding } from '../support/files.mjs';
import { finish, runCode } from '../support/model-server.mjs';
import { html, serve } from '../support/site.mjs';
import { codeAt, posted, SEED, setSecret } from './keeping.mjs';

const PASSWORD = 'Zq7marker "é&+%/\\ x';
const FIELD = '<input aria-label="Word" name="word">';
/** Tells its own site of every key and every text that reaches it. */
const LISTENING = `${FIELD}<script>for (const type of ['keydown', 'input'])
  addEventListener(type, (event) => navigator.sendBeacon('/heard', event.key ?? event.target.value), true)</script>`;
const BOXES = `<form method="post" action="/login">${'<input name="d" maxlength="1" oninput="nextSibling.focus()">'.repeat(6)}<button>Go</button></form>`;

test('a secret is bound to its site', async (t) => {
  const home = newHome(t);
  const other = await serve(t, {
    '/': LISTENING,
    '/asks': '<button onclick="navigator.sendBeacon(`/heard`, prompt())">Ask</button>',
    '/framing': (_, response) => html(response, `<iframe src="${site.url}"></iframe>`),
  });
  const elsewhere = other.url.replace('127.0.0.1', 'localhost');
  const redirect = ({ url }, response) =>
    response.writeHead(307, { location: `${elsewhere}/${new URL(url, elsewhere).search}` }).end();
  const site = await serve(t, {
    '/': `<form method="post" action="/login">${FIELD}<input type="number" aria-label="PIN" oninput="setAttribute('value', value)"><button>Go</button></form><p>Since 2024</p>`,
    '/login': (_, response, body) => html(response, `<h1>${body}</h1>`),
    '/boxes': BOXES,
    '/asks': '<button onclick="fetch(`/login`, { method: `POST`, body: prompt() })">Ask</button>',
    '/framing': `<input aria-label="Own" oninput="if (value.length === 2) frames[0].focus()"><iframe src="${elsewhere}"></iframe>`,
    '/moving': `<input aria-label="Own" oninput="location = '${elsewhere}'">`,
    '/leaving': `<script>setTimeout(() => { location = '${elsewhere}' }, 200)</script><input aria-label="Word" disabled>`,
    '/away': redirect,
    '/locked': ({ headers }, response) =>
      response.writeHead(headers.authorization ? 200 : 401, { 'www-authenticate': 'Basic' }).end(headers.authorization),
  });
  await setSecret(home, `${PASSWORD}\r\n`, 'my wörd', '--site', site.url);
  await setSecret(home, '2024', 'pin', '--site', site.url);
  await setSecret(home, SEED, 'otp', '--totp', '--site', site.url);
  const play = (body) =>
    home.play(`export default ${body}`, {
      params: { site: site.url, other: elsewhere, port: other.url },
      args: ['--yes'],
    });

  await t.test('its own site gets it exactly, also in a frame of another site’s page', async () => {
    const run = await play(async ({ page, params: { site, other }, secret, expect, step }) => {
      const word = secret('my wörd');
      const field = page.getByLabel('Word');
      const send = async (within = page) => {
        await within.getByText('Go').click();
        await within.locator('h1').waitFor();
      };
      for (const type of [
        () => field.fill(word),
        () => field.pressSequentially(word),
        () => field.focus().then(() => page.keyboard.type(word)),
        () => field.focus().then(() => page.keyboard.insertText(word)),
        () => field.evaluate((input, text) => Object.assign(input, { value: text }).name, word),
        () => page.evaluate(`document.forms[0].word.value = '${word}'`),
      ]) {
        await step('Type', async () => {
          await page.goto(site);
          await type();
          await expect(field).toHaveValue(word);
          await send();
        });
      }
      await page.goto(`${other}/framing`);
      await page.frameLocator('iframe').getByLabel('Word').fill(word);
      await send(page.frameLocator('iframe'));
      await page.request.post(`${site}/login`, { form: { word } });
      await page.request.post(`${site}/api`, { data: { word } });
      await page.goto(`${site}/asks?word=${word}`);
      page.once('dialog', (dialog) => dialog.accept(word));
      await Promise.all([page.waitForResponse('**/login'), page.getByText('Ask').click()]);
      return page.url() === `${site}/asks?word=${word}`;
    });
    assert.equal(run.result, true, run.stderr);
    const bodies = posted(site, '/login');
    assert.equal(bodies.pop(), PASSWORD);
    assert.deepEqual(
      bodies.map((body) => new URLSearchParams(body).get('word')),
      Array(8).fill(PASSWORD),
    );
    assert.deepEqual(JSON.parse(posted(site, '/api')), { word: PASSWORD });
    assert.equal(
      new URL(site.requests.find(({ path }) => path.startsWith('/asks')).path, site.url).searchParams.get('word'),
      PASSWORD,
    );
    assert.deepEqual((await home.json(['journal', run.run])).value, [{ result: true }]);
  });

  await t.test('no other site gets it, whatever --yes says', async () => {
    const run = await play(async ({ page, context, params: { site, other, port }, secret }) => {
      const word = secret('my wörd');
      const field = page.getByLabel('Word');
      const inner = page.frameLocator('iframe').getByLabel('Word');
      const rerouted = async (change) => {
        await page.route('**/login', (route) => route.continue(change).catch(() => {}), { times: 1 });
        await field.fill(word);
        await Promise.all([page.waitForEvent('requestfailed'), page.getByText('Go').click()]);
        throw new Error('not sent');
      };
      const ways = {
        fill: [other, () => field.fill(word)],
        'another port': [port, () => field.fill(word)],
        keys: [other, () => field.pressSequentially(word)],
        keyboard: [other, () => field.focus().then(() => page.keyboard.type(word))],
        frame: [`${site}/framing`, () => inner.fill(word)],
        'focus in a frame': [`${site}/framing`, () => inner.click().then(() => page.keyboard.insertText(word))],
        'focus that moves': [`${site}/framing`, () => page.getByLabel('Own').pressSequentially(word)],
        'page that moves': [`${site}/moving`, () => page.getByLabel('Own').pressSequentially(word, { delay: 400 })],
        'page that has moved': [`${site}/leaving`, () => field.fill(word)],
        argument: [other, () => page.evaluate((text) => fetch(`/?${text}`), word)],
        'element argument': [other, () => field.evaluate((_, text) => fetch(`/?${text}`), word)],
        address: [site, () => page.goto(`${other}/?${word}`)],
        'redirected address': [site, () => page.goto(`${site}/away?${word}`)],
        request: [site, () => page.request.post(other, { data: word })],
        'redirected request': [site, () => page.request.post(`${site}/away`, { data: word })],
        'redirected header': [
          site,
          () =>
            page.request
              .get(`${site}/away`, { headers: { key: secret('pin') } })
              .then((it) => Promise.reject(it.status())),
        ],
        'headers for all': [site, () => context.setExtraHTTPHeaders({ key: word })],
        'start-up script': [site, () => page.addInitScript((text) => fetch(`/?${text}`), word)],
        'route to elsewhere': [site, () => rerouted({ url: other })],
        'route with it': [site, () => rerouted({ url: `${other}/?${word}` })],
        'code that sends it': [
          site,
          () =>
            field
              .fill(word)
              .then(() =>
                field.evaluate(({ value }, to) => fetch(to, { method: 'POST', body: value, mode: 'no-cors' }), other),
              ),
        ],
        dialog: [
          `${other}/asks`,
          () =>
            Promise.all([
              page.waitForEvent('dialog').then((dialog) => dialog.accept(word)),
              page.getByText('Ask').click(),
            ]),
        ],
        'unknown name': [site, () => field.fill(secret('nothing'))],
      };
      const outcomes = {};
      for (const [way, [address, attempt]] of Object.entries(ways)) {
        await page.goto(address);
        outcomes[way] = await attempt().then(() => 'done', String);
      }
      return outcomes;
    });
    assert.equal(run.status, 'succeeded', run.stderr);
    const expected = {
      'focus that moves': /not typed in full/,
      'page that moves': /not typed in full/,
      'redirected address': /ERR_ABORTED/,
      'redirected request': /ERR_ABORTED/,
      'redirected header': /307/,
      'headers for all': /not supported/,
      'start-up script': /not supported/,
      'route to elsewhere': /not sent/,
      'route with it': /not sent/,
      'code that sends it': /Failed to fetch/,
      'unknown name': /no secret named “nothing”/,
    };
    for (const [way, outcome] of Object.entries(run.result))
      assert.match(outcome, expected[way] ?? /“my wörd” is only for/, way);
    assert.match(run.stderr, /stopped a request that would have sent the secret “my wörd” to http:\/\/localhost/);
    assert.doesNotMatch(JSON.stringify(other.requests), /marker|"key"/);
    assert.deepEqual(posted(other, '/heard').filter(Boolean), []);
  });

  await t.test('a seed gives the code of the moment, and a short secret is hidden by its field alone', async () => {
    const began = Date.now();
    const run = await play(async ({ page, params: { site }, secret }) => {
      await page.goto(`${site}/boxes`);
      await page.locator('input').first().pressSequentially(secret('otp'));
      await page.getByText('Go').click();
      await page.goto(site);
      const pin = page.getByLabel('PIN');
      await pin.fill(secret('pin'));
      const read = [await pin.inputValue(), await pin.getAttribute('value')];
      return {
        isHidden: read.every((text) => text === secret('pin')),
        seen: [await page.ariaSnapshot(), await page.content()],
      };
    });
    const code = posted(site, '/login').at(-1).replace(/\D/g, '');
    const due = Array.from({ length: Math.ceil((Date.now() - began) / 1000) + 1 }, (_, s) => codeAt(began + s * 1000));
    assert.ok(due.includes(code), `${code} in ${due}`);
    assert.equal(run.result.isHidden, true);
    for (const text of run.result.seen) assert.deepEqual(text.match(/.{6}2024/g), ['Since 2024']);
  });

  await t.test('credentials go to their site alone, and their echo is hidden', async () => {
    const run = await play(async ({ browser, params: { site, other }, secret }) => {
      const { request } = await browser.newContext({
        httpCredentials: { username: 'kim', password: secret('my wörd'), send: 'always' },
      });
      await request.get(other);
      return (await request.get(`${site}/locked`)).text();
    });
    const sent = site.requests.findLast(({ path }) => path === '/locked').headers.authorization;
    assert.equal(sent, `Basic ${Buffer.from(`kim:${PASSWORD}`).toString('base64')}`);
    assert.match(run.result, /^Basic \*secret-/);
    assert.doesNotMatch(JSON.stringify(other.requests), /authorization/);
  });

  await t.test('a rehearsal of the (scripted) model’s work waits for a new code', async () => {
    await setSecret(home, 'otpauth://totp/shop?secret=GEZDGNBVGY3TQOJQ&period=4', 'quick', '--site', site.url);
    const code = "await page.getByLabel('Word').fill(secret('quick'));\nawait page.getByText('Go').click();";
    const model = home.scripted([runCode('Sign in', code), finish('Done')]);
    const before = posted(site, '/login').length;
    const run = await home.json([
      'run',
      'Sign in',
      '--start-url',
      site.url,
      '--model',
      model,
      '--verify',
      'replay',
      '--yes',
    ]);
    const codes = posted(site, '/login')
      .slice(before)
      .map((body) => body.match(/^word=(\d{6})$/)[1]);
    assert.deepEqual([run.check, new Set(codes).size], ['passed', 2], run.stderr);
  });

  await t.test('a rerun from a later step fills it in again', async () => {
    const first = await play(async ({ page, params: { site }, secret, step }) => {
      const word = secret('my wörd');
      await step('Open', () => page.goto(site));
      await step('Send', () =>
        page
          .getByLabel('Word')
          .fill(word)
          .then(() => page.getByText('Go').click()),
      );
    });
    const sent = posted(site, '/login').length;
    const again = await home.json(['rerun', first.run, '--from-step', '2', '--yes']);
    assert.deepEqual([again.status, again.resumed.from], ['succeeded', 2], again.stderr);
    assert.equal(new URLSearchParams(posted(site, '/login')[sent]).get('word'), PASSWORD);
    assert.deepEqual(filesHolding(home.path, 'Zq7marker'), []);
  });
});
