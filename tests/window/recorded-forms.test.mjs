// What a person does not notice while recording a form: a second try, and a dropdown that was right already.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { html, serve } from '../support/site.mjs';
import { at, clickAt, request, typeKeys } from './live.mjs';
import { KEYS, openWindow } from './window.mjs';

const KEEP = 'Keep only the last try';

test('recorded forms', async (t) => {
  const claims = [];
  let month = 'May';
  const form = (title) => `<title>${title}</title><select aria-label="Language"><option>English<option>Dutch</select>
    <form method="post"><input name="payee" aria-label="Payee" ${at(200, 160)}>
    <label>Category <select name="category"><option>Travel<option>Meals</select></label>
    <select name="month" aria-label="Month"><option>${month}<option>Earlier</select>
    <select name="project" aria-label="Project"><option><option>Roof</select>
    <select aria-label="Unseen" hidden><option>A<option>B</select>
    <input name="amount" aria-label="Amount" ${at(200, 260)}><button ${at(200, 360)}>Submit claim</button></form>`;
  const site = await serve(t, {
    '/claim': ({ method }, response, body) => {
      const claim = Object.fromEntries(new URLSearchParams(body));
      if (!/^\d+\.\d\d$/.test(claim.amount)) return html(response, form(method === 'POST' ? 'Refused' : 'New claim'));
      claims.push(claim);
      html(response, '<title>Received</title>');
    },
    '/door': ({ method }, response, body) => {
      const { user = '', word } = Object.fromEntries(new URLSearchParams(body));
      if (user === 'office' && word === 'tangerine77') return html(response, '<title>Welcome</title>');
      html(
        response,
        `<title>${method === 'POST' ? 'Refused' : 'Door'}</title><form method="post">
        <input name="user" aria-label="User" value="${user}" ${at(200, 160)}>
        <input name="word" type="password" aria-label="Password" ${at(200, 260)}>
        <button ${at(200, 360)}>Sign in</button></form>`,
      );
    },
  });
  const window = await openWindow(t);
  async function reaches(title) {
    await window.sees(title, '.live-tabs');
    await window.waitFor(() => window.evaluate(() => document.querySelector('.live-bar').ariaBusy === 'false'), title);
  }
  async function record(name, path, title) {
    await window.goTo('New task');
    await window.press('Record a chore');
    await window.type("The site's address", site.url + path);
    await window.type('Name (optional)', name);
    await window.press('Start recording', 'dialog');
    await reaches(title);
  }
  async function fill(y, text) {
    await clickAt(window, 200, y);
    await typeKeys(window, text);
  }
  const newest = async () => (await window.home.json(['runs', '--limit', '1'])).value[0].run;
  const isGone = (within) =>
    window.waitFor(async () => !(await window.text(within)).includes(KEEP), 'the warning to go');

  await t.test('a refused claim is sent once, and an untouched dropdown varies only if it is ticked', async () => {
    await record('Claim', '/claim', 'New claim');
    for (const [amount, outcome] of [
      ['7,00', 'Refused'],
      ['7.00', 'Received'],
    ]) {
      await fill(160, 'Travel');
      await fill(260, amount);
      await clickAt(window, 200, 360);
      await reaches(outcome);
    }
    await window.press('Finish');
    await window.sees('the same form twice, in steps 2 and 3', '[aria-label=Ending]');
    await window.picture('sent-twice');
    assert.match(
      (await window.home.run(['skills', 'save', await newest(), '--dry-run'])).stderr,
      /the same form twice/,
    );

    await window.press('Save as skill');
    await window.sees(/the same form twice.*takes out step 2.*7,00/s, 'dialog');
    await window.picture('save-sent-twice');
    const tick = (name) =>
      window.evaluate((name) => {
        const rows = [...document.querySelectorAll('.save-value')];
        rows.find((row) => row.querySelector('span').textContent.startsWith(`${name} ·`)).click();
      }, name);
    await tick('Payee');
    await window.press(KEEP, 'dialog');
    await isGone('dialog');
    const offered = (await window.texts('.save-value span')).map((text) => text.split(' ·')[0]);
    assert.deepEqual(offered, ['Address', 'Payee', 'Amount', 'Category', 'Month']);
    await window.sees('Nothing was chosen in “Project”', 'dialog');
    assert.doesNotMatch(await window.text('.change-bar'), /Go on/);
    await tick('Category');
    await window.picture('save-untouched');
    await window.press('Save and check', 'dialog');
    await window.sees(/Partly checked|Verified/, '[aria-label=Grade]');

    month = 'June';
    await window.home.json(['play', 'Claim', '--yes', '--param', 'payee=Cafe', '--param', 'category=Meals']);
    assert.deepEqual(claims, [
      { payee: 'Travel', category: 'Travel', month: 'May', project: '', amount: '7.00' },
      { payee: 'Cafe', category: 'Meals', month: 'June', project: '', amount: '7.00' },
    ]);
  });

  await t.test('after a wrong password, the last try gets the name that the site had kept', async () => {
    await record('Door', '/door', 'Door');
    await fill(160, 'office');
    await fill(260, 'clementine');
    await clickAt(window, 200, 360);
    await reaches('Refused');
    await fill(260, `tangerine77${KEYS.enter}`);
    await reaches('Welcome');
    await window.press('Finish');
    await window.sees('keep their earlier values', '[aria-label=Ending]');
    await window.picture('signed-in-twice');
    await window.press(KEEP);
    await isGone('[aria-label=Ending]');
    await window.picture('last-try-kept');
    site.requests.length = 0;
    await window.home.json(['play', await newest(), '--yes']);
    const sent = site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);
    assert.deepEqual(sent, ['user=office&word=tangerine77']);
  });

  await t.test('only the same form counts, and nothing is taken out that the last try may need', async () => {
    const fill = (name, text = 'x') => `await page.getByLabel('${name}').fill('${text}');`;
    const click = (name) => `await page.getByRole('button', { name: '${name}' }).click();`;
    const send = (...fields) => [...fields, click('Next')];
    async function read(...steps) {
      const kind = (lines) => (lines.includes(click('Buy')) ? 'step.once' : 'step');
      const code = steps
        .map((lines) => `await ${kind(lines)}('Do', async () => {\n${lines.join('\n')}\n});`)
        .join('\n');
      const path = window.home.write(`export default async ({ page, step }) => {\n${code}\n};\n`);
      const fix = (fix) => request(window, { type: 'fix', script: { type: 'file', value: path }, fix });
      const keep = (step) => fix({ type: 'edit', edit: { type: 'keep_last_try', step }, base: null, anyway: false });
      const { repeats } = (await fix({ type: 'read' })).value.value;
      return { path, keep, found: repeats.map((it) => [it.step, it.can_keep_last]) };
    }
    assert.deepEqual((await read(send(fill('Name')), send(fill('Town')), send())).found, []);

    const chosen = await read(send(fill('Name')), [click('Kind')], [click('Meals')], send(fill('Name')));
    assert.deepEqual(chosen.found, [[3, false]]);
    assert.equal((await chosen.keep(3)).failure.code, 'bad_request');

    const basket = await read(send(fill('Search')), [click('Buy')], send(fill('Search')));
    assert.deepEqual(basket.found, [[2, false]]);

    const tries = ['one', 'two', 'three'].map((text) => send(fill('Name', text)));
    const thrice = await read(tries[0], ['await page.goBack();'], tries[1], [click('OK')], tries[2]);
    assert.deepEqual(thrice.found, [[4, true]]);
    await thrice.keep(4);
    assert.deepEqual(readFileSync(thrice.path, 'utf8').match(/await page.*/g), tries[2]);
  });
});
