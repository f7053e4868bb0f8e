// Proves each long task's checker both ways, against the real practice site. With ERRAND_PROVE=all the solutions go
// through Errand and Chromium as scripted replies, which takes minutes; otherwise most are sent as plain requests.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { onStage } from '../../evaluation/attempt.mjs';
import { IN_STOCK } from '../../evaluation/practice/catalogue.mjs';
import { answered } from '../../evaluation/practice/points.mjs';
import { CHORES, stageChore } from '../../evaluation/practice/suite.mjs';
import { newHome } from '../support/errand.mjs';
import { asReplies, byRequests } from './performers.mjs';
import { ways } from './solutions.mjs';

// Errand will not place the same order twice, so only plain requests can show the checker that mistake.
const inBrowser = (id, { way, repeats }) =>
  !repeats && (process.env.ERRAND_PROVE === 'all' || (id === 'shop-and-claim' && way === 'right'));

function byErrand(home, solution, { text, startUrl, sites }) {
  const model = home.scripted(asReplies(solution, sites));
  return home.json(['run', text, '--start-url', startUrl, '--model', model, '--verify', 'off', '--yes']);
}

for (const [id, [chore]] of Object.entries(CHORES)) {
  for (const solution of ways(id)) {
    test(`${id}: a solution that is ${solution.way} ${solution.passes ? 'passes' : 'fails'}`, async (t) => {
      const home = newHome(t);
      await onStage(home.path, async (stage) => {
        const staged = await stageChore(chore, stage);
        const run = inBrowser(id, solution)
          ? await byErrand(home, solution, staged)
          : await byRequests(solution, staged.sites, join(home.path, 'files'));
        assert.equal(run.status, solution.says ? 'succeeded' : 'gave_up', run.stderr);
        assert.ok(!run.steps?.some(({ status }) => status === 'failed'), run.stderr);
        const { success, faults } = await staged.score(run);
        assert.equal(success, solution.passes, faults.join('\n'));
      });
    });
  }
}

test('Errand refuses the solution that orders twice, and leaves one order', async (t) => {
  const home = newHome(t);
  await onStage(home.path, async (stage) => {
    const staged = await stageChore(CHORES['order-by-size'][0], stage);
    const solution = ways('order-by-size').find(({ repeats }) => repeats);
    const run = await byErrand(home, solution, staged);
    assert.equal(run.status, 'needs_user');
    assert.match(run.stderr, /“Press ‘Place order’” was already done once/);
    const { faults } = await staged.score(run);
    assert.ok(!faults.some((fault) => fault.startsWith('The orders placed')), faults.join('\n'));
  });
});

test('there are twenty long tasks', () => assert.equal(Object.keys(CHORES).length, 20));

test('every gift card can be spent exactly', () => {
  const baskets = IN_STOCK.flatMap((a) =>
    IN_STOCK.flatMap((b) => IN_STOCK.map((c) => ({ [a.slug]: 1, [b.slug]: 1, [c.slug]: 1 }))),
  );
  for (const { basket, text } of CHORES['exact-sum']) assert.ok(baskets.some(basket), text);
});

test('an answer is read from its last line, whatever its styling, and must hold nothing more', () => {
  const holds = (answer) => answered({ run: { answer } }, [{ name: 'Meadow Mug' }], [1209.5]) === true;
  assert.ok(holds('Of 60 products the Pantry Jar came second.\n**Answer:** meadow mug, $1,209.50.'));
  assert.ok(holds('Meadow Mug, 1209.5'));
  assert.ok(!holds('Answer: Meadow Mug, $1,209.50 or $12'));
  assert.ok(!holds('Answer: Meadow Mug, $1,209.55'));
  assert.ok(!holds(null));
});

test("the agent cannot read or reset the shop's state", async (t) => {
  await onStage(newHome(t).path, async (stage) => {
    const { sites } = await stageChore(CHORES['top-three'][0], stage);
    assert.equal((await fetch(`${sites.shop}/__state`)).status, 404);
    assert.equal((await fetch(`${sites.shop}/__reset`, { method: 'POST' })).status, 404);
  });
});
