import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { browsersOf } from '../support/browser.mjs';
import { newHome, until } from '../support/errand.mjs';
import { html, serve } from '../support/site.mjs';
import { asScript } from './play.mjs';

const options = { skip: process.platform !== 'linux' && 'finds processes in /proc' };

/** Starts a run that then waits without end for `wait`. */
async function stuck(t, wait, env) {
  const [home, site] = [newHome(t), await serve(t, { '/': 'Hello' })];
  const body = `async ({ page, params }) => {
    await page.goto(params.site);
    await Promise.all([${wait}, page.evaluate(() => { fetch('/waiting'); })]);
  }`;
  const flags = ['--param', `site=${site.url}`, '--yes', '--json'];
  const running = home.start(['play', home.write(asScript(body)), ...flags], { env });
  await until(() => site.requests.some(({ path }) => path === '/waiting'), 'the script to wait');
  return { home, ...running };
}

const waits = {
  'an action': "page.getByText('Never').click({ timeout: 0 })",
  'an evaluation': 'page.evaluate(() => new Promise((never) => { window.kept = never; }))',
  'a wait for an event': "page.waitForEvent('popup', { timeout: 0 })",
};

for (const [what, wait] of Object.entries(waits)) {
  for (const [victim, type, words] of [
    ['crashed tab', 'renderer', /tab crashed/],
    ['killed browser', undefined, /browser closed/],
  ]) {
    test(`a ${victim} ends ${what} that has no time limit`, options, async (t) => {
      const { home, done } = await stuck(t, wait);
      for (const { id } of browsersOf(home).filter((each) => each.type === type)) process.kill(id, 'SIGKILL');
      const { error } = JSON.parse((await done).stdout);
      assert.equal(error.code, 'browser_crashed');
      assert.match(error.message, words);
    });
  }
}

test("a crash's dump of memory is not kept, with the user's own browser or with Errand", options, async (t) => {
  const settings = newHome(t).path;
  const { home, done } = await stuck(t, waits['an action'], { XDG_CONFIG_HOME: settings });
  for (const { id } of browsersOf(home).filter(({ type }) => type === 'renderer')) process.kill(id, 'SIGABRT');
  assert.equal(JSON.parse((await done).stdout).error.code, 'browser_crashed');
  const left = [settings, home.path].flatMap((folder) => readdirSync(folder, { recursive: true }));
  assert.deepEqual(
    left.filter((path) => /crash|\.dmp$/i.test(path)),
    [],
  );
});

for (const victim of ['browser', 'Errand']) {
  test(`a killed ${victim} leaves nothing of the browser's in the temporary folder`, options, async (t) => {
    const TMPDIR = newHome(t).path;
    const { home, child, done } = await stuck(t, waits['an action'], { TMPDIR });
    const [browser] = browsersOf(home).filter(({ type }) => !type);
    const profile = join(home.path, 'profiles', readdirSync(join(home.path, 'profiles')).sort()[0]);
    // Chromium makes files beside its socket's folder, and unlinks most a moment later.
    const own = join(readlinkSync(join(profile, 'SingletonSocket')), '../..');
    writeFileSync(join(own, '.org.chromium.Chromium.unlinked-too-late'), '');
    assert.equal(statSync(own).mode & 0o077, 0);
    process.kill(victim === 'browser' ? browser.id : child.pid, 'SIGKILL');
    await done;
    if (victim === 'Errand') {
      await until(() => browsersOf(home).length === 0, 'the browser to end');
      await home.play('export default ({ page }) => page.title()');
    }
    assert.equal(existsSync(own), false);
    assert.deepEqual(readdirSync(TMPDIR), []);
  });
}

test("a temporary folder whose path is too long for the browser's socket does not stop a run", options, async (t) => {
  const home = newHome(t);
  const TMPDIR = join(newHome(t).path, 'long'.repeat(20));
  mkdirSync(TMPDIR);
  const script = home.write('export default ({ page }) => page.evaluate(() => 6 * 7)');
  assert.equal((await home.json(['play', script], { env: { TMPDIR } })).result, 42);
});

test('a sheet ends though its browsers are killed while rows wait their turn, and as they end', options, async (t) => {
  const home = newHome(t);
  const fatal = new Set(['/?1', '/done?4']);
  function answer({ url }, response) {
    html(response, 'Hello');
    if (!fatal.delete(url)) return;
    for (const { id } of browsersOf(home).filter(({ type }) => !type)) {
      // A helper that is just being forked looks like a browser, and goes with its parent.
      try {
        process.kill(id, 'SIGKILL');
      } catch {}
    }
  }
  const site = await serve(t, { '/': answer, '/done': answer });
  const script = home.write(`export const meta = { params: { n: { type: 'number' } } };
    export default async ({ page, params: { n } }) => {
      await page.goto('${site.url}/?' + n, { timeout: 0 });
      await page.evaluate((path) => { fetch(path); }, '/done?' + n);
      return n;
    };`);
  const rows = home.write('n\n1\n2\n3\n4\n5', 'csv');
  const play = (...args) => home.json(['play', script, '--rows', rows, '--at-once', '2', '--pace', '0.3', ...args]);
  const { batch } = await play();
  assert.deepEqual(new Set(batch.rows.flatMap(({ error }) => error?.code ?? [])), new Set(['browser_crashed']));
  fatal.clear();
  assert.deepEqual((await play('--retry-failed')).result, [1, 2, 3, 4, 5]);
});

test('no browser outlives a killed Errand, and the next run clears its profile away', options, async (t) => {
  const { home, child } = await stuck(t, waits['an action']);
  assert.ok(browsersOf(home).length > 1);
  const profile = /--user-data-dir=([^\0 ]+)/.exec(readFileSync(`/proc/${browsersOf(home)[0].id}/cmdline`, 'utf8'))[1];
  child.kill('SIGKILL');
  await until(() => browsersOf(home).length === 0, 'the browser to end');
  assert.ok(existsSync(profile));

  assert.equal((await home.play('export default ({ page }) => page.title()')).status, 'succeeded');
  assert.deepEqual(readdirSync(join(profile, '..')), []);
  assert.deepEqual(browsersOf(home), []);
});
