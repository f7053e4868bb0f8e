// Every later version must open the data folder of each release, wherever it has been put. The model is scripted.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { codeAt } from '../secrets/keeping.mjs';
import { newHome } from '../support/errand.mjs';
import { filesHolding } from '../support/files.mjs';
import { finish, runCode } from '../support/model-server.mjs';
import { request } from '../window/live.mjs';
import { openWindow } from '../window/window.mjs';
import { contentsOf } from './contents.mjs';
import { BILLS, january, KEY, OFFERS, openShop, PROXY, SHEET, SHOP, SPELT_OUT } from './shop.mjs';

const RELEASES = fileURLToPath(new URL('releases', import.meta.url));
const versions = readdirSync(RELEASES).filter((name) => !name.startsWith('.'));
assert.ok(versions.includes('0.1.0'));

for (const version of versions) {
  test(`the data folder of ${version}`, async (t) => {
    const [release, home, scratch, shop] = [join(RELEASES, version), newHome(t), newHome(t), await openShop(t)];
    const { named, runs } = JSON.parse(readFileSync(join(release, 'contents.json'), 'utf8'));
    cpSync(join(release, 'home'), home.path, { recursive: true });
    const settings = join(home.path, 'settings.toml');
    writeFileSync(settings, readFileSync(settings, 'utf8').replace(PROXY, shop.proxy));
    // Its program has replaced this report since, so the last one is known only from Errand's copy.
    const teas = join(home.path, 'results', 'teas', 'report.json');
    writeFileSync(teas, readFileSync(teas, 'utf8').replace('4', '5'));
    // Through a link, its path has two spellings, as it often has on macOS and Windows.
    const linked = join(scratch.path, 'link');
    symlinkSync(home.path, linked);
    const env = { ...shop.env, ...january(12), ERRAND_HOME: linked };
    async function errand(...args) {
      const done = await home.json(args, { env });
      assert.equal(done.exit, 0, `${args.join(' ')}\n${done.stderr}`);
      return done;
    }
    const read = (...path) => readFileSync(join(...path), 'utf8');

    await t.test('has all of its runs, with their scripts and files', async () => {
      assert.deepEqual(await contentsOf(home), runs);
      const statuses = new Set(Object.values(runs).map(({ status }) => status));
      assert.equal(statuses.size, 7, 'each way in which a run can end');
      const found = (await errand('runs', '--search', 'unicorn')).value;
      assert.deepEqual(
        found.map(({ status }) => status),
        ['gave_up'],
      );
      const { path, warnings } = await errand('export', named.task, '-o', join(scratch.path, 'task'));
      assert.deepEqual([warnings, readdirSync(join(path, 'screenshots')).length > 0], [[], true]);
      assert.doesNotMatch(
        read(path, 'trajectory.json'),
        new RegExp(scratch.path),
        'no export says where the folder is',
      );
    });

    await t.test('is shown in the window, with pictures, settings, versions and unsaved edits', async (t) => {
      const window = await openWindow(t, { env: { ...january(12), ERRAND_HOME: linked } });
      await window.goTo('History');
      await window.press('Prices, première fois');
      await window.sees('Read the prices');
      await window.waitFor(
        () => window.evaluate(() => [...document.querySelectorAll('main img')].some((it) => it.naturalWidth > 0)),
        'a picture',
      );
      for (const run of Object.keys(runs)) {
        const { value, failure } = await request(window, { type: 'get_run', run, since: 0 });
        assert.deepEqual([failure?.message, value?.head.status], [undefined, runs[run].status], run);
      }
      const { value: shown } = await request(window, { type: 'get_settings' });
      assert.deepEqual([shown.settings.max_steps, shown.settings.keep_days], [42, 36_500]);
      const script = { type: 'named', value: { name: 'Prices' } };
      const fix = async (body) => (await request(window, { type: 'fix', script, fix: body })).value.value;
      const [latest, first] = await fix({ type: 'list_versions' });
      assert.match(latest.note, /Go to the shop/);
      assert.match(await fix({ type: 'get_version', version: first.id }), /Open the shop/);
      assert.match((await fix({ type: 'read' })).unsaved.source, /Not saved yet/);
    });

    await t.test('has its results, and how their rows are matched', async () => {
      const cards = (await errand('results')).value;
      const card = cards.find(({ title }) => title === 'Prices');
      assert.equal(card.changes, 'Kettle: 30 → 28');
      const [{ rule, key_is_proposed }] = (await errand('results', 'changes', card.result.run)).tables;
      assert.deepEqual([rule.key, key_is_proposed], [['name'], false]);
      assert.equal(cards.find(({ title }) => title === 'Teas').changes, 'Green: 4 → 5');
      shop.prices.Kettle = 25;
      const { script } = await errand('results', 'refresh', 'Price board');
      assert.match(read(script, '..', 'report.json'), /A kettle is 25/);
    });

    await t.test('reruns from a step, and does not order again', async () => {
      shop.hasSale = true;
      const { result, resumed, files } = await errand('rerun', named.sale, '--from-step', '5');
      assert.deepEqual([resumed, result.text, shop.posts], [{ from: 5, way: 'checkpoint' }, 'Remember the sale', []]);
      assert.ok(result.note.startsWith(linked), result.note);
      assert.deepEqual(readdirSync(files), ['note.txt']);
    });

    await t.test(
      'plays a group with its sign-in, and its skills keep their examples, memory and delivery',
      async () => {
        const before = await errand('skills', 'show', 'Prices');
        assert.deepEqual([before.grade, before.examples.length, before.record.runs > 0], ['verified', 1, true]);
        const { folder, pattern } = await errand('deliver', 'Bills');
        assert.equal(folder, BILLS);
        assert.equal((await errand('groups', 'show', 'Morning')).rounds[0].status, 'succeeded');
        const bills = join(newHome(t).path, 'bills');
        const round = await errand('groups', 'play', 'Morning', '--deliver-to', bills, '--deliver-as', pattern);
        assert.deepEqual([round.round, read(bills, 'shop', 'bill.txt')], [2, 'Due: 42']);
        assert.equal((await errand('skills', 'show', 'Prices')).memory.looks, before.memory.looks + 1);
      },
    );

    await t.test('delivers no file again that has been filed away', async (t) => {
      t.after(() => rmSync(BILLS, { recursive: true, force: true }));
      const { files } = await errand('play', 'Bills');
      assert.deepEqual([readdirSync(files), readdirSync(BILLS)], [['bill.txt'], []]);
    });

    await t.test('has a repair on offer, a flagged result and an expected one', async () => {
      const { repair, flag } = await errand('mend', 'Offers');
      assert.deepEqual(
        [repair.run, repair.mends.map(({ step }) => step), flag.run],
        [named.mended, [2, 3], named.flagged],
      );
      shop.offers = OFFERS.redesigned;
      await errand('mend', 'Offers', '--accept');
      shop.offers = { ...OFFERS.redesigned, offer: '<p></p>' };
      const { result, mends } = await errand('play', 'Offers');
      assert.deepEqual([result, mends], [{ offer: '' }, []]);
    });

    await t.test('has journals that play back, also where a step was rewritten or cut short', async () => {
      assert.deepEqual((await errand('journal', named.mended)).value, [{ result: { offer: '$6.00' } }]);
      assert.deepEqual((await errand('journal', named.struggled)).value.at(-1), { result: null });
    });

    await t.test('makes one-time codes, hides a password in exports, and knows which site needs a window', async () => {
      const before = Date.now();
      const entering = scratch.write(`export default async ({ page, secret }) => {
        await page.goto('${SHOP}/form');
        await page.getByLabel('Ticket').fill(secret('shop-code'));
        await page.getByRole('button').click();
      };`);
      await errand('play', entering, '--yes');
      const [code] = shop.posts.splice(0);
      assert.ok([before, before + 30_000, Date.now()].map(codeAt).includes(code), code);

      const { path } = await errand('export', named.spelt, '-o', join(scratch.path, 'spelt'));
      assert.match(read(path, 'script.js'), /getByLabel\('Password'\)/);
      assert.deepEqual(filesHolding(path, SPELT_OUT), []);
      assert.deepEqual((await errand('sign-ins')).windowed_sites, ['guarded.example']);
    });

    await t.test('goes on with a sheet, by a standing consent and with the secret filled in', async () => {
      const { result } = await errand('play', 'Order', '--rows', scratch.write(SHEET, 'csv'), '--pace', '0');
      assert.deepEqual(result, ['Ordered first row', 'Ordered second row', 'Ordered third row']);
      assert.deepEqual(shop.posts.splice(0).sort(), ['second row', 'third row']);
    });

    await t.test('knows the rows that were marked as done, left out and taken back', async () => {
      const counts = async () => (await errand('batches')).value.find(({ batch }) => batch === named.marked).counts;
      const before = await counts();
      assert.deepEqual([before.marked_done, before.left_out, before.waiting], [2, 1, 1]);
      await errand('batches', 'mark-done', named.marked, '2', '--undo');
      const { marked_done, to_check } = await counts();
      assert.deepEqual([marked_done, to_check], [1, 1]);
    });

    await t.test('runs its schedules when they are next due, and no sooner', async () => {
      const [prices, order] = [
        await errand('schedule', 'show', 'Daily prices'),
        await errand('schedule', 'show', 'Daily order'),
      ];
      assert.match(prices.latest[0].alerts[0].text, /30 → 28/);
      assert.deepEqual([prices.latest[0].unread, prices.plan.sign_ins, order.plan.sign_ins], [true, null, []]);
      assert.deepEqual((await errand('schedule', 'run-due')).value, []);
      Object.assign(env, january(13));
      shop.prices.Mug = 4;
      const ran = Object.fromEntries((await errand('schedule', 'run-due')).value.map((it) => [it.name, it]));
      const news = ran['Daily prices'].alerts.find(({ kind }) => kind === 'new_rows').text;
      assert.ok(news.includes('Mug') && !news.includes('Pan'), news);
      assert.equal((await errand('show', ran['Daily order'].runs[0])).result, 'Ordered daily');
    });

    await t.test('asks the stored model with the stored key, and knows its remote browser', async () => {
      shop.replies.push(runCode('Count', 'return 3;'), finish('Three.'));
      assert.equal((await errand('run', 'Count to three', '--verify', 'off', '--routing', 'skip')).answer, 'Three.');
      assert.equal(shop.asked[0].headers.authorization, `Bearer ${KEY}`);
      const [{ name, host, trusted }] = (await errand('remotes')).saved;
      assert.deepEqual([name, host, trusted], ['Office', 'browser.example', true]);
    });

    await t.test('exported a run and a skill that a new folder takes in', async () => {
      const other = newHome(t);
      const [{ run, warnings }] = (await other.json(['import', join(release, 'exported', 'run')])).value;
      assert.deepEqual([warnings, read((await other.json(['show', run])).files, 'bill.txt')], [[], 'Due: 42']);
      await other.json(['skills', 'import', join(release, 'exported', 'skill'), '--yes']);
      const { result, stderr } = await other.json(['play', 'Prices', '-c', `emulation.proxy=${shop.proxy}`]);
      assert.equal(result?.length, 3, stderr);
    });
  });
}
