// The window keeps a browser ready for the next run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browsersOf } from '../support/browser.mjs';
import { until } from '../support/errand.mjs';
import { request } from './live.mjs';
import { openWindow } from './window.mjs';

test('a run that is given a dying browser starts another', async (t) => {
  const window = await openWindow(t);
  const script = window.home.write(`export const meta = { name: 'Sum' };
    export default ({ page, step }) => step('Add up', () => page.evaluate(() => 1 + 1));`);
  const options = { config: [], consent: 'ask' };
  const play = () => request(window, { type: 'play', script: { type: 'file', value: script }, params: {}, options });
  const headOf = async (run) => (await request(window, { type: 'get_steps', run, since: 0 })).value.head;

  await until(() => browsersOf(window.home).some(({ type }) => type === 'renderer'), 'the spare browser');
  await window.sees('Welcome to Errand');
  const [{ id }] = browsersOf(window.home).filter(({ type }) => !type);
  // Like one that is ending, it answers nothing and has not yet closed its pipes.
  process.kill(id, 'SIGSTOP');
  const { value: run } = await play();
  await window.goTo('Sum');
  process.kill(id, 'SIGKILL');

  await until(async () => (await headOf(run)).ended, 'the run to end');
  const { status, result, error } = await headOf(run);
  assert.deepEqual([status, result], ['succeeded', 2], error?.message);
});
