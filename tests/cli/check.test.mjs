// The app's check of a finished task, and what cannot be undone. The model is scripted; the site counts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IN_TERMINAL, newHome, until } from '../support/errand.mjs';
import { finish, lastMessage, modelServer, runCode, verdict } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';

const READ = runCode('Read the price', `return page.locator('.price').innerText();`, 'Private reasoning.');
const CLICK = `page.getByRole('button', { name: 'Place order' }).click()`;
const ORDER = runCode('Order it', `await step.once('Place the order', () => ${CLICK});`);

async function setUp(t) {
  const site = await serve(t, {
    '/': '<p class="price">$5</p><form method="post" action="/order"><button>Place order</button></form>',
    '/order': '<h1>Thank you</h1>',
  });
  const home = newHome(t);
  async function task(replies, ...args) {
    const model = await modelServer(t, replies);
    const run = await home.json(['run', 'Buy the mug', '--start-url', site.url, ...model.flags, ...args]);
    return { ...run, requests: model.requests };
  }
  return { home, site, task, orders: () => site.requests.filter(({ method }) => method === 'POST').length };
}

test('by default the script is rehearsed and a judge, who sees no reasoning, reads the evidence', async (t) => {
  const { home, site, task } = await setUp(t);
  const run = await task([READ, finish('It costs $5.'), verdict(true, 'The page shows $5.')]);
  assert.deepEqual([run.status, run.check, run.result, run.usage.model_calls], ['succeeded', 'passed', '$5', 3]);
  assert.equal(site.requests.filter(({ path }) => path === '/').length, 2);
  assert.match(
    lastMessage(run.requests[2]),
    /Answer given: It costs \$5\..*Output: \$5.*Files saved for the user: none.*\[image\]/s,
  );
  assert.doesNotMatch(JSON.stringify(run.requests[2]), /Private reasoning/);
  assert.equal((await home.json(['runs'])).value.length, 1);
});

test('what an action happens to return is not the result', async (t) => {
  const { task } = await setUp(t);
  const reload = runCode('Reload', 'await page.reload()');
  const [read, none] = [[READ, reload], [reload]].map((steps) =>
    task([...steps, finish('Done')], '--verify', 'replay'),
  );
  assert.deepEqual([(await read).check, (await read).result], ['passed', '$5']);
  assert.deepEqual([(await none).check, (await none).result], ['passed', null]);
});

test('an answer that the judge keeps refusing, or never reads, has not succeeded', async (t) => {
  const { task } = await setUp(t);
  const round = [finish('It is free.'), verdict(false, 'The page shows $5.')];
  const run = await task([READ, ...round, ...round, ...round]);
  assert.deepEqual([run.exit, run.status, run.check, run.answer], [1, 'failed', 'failed', null]);
  assert.match(lastMessage(run.requests[3]), /did not accept.*The page shows \$5/);

  const mute = await task([READ, finish('It costs $5.'), { text: 'Sure.' }, { text: 'Yes.' }]);
  assert.deepEqual([mute.status, mute.error.code], ['failed', 'check_failed']);
});

test('a script that fails its rehearsal goes back to the model', async (t) => {
  const { site, task } = await setUp(t);
  const script = (last) => `export default async ({ page }) => { await page.goto('${site.url}');\n${last} };`;
  const [bad, good] = [script(`throw new Error('wrong page');`), script(`return page.locator('p').innerText();`)];
  const run = await task([READ, finish('$5', bad), finish('$5', good)], '--verify', 'replay');
  assert.match(lastMessage(run.requests[2]), /wrong page.*line 2/s);
  assert.deepEqual([run.status, run.check, run.result], ['succeeded', 'passed', '$5']);
});

test('a rehearsal never orders again, whether or not the step was marked', async (t) => {
  for (const order of [
    ORDER,
    runCode('Order it', `await ${CLICK};`),
    runCode('Order it', `await page.request.post(page.url() + 'order');`),
  ]) {
    const { task, orders } = await setUp(t);
    const run = await task([order, finish('Ordered.')], '--verify', 'replay', '--yes');
    assert.deepEqual([run.status, run.check, orders()], ['succeeded', 'partial', 1]);
    assert.match(run.stderr, /checked up to step 2/);
  }
});

test('without consent nothing is ordered, even by code that catches errors', async (t) => {
  const { home, site, task, orders } = await setUp(t);
  const run = await task([ORDER, finish('Ordered.')]);
  const played = await home.play(`export default async ({ page, step }) => {
    await page.goto('${site.url}');
    await step.once('Place the order', () => ${CLICK}).catch(() => ${CLICK});
  };`);
  for (const { exit, status } of [run, played]) assert.deepEqual([exit, status], [3, 'needs_user']);
  assert.equal(orders(), 0);
});

test('--yes does not cover doing a step again', async (t) => {
  const { task, orders } = await setUp(t);
  const run = await task([ORDER, runCode('Go back', 'await page.goBack();'), ORDER, finish('Ordered.')], '--yes');
  assert.deepEqual([run.status, orders()], ['needs_user', 1]);
  assert.match(run.error.message, /already/);
});

test('a wait that was begun for what then failed does not fail the script', async (t) => {
  const { task } = await setUp(t);
  const guess = `const coming = page.waitForEvent('download');
    await page.getByText('Absent').click({ timeout: 1 });
    return (await coming).suggestedFilename();`;
  const run = await task([runCode('Download it', guess), READ, finish('It costs $5.')], '--verify', 'replay');
  assert.deepEqual([run.status, run.check, run.result], ['succeeded', 'passed', '$5'], run.stderr);
});

test('an order in a snippet that then threw still needs consent in the script', async (t) => {
  const { home, task, orders } = await setUp(t);
  const order = `await step.once('Place the order', async () => { await ${CLICK}; throw new Error('unsure'); });`;
  const run = await task([runCode('Order it', order), finish('Ordered.')], '--verify', 'off', '--yes');
  assert.deepEqual([(await home.json(['play', run.script])).status, orders()], ['needs_user', 1]);
  assert.deepEqual([(await home.json(['play', run.script, '--yes'])).status, orders()], ['succeeded', 2]);
});

test('on a terminal the user is asked, and only a yes goes ahead', async (t) => {
  const { home, site, orders } = await setUp(t);
  const file = home.write(`export default async ({ page, step }) => {
    await page.goto('${site.url}');
    await step.once('Place the order', () => ${CLICK});
  };`);
  for (const [typed, exit, count] of [
    ['', 1, 0],
    ['y', 0, 1],
  ]) {
    const { child, output, done } = home.start(['play', file], { wrap: IN_TERMINAL });
    await until(() => /“Place the order”.*Go ahead\?/s.test(output.stdout), 'the question');
    child.stdin.write(`${typed}\n`);
    assert.deepEqual([(await done).exit, orders()], [exit, count]);
  }
});
