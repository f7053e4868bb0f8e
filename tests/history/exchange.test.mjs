import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { filesUnder } from '../support/files.mjs';
import { serve } from '../support/site.mjs';
import { COOKIE, MARKUP, script, shop } from './shop.mjs';

const first = newHome();
const folder = join(first.path, 'export');
let site;
let played;

before(async () => {
  site = await shop(null);
  played = await first.play(script(`Prices ${MARKUP}`), {
    params: { site: site.url, query: MARKUP },
    args: ['-o', folder],
  });
  assert.equal(played.status, 'succeeded', played.stderr);
});
after(async () => {
  site.close();
  await first.remove();
});

const filesIn = (folder) => filesUnder(folder).map((name) => join(folder, name));
const importing = async (home, path) => {
  const { value, exit } = await home.json(['import', path]);
  return { ...value[0], exit };
};

let copies = 0;
/** A copy of the export under another id, after `change` has had its trajectory and its folder. */
function altered(change) {
  const copy = join(first.path, `copy-${++copies}`);
  cpSync(folder, copy, { recursive: true });
  const file = join(copy, 'trajectory.json');
  const trajectory = JSON.parse(readFileSync(file));
  trajectory.report.run += `x${copies}`;
  const text = change(trajectory, copy);
  if (text !== null)
    writeFileSync(file, typeof text === 'string' || Buffer.isBuffer(text) ? text : JSON.stringify(trajectory));
  return copy;
}

test('another Errand imports a folder, and shows, finds, plays and exports the run', async (t) => {
  const second = newHome(t);
  assert.deepEqual(readdirSync(folder).sort(), ['files', 'screenshots', 'script.js', 'trajectory.json']);
  const { run, was_known, warnings } = await importing(second, folder);
  assert.deepEqual([run, was_known, warnings], [played.run, false, []]);

  assert.equal((await second.run(['show', run])).stdout, (await first.run(['show', run])).stdout);
  const shown = await second.json(['show', run]);
  assert.ok(shown.script.startsWith(join(second.path, 'scripts')));
  assert.equal(readFileSync(join(shown.files, 'notes/price.txt'), 'utf8'), '24.90');
  assert.equal((await second.json(['runs', '--search', '24.90'])).value[0].run, run);
  assert.deepEqual((await second.json(['play', run])).result, played.result);
  for (const args of [
    ['rerun', run, '--from-step', '2'],
    ['journal', run],
  ]) {
    assert.match((await second.json(args)).error.message, /imported/);
  }

  assert.equal((await importing(second, join(folder, 'trajectory.json'))).was_known, true);
  const again = await second.json(['export', run, '-o', join(second.path, 'again')]);
  assert.deepEqual(readdirSync(join(again.path, 'screenshots')), readdirSync(join(folder, 'screenshots')));
  await second.run(['delete', run]);
  assert.deepEqual(
    [(await importing(second, folder)).run, (await importing(second, folder)).was_known],
    [`${run}-2`, true],
  );
});

test('a page shows the run with no network, keeps markup as text, and no export holds a cookie', async (t) => {
  const page = join(first.path, 'pages', 'run.HTML');
  assert.deepEqual((await first.json(['export', played.run, '-o', page])).warnings, []);
  const stored = filesIn(first.path).filter((file) => file.includes('errand.db'));
  assert.ok(site.requests.some(({ headers }) => headers.cookie?.includes(COOKIE)));
  for (const file of [page, ...stored, ...filesIn(folder)]) assert.ok(!readFileSync(file).includes(COOKIE), file);

  const host = await serve(t, {
    '/': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(readFileSync(page)),
  });
  const { result } = await first.play(`export default async ({ page }) => {
    await page.goto('${host.url}');
    return page.evaluate(() => ({
      title: document.title,
      steps: [...document.querySelectorAll('.step h3 span:last-child')].map((it) => it.textContent).filter((it) => /^[0-9]/.test(it)),
      cells: [...document.querySelectorAll('th, td')].map((it) => it.textContent),
      widths: [...new Set([...document.images].map((it) => it.naturalWidth))],
      outside: document.querySelectorAll('script, link, [src]:not([src^="data:"]), [href]:not([href^="data:"])').length,
      file: atob(document.querySelector('a[download]').href.split(',')[1]),
    }));
  };`);
  assert.deepEqual(result, {
    title: `Prices ${MARKUP}`,
    steps: ['1. Open the shop', `2. Search for ${MARKUP}`, '3. Read the price'],
    cells: ['product', 'price', MARKUP, '24.90'],
    widths: [1280],
    outside: 0,
    file: '24.90',
  });
  assert.deepEqual(
    host.requests.map(({ path }) => path).filter((path) => path !== '/favicon.ico'),
    ['/'],
  );
});

