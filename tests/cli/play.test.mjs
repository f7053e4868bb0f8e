import assert from 'node:assert/strict';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { browserEnvironment } from '../support/browser.mjs';
import { newHome } from '../support/errand.mjs';
import { deadAddress, serve } from '../support/site.mjs';

const SEARCH = `<title>Shop</title><form action="/found"><input name="q" aria-label="Search"><button>Go</button></form>`;
const SCRIPT = `export const meta = {
  name: 'Find a price',
  params: { site: { type: 'url' }, query: { type: 'string', default: 'kettle' }, most: { type: 'number', default: 1 } },
};
export default async function ({ page, params, step, files }) {
  await step('Open the shop', () => page.goto(params.site));
  const price = await step(\`Search for \${params.query}\`, async () => {
    await page.getByLabel('Search').fill(params.query);
    await step('An inner step', () => page.getByRole('button', { name: 'Go' }).click());
    console.log('searched');
    return page.locator('.price').innerText();
  });
  await files.write('price.txt', price);
  return { price, most: params.most };
}`;
const shop = (t) => serve(t, { '/': SEARCH, '/found': '<p class="price">$24.90</p>' });

test('a script plays, and its report is the same from play, show and runs', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const run = await home.play(SCRIPT, { params: { site: site.url, most: '40' } });
  assert.equal(run.exit, 0, run.stderr);
  assert.deepEqual(run.value, {
    ...run.value,
    status: 'succeeded',
    check: 'none',
    answer: null,
    result: { price: '$24.90', most: 40 },
    steps: [
      { title: 'Open the shop', status: 'succeeded' },
      { title: 'Search for kettle', status: 'succeeded' },
    ],
    error: null,
    usage: { model_calls: 0, input_tokens: 0, output_tokens: 0, cost: 0 },
  });
  assert.equal(readFileSync(run.script, 'utf8'), SCRIPT);
  assert.equal(readFileSync(join(run.files, 'price.txt'), 'utf8'), '$24.90');
  assert.match(run.stderr, /1\. Open the shop.*2\. Search for kettle.*> searched/s);

  const again = await home.json(['play', run.run, '--param', 'query=mug']);
  assert.deepEqual([again.steps[1].title, again.result.most], ['Search for mug', 40]);
  assert.deepEqual((await home.json(['show', run.run])).value, run.value);
  assert.deepEqual((await home.json(['runs'])).value, [again.value, run.value]);
  const { stdout } = await home.run(['show', run.run]);
  assert.match(stdout, /Typed “kettle” into “Search”\n.*Clicked “Go”/);
  assert.match(stdout, /> searched\n\s+> .*\$24\.90/);
});

test('a run is written to a folder with a picture for each step, and never over another', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const folder = join(home.path, 'out');
  const options = { params: { site: site.url }, args: ['-o', folder] };
  const [first, second] = [await home.play(SCRIPT, options), await home.play(SCRIPT, options)];
  const read = (...path) => JSON.parse(readFileSync(join(folder, ...path, 'trajectory.json')));
  assert.deepEqual([read().report.run, read(second.run).report.run], [first.run, second.run]);
  const pictures = read().timeline.map((card) => card.body.value.picture);
  assert.equal(pictures[1].url, `${site.url}/found?q=kettle`);
  assert.notEqual(pictures[0].id, pictures[1].id);
  for (const { id } of pictures) assert.ok(existsSync(join(folder, 'screenshots', `${id}.jpg`)));
  assert.deepEqual(readdirSync(join(folder, 'files')), ['price.txt']);
  assert.match(read().timeline[1].body.value.code, /^const price = await step/);
});

