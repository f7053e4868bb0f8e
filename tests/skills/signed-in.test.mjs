import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { signIn, startBank } from '../sign-ins/bank.mjs';
import { newHome } from '../support/errand.mjs';
import { script, skillsOf } from './shop.mjs';

test('a skill keeps its sign-in to itself, and nothing of a private or a practice run', async (t) => {
  const [home, bank] = [newHome(t), await startBank(t)];
  const skills = skillsOf(home);
  await signIn(home, bank, 'add', 'My bank', bank.url);
  const body = `await page.goto('${bank.url}/account');
    if (page.url().endsWith('/login')) return 'Signed out';
    return (memory.balance = await page.locator('h1').innerText());`;
  const first = await home.play(script(body), { args: ['--sign-in', 'My bank'] });
  const saved = await skills('save', first.run, '--name', 'Balance');
  assert.deepEqual([saved.grade_note.endsWith('what was recorded.'), saved.sign_ins], [true, ['My bank']]);

  assert.equal((await home.json(['play', 'balance', '--dry-run'])).result, first.result);
  assert.equal((await home.json(['play', 'balance', '-c', 'private=true'])).result, first.result);
  const { memory, record } = await skills('show', 'balance');
  assert.deepEqual([memory, record.runs], [{}, 1]);

  const plays = async (...args) => {
    const { id, plan } = await home.json(['schedule', 'add', ...args]);
    const [{ runs }] = (await home.json(['schedule', 'run', id])).value;
    const results = await Promise.all(runs.map(async (run) => (await home.json(['show', run])).result));
    return [plan.sign_ins, results];
  };
  assert.deepEqual(await plays('balance', 'every day at 8', '--signed-out'), [[], ['Signed out']]);
  await home.json(['groups', 'save', 'Both', '--skill', 'In=balance', '--skill', 'Out=balance', '--signed-out', 'Out']);
  assert.deepEqual(await plays('Both', 'every day at 8'), [null, ['Balance 12', 'Signed out']]);

  const { path } = await skills('export', 'balance', '-o', join(home.path, 'out'));
  assert.doesNotMatch(readFileSync(join(path, 'skill.json'), 'utf8'), /My bank/);
});
