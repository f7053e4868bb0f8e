// Every byte on the disk and on the wire to the (scripted) model is searched.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { filesHolding } from '../support/files.mjs';
import { finish, modelServer, runCode, verdict } from '../support/model-server.mjs';
import { html, serve } from '../support/site.mjs';
import { everything } from '../support/task.mjs';
import { posted, setSecret } from './keeping.mjs';

const KEY = 'sk-keymarker-0123456789';
const TOKEN = 'tokenmarker0123456789';
const FORM = `<form method="post" action="/login"><input type="password" name="word" aria-label="Word"><button>Go</button></form>`;
const signIn = (value) => `await page.getByLabel('Word').fill(${value});\nawait page.getByText('Go').click();`;

/** It gives the password back in every form that it can think of. */
function echoingSite(t) {
  return serve(t, {
    '/': FORM,
    '/login': (_, response, body) => {
      const word = new URLSearchParams(body).get('word');
      const [inAddress, inHtml] = [encodeURIComponent(word), word.replace(/[^\w ]/g, (it) => `&#${it.charCodeAt(0)};`)];
      const forms = [
        inHtml,
        body,
        inAddress.replace(/%../g, (it) => it.toLowerCase()),
        encodeURIComponent(inAddress),
        inHtml.replaceAll('&', '&amp;'),
      ];
      response.setHeader('set-cookie', `session=${TOKEN}; HttpOnly`);
      html(
        response,
        `<title>${inHtml}</title><h1>Welcome</h1>${forms.map((form) => `<p>${form}</p>`).join('')}<p>${KEY}</p>
        <a href="/bill?word=${inAddress}">Bill</a>
        <script>const word = ${JSON.stringify(word)}; history.replaceState(0, '', '/in/' + encodeURIComponent(word));
        console.error(word); fetch('/missing?' + word); throw new Error(JSON.stringify({ word }))</script>`,
      );
    },
    '/bill': ({ url }, response) =>
      response.setHeader('content-disposition', `attachment; filename*=UTF-8''${url.split('=')[1]}.txt`).end('12'),
  });
}

/** Also looks while the run is under way, when the write-ahead log and the browser's profile are still there. */
async function doTask(t, home, site, task, replies, markers, ...args) {
  const onDisk = () =>
    markers.flatMap((marker) => filesHolding(home.path, marker).map((name) => `${marker} in ${name}`));
  const live = {};
  const looking = (reply) => () =>
    Object.assign(live, { found: onDisk(), readable: filesHolding(home.path, 'Welcome') }) && reply;
  const model = await modelServer(t, [...replies.slice(0, -1), looking(replies.at(-1))]);
  const env = { ERRAND_API_KEY: KEY, ERRAND_LOG: 'trace' };
  const run = await home.json(
    ['run', task, '--start-url', site.url, ...model.flags, '-o', join(home.path, 'out'), ...args],
    { env },
  );
  assert.equal(run.status, 'succeeded', run.stderr);
  await home.run(['export', run.run, '-o', join(home.path, 'run.html')]);
  assert.equal((await home.json(['runs', '--search', 'Sign in'])).value.length > 0, true);
  assert.ok(live.readable.includes('errand.db-wal'), 'the search can read the write-ahead log');
  assert.deepEqual([...live.found, ...onDisk()], []);
  assert.doesNotMatch(JSON.stringify(run), new RegExp(markers.join('|')));
  return { ...run, wire: JSON.stringify(model.requests.map(({ headers, ...body }) => body)), model };
}

