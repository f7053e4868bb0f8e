import assert from 'node:assert/strict';
import { test } from 'node:test';
import { finish, lastMessage, modelServer, runCode } from '../support/model-server.mjs';
import { keyboardOf } from './keyboard.mjs';
import { opener } from './opener.mjs';
import { KEYS, openWindow } from './window.mjs';

const stepsDone = (window) => window.texts('.first-steps h3:has([aria-label=Done])');

test('by keyboard alone, a newcomer connects a (scripted) model and has a suggested task done', async (t) => {
  const reading = runCode('Read the shop', 'return page.title();');
  const [model, desktop] = [await modelServer(t, [{ text: 'OK' }, reading, finish('Here they are.')]), opener(t)];
  const env = { ...desktop.env, ERRAND_LOCAL_SITES: undefined };
  const window = await openWindow(t, { settings: 'verify = "off"', env });
  const { use, fill, hears } = await keyboardOf(window);

  await window.sees('Welcome to Errand');
  assert.deepEqual(await stepsDone(window), []);
  await window.audit();
  await window.picture('welcome');
  await use('More options');
  await use('Private run: keep nothing that the pages show', KEYS.space);
  await window.audit();
  await window.picture('more-options');
  await use('Connect a model');

  await window.sees(
    '$0.08 for a short task, and $0.80 for a long one (an estimate from the list price of gpt-6.2-sol)',
  );
  await window.audit();
  await window.picture('connect');
  await use('Provider', KEYS.down + KEYS.down);
  await use('Get a key from OpenRouter');
  await window.waitFor(() => desktop.opened() === 'https://openrouter.ai/settings/keys\n', 'the page of keys');
  await use('Test connection');
  await hears('Paste a key first.');
  await fill('Key', 'sk-first');
  await use('Address and abilities');
  await fill('Address', model.url);
  await use('Test connection');
  await hears('openrouter/openai/gpt-6.2-sol answered');
  await window.picture('connected');
  await use('Give Errand a task');

  await window.sees('Errand uses openrouter/');
  assert.deepEqual(await stepsDone(window), ['Choose an AI model']);
  await use('List the kettles');
  await use('More options');
  await window.sees(/More options\s+Private/);
  await window.picture('suggested');
  await use('Start');
  await hears('Done');
  await window.sees('This was a private run');
  assert.match(lastMessage(model.requests[1]), /List every kettle/);
  assert.match(lastMessage(model.requests[2]), /Hob & Hearth/);

  await window.goTo('New task');
  await window.sees('Try it without a model');
  assert.doesNotMatch(await window.text(), /Welcome to Errand|List the kettles/);
  await window.picture('new-task');
});

test('with no model, the tour and an example run on the practice site', async (t) => {
  const window = await openWindow(t);
  await window.sees('It is scripted, and uses no model.');
  const { use, hears } = await keyboardOf(window);
  await use('Take the tour');
  await window.sees('Scripted replies, not a model', '.run-header');
  await hears('Read the cheapest kettle');
  await hears('Done');
  await window.sees('Brook Compact Kettle', '[aria-label=Ending]');
  await window.picture('tour');
  await use('Read the cheapest kettle');
  await window.sees(/Checked that the number of items is\s+4\s+Read everything that fits\s+\$\s/, '.actions');
  await window.sees(/Name\s+Brook Compact Kettle\s+Price\s+\$27\.50/, '.step-output');
  await use('See the rehearsal');
  await window.sees('Rehearsal', '.run-header');
  await use('Back to the task');
  await window.sees('Scripted replies, not a model', '.run-header');

  await use('What next?');
  await window.sees('Welcome to Errand');
  assert.deepEqual(await stepsDone(window), ['Watch a chore done']);
  await window.press('Collect a price table');
  await window.press('Play', 'dialog');
  await window.status('Done');
  await window.press('See the result');
  await window.sees('Brook Compact Kettle', 'table');
  assert.deepEqual(await window.texts('th'), ['Name', 'Price', 'Stock']);
});

test('an order waits for consent, is placed once, and playing it again warns first', async (t) => {
  const window = await openWindow(t);
  await window.sees('The practice site');
  const [practice] = (await window.text()).match(/http:\/\/[\w.]+:\d+/);
  const orders = async () => (await (await fetch(`${practice}/__state`)).json()).orders.length;

  await window.press('Order something');
  await window.type('Quantity', 'two');
  await window.keys(KEYS.enter);
  await window.sees(/quantity.*number/is, 'dialog .field-error');
  assert.equal((await window.texts('[role=alert]')).length, 1);
  await window.type('Quantity', '3');
  await window.keys(KEYS.enter);

  await window.status('Needs you');
  await window.sees('Place the order?', '[role=alert]');
  assert.equal(await orders(), 0);
  await window.press('Go ahead');
  await window.status('Done');
  assert.equal(await orders(), 1);

  await window.press('Play again');
  await window.sees('This will change things again', 'dialog');
  assert.equal(await window.valueOf('Quantity'), '3');
  await window.press('Play', 'dialog');
  await window.press("Don't");
  await window.sees('already sent', '[aria-label=Ending]');
  assert.equal(await orders(), 1);
});