test('a wrong call exits with 2, says what to do, and leaves no run', async (t) => {
  const home = newHome(t);
  const file = home.write(SCRIPT);
  const site = ['--param', 'site=http://127.0.0.1:1'];
  const cases = [
    [['play', file], 'bad_parameter', /needs a value for “site”.*web address/],
    [['play', file, ...site, '--param', 'most=many'], 'bad_parameter', /“most” cannot be “many”.*a number/],
    [['play', file, ...site, '--param', 'qery=mug'], 'bad_parameter', /no parameter “qery”.*site, query, most/],
    [['play', file, '--param', 'site'], 'bad_request', /KEY=VALUE/],
    [['play', file, '-c', 'max_stps=1'], 'bad_settings', /max_stps/],
    [['play', join(home.path, 'absent.js')], 'not_found', /no script at/],
    [['show', 'absent'], 'not_found', /no run “absent”/],
    [['run', 'Find a kettle'], 'no_model', /--model/],
    [['run', ' ', '--model', home.scripted([])], 'bad_request', /empty/],
    [['run', 'Go', '--model', 'gpt'], 'bad_settings', /compatible/],
    [['run', 'Go', '--model', home.scripted([]), '--start-url', 'the shop'], 'bad_request', /not a web address/],
  ];
  for (const [args, code, words] of cases) {
    const { exit, error } = await home.json(args);
    assert.deepEqual([exit, error.code], [2, code], args.join(' '));
    assert.match(error.message, words);
  }
  assert.deepEqual((await home.json(['runs'])).value, []);
});

test('a failure names its step and line, and the run so far is kept', async (t) => {
  const home = newHome(t);
  const broken = await home.play('export default async () => {\n  const = 1;\n};');
  assert.deepEqual([broken.exit, broken.error.code, broken.error.line], [1, 'script_syntax', 2]);

  const unreachable = await home.play(SCRIPT, { params: { site: await deadAddress() } });
  assert.deepEqual(
    [unreachable.error.code, unreachable.error.step, unreachable.error.line],
    ['site_unreachable', 1, 6],
  );

  const thrown = await home.play(`export default async ({ step }) => {
    await step('Fine', () => 1);
    await step('Tolerated', () => Promise.reject(new Error('ignored'))).catch(() => {});
    await step('Fatal', () => { throw new Error('boom'); });
    await step('Never', () => 1);
  };`);
  assert.deepEqual([thrown.status, thrown.error.step, thrown.error.line], ['failed', 3, 4]);
  assert.match(thrown.error.message, /boom/);
  assert.deepEqual(
    thrown.steps.map((step) => step.status),
    ['succeeded', 'failed', 'failed'],
  );
  assert.equal((await home.json(['runs'])).value.length, 3);
});

test('with no browser, a run and the doctor both say so', async (t) => {
  const home = newHome(t);
  const env = { ERRAND_BROWSER: join(home.path, 'no-browser') };
  const run = await home.play('export default () => 1;', { env });
  assert.deepEqual([run.exit, run.error.code], [1, 'no_browser']);
  assert.match(run.error.message, /no-browser/);

  const health = (report, subject) => report.findings.find((finding) => finding.subject === subject).health;
  const [ill, well] = [await home.json(['doctor'], { env }), await home.json(['doctor'])];
  assert.deepEqual([ill.exit, health(ill, 'Browser')], [1, 'broken']);
  assert.deepEqual([well.exit, health(well, 'Browser'), health(well, 'Model')], [0, 'good', 'limited']);
});

test('a browser that is killed as it starts is tried again, and is not said to be the wrong program', async (t) => {
  const home = newHome(t);
  const real = browserEnvironment.ERRAND_BROWSER ?? process.env.ERRAND_BROWSER ?? 'chromium';
  function playWith(commands) {
    const program = home.write(`#!/bin/sh\n${commands}\n`, 'sh');
    chmodSync(program, 0o755);
    return home.play('export default () => 1;', { env: { ERRAND_BROWSER: program } });
  }
  // The first is the one that is launched ahead of the run.
  const twice = await playWith(`mkdir "$0.1" || mkdir "$0.2" || exec ${real} "$@"; kill -KILL $$`);
  assert.equal(twice.result, 1, twice.stderr);
  for (const commands of ['kill -KILL $$', `sh -c 'kill -TERM $$'; exit $?`]) {
    const { error } = await playWith(commands);
    assert.equal(error.code, 'browser_crashed', commands);
    assert.match(error.message, /ended the browser while it was starting/);
  }
  for (const commands of ['exit 1', 'kill -ILL $$']) assert.equal((await playWith(commands)).error.code, 'no_browser');
});

test('an action that was not awaited must still succeed, unless its failure is handled', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const play = (last) => home.play(`export default async ({ page }) => { await page.goto('${site.url}'); ${last} };`);
  assert.equal((await play(`page.getByText('Go').click();`)).status, 'succeeded');
  assert.ok(site.requests.some(({ path }) => path.startsWith('/found')));
  assert.match((await play(`page.getByText('Absent').click();`)).error.message, /await/);
  assert.equal((await play(`page.getByText('Absent').click().catch(() => {});`)).status, 'succeeded');
});

