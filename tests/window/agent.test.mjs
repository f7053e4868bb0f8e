// The plan, proofs, questions, limits, rows and messages in the real window. The model is scripted.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL_PAGES, serveJobs } from '../support/jobs.mjs';
import { finish, modelServer } from '../support/model-server.mjs';
import { news, step, tool } from '../support/task.mjs';
import { KEYS, openWindow } from './window.mjs';

const PLAN = '[aria-label="What has to be true"]';

test('a task shows its plan, asks, takes a message, is granted more, and proves its answer', async (t) => {
  const site = await serveJobs(t, 287);
  const thinking = {};
  thinking.promise = new Promise((resolve) => Object.assign(thinking, { resolve }));
  const points = [
    { number: 1, step: 2, shown: true, evidence: 'The last page has no Next link.' },
    { number: 2, step: 3, shown: true, evidence: 'The last job is Job 286.' },
  ];
  const model = await modelServer(t, [
    step('Read every page', ALL_PAGES, { plan: ['Every page is read', 'The newest job'], done: [1] }),
    () => thinking.promise.then(() => finish('Too soon')),
    tool('ask_user', { question: 'Which city?' }),
    step('Read the newest', `return page.getByRole('listitem').last().innerText();`, { done: [2] }),
    finish('The newest is Job 286.'),
    tool('verdict', { points, reason: 'The pages agree.', passed: true }),
    step('Count them', 'return collect([])'),
    tool('give_up', { reason: 'No salaries are listed.' }),
  ]);
  const window = await openWindow(t, { model, settings: 'max_steps = 4' });
  const signs = () =>
    window.evaluate((css) => [...document.querySelectorAll(`${css} [role=img]`)].map((it) => it.title), PLAN);

  await window.startTask('List 300 jobs', site.url);
  await window.sees(/287 of 300 rows · model asked 2 times \(at most 4\) · \d+:\d\d of 1:00:00/, '.run-header');
  assert.deepEqual(await signs(), ['Reported done, not checked', 'Not yet']);
  await window.press('Result');
  await window.sees(/287 of 300 rows so far.*Job 99/s, '[aria-label="Collected rows"]');

  await window.type('Message', `Only <b>open</b> jobs${KEYS.enter}`);
  await window.sees('Only <b>open</b> jobs', '.note');
  thinking.resolve();
  await window.sees('Which city?');
  await window.status('Needs you');
  await window.picture('question');
  await window.type('Your answer', `Leeds${KEYS.enter}`);
  await window.sees('This task has reached its limit of 4 requests');
  await window.press('Allow more');

  await window.sees(/Collected 287 of 300 rows\.\s+Partly checked/, '[aria-label=Ending]');
  assert.match(news(model.requests[2]), /The user says: Only <b>open<\/b> jobs/);
  assert.equal(news(model.requests[3]), 'The user says: Leeds');
  assert.deepEqual(await signs(), ['Proven', 'Proven']);
  await window.sees('Step 3: The last job is Job 286.', '[aria-label=Proofs]');
  await window.waitFor(() => window.evaluate(() => document.querySelector('.proofs img')?.naturalWidth), 'a proof');
  await window.press('The newest job', '[aria-label=Proofs]');
  await window.sees('Read the newest', '[data-chosen=true]');
  await window.picture('proofs');

  await window.type('Message', `Now add the salaries${KEYS.enter}`);
  await window.sees('No salaries are listed.', '[aria-label=Ending]');
  await window.sees(/Now add the salaries.*287 of 300 rows/s, '.run-header');
  await window.picture('follow-up');
});

test('a spent budget names the setting in the window, and the flag on the command line', async (t) => {
  const model = await modelServer(t, [step('Count', 'return 1'), step('Count', 'return 1')]);
  const window = await openWindow(t, { model, settings: 'max_steps = 1' });
  await window.startTask('Count for ever');
  await window.sees('This task has reached its limit of 1 request');
  await window.press('End here');
  await window.sees('Raise “Step limit” in Settings, under Tasks, or split', '[aria-label=Ending]');
  await window.picture('over-budget');
  assert.match((await window.home.json(['run', 'Count for ever'])).error.message, /with --max-steps/);
});
