// How a rerun brings the script and the browser back.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { html } from '../support/site.mjs';
import { application, applying, counting, rerun, script, tally, tallying } from './sites.mjs';

const how = ({ status, resumed, error }) => [status, resumed?.from, resumed?.way, error?.message].filter(Boolean);

test('in the middle of a form, the sign-in, the fields and the variables are back, and nothing is sent twice', async (t) => {
  const [home, site] = [newHome(t), await application(t)];
  const first = await home.play(applying(site, 'Submit'));
  assert.deepEqual([first.status, first.error.step], ['failed', 5]);

  // Without --script it is the script that ran, whatever has become of its file.
  writeFileSync(first.script, 'garbage');
  const again = await rerun(home, first, 5);
  assert.deepEqual([again.status, again.error.step, again.resumed], ['failed', 5, { from: 5, way: 'checkpoint' }]);
  assert.match(again.stderr, /has changed since that run/);

  rmSync(join(home.path, 'checkpoints', first.run), { recursive: true });
  const mended = await rerun(home, again, 5, applying(site).replace('Give the name', 'Say who'), '--yes');
  assert.deepEqual(
    [...how(mended), mended.result, mended.parent],
    ['succeeded', 5, 'checkpoint', 'C-7: Thank you', again.run],
  );
  assert.deepEqual(['POST /login', 'GET /name', 'POST /names'].map(site.sent), [1, 1, 1]);
  assert.deepEqual(site.bodies('/applications'), ['token=5&street=1+Quay+Road&country=Norway&gift=on']);
  assert.equal(mended.steps.length, 6);
  assert.match(mended.stderr, /3\. Say who \(carried over\)[\s\S]*restored from the checkpoint before step 5/);
  assert.equal((await home.json(['show', first.run])).status, 'failed');
  assert.deepEqual((await home.json(['journal', mended.run])).value, [{ result: 'C-7: Thank you' }]);

  const sealed = readFileSync(join(home.path, 'checkpoints', mended.run, 'sealed'), 'latin1');
  assert.doesNotMatch(sealed, /secret-session|Quay|address/);
  if (process.platform !== 'win32') assert.equal(statSync(join(home.path, 'encryption.key')).mode & 0o777, 0o600);
});

test('what lives only in memory is rebuilt by doing the steps again, from the last page that comes back', async (t) => {
  const [home, site] = [newHome(t), await tally(t)];
  const first = await home.play(tallying(site, "throw new Error('not yet');"));
  const mended = await rerun(home, first, 5, tallying(site));
  assert.deepEqual(how(mended), ['succeeded', 3, 'steps_again']);
  assert.match(mended.stderr, /It went back to step 3, because the page did not look the same/);
  assert.deepEqual([site.bodies('/totals'), site.sent('GET /')], [['2'], 1]);
});