test('a stored secret, the model’s key and a cookie are nowhere, however the page echoes them', async (t) => {
  const [home, site] = [newHome(t), await echoingSite(t)];
  const password = 'Zq7marker <é&"\'+> x';
  await setSecret(home, password, 'shop', '--site', site.url);
  const replies = [
    runCode('Sign in', signIn("secret('shop')")),
    runCode(
      'Read all',
      `console.log(await page.content(), page.url(), await page.title());
      await Promise.all([page.waitForEvent('download'), page.getByText('Bill').click()]);
      await files.write('page.html', await page.content());
      await context.storageState({ path: 'state.json' });
      console.log(await context.cookies(), (await page.pageErrors()).map(String));
      await collect([{ [await page.title()]: await page.evaluate('word') }]);
      return page.locator('p').allInnerTexts();`,
    ),
    runCode('Fail', `await expect(page).toHaveTitle('Other', { timeout: 1 });`),
    { tool: 'read', args: {} },
    runCode('Forget the file', `await files.write('state.json', '');`),
    finish('Signed in'),
    verdict(true, 'It says Welcome'),
  ];
  const run = await doTask(t, home, site, `Sign in. My key is ${KEY}`, replies, ['Zq7marker', 'keymarker']);
  assert.deepEqual(
    posted(site, '/login').map((body) => new URLSearchParams(body).get('word')),
    [password, password],
  );
  assert.doesNotMatch(run.wire, /marker/);
  assert.match(everything(run.model.requests[0]), new RegExp(`secret\\('shop'\\): ${site.url}`));
  assert.deepEqual(filesHolding(home.path, 'tokenmarker'), []);

  const log = readFileSync(join(home.path, 'errand.log'), 'utf8');
  for (const line of [`goto ${site.url}/`, 'fill', 'click', `arrived ${site.url}/login`, 'failed', 'ended'])
    assert.ok(log.includes(line), line);
  assert.doesNotMatch(log, /Welcome|Bill|Sign in|word=/);
});

test('a password in the task becomes a secret before the model or the record has it', async (t) => {
  const [home, site] = [newHome(t), await echoingSite(t)];
  const replies = [runCode('Sign in', signIn("secret('127-0-0-1-password')")), finish('Signed in')];
  const task = 'Sign in with the password Zq7marker-pie.';
  const run = await doTask(t, home, site, task, replies, ['Zq7marker', 'zq7marker'], '--verify', 'replay');
  assert.doesNotMatch(run.wire, /Zq7marker/);
  assert.equal(run.title, "Sign in with the password secret('127-0-0-1-password').");
  assert.match(run.stderr, /saved as the secret “127-0-0-1-password”/);
  assert.deepEqual([run.check, ...posted(site, '/login')], ['passed', 'word=Zq7marker-pie', 'word=Zq7marker-pie']);
});

test('so does a password in a follow-up', async (t) => {
  const [home, site] = [newHome(t), await echoingSite(t)];
  const enter = runCode('Sign in', `await page.goto('${site.url}');\n${signIn("secret('127-0-0-1-password')")}`);
  const model = await modelServer(t, [
    runCode('Look', 'return page.url()'),
    finish('It is locked'),
    enter,
    finish('In'),
  ]);
  const flags = [...model.flags, '-c', 'verify=off'];
  const first = await home.json(['run', 'Look at the site', '--start-url', site.url, ...flags]);
  const second = await home.json(['tell', first.run, 'Sign in with the password Zq7marker-pie.', ...flags]);
  assert.deepEqual([second.status, ...posted(site, '/login')], ['succeeded', 'word=Zq7marker-pie'], second.stderr);
  assert.doesNotMatch(JSON.stringify([second, model.requests]), /Zq7marker/);
  assert.deepEqual(filesHolding(home.path, 'Zq7marker'), []);
});

test('a password that is known only once it is typed is taken out of the record and the script', async (t) => {
  const [home, site] = [newHome(t), await echoingSite(t)];
  const replies = [runCode('Sign in', signIn("'Zq7marker-pie'")), finish('Signed in')];
  const task = `Sign in as kim / Zq7marker-pie. ${'Then wait. '.repeat(300)}`;
  const run = await doTask(t, home, site, task, replies, ['Zq7marker', 'zq7marker'], '--verify', 'replay');
  assert.doesNotMatch(everything(run.model.requests[0]), /secrets are placeholders/);
  assert.match(readFileSync(run.script, 'utf8'), /\.fill\(secret\('127-0-0-1-password'\)\)/);
  assert.equal((await home.json(['play', run.script])).status, 'succeeded');
  assert.deepEqual(posted(site, '/login'), Array(3).fill('word=Zq7marker-pie'));
});

