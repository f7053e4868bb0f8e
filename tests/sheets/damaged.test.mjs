import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { serveDesk } from './desk.mjs';

test('a batch whose record is damaged sends no row again, and both ways on that it names work', async (t) => {
  const [home, desk] = [newHome(t), await serveDesk(t)];
  const [script, rows] = [home.write(desk.ordering), home.write('name\nAl\nBo\nCy', 'csv')];
  const play = (file, ...args) => home.json(['play', script, '--rows', file, '--yes', ...args]);
  const { run } = await play(rows, '--only-row', '2');
  appendFileSync(join(home.path, 'batches', run, 'log'), 'not an entry\n');

  const refused = await play(rows);
  assert.match(refused.error.message, /is damaged.*as a new file.*errand batches delete/);
  assert.deepEqual(desk.orders, ['Al']);

  assert.equal((await play(home.write('name\nBo', 'csv'))).exit, 0);
  assert.equal((await home.run(['batches', 'delete', run])).exit, 0);
  assert.equal((await play(rows, '--only-row', '4')).exit, 0);
  assert.deepEqual(desk.orders, ['Al', 'Bo', 'Cy']);
});
