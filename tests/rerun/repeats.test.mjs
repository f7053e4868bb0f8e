// A rerun repeats no change without a fresh consent.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { newHome, until } from '../support/errand.mjs';
import { html } from '../support/site.mjs';
import { counting, rerun, script } from './sites.mjs';

/** The answer to an order is a page of its own, with no redirect. */
const shop = (t) =>
  counting(t, {
    '/': (_, response) =>
      html(
        response,
        `<form method="post" action="/orders"><input type="hidden" name="token" value="${Math.random()}"><button>Order</button></form>`,
      ),
    '/orders': '<h1>Ordered</h1>',
    '/hang': () => {},
  });

const ordering = (
  site,
  { order = "step.once('Place the order'", button = 'Order', last = "page.innerText('h1')" } = {},
) =>
  script(
    site,
    `  await step('Open', () => page.goto(url));
  await ${order}, () => page.getByRole('button', { name: '${button}' }).click({ timeout: ${button === 'Order' ? 30000 : 300} }));
  return step('Read', () => ${last});`,
  );

function assertRefused(run, step = 2) {
  assert.deepEqual([run.exit, run.status, run.error?.step], [3, 'needs_user', step], run.stderr);
  assert.match(run.error.message, /already done/);
}

test('--yes does not cover a change that the task has made, in any of its runs and under any title', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const broken = await home.play(ordering(site, { button: 'Buy' }), { args: ['--yes'] });
  assert.deepEqual([broken.status, site.sent('POST /orders')], ['failed', 0]);

  // Its consent came to nothing, so this is the first time.
  const ordered = await rerun(home, broken, 2, ordering(site), '--yes');
  assert.deepEqual([ordered.status, ordered.result], ['succeeded', 'Ordered'], ordered.stderr);

  const posted = await rerun(home, ordered, 3, null, '--yes');
  assertRefused(posted);
  assert.match(posted.stderr, /It went back to step 2, because the page was the answer to a form/);
  assertRefused(await rerun(home, posted, 1, null, '--yes'));
  assertRefused(await rerun(home, broken, 2, ordering(site), '--yes'));
  assertRefused(await rerun(home, ordered, 2, ordering(site, { order: "step('Have a look'" }), '--yes'));
  const leaving = await rerun(
    home,
    ordered,
    3,
    ordering(site, { last: "page.goto(url).then(() => page.innerText('button'))" }),
  );
  assert.deepEqual([leaving.result, leaving.resumed], ['Order', { from: 3, way: 'checkpoint' }], leaving.stderr);
  assert.equal(site.sent('POST /orders'), 1);

  const anew = await home.json(['play', ordered.run, '--yes']);
  assert.deepEqual([anew.status, site.sent('POST /orders')], ['succeeded', 2]);
});

test('a loop goes on from the round that failed, with no question about the rounds before it', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const source = (stopAt) =>
    script(
      site,
      `  for (let n = 1; n <= 3; n++) await step.once('Send', async () => {
    if (n === ${stopAt}) throw new Error('Not this one');
    await page.request.post(url + '/orders', { data: { n } });
  });`,
    );
  const first = await home.play(source(3), { args: ['--yes'] });
  assertRefused(await rerun(home, first, 2, source(0), '--yes'));
  const rest = await rerun(home, first, 3, source(0), '--yes');
  assert.deepEqual([rest.status, site.sent('POST /orders')], ['succeeded', 3], rest.stderr);
});

test('refilling a field does not save it again', async (t) => {
  const home = newHome(t);
  const save = (path) => `fetch('${path}', { method: 'POST', body: this.value })`;
  const site = await counting(t, {
    '/': `<input oninput="${save('/now')}; setTimeout(() => ${save('/later')}, 400)">`,
    '/now': 'ok',
    '/later': 'ok',
  });
  const source = script(
    site,
    `  await step('Open', () => page.goto(url));
  await step('Type', () => Promise.all([page.waitForResponse('**/later'), page.fill('input', 'draft')]));
  return step('Read', () => page.evaluate(() => new Promise((done) => setTimeout(() => done(document.querySelector('input').value), 600))));`,
  );
  const again = await rerun(home, await home.play(source), 3);
  assert.deepEqual([again.status, again.resumed.way, again.result], ['succeeded', 'checkpoint', 'draft'], again.stderr);
  assert.deepEqual([site.sent('POST /now'), site.sent('POST /later')], [1, 1]);
});

test('after a crash, a step that was allowed counts as done; a live run of another process is ended and gone on from', async (t) => {
  const [home, site] = [newHome(t), await shop(t)];
  const source = (kind, path) =>
    script(
      site,
      `  await step('Open', () => page.goto(url));\n  await ${kind}('Go on', () => page.request.get(url + '${path}'));`,
    );
  const start = async (kind) => {
    const [before, running] = [
      site.sent('GET /hang'),
      home.start(['play', home.write(source(kind, '/hang')), '--yes']),
    ];
    await until(() => site.sent('GET /hang') > before);
    return { ...running, run: (await home.json(['runs'])).value[0].run };
  };

  const killed = await start('step.once');
  killed.child.kill('SIGKILL');
  await killed.done;
  assertRefused(await rerun(home, killed, 2, source('step.once', '/'), '--yes'));

  const live = await start('step');
  const heir = await rerun(home, live, 2, source('step', '/'));
  assert.deepEqual([heir.status, heir.resumed.from], ['succeeded', 2], heir.stderr);
  assert.match((await live.done).stderr, new RegExp(`went on in a rerun.\\nThe rerun is ${heir.run}`));
});