test('an import that is bad, cut short or newer says so, and leaves nothing', async (t) => {
  const home = newHome(t);
  const cases = [
    [join(first.path, 'absent'), /does not exist/],
    [join(folder, 'screenshots'), /holds no trajectory\.json/],
    [first.write('<html>', 'html'), /only for reading/],
    [altered(() => ''), /cut short/],
    [altered((it) => JSON.stringify(it).slice(0, 900)), /cut short/],
    [altered(() => '{"format": 1,,}'), /damaged at line 1/],
    [altered(() => '{"messages": []}'), /not exported by Errand/],
    [altered(() => Buffer.from([0xc3, 0x28])), /not UTF-8/],
    [altered(() => '{"format": 2}'), /newer Errand/],
    [altered((it) => Object.assign(it.events[1].entry, { type: 'teleported' })), /newer Errand/],
    [altered((it) => Object.assign(it.report, { run: '../outside' })), /id is not/],
    [altered((it) => it.events.shift()), /beginning is missing/],
    [altered((it) => it.events.pop()), /ending is missing/],
    [altered((it) => it.events.reverse()), /out of order/],
    [altered((it) => Object.assign(it.events[0], { at: 9e15 })), /impossible/],
    [altered((it) => Object.assign(it.events.find(({ entry }) => entry.area).entry.area, { x: 1e99 })), /impossible/],
  ];
  const { value, exit } = await home.json(['import', ...cases.map(([path]) => path)]);
  for (const [index, [, message]] of cases.entries()) assert.match(value[index].error?.message ?? 'imported', message);
  assert.deepEqual([exit, (await home.json(['runs'])).value], [2, []]);
  assert.deepEqual(
    ['files', 'scripts', 'pictures'].filter((name) => existsSync(join(home.path, name))),
    [],
  );
});

test('an import that was saved again by an editor, or lacks parts, comes in with a warning for each', async (t) => {
  const home = newHome(t);
  const resaved = altered((it) =>
    Buffer.from(`\ufeff${JSON.stringify(it, null, 2).replaceAll('\n', '\r\n')}`, 'utf16le'),
  );
  assert.deepEqual((await importing(home, resaved)).warnings, []);

  const partial = altered((_, copy) => {
    const [gone, spoilt] = filesIn(join(copy, 'screenshots'));
    writeFileSync(spoilt, readFileSync(gone));
    for (const path of [gone, join(copy, 'files')]) rmSync(path, { recursive: true });
    writeFileSync(join(copy, 'script.js'), 'export default () => "as it was read";');
  });
  const other = newHome(t);
  const { run, warnings } = await importing(other, partial);
  assert.match(warnings.join('\n'), /^2 pictures are missing.*\n.*price\.txt” was left out.*\nscript\.js was changed/);
  assert.equal((await other.json(['play', run])).result, 'as it was read');
  const page = await other.json(['export', run, '-o', join(other.path, 'run.html')]);
  assert.match(page.warnings[0], /missing/);
  assert.match(readFileSync(page.path, 'utf8'), /This picture is missing/);
});

test('no path in an import leads outside, and it carries no consent', async (t) => {
  const home = newHome(t);
  const [secret, own] = [first.write('for my eyes', 'txt'), first.write('// my own script')];
  const source = `export const meta = { params: { file: { type: 'file' }, folder: { type: 'folder' } } };
    export default ({ step }) => step.once('Pay', () => 1);`;
  const copy = altered((it, copy) => {
    symlinkSync(secret, join(copy, 'files/link.txt'));
    symlinkSync(first.path, join(copy, 'files/linked'));
    const name = secret.split('/').at(-1);
    it.files = ['link.txt', `linked/${name}`, `../../${name}`, secret].map((name) => ({ name }));
    writeFileSync(join(copy, 'script.js'), source);
    Object.assign(it.events[0].entry.origin, { params: { file: secret, folder: '.' } });
    const scripted = it.events.find(({ entry }) => entry.type === 'scripted');
    Object.assign(scripted, { entry: { type: 'scripted', path: own }, payload: { type: 'script', source } });
    const ending = it.events.pop();
    const question = { type: 'question', title: 'Pay', site: null, repeated: false };
    it.events.push(
      { ...ending, entry: { type: 'consent_asked' }, payload: question },
      { at: ending.at, seq: ending.seq + 1, entry: { type: 'consent_answered', question: ending.seq, granted: true } },
      { ...ending, seq: ending.seq + 2 },
    );
  });
  const { run, warnings } = await importing(home, copy);
  assert.equal(warnings.filter((warning) => /is a link|leads out/.test(warning)).length, 4);
  assert.ok(!filesIn(home.path).some((file) => readFileSync(file).includes('for my eyes')));
  const { path } = await home.json(['export', run, '-o', join(home.path, 'again')]);
  assert.doesNotMatch(readFileSync(join(path, 'trajectory.json'), 'utf8'), /consent_/);

  assert.match((await home.json(['play', run])).error.message, /needs a value for “file”/);
  const file = ['--param', `file=${secret}`];
  assert.match((await home.json(['play', run, ...file])).error.message, /needs a value for “folder”/);
  assert.equal((await home.json(['play', run, ...file, '--param', `folder=${folder}`])).status, 'needs_user');
  await home.run(['delete', '--now', run]);
  assert.equal(readFileSync(own, 'utf8'), '// my own script');
});
