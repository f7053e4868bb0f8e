// Questions, hand-overs, limits and messages: all that passes between a run and the person. The model is scripted.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { IN_TERMINAL, newHome, until } from '../support/errand.mjs';
import { filesHolding } from '../support/files.mjs';
import { finish, modelServer } from '../support/model-server.mjs';
import { html, serve } from '../support/site.mjs';
import { doTask, startTask, step, tool } from '../support/task.mjs';

const WAITING = ['-c', 'wait_for_answers=true'];
const home = newHome();
after(home.remove);

test('with no one there, a question or a hand-over ends the run as needs_user', async (t) => {
  const site = await serve(t, { '/': 'Hello' });
  const runs = [
    await doTask(t, home, site.url, [tool('ask_user', { question: 'Which size?' })], '--yes'),
    await doTask(t, home, site.url, [tool('hand_over', { reason: 'Which size?' })]),
    await home.play(`export default ({ ask }) => ask('Which size?').catch(() => 'guessed');`),
  ];
  for (const { exit, status, error } of runs) {
    assert.deepEqual([exit, status], [3, 'needs_user']);
    assert.match(error.message, /Which size\?/);
  }
});

test('another process answers, and the rehearsal asks nothing again', async (t) => {
  const site = await serve(t, { '/': 'Hello' });
  const replies = [
    tool('ask_user', { question: 'Which colour?' }),
    step('Ask the size', `return await ask('Which size?');`),
    tool('ask_user', { question: 'Anything else?' }),
    finish('Done'),
  ];
  const task = await startTask(t, home, site.url, replies, ...WAITING, '--verify', 'replay');
  const { run, status } = await task.report(({ inquiry }) => inquiry?.text === 'Which colour?');
  assert.equal(status, 'paused');
  assert.equal((await home.run(['answer', run])).exit, 2);
  await home.run(['answer', run, 'Blue']);
  await task.report(({ inquiry }) => inquiry?.text === 'Which size?');
  await home.run(['answer', run, 'Large']);
  await task.report(({ inquiry }) => inquiry?.text === 'Anything else?');
  await home.run(['answer', run, '--no']);
  const { told, check, result } = await task.done;
  assert.deepEqual([told[1], check, result], ['The user says: Blue', 'passed', 'Large']);
  assert.match(told[3], /gave no answer/);
  assert.match((await home.run(['answer', run, 'Late'])).stderr, /not waiting/);
});

test('the rehearsal inherits a sign-in that was made in a hand-over', async (t) => {
  // The page stands in for the person: it signs in once the test lets it, and only once.
  let mayEnter = false;
  let entered = false;
  const site = await serve(t, {
    '/': `Sign in<script>setInterval(async () => (await fetch('/door')).ok && (location = '/account'), 200)</script>`,
    '/door': (_, response) => {
      response.writeHead(mayEnter ? 200 : 403, mayEnter ? { 'set-cookie': 'who=Ada' } : {}).end();
      mayEnter = false;
    },
    '/account': ({ headers }, response) => {
      entered = true;
      html(response, `<h1>${headers.cookie ?? 'A stranger'}</h1>`);
    },
  });
  const replies = [
    tool('hand_over', { reason: 'Please sign in' }),
    step('Read the name', `return page.getByRole('heading').innerText();`),
    finish('Ada'),
  ];
  const task = await startTask(t, home, site.url, replies, ...WAITING, '--verify', 'replay');
  const { run } = await task.report(({ inquiry }) => inquiry?.kind.type === 'hand_over');
  mayEnter = true;
  await until(() => entered);
  await home.run(['answer', run]);
  const { check, result, script } = await task.done;
  assert.deepEqual([check, result], ['passed', 'who=Ada']);
  assert.match(readFileSync(script, 'utf8'), /await handOver\("Please sign in"\)/);
});

test('a secret typed at the terminal reaches the site, and not the screen, the model or the disk', async (t) => {
  const secret = 'c0rrect horse&';
  const site = await serve(t, {
    '/': '<form action="/in"><input name="code" aria-label="Code"><button>Go</button></form>',
    '/in': ({ url }, response) => html(response, `<h1>Was ${new URLSearchParams(url.slice(4)).get('code')}</h1>`),
  });
  const model = await modelServer(t, [
    step('Type the code', `await page.getByLabel('Code').fill(await ask('Your code?', { secret: true }));`),
    step('Send it', `await page.getByText('Go').click();\nreturn page.getByRole('heading').innerText();`),
    finish('Done'),
  ]);
  const own = newHome(t);
  const flags = ['--yes', '--verify', 'replay', '--start-url', site.url, ...model.flags];
  const { child, output, done } = own.start(['run', 'Enter', ...flags], { wrap: IN_TERMINAL });
  await until(() => output.stdout.includes('Your code?'), 'the question');
  const [{ run }] = (await own.json(['runs'])).value;
  assert.match((await own.run(['answer', run, secret])).stderr, /never stored/);
  child.stdin.write(`${secret}\n`);
  const { exit, stdout } = await done;
  assert.equal(exit, 0, stdout);
  assert.match(stdout, /checked up to step 2, where it needs you/);
  assert.deepEqual(
    site.requests.filter(({ path }) => path.startsWith('/in')).map(({ path }) => path),
    ['/in?code=c0rrect+horse%26'],
  );

  assert.notDeepEqual(filesHolding(own.path, 'Your code?'), []);
  assert.deepEqual(filesHolding(own.path, 'c0rrect'), []);
  assert.doesNotMatch(stdout + JSON.stringify(model.requests), /c0rrect/);
});