test('nor does a missing await hide a failed check, a file that was not written or the rest of a function', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const play = (last) =>
    home.play(`export default async ({ page, expect, files }) => { await page.goto('${site.url}'); ${last} };`);
  const absent = `(page.getByText('Absent')).toBeVisible({ timeout: 200 });`;
  for (const [last, message] of [
    [`expect${absent}`, /Absent/],
    [`expect.soft${absent}`, /Absent/],
    ['expect.poll(() => 1).toBe(2);', /await/],
    [`files.write('../out.txt', 'x');`, /outside/],
    [`(async () => { await page.title(); await page.reload(); await expect${absent} })();`, /Absent/],
    // Calls that are answered while Errand is still asking the script whether it has more to do.
    ...[0, 3000, 9000].map((work) => [
      `(async () => { for (const _ of 'abc') await page.title(); throw new Error('Late'); })();
       for (let i = 0; i < ${work}; i++);`,
      /Late/,
    ]),
  ]) {
    assert.match((await play(last)).error?.message ?? 'It succeeded.', message, last);
  }
  const raced = await play(`expect(page.getByText('Go')).toBeVisible();
    await Promise.race([page.title(), expect.poll(() => 1).toBe(2)]);`);
  assert.equal(raced.status, 'succeeded', raced.stderr);
});

test('nor code in the page, or a wait, that nothing would catch the failure of', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const play = (last) => home.play(`export default async ({ page }) => { await page.goto('${site.url}'); ${last} };`);
  const cases = [
    [
      `page.evaluate(async () => { await new Promise((go) => setTimeout(go, 300)); throw new Error('Broke'); });`,
      /Broke/,
    ],
    [`page.waitForURL('**/never');`, /Waiting for the next page.*await/],
    [
      `['Absent'].forEach(async (text) => {
        try { await page.getByText(text).waitFor({ timeout: 300 }); } finally { await page.title(); }
      });`,
      /Absent/,
    ],
    // The answer is on its way before the script has ended.
    [`page.title().then(() => { throw new Error('Late'); }); for (let n = 0; n < 5e6; n++);`, /Late/],
  ];
  const runs = await Promise.all(cases.map(([last]) => play(last)));
  for (const [place, [last, message]] of cases.entries()) {
    assert.match(runs[place].error?.message ?? 'It succeeded.', message, last);
  }

  const harmless = await play(`page.waitForEvent('download').catch(() => console.log('Gave up'));
    (async () => { for (;;) await page.getByText('Banner').waitFor().catch(() => console.log('Gave up')); })();
    await Promise.race([page.getByText('Absent').waitFor(), page.waitForURL('**/never'), page.title()]);
    page.waitForFunction(() => window.isReady).then(() => page.getByText('Go').click());
    page.evaluate(() => setTimeout(() => (window.isReady = true), 300));`);
  assert.equal(harmless.status, 'succeeded', harmless.stderr);
  assert.doesNotMatch(harmless.stderr, /Gave up/, 'no handler is told of a failure that did not happen');
  assert.equal(site.requests.filter(({ path }) => path.startsWith('/found')).length, 1);
  assert.deepEqual((await home.json(['journal', harmless.run])).value, [{ result: null }]);
});

test('runs share no cookies or storage', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const source = `export default async ({ page }) => {
    await page.goto('${site.url}');
    return page.evaluate(() => {
      const found = document.cookie + (localStorage.seen ?? '');
      document.cookie = 'seen=1; max-age=3600';
      localStorage.seen = 1;
      return found;
    });
  };`;
  assert.deepEqual([(await home.play(source)).result, (await home.play(source)).result], ['', '']);
});

test('control characters from a page never reach the terminal, and survive in JSON', async (t) => {
  const home = newHome(t);
  const text = 'a\u001b[2Jb\u009b0m';
  const source = `export default ({ step }) => step(${JSON.stringify(text)}, () => ${JSON.stringify(text)});`;
  const run = await home.play(source);
  assert.equal(run.result, text);
  for (const args of [
    ['play', run.script],
    ['show', run.run],
    ['show', run.run, '--json'],
  ]) {
    const { stdout, stderr } = await home.run(args);
    assert.ok(!['\u001b', '\u009b'].some((control) => (stdout + stderr).includes(control)), args.join(' '));
  }
});