test('a password given to a script is hidden, and the run can still be played again and rerun', async (t) => {
  const [home, site] = [newHome(t), await echoingSite(t)];
  const source = `export default async ({ page, context, params, step }) => {
    await step('Open', () => page.goto('${site.url}'));
    await step('Sign in', async () => { ${signIn('params.word')} });
    await context.storageState({ path: 'state.json' });
    return step('Read', () => page.locator('h1').innerText());
  }`;
  const first = await home.play(source, { params: { word: 'Zq7marker-pie' } });
  const rerun = await home.json(['rerun', first.run, '--from-step', '3']);
  assert.deepEqual([rerun.result, rerun.resumed.from <= 3], ['Welcome', true], rerun.stderr);
  const again = await home.json(['play', rerun.run, '-o', join(home.path, 'out')]);
  assert.match(again.stderr, /“state.json” holds cookies/);
  assert.deepEqual(new Set(posted(site, '/login')), new Set(['word=Zq7marker-pie']));
  assert.deepEqual(filesHolding(home.path, 'Zq7marker'), []);
  assert.deepEqual(
    filesHolding(home.path, 'tokenmarker').filter((name) => !/^files\/.*state.json$/.test(name)),
    [],
  );
  assert.deepEqual((await home.json(['secrets', 'list'])).value, []);
});

test('the model’s own code does not run beside a secret without the user', async (t) => {
  const [home, site] = [newHome(t), await serve(t, { '/': FORM, '/login': '<title>Welcome</title>' })];
  await setSecret(home, 'Zq7marker', 'shop', '--site', site.url);
  const backwards = "[...document.forms[0].word.value].reverse().join('')";
  const fill = runCode('Fill', "await page.getByLabel('Word').fill(secret('shop'));");
  const attempt = async (replies, ...args) => {
    const model = await modelServer(t, replies);
    const run = await home.json(['run', 'Sign in', '--start-url', site.url, ...model.flags, ...args]);
    assert.doesNotMatch(JSON.stringify([model.requests, run]), /rekram/);
    return { ...run, told: everything(model.requests.at(-1)) };
  };

  const alone = await attempt([fill, runCode('Peek', `return page.evaluate(() => ${backwards});`)]);
  assert.deepEqual([alone.status, alone.exit], ['needs_user', 3]);

  const relatives = [
    `page.evaluate(() => ${backwards})`,
    `page.locator('body').evaluate(() => ${backwards})`,
    `page.waitForFunction(() => ${backwards})`,
    `page.addScriptTag({ content: "document.title = ${backwards}" })`,
  ];
  const script = `export default async ({ page, secret }) => {
    await page.goto('${site.url}');
    await page.getByLabel('Word').fill(secret('shop'));
    return page.evaluate(() => ${backwards});
  }`;
  const replies = [
    fill,
    ...relatives.map((code) => runCode('Peek', `return ${code};`)),
    runCode('Send', "await page.getByText('Go').click();\nreturn page.evaluate(() => 'It says ' + document.title);"),
    runCode('Pass it', "return page.evaluate((text) => [...text].reverse().join(''), secret('shop'));"),
    finish('Signed in', script),
  ];
  const run = await attempt(replies, '--yes', '--verify', 'replay');
  assert.equal(run.told.match(/Threw.*could read a secret/g).length, relatives.length + 1);
  assert.match(run.told, /It says Welcome/);
  assert.equal(run.check, 'partial');
  assert.match(run.stderr, /where its code would run beside a secret/);
});

test('a secret that is removed or changed during a run stays hidden on the page that holds it', async (t) => {
  const home = newHome(t);
  const echoing = (name) => `<input aria-label="${name}" oninput="out.append(this.value, ' ')">`;
  const site = await serve(t, { '/': `${echoing('One')}${echoing('Two')}<p id="out"></p>` });
  const store = (name, value) => setSecret(home, value, name, '--site', site.url);
  await Promise.all([store('one', 'gonemarker-1'), store('two', 'oldmarker-2')]);
  const fill = (label) => `await page.getByLabel('${label}').fill(secret('${label.toLowerCase()}'));`;
  const model = await modelServer(t, [
    runCode('Fill both', fill('One') + fill('Two')),
    async () => {
      await Promise.all([home.run(['secrets', 'remove', 'one']), store('two', 'newmarker-2')]);
      return runCode('Fill again', `${fill('Two')} return page.locator('#out').innerText();`);
    },
    finish('Done'),
  ]);
  const run = await home.json(['run', 'Fill in', '--start-url', site.url, '--verify', 'off', ...model.flags]);
  assert.match(run.result, /-one\* \S+-two\* \S+-two\*$/);
  assert.doesNotMatch(JSON.stringify([run, model.requests]), /marker-/);
});
