import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { filesHolding } from '../support/files.mjs';
import { serve } from '../support/site.mjs';
import { at, clickAt, hoverAt, request, typeKeys } from './live.mjs';
import { KEYS, openWindow } from './window.mjs';

const html = (make) => (asked, response) =>
  response
    .setHeader('content-type', 'text/html')
    .end(`<!doctype html>${make(new URL(asked.url, 'http://site').searchParams)}`);

test('record by showing', async (t) => {
  let stock = [
    ['Steel', 30],
    ['Glass', 25],
    ['Glass', 25],
    ['Copper', 80],
    ['Tin', 9],
  ];
  let heads = ['Date', 'Amount'];
  const card = ([name, price]) =>
    `<div class="card css-1x9" style="height:80px"><h3 style="margin:0"><a href="/${name}">${name}</a></h3><span class="price">$${price}</span><button>Buy</button></div>`;
  const site = await serve(t, {
    '/': `<form action="/find"><input name="q" aria-label="Search" ${at(200, 60)}></form>`,
    '/find': html((query) => {
      const page = Number(query.get('page') ?? 0);
      const next = `<a ${stock.length > page * 2 + 2 ? `href="/find?page=${page + 1}"` : 'class="disabled"'} ${at(200, 500)}>Next</a>`;
      return `<dl><dt ${at(700, 60)}>Found</dt><dd ${at(900, 60)}>${stock.length} kettles</dd></dl>
        <div id="results" ${at(300, 200, 400, 160)}>${stock
          .slice(page * 2, page * 2 + 2)
          .map(card)
          .join('')}</div>${next}`;
    }),
    '/bills': html(() => {
      const row = (bill) => `<tr>${heads.map((head) => `<td>${bill[head]}</td>`).join('')}</tr>`;
      const rows = (...bills) => bills.map(([month, amount]) => row({ Date: month, Amount: amount })).join('');
      return `<table ${at(300, 160, 400, 120)}><caption>Bills</caption><thead><tr>${heads.map((head) => `<th>${head}`).join('')}</thead>
        <tbody>${rows(['May', 1], ['June', 2])}</tbody></table>
        <button ${at(200, 500)} onclick="fetch('/slow').then(() => { document.querySelector('tbody').innerHTML += '${rows(['July', 3])}'; this.remove(); })">Show more</button>
        <button ${at(800, 60)} onclick="count.value++">Plus</button><output id="count" ${at(800, 160)}>0</output>
        <form method="post" action="/pay"><button ${at(800, 300)}>Pay</button></form>`;
    }),
    '/slow': (_, response) => setTimeout(() => response.end(), 900),
    '/pay': 'Paid',
    '/door': `<form method="post" action="/login"><input type="password" name="word" aria-label="Password" ${at(200, 60)}></form>`,
    '/login': (asked, response, body) =>
      html(() => `<h1 ${at(200, 60)}>${body === 'word=tangerine77' ? 'Balance 12' : 'Wrong'}</h1>`)(asked, response),
  });
  const window = await openWindow(t);
  const shows = (path) =>
    window.waitFor(
      () => window.evaluate((end) => document.querySelector('.live input')?.value.includes(end), path),
      path,
    );
  const newest = async () => (await window.home.json(['runs', '--limit', '1'])).value[0];
  async function record(name, path) {
    await window.goTo('New task');
    await window.press('Record a chore');
    await window.type("The site's address", site.url + path);
    await window.type('Name (optional)', name);
    await window.picture('record-dialog');
    await window.press('Start recording', 'dialog');
    await shows(site.url.slice(7));
  }
  async function point(button, [x, y], name, within = 'main') {
    const place = () => window.evaluate(() => document.querySelector('.live-page').getBoundingClientRect().top);
    const before = within === 'main' && (await place());
    await window.press(button, within);
    await window.sees('Nothing is pressed on the page');
    if (before) assert.equal(Math.round(await place()), Math.round(before), 'the page stays under the mouse');
    await window.waitFor(
      () =>
        hoverAt(window, x, y)
          .then(() => window.text('.live-outline'))
          .then((it) => it.includes(name)),
      name,
    );
    await window.picture(`pointing-${name.replace(/\W/g, '')}`);
    await clickAt(window, x, y);
  }

  await t.test('a search, a value and a list over three pages become a script that reads today’s data', async () => {
    await record('Kettles', '/');
    await window.press('Finish');
    await window.sees(/Nothing is recorded yet[\s\S]*Collect a value/);
    await clickAt(window, 200, 60);
    await typeKeys(window, `kettle${KEYS.enter}`);
    await shows('/find');
    await point('Collect a value', [850, 50], '5 kettles');
    await window.sees('Collect this value', 'dialog');
    assert.equal(await window.valueOf('Call it'), 'Found');
    await window.picture('collect-value');
    await window.press('Collect', 'dialog');
    await point('Collect a list or table', [110, 130], '2 rows: Title, Price, Link');
    await window.sees('Collect 2 rows', 'dialog');
    await window.evaluate(() => document.querySelector('[aria-label="Collect Link"]').click());
    await point('Point at “Next”', [200, 500], 'Next', 'dialog');
    await window.sees('Presses “Next” until the last page', 'dialog');
    await window.sees('Collect 2 rows, and those on the next pages', 'dialog');
    await window.picture('collect-rows');
    await window.audit();
    await window.press('Collect', 'dialog');
    await window.sees('from every page');
    await window.picture('recording');
    await window.audit();
    await window.press('Discard…');
    await window.press('Keep recording', 'dialog');
    await window.press('Finish');
    await window.status('Done');
    await window.picture('recorded');

    const table = () => stock.map(([Title, price], place) => ({ '#': place + 1, Title, Price: `$${price}` }));
    const recorded = await newest();
    assert.deepEqual([recorded.check, recorded.result, recorded.rows], ['passed', { Found: '5 kettles' }, table()]);
    stock = [
      ['Clay', 12],
      ['Iron', 40],
      ['Gold', 900],
    ];
    const played = await window.home.json(['play', recorded.run]);
    assert.deepEqual([played.result, played.rows], [{ Found: '3 kettles' }, table()]);
    assert.deepEqual(
      played.steps.slice(1).map(({ title }) => title),
      ['Fill in “Search”, then press Enter', 'Collect “Found”', 'Collect “Results” from every page'],
    );
  });

  await t.test('a password becomes a secret, and the recording a skill', async () => {
    await record('Balance', '/door');
    await clickAt(window, 200, 60);
    await typeKeys(window, `tangerine77${KEYS.enter}`);
    await shows('/login');
    await point('Collect a value', [150, 60], 'Balance 12');
    await window.press('Collect', 'dialog');
    await window.press('Finish');
    await window.status('Done');
    const { run, check, script } = await newest();
    assert.equal(check, 'passed');
    assert.doesNotMatch(readFileSync(script, 'utf8'), /tangerine/);
    await window.sees('Save as skill');
    const saved = await window.home.run(['skills', 'save', run, '--name', 'Balance']);
    assert.doesNotMatch(saved.stdout + saved.stderr, /answer written in it/);
    assert.deepEqual((await window.home.json(['play', 'Balance'])).result, { Value: 'Balance 12' });
  });

  await t.test('quick clicks are counted, a table is read by its headings, and a payment is not repeated', async () => {
    await record('Bills', '/bills');
    await point('Collect a list or table', [150, 200], '2 rows: Date, Amount');
    await point('Point at “Next”', [200, 500], 'Show more', 'dialog');
    await window.press('Collect', 'dialog');
    const { run } = await newest();
    const click = (count) =>
      ['mouse_down', 'mouse_up'].map((type) => ({
        type,
        at: { x: 800 / 1280, y: 60 / 800 },
        held: 0,
        button: 'left',
        count,
      }));
    await request(window, { type: 'drive', run, gestures: [1, 2, 3, 4].flatMap(click) });
    await window.sees(/Clicked\s+Plus\s+4 times/);
    await point('Collect a value', [800, 160], '4');
    await window.press('Collect', 'dialog');
    await window.sees(/Collected\s+Count/);
    await clickAt(window, 800, 300);
    await shows('/pay');
    await window.press('Finish');
    await window.status('Done');
    const payments = () => site.requests.filter(({ path }) => path === '/pay').length;
    const { check, script } = await newest();
    assert.deepEqual([check, payments()], ['partial', 1]);
    assert.match(readFileSync(script, 'utf8'), /step\.once\('Click “Pay”'/);

    heads = ['Amount', 'Date'];
    const played = await window.home.json(['play', run, '--yes']);
    assert.deepEqual(
      [played.result, played.rows.map((row) => row.Date), payments()],
      [{ Count: '4' }, ['May', 'June', 'July'], 2],
    );
    heads = ['Day', 'Amount'];
    assert.match((await window.home.json(['play', run, '--yes'])).error.message, /no longer has a column “Date”/);
  });

  await t.test('removed actions leave the script, and what they sent is still counted', async () => {
    const payments = () => site.requests.filter(({ path }) => path === '/pay').length;
    const before = payments();
    async function remove(words) {
      await window.sees(words, '.turn li:last-child');
      await window.press('Remove the last action');
      await window.waitFor(async () => !words.test(await window.text('.turn ol')), `${words} to go`);
    }
    await record('Strays', '/bills');
    await window.sees('Opened', '.turn');
    assert.doesNotMatch(await window.text('.turn'), /Remove the last action/);
    const { run } = await newest();
    const opening = await request(window, { type: 'by_hand', request: { type: 'remove', run, place: 0 } });
    assert.match(opening.failure.message, /nothing was removed/);
    await point('Collect a value', [800, 160], '0');
    await window.press('Collect', 'dialog');
    await remove(/Collected/);
    await window.sees('not undone on the page');
    await clickAt(window, 800, 60);
    await window.sees(/Clicked\s+Plus/);
    assert.doesNotMatch(await window.text('.turn'), /not undone/);
    await point('Collect a value', [800, 160], '1');
    await window.press('Collect', 'dialog');
    await window.sees(/Collected\s+Count/);
    await clickAt(window, 800, 300);
    await shows('/pay');
    await remove(/Pay/);
    await window.sees(/Sent 1 change to the site.*stays sent/s, '.turn');
    await window.picture('recording-removed');
    await window.audit();
    await window.press('Finish');
    await window.status('Done');
    const { script, result } = await newest();
    assert.doesNotMatch(readFileSync(script, 'utf8'), /Pay/);
    assert.deepEqual([result, payments()], [{ Count: '1' }, before + 1]);
    await window.sees('Sent 1 change to the site', '.turn');
    await window.press('Details');
    await window.sees(/Changes sent to sites\s+1/);
  });

  await t.test('a discarded recording does not say that anything is kept', async () => {
    await record('Second thoughts', '/');
    await window.press('Discard…');
    await window.press('Discard', 'dialog');
    await window.sees('The recording was discarded, so there is nothing to play.', '[aria-label=Ending]');
    await window.picture('recording-discarded');
  });

  await t.test('a private recording writes nothing down, until it is saved as a skill', async () => {
    stock = [['Pagemarker', 5]];
    writeFileSync(join(window.home.path, 'settings.toml'), 'private = true');
    await record('Hidden', '/find');
    await clickAt(window, 110, 130);
    await shows('/Pagemarker');
    await window.press('Finish');
    await window.status('Done');
    await window.sees(/steps, pictures and script are not saved/);
    await window.picture('private-recording');
    assert.deepEqual(filesHolding(window.home.path, 'Pagemarker'), []);
    await window.press('Save as skill');
    await window.press('Save and check', 'dialog');
    await window.waitFor(
      () => filesHolding(window.home.path, 'Pagemarker').includes('skills/hidden/skill.js'),
      'the skill',
    );
  });
});