test('tabs, contexts, frames, storage, scroll, focus, routes, listeners, init scripts and files are back', async (t) => {
  const home = newHome(t);
  const other = await counting(t, { '/': '<script>localStorage.left = "behind"</script>', '/read': '<p>Read</p>' });
  const site = await counting(t, {
    '/': '<a href="/second" target="_blank">Open</a><a href="/file">Get</a><iframe src="/inner" name="inner"></iframe><p style="height: 4000px">',
    '/inner': '<input aria-label="Inner">',
    '/second': '<input aria-label="Words">',
    '/file': (_, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=bill.txt' }).end('bill'),
  });
  const source = script(
    site,
    `  const heard = [];
  await context.addInitScript(() => { window.started = 'early'; });
  await context.exposeFunction('double', (n) => n * 2);
  await context.route('**/mocked', (route) => route.fulfill({ contentType: 'text/html', body: '<h1>Mocked</h1>' }));
  page.on('dialog', (dialog) => (heard.push(dialog.message()), dialog.accept('yes')));
  let second, apart, inner, path;
  await step('Set things up', async () => {
    await page.goto('${other.url}');
    await page.goto(url);
    await page.evaluate(() => { localStorage.l = 'local'; sessionStorage.s = 'session'; });
    [second] = await Promise.all([page.waitForEvent('popup'), page.getByText('Open').click()]);
    await second.getByLabel('Words').fill('half');
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Get').click()]);
    path = await download.path();
    inner = page.frame('inner');
    await inner.getByLabel('Inner').fill('framed');
    await page.evaluate(() => scrollTo(0, 900));
    await files.write('log.txt', 'one');
    await (await context.newPage()).goto(url + '/mocked');
    apart = await (await browser.newContext({ locale: 'de-DE' })).newPage();
    await apart.goto(url + '/second');
    await apart.evaluate(() => { document.cookie = 'own=1'; });
  });
  return step('Use them', async () => {
    await second.keyboard.type(' done');
    await files.write('log.txt', (await files.read('log.txt')) + ' two');
    const seen = {
      page: await page.evaluate(async () => [localStorage.l, sessionStorage.s, scrollY, started, await double(4), prompt('Sure?'), document.cookie]),
      typed: [await second.getByLabel('Words').inputValue(), await inner.getByLabel('Inner').inputValue()],
      mocked: await context.pages()[2].locator('h1').innerText(),
      apart: await apart.evaluate(() => [navigator.language, document.cookie]),
      files: [await files.list(), await files.read(path), await files.read('log.txt')],
      heard,
    };
    await page.goto('${other.url}/read');
    return { ...seen, left: await page.evaluate(() => localStorage.left) };
  });`,
  );
  const first = await home.play(source);
  assert.deepEqual(first.result, {
    page: ['local', 'session', 900, 'early', 8, 'yes', ''],
    typed: ['half done', 'framed'],
    mocked: 'Mocked',
    apart: ['de-DE', 'own=1'],
    files: [['bill.txt', 'log.txt'], 'bill', 'one two'],
    heard: ['Sure?'],
    left: 'behind',
  });
  let earlier = first;
  for (const generation of ['a rerun', 'a rerun of a rerun']) {
    earlier = await rerun(home, earlier, 2);
    assert.deepEqual([...how(earlier), earlier.result], ['succeeded', 2, 'checkpoint', first.result], generation);
  }
  assert.deepEqual([site.sent('GET /file'), site.sent('GET /mocked'), other.sent('GET /')], [1, 0, 1]);
  assert.deepEqual(readdirSync(earlier.files).sort(), ['bill.txt', 'log.txt']);
});

test('the start moves back to an edit, and to a handle, a wait or a history that crosses', async (t) => {
  const home = newHome(t);
  const site = await counting(t, {
    '/': '<input><a href="/next">On</a>',
    '/next': '<h1>Next</h1>',
  });
  const source = (second, third) =>
    script(
      site,
      `  let kept;
  await step('Open', () => page.goto(url));
  await step('Second', async () => { ${second} });
  return step('Third', async () => { ${third} });`,
    );
  const read = "return page.locator('input').inputValue();";
  const typed = await home.play(source("await page.fill('input', 'old');", read));
  const edited = await rerun(home, typed, 3, source("await page.fill('input', 'new');", read));
  assert.deepEqual([...how(edited), edited.result], ['succeeded', 2, 'steps_again', 'new']);
  assert.match(edited.stderr, /because an earlier step now does something different/);

  const crossings = [
    ["kept = await page.$('a');", 'return kept.innerText();', 'On'],
    [
      "kept = page.waitForEvent('console', (it) => it.text() === 'hi'); await page.fill('input', 'x');",
      "await page.evaluate(() => console.log('hi')); return (await kept).text();",
      'hi',
    ],
    ["await page.click('a');", 'await page.goBack(); return page.url();', `${site.url}/`],
  ];
  for (const [index, [second, third, result]] of crossings.entries()) {
    // The first fails before it uses its handle, so only its variables tell that it would.
    const first = await home.play(source(second, index === 0 ? "throw new Error('no');" : third));
    const again = await rerun(home, first, 3, source(second, third));
    assert.deepEqual([...how(again), again.result], ['succeeded', 2, 'steps_again', result], second);
  }
});

test('a site that has changed a little is restored, and one that has forgotten the sign-in is signed in to again', async (t) => {
  const [home, site] = [newHome(t), await application(t)];
  const first = await home.play(
    applying(site).replace("step('Note the case', () =>", "step('Note the case', () => no() ||"),
  );
  site.session = 'another';
  const again = await rerun(home, first, 2, applying(site), '--yes');
  assert.deepEqual([...how(again), again.result], ['succeeded', 1, 'steps_again', 'C-7: Thank you']);

  let news = 'Rain';
  const paper = await counting(t, {
    '/': (_, response) => html(response, `<h1>Paper</h1><p>Daily</p><p>Since 1900</p><p id="news">${news}</p>`),
  });
  const source = script(
    paper,
    `await step('Open', () => page.goto(url)); return step('Read', () => page.innerText('#news'));`,
  );
  const rainy = await home.play(source);
  news = 'Sun';
  const sunny = await rerun(home, rainy, 2);
  assert.deepEqual([...how(sunny), sunny.result], ['succeeded', 2, 'checkpoint', 'Sun']);

  rmSync(join(home.path, 'encryption.key'));
  const keyless = await rerun(home, rainy, 2);
  assert.deepEqual([...how(keyless), keyless.result], ['succeeded', 1, 'steps_again', 'Sun']);
  assert.match(keyless.stderr, /the checkpoint is missing or damaged/);
});

test('a wrong call says what is wrong, and leaves no run', async (t) => {
  const home = newHome(t);
  const first = await home.play(
    "export default async ({ step }) => { await step('A', () => 1); await step('B', () => 2); }",
  );
  const calls = [
    [[first, 0], 2, /from 1 to 2/],
    [[first, 3], 2, /no step 3/],
    [[{ run: 'nothing' }, 1], 2, /no run “nothing”/],
    [[first, 1, null, '--hint', 'x'], 2, /played a script/],
    [[first, 1, 'export default async function ( {'], 1, /mistake/],
  ];
  for (const [args, exit, message] of calls) {
    const refused = await rerun(home, ...args);
    assert.deepEqual([refused.exit, refused.run], [exit, null], refused.stderr);
    assert.match(refused.error.message, message);
  }
  assert.equal((await home.json(['runs'])).value.length, 1);
});

test('a step that follows straight on a click to a new page has its checkpoint', async (t) => {
  const site = await counting(t, {
    '/': '<form method="post" action="/add"><button>Add</button></form>',
    '/add': (_, response) => response.writeHead(303, { location: '/' }).end(),
  });
  const home = newHome(t);
  const steps = `await step('Open', () => page.goto(url));
    for (let n = 2; n <= 6; n++) await step('Add', () => page.getByRole('button').click());`;
  const first = await home.play(script(site, steps));
  for (const from of [3, 4, 5, 6]) {
    // The step itself was done already, so the rerun ends on the question.
    const { status, resumed } = await rerun(home, first, from);
    assert.deepEqual([status, resumed], ['needs_user', { from, way: 'checkpoint' }]);
  }
  assert.equal(site.sent('POST /add'), 5);
});