test('at the limit of steps more can be granted, and waiting does not use up the time', async (t) => {
  const site = await serve(t, { '/': 'Hello' });
  const replies = [1, 2, 3, 4, 5].map((n) => step(`Count ${n}`, `return ${n}`));
  const task = await startTask(t, home, site.url, replies, ...WAITING, '--max-steps', '2', '-c', 'max_minutes=0.25');
  const { run, inquiry } = await task.report((now) => now.inquiry);
  assert.match(inquiry.text, /limit of 2 requests to the model\. Allow another 2 requests\?/);
  // Time itself is under test: this is longer than the limit.
  await sleep(15_500);
  await home.run(['answer', run]);
  const again = await task.report((now) => now.inquiry && now.inquiry.id !== inquiry.id);
  assert.match(again.inquiry.text, /limit of 4 requests/);
  await home.run(['answer', run, '--no']);
  const { status, exit, result } = await task.done;
  assert.deepEqual([status, exit, result], ['over_budget', 1, 4]);
});

test('the limits of time and money end an unattended run', async (t) => {
  const site = await serve(t, { '/': 'Hello' });
  const slow = [step('Wait', 'await page.waitForTimeout(700)'), finish('Done')];
  const late = await doTask(t, home, site.url, slow, '-c', 'max_minutes=0.01');
  assert.deepEqual([late.status, late.answer], ['over_budget', null]);
  assert.match(late.error.message, /0\.01 minutes/);

  const replies = [1, 2, 3, 4].map((n) => step(`Count ${n}`, `return ${n}`));
  const priced = ['--model', 'openrouter/scripted', '-c', 'max_cost=0.5'];
  const model = await modelServer(
    t,
    replies.map((reply) => ({ ...reply, usage: { cost: 0.3 } })),
  );
  const dear = await home.json(['run', 'Count', ...model.flags, ...priced], {
    env: { OPENROUTER_API_KEY: 'not-a-key' },
  });
  assert.deepEqual([dear.status, dear.usage.model_calls, dear.usage.cost], ['over_budget', 2, 0.6]);
  assert.match(dear.error.message, /\$0\.50/);

  const wrong = await home.json(['run', 'Go', ...model.flags, '-c', 'max_cost=0']);
  assert.deepEqual([wrong.exit, wrong.error.code], [2, 'bad_settings']);
});

test('a message that comes while the model thinks stops its next action, and is read first', async (t) => {
  const site = await serve(t, { '/': '<a href="/red">Red</a>' });
  const interrupted = (reply, message) => async () => {
    const { run } = await task.report(() => true);
    await home.run(['tell', run, message]);
    await until(async () => (await home.run(['show', run])).stdout.includes(`You: ${message}`), 'the message');
    return reply;
  };
  const task = await startTask(t, home, site.url, [
    interrupted(step('Take red', `await page.getByText('Red').click();`), 'Not the red one'),
    interrupted(finish('Nothing taken'), 'Say it in French'),
    finish('Rien'),
  ]);
  const { told, answer } = await task.done;
  assert.match(told[1], /Not run.*The user says: Not the red one/s);
  assert.match(told[2], /The user says: Say it in French/);
  assert.deepEqual([answer, site.requests.some(({ path }) => path === '/red')], ['Rien', false]);
});

test('a paused task asks the model nothing', async (t) => {
  const site = await serve(t, { '/': 'Hello' });
  const pausing = async () => {
    await home.run(['pause', (await task.report(() => true)).run]);
    return { text: 'Hm.' };
  };
  const task = await startTask(t, home, site.url, [pausing, finish('Done')]);
  const { run } = await task.report(({ status, usage }) => status === 'paused' && usage.output_tokens > 0);
  assert.equal((await home.json(['show', run])).usage.model_calls, 1);
  await home.run(['resume', run]);
  assert.equal((await task.done).answer, 'Done');
});
