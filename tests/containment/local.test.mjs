import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { IN_TERMINAL, until } from '../support/errand.mjs';
import { finish, runCode } from '../support/model-server.mjs';
import { listener, strictHome } from './rig.mjs';

const goTo = ({ page, step }, { url }) => step('Open', async () => (await page.goto(url)).status());

function assertAsks(run, address) {
  assert.deepEqual([run.exit, run.status, run.error?.code], [3, 'needs_user', 'needs_consent'], run.stderr);
  assert.ok(run.error.message.includes(`--allow-local ${address}`), run.error.message);
}

test('with no one there, an address that was not named ends the run and hears nothing', async (t) => {
  const [home, near, far] = [strictHome(t), await listener(t), await listener(t)];
  const ways = {
    'a redirect to another spelling': ({ page }, { near, port }) => page.goto(`${near}/?to=http://0x7f.1:${port}`),
    'a request, though its error is caught': ({ page }, { far }) => page.request.get(far).catch(() => 'caught'),
    'a picture': ({ page }, { near, far }) => page.goto(`${near}/?html=<img src=${far}>`),
    async 'a socket'({ page }, { near, port }) {
      await page.goto(near);
      await page.evaluate((port) => void new WebSocket(`ws://[::ffff:127.0.0.1]:${port}`), port);
      await page.waitForEvent('close');
    },
  };
  const known = { near: near.url, far: far.url, port: far.port };
  for (const [name, way] of Object.entries(ways)) {
    const script = home.script(`${way}`.replace(/^async '.*?'/, 'async function'), known);
    await t.test(name, async () => assertAsks(await home.json(['play', script, '--param', `a=${near.url}`]), far.host));
  }
  await t.test('a default in the script', async () => {
    const source = `export const meta = { params: { site: { type: 'url', default: '${far.url}' } } };
      export default ({ page, params }) => page.goto(params.site)`;
    assertAsks(await home.json(['play', home.write(source)]), far.host);
  });
  assert.deepEqual(far.heard, []);
});

test("a page's speculation rules fetch nothing, since they would not pass the lists", async (t) => {
  const [home, near, far] = [strictHome(t), await listener(t), await listener(t)];
  async function speculate({ page }, { near, far }) {
    await page.goto(near);
    await page.evaluate(async (far) => {
      const text = JSON.stringify({
        prefetch: [{ urls: [`${far}/fetched`] }],
        prerender: [{ urls: [`${far}/drawn`] }],
      });
      document.head.append(Object.assign(document.createElement('script'), { type: 'speculationrules', text }));
      // Nothing tells of a prefetch, so requests that begin later stand in for it.
      for (let round = 0; round < 20; round++) await fetch(`/${round}`).then(() => new Promise(requestAnimationFrame));
    }, far);
  }
  const run = await home.json([
    'play',
    home.script(speculate, { near: near.url, far: far.url }),
    '--param',
    `a=${near.url}`,
  ]);
  assert.deepEqual([run.status, far.heard], ['succeeded', []]);
});

test('a task names addresses in its words and its start, and they hold for its check and what follows', async (t) => {
  const [home, start, told] = [strictHome(t), await listener(t), await listener(t)];
  const code = `await page.goto('${told.url}/there');
    return page.evaluate(() => new Promise((heard, failed) => {
      const socket = new WebSocket('ws://${told.host}');
      Object.assign(socket, { onopen: () => socket.send('echo'), onmessage: (it) => heard(it.data), onerror: failed });
    }));`;
  const model = home.scripted([runCode('Go', code), finish('Done')]);
  const flags = ['--start-url', start.url, '--model', model, '--verify', 'replay'];
  const task = await home.json(['run', `Look at the printer (${told.host}).`, ...flags]);
  assert.deepEqual([task.error, task.check, task.result], [null, 'passed', 'echo']);

  const again = await home.json(['play', task.run]);
  const later = [again, await home.json(['play', again.run]), await home.json(['rerun', task.run, '--from-step', '2'])];
  for (const run of later) assert.deepEqual([run.error, run.result], [null, 'echo']);
  assertAsks(await home.json(['play', task.script]), start.host);
});

test('what was allowed is inherited, but not from an imported run', async (t) => {
  const [home, other, far] = [strictHome(t), strictHome(t), await listener(t)];
  const folder = join(home.path, 'exported');
  const script = home.script(goTo, far);
  const allowed = await home.json(['play', script, '--yes']);
  assert.equal((await home.json(['rerun', allowed.run, '--from-step', '1'])).result, 200);
  assert.equal((await home.json(['play', script, '--allow-local', far.host])).result, 200);

  const named = await home.json(['play', script, '--param', `site=${far.url}`, '-o', folder]);
  assert.equal(named.result, 200);
  await other.json(['import', folder]);
  const imported = await other.json(['play', named.run]);
  assertAsks(imported, far.host);
  assertAsks(await other.json(['play', imported.run]), far.host);
});

test('the practice site needs no naming', async (t) => {
  const home = strictHome(t);
  assert.equal((await home.json(['play', home.script(goTo, { url: await home.practice() })])).result, 200);
});

test('in a terminal the user is asked once for an address, and a no ends the run', async (t) => {
  const home = strictHome(t);
  for (const [answer, exit, requests] of [
    ['y', 0, 3],
    ['n', 1, 0],
  ]) {
    const far = await listener(t);
    const file = home.script(({ page }, { url }) => Promise.all([1, 2, 3].map(() => page.request.get(url))), far);
    const { child, output, done } = home.start(['play', file], { wrap: IN_TERMINAL });
    await until(() => output.stdout.includes('[y/N]'), 'the question');
    assert.deepEqual([output.stdout.includes(far.host), far.heard], [true, []]);
    child.stdin.write(`${answer}\n`);
    const ended = await done;
    assert.deepEqual([ended.exit, far.heard.length, ended.stdout.split('[y/N]').length], [exit, requests, 2]);
  }
});

test('a page of the internet is kept from local addresses with no question', async (t) => {
  // The test's proxy plays the internet, and would be sent the local address too.
  const [home, proxy, far] = [strictHome(t), await listener(t), await listener(t)];
  const script = home.script(async ({ page }, { url }) => {
    await page.goto('http://bank.invalid/');
    return page.evaluate((url) => fetch(url).catch(() => 'kept out'), url);
  }, far);
  const run = await home.json(['play', script, '-c', `emulation.proxy=${proxy.url}`]);
  assert.deepEqual([run.error, run.result, proxy.heard, far.heard], [null, 'kept out', ['http://bank.invalid/'], []]);
  assert.ok(run.stderr.includes(`kept bank.invalid from reaching ${far.host}`), run.stderr);
});

test('a name that leads the browser to a local address after all ends the run', async (t) => {
  const [home, far] = [strictHome(t), await listener(t)];
  const browser = process.env.ERRAND_BROWSER ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const ERRAND_BROWSER = home.write(
    `#!/bin/sh\nexec "${browser}" '--host-resolver-rules=MAP shop.invalid 127.0.0.1' "$@"`,
    'sh',
  );
  chmodSync(ERRAND_BROWSER, 0o755);
  const script = home.script(goTo, { url: `http://shop.invalid:${far.port}` });
  assertAsks(await home.json(['play', script], { env: { ERRAND_BROWSER } }), `shop.invalid:${far.port}`);
});
