// Has Errand store one of everything. The model is scripted, and every password, key and token is made up.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SEED, setSecret } from '../secrets/keeping.mjs';
import { until } from '../support/errand.mjs';
import { finish, runCode } from '../support/model-server.mjs';
import { tool } from '../support/task.mjs';
import { request } from '../window/live.mjs';
import * as scripts from './scripts.mjs';
import { BILLS, january, KEY, MODEL, PASSWORD, PROXY, SHEET, SHOP } from './shop.mjs';
import { mendSkill, passCheck, struggle } from './troubles.mjs';

const options = { config: [], consent: 'ask' };
const skill = (name) => ({ type: 'named', value: { name } });

/** Fills the window's home, and puts an exported run and skill in the folder `exports`. */
export async function fill(window, shop, exports) {
  const { home } = window;
  async function ask(body) {
    const { value, failure } = await request(window, body);
    assert.equal(failure?.message, undefined, JSON.stringify(body));
    return value;
  }
  /** Runs a command, which must end with this status, or else with the exit code 0. */
  async function errand(args, { status, env } = {}) {
    const done = await home.json(args, { env: { ...shop.env, ...env } });
    assert.equal(status ? done.status : done.exit, status ?? 0, `${args.join(' ')}\n${done.stderr}`);
    return done;
  }
  function script(name, source) {
    mkdirSync(join(home.path, 'scripts'), { recursive: true });
    writeFileSync(join(home.path, 'scripts', `${name}.js`), source);
    return join(home.path, 'scripts', `${name}.js`);
  }
  const task = (text, replies, flags, status) => {
    shop.replies.push(...replies);
    return errand(['run', text, '--start-url', SHOP, '--routing', 'skip', ...flags], { status });
  };
  const headWhen = (run, holds) =>
    until(async () => {
      const { head } = await ask({ type: 'get_steps', run, since: 0 });
      return holds(head) && head;
    }, String(holds));
  const succeeds = async (run) => assert.equal((await headWhen(run, (it) => it.ended)).error, null);

  const newest = (holds) =>
    until(async () => (await errand(['runs', '--limit', '1'])).value.find(holds), String(holds));

  const { settings: usual } = await ask({ type: 'get_settings' });
  // A century of `keep_days` is stored and heeded, and removes nothing.
  const chosen = { model: 'compatible/scripted-server', base_url: MODEL, max_steps: 42, keep_days: 36_500 };
  const saveSettings = (proxy, key) =>
    ask({ type: 'save_settings', settings: { ...usual, ...chosen, emulation: { ...usual.emulation, proxy } }, key });
  await saveSettings(shop.proxy, KEY);
  await setSecret(home, PASSWORD, 'shop-password', '--site', SHOP);
  await setSecret(home, SEED, 'shop-code', '--totp', '--site', SHOP);
  const remote = { name: 'Office', address: 'wss://browser.example/?token=made-up', in_use: false, trusted: true };
  await ask({ type: 'remotes', request: { type: 'save', ...remote } });

  async function byHand(type, name, path, gestures) {
    const { value: run } = await ask({ type: 'by_hand', request: { type, name, address: SHOP + path, options } });
    const shows = (end) => async () => {
      const { value } = await request(window, { type: 'get_browser', run });
      return value?.tabs[0]?.url.endsWith(end) && !value.loading;
    };
    await headWhen(run, (it) => it.taken_over);
    await until(shows(path));
    for (const next of gestures) {
      await ask({ type: 'drive', run, gestures: [{ type: 'open', address: SHOP + next }] });
      await until(shows(next));
    }
    await ask({ type: 'hand_back', run, keep: true });
    await succeeds(run);
  }
  shop.isOpen = true;
  await byHand('sign_in', 'My shop', '/account', []);
  shop.isOpen = false;
  await byHand('record', 'Look at the form', '/', ['/form']);

  const looking = runCode('Read the prices', `return ${scripts.READ_PRICES};`);
  const prices = await task('List the prices', [looking, finish('Two.', scripts.PRICES)], ['--verify', 'replay']);
  await errand(['pin', prices.run]);
  await errand(['rename', prices.run, 'Prices, première fois']);
  await errand(['skills', 'save', prices.run, '--name', 'Prices', '--no-model']);
  const fix = (body) => ask({ type: 'fix', script: skill('Prices'), fix: body });
  const edit = { type: 'rename', step: { type: 'script', value: 0 }, title: 'Go to the shop' };
  await fix({ type: 'edit', edit, anyway: false });
  const { source } = (await fix({ type: 'read' })).value;
  await fix({ type: 'hold', unsaved: { base: source, source: `${source}// Not saved yet\n` } });
  await errand(['skills', 'check', 'Prices']);

  const bills = await errand(['play', script('bills', scripts.BILLS), '--sign-in', 'My shop']);
  await errand(['skills', 'save', bills.run, '--name', 'Bills', '--no-model']);
  await errand(['deliver', 'Bills', '--to', BILLS, '--as', 'shop/{file}']);
  await errand(['groups', 'save', 'Morning', '--skill', 'Prices', '--skill', 'Bills']);
  await errand(['groups', 'play', 'Morning']);

  const order = script('order', scripts.ORDER);
  await errand(['play', order], { status: 'needs_user' });
  await errand(['play', order, '--practice'], { status: 'stopped' });
  await errand(['skills', 'save', order, '--name', 'Order', '--no-model', '--no-check']);
  const asking = await ask({ type: 'play', script: skill('Order'), params: { ticket: 'always' }, options });
  const { question } = await headWhen(asking, (it) => it.question);
  await ask({ type: 'consents', request: { type: 'always', run: asking, question: question.id } });
  await succeeds(asking);

  const sheets = async (body) => (await ask({ type: 'batches', request: body })).value;
  await sheets({
    type: 'start',
    sheet: { script: skill('Order'), source: { type: 'text', value: SHEET }, columns: {}, params: {}, notations: [] },
    options: { run: options, only_rows: [2], retry_failed: false, redo_rows: [] },
  });
  await until(async () => (await sheets({ type: 'list' })).every((it) => it.status !== 'running'), 'the first row');

  const sale = await errand(['play', script('sale', scripts.SALE), '--param', 'ticket=sale', '--yes'], {
    status: 'failed',
  });
  const rows = { type: 'text', value: 'ticket\nfound on the site\nleft out\ntaken back\n' };
  const marked = await sheets({
    type: 'start',
    sheet: { script: { type: 'run', value: sale.run }, source: rows, columns: {}, params: {}, notations: [] },
    options: { run: { ...options, consent: 'given' }, only_rows: [2], retry_failed: false, redo_rows: [] },
  });
  await until(async () => (await sheets({ type: 'list' })).every((it) => it.status !== 'running'), 'the row to fail');
  await errand(['batches', 'mark-done', marked, '2', '3', '4']);
  await errand(['batches', 'mark-done', marked, '4', '--undo']);
  await errand(['rerun', bills.run, '--from-step', '2']);
  await errand(['play', 'Prices', '--private']);
  await task('Find a unicorn', [tool('give_up', { reason: 'The shop has none.' })], [], 'gave_up');
  await task('Look for ever', [looking], ['--max-steps', '1'], 'over_budget');
  const reporting = [runCode('Read the prices', scripts.DASHBOARD), finish('Here they are.')];
  await task('Price board', reporting, ['--verify', 'off', '-c', 'dashboard=true']);

  for (const end of [({ run }) => errand(['stop', run]), ({ child }) => child.kill('SIGKILL')]) {
    const { child, done } = home.start(['play', order, '--pause-before', '2'], { env: shop.env });
    const { run } = await newest((it) => it.status === 'paused');
    await end({ run, child });
    await done;
  }

  const means = { shop, home, ask, errand, script, headWhen, succeeds, newest };
  const troubled = { ...(await mendSkill(means)), ...(await struggle(means)) };
  await passCheck(means);
  const spelt = await errand(['play', script('spelt-out', scripts.SPELLING_OUT)]);
  await errand(['run', 'List the prices', '--start-url', SHOP, '--verify', 'off']);

  // Another program's dashboard, which it then replaces.
  mkdirSync(join(home.path, 'results', 'teas'));
  for (const price of [3, 4]) {
    const sections = [
      {
        type: 'table',
        title: 'Teas',
        columns: ['Name', 'Price'],
        rows: [
          ['Green', price],
          ['Black', 2],
        ],
      },
    ];
    writeFileSync(
      join(home.path, 'results', 'teas', 'report.json'),
      JSON.stringify({ result: { headline: 'Two teas', sections } }),
    );
    await errand(['results']);
  }

  const schedule = (day, ...args) => errand(['schedule', ...args], { env: january(day) });
  await schedule(10, 'add', 'Prices', 'every day at 8', '--name', 'Daily prices', '--on-change', '--on-new-rows');
  await schedule(11, 'run-due');
  shop.prices.Kettle = 28;
  await schedule(12, 'run-due');
  const withPassword = [script('password', scripts.ORDER_WITH_PASSWORD), 'every day at 7', '--name', 'Daily order'];
  await schedule(
    12,
    'add',
    ...withPassword,
    '--param',
    `password=${PASSWORD}`,
    '--param',
    'ticket=daily',
    '--yes',
    '--signed-out',
  );
  const { value: cards } = await errand(['results']);
  await errand(['results', 'match', cards.find(({ title }) => title === 'Prices').id, '--key', 'name']);

  for (const folder of [join(exports, 'run'), join(home.path, 'passing')]) {
    const { run } = await errand([
      'play',
      join(home.path, 'scripts', 'bills.js'),
      '--sign-in',
      'My shop',
      '-o',
      folder,
    ]);
    await errand(['delete', '--now', run]);
  }
  await errand(['import', join(home.path, 'passing')]);
  await errand(['skills', 'export', 'Prices', '-o', join(exports, 'skill')]);

  // This brings the index up to date.
  await errand(['runs', '--search', 'kettle']);
  await saveSettings(PROXY);
  return { sale: sale.run, task: prices.run, spelt: spelt.run, marked, ...troubled };
}
