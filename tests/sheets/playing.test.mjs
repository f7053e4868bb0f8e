// `errand play --rows`. How files are read is tested in the engine's tests/spreadsheet.

import assert from 'node:assert/strict';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { IN_TERMINAL, newHome, until } from '../support/errand.mjs';
import { filesHolding, filesUnder } from '../support/files.mjs';
import { serveDesk } from './desk.mjs';

test('a script over a sheet', async (t) => {
  const [home, desk] = [newHome(t), await serveDesk(t)];
  const [looking, ordering] = [home.write(desk.looking), home.write(desk.ordering)];
  const sheet = (...lines) => home.write(lines.join('\n'), 'csv');
  const play = (script, rows, ...args) => home.json(['play', script, '--rows', rows, ...args]);
  const statuses = ({ batch }) => batch.rows.map(({ status }) => status);
  const looked = () => desk.looks.splice(0).map(({ name }) => name);
  const ordered = () => desk.orders.splice(0).sort();

  await t.test('the output is the input with each result, in order, and a bad row fails alone', async () => {
    const rows = sheet(
      'Orders',
      ' NAME ;Amount;Due;Note',
      'Zoë;1,5;13.04.2026;007',
      'Nobody;2;;',
      '',
      'Al;many;;',
      '=2+2;;03.04.2026;',
    );
    const out = join(home.path, 'out.csv');
    const played = await play(looking, rows, '--out', out);
    assert.deepEqual([played.exit, played.status], [1, 'failed']);
    const zoe = { who: 'Zoë', amount: 1.5, due: '2026-04-13' };
    assert.deepEqual(played.result, [zoe, null, null, { who: '=2+2', amount: 1, due: '2026-04-03' }]);
    const [first, nobody, al] = played.batch.rows;
    assert.match(al.error.message, /“Amount” cannot be “many”/);
    assert.match((await home.json(['show', nobody.run])).error.message, /no such person/);

    const lines = readFileSync(out, 'utf8').split('\r\n');
    assert.equal(lines[0], '\ufeffNAME;Amount;Due;Note;result;status;error;run;result: who;result: amount;result: due');
    const json = `"${JSON.stringify(zoe).replaceAll('"', '""')}"`;
    assert.equal(lines[1], `Zoë;1,5;13.04.2026;007;${json};succeeded;;${first.run};Zoë;1,5;2026-04-13`);
    assert.match(lines[2], new RegExp(`^Nobody;2;;;;failed;.*no such person.*;${nobody.run}`));
    assert.match(lines[4], /^'=2\+2;.*;'=2\+2;1;2026-04-03$/);

    const excel = join(home.path, 'out.xlsx');
    assert.equal((await home.json(['batches', 'save', played.run, excel])).exit, 0);
    const again = await play(looking, excel, '--preview', '--column', 'name=Note');
    assert.deepEqual(again.rows[0].params, { name: '007', amount: '1.5', due: '2026-04-13' });

    looked();
    await play(looking, rows, '--retry-failed');
    assert.deepEqual(looked(), ['Nobody']);
  });

  await t.test('a sheet that cannot be played as it is starts nothing', async () => {
    const rows = sheet('name,due', 'Ann,03/04/2026');
    const asked = await play(looking, rows);
    assert.deepEqual([asked.exit, asked.status], [3, 'needs_user']);
    assert.match(asked.error.message, /3 April 2026 or 4 March 2026.*--dates/);
    assert.equal((await play(looking, rows, '--dates', 'month-first', '--preview')).rows[0].params.due, '2026-03-04');
    const wrongCalls = [
      [[sheet('who,due', 'Ann,today')], /No column is called “name”.*“who”, “due”/],
      [[rows, '--dates', 'day-first', '--out', rows], /would replace the file/],
      [[rows, '--dates', 'day-first', '--out', join(home.path, 'nowhere', 'out.csv')], /could not write/],
    ];
    for (const [args, cause] of wrongCalls) assert.match((await play(looking, ...args)).error.message, cause);
    const unvarying = home.write(`export default ({ page }) => page.goto('${desk.url}')`);
    assert.match((await play(unvarying, rows)).error.message, /no parameters, so all rows would be the same/);
    assert.deepEqual(looked(), []);
  });

  await t.test('rows go a few at once and at the pace asked for; after a stop, only the rest are done', async () => {
    const rows = sheet('name', 'A', 'B', 'C', 'D');
    desk.held.looks = new Set(['B', 'C']);
    const { done } = home.start(['play', looking, '--rows', rows, '--at-once', '2', '--pace', '1', '--json']);
    await until(() => desk.looks.length === 3, 'two rows to be held at once');
    const [{ batch }] = (await home.json(['batches'])).value;
    assert.match((await play(looking, rows)).error.message, /being played right now/);
    assert.equal((await home.json(['stop', batch])).status, 'stopped');
    assert.deepEqual(statuses(JSON.parse((await done).stdout)), ['succeeded', 'stopped', 'stopped', null]);
    // A busy machine can hold the first request up, so this allows a whole turn for that.
    assert.ok(desk.looks[2].at - desk.looks[0].at > 1000);

    looked();
    desk.held.looks.clear();
    const resumed = await play(looking, rows);
    assert.deepEqual([resumed.exit, resumed.run, looked().sort()], [0, batch, ['B', 'C', 'D']]);
  });

  await t.test('a finished sheet that only read pages is read anew', async () => {
    const rows = sheet('name', 'Price');
    for (const _ of ['yesterday', 'today']) assert.equal((await play(looking, rows)).exit, 0);
    assert.deepEqual(looked(), ['Price', 'Price']);
  });

  await t.test('after a crash no order is sent twice, and one that may have been is left to the user', async () => {
    const rows = sheet('name,password', 'A,hunter2-long', 'B,', 'C,', 'D,');
    [desk.held.orders, desk.held.looks] = [new Set(['B']), new Set(['C'])];
    const { child, done } = home.start(['play', ordering, '--rows', rows, '--at-once', '2', '--yes']);
    await until(() => desk.orders.includes('B') && desk.looks.some(({ name }) => name === 'C'), 'two rows to hang');
    child.kill('SIGKILL');
    await done;
    assert.deepEqual(ordered(), ['A', 'B']);
    assert.equal((await home.json(['batches'])).value[0].status, 'interrupted');
    assert.notDeepEqual(filesUnder(join(home.path, 'batches')), []);
    assert.deepEqual(filesHolding(join(home.path, 'batches'), 'hunter2'), []);

    [desk.held.orders, desk.held.looks] = [new Set(), new Set()];
    const resumed = await play(ordering, rows, '--yes');
    assert.deepEqual([resumed.exit, ordered()], [3, ['C', 'D']]);
    assert.deepEqual(statuses(resumed), ['succeeded', 'interrupted', 'succeeded', 'succeeded']);
    assert.match(resumed.batch.rows[1].error.message, /may have sent its change/);
    await play(ordering, rows, '--yes', '--retry-failed');
    assert.deepEqual(ordered(), []);

    writeFileSync(rows, 'Name\nE\nD\nC\nB\nA\n');
    const edited = await play(ordering, rows, '--yes', '--redo-row', '5');
    assert.deepEqual([edited.exit, ordered()], [0, ['B', 'E']]);
    assert.deepEqual(
      edited.result,
      [...'EDCBA'].map((name) => `Ordered for ${name}`),
    );
  });

  await t.test('without consent nothing is sent and the batch gives up early; a tried row counts as done', async () => {
    const rows = sheet('name', 'P', 'Q', 'R', 'S');
    const unattended = await play(ordering, rows, '--at-once', '1');
    assert.deepEqual([unattended.exit, ordered()], [3, []]);
    assert.deepEqual(statuses(unattended), ['needs_user', 'needs_user', 'needs_user', null]);
    assert.equal((await play(ordering, rows, '--yes', '--only-row', '3')).exit, 0);
    assert.deepEqual(ordered(), ['Q']);
    const unsent = await play(ordering, rows, '--only-row', '2,3');
    assert.deepEqual([unsent.status, unsent.result], ['needs_user', [null, 'Ordered for Q']]);
    assert.match(unsent.error.message, /^1 of 2 rows succeeded/);
    await play(ordering, rows, '--yes', '--only-row', '3');
    assert.deepEqual(ordered(), []);
    await play(ordering, rows, '--yes', '--only-row', '3', '--start-over');
    assert.deepEqual(ordered(), ['Q']);
  });

  await t.test('a row that the user has rerun, or played again by itself, counts as done', async () => {
    const rows = sheet('name', 'Rerun', 'Replay');
    const [rerun, replay] = (await play(ordering, rows)).batch.rows;
    await home.json(['rerun', rerun.run, '--from-step', '1', '--yes']);
    await home.json(['play', replay.run, '--yes']);
    assert.deepEqual(ordered(), ['Replay', 'Rerun']);
    const resumed = await play(ordering, rows, '--yes');
    assert.deepEqual([resumed.result, ordered()], [['Ordered for Rerun', 'Ordered for Replay'], []]);
  });

  await t.test('a private batch keeps no result, and still knows what it has sent', async () => {
    const rows = sheet('name', 'Seen', 'Unsure');
    desk.held.orders.add('Unsure');
    const { child, done } = home.start(['play', ordering, '--rows', rows, '--at-once', '1', '--yes', '--private']);
    await until(() => desk.orders.includes('Unsure'), 'the second order');
    child.kill('SIGKILL');
    await done;
    const resumed = await play(ordering, rows, '--yes', '--private');
    assert.deepEqual(
      [resumed.result, statuses(resumed)],
      [
        [null, null],
        ['succeeded', 'interrupted'],
      ],
    );
    assert.deepEqual(ordered(), ['Seen', 'Unsure']);
  });
});

test('a row that a run of its own has just sent is left out, until it is asked for', async (t) => {
  const [home, desk] = [newHome(t), await serveDesk(t)];
  const ordering = home.write(desk.ordering);
  await home.json(['play', ordering, '--param', 'name=Ann', '--yes']);
  const rows = home.write('name,amount\nAnn,2\nAnn,\n', 'csv');
  const play = (...args) => home.json(['play', ordering, '--rows', rows, '--pace', '0', '--yes', ...args]);

  const { status, result, batch, stderr } = await play();
  assert.deepEqual([status, result, batch.done_singly], ['succeeded', ['Ordered for Ann', 'Ordered for Ann'], [3]]);
  assert.match(stderr, /Not doing row 3.*--redo-row 3/);
  assert.equal(desk.orders.length, 2);
  await play('--redo-row', '3');
  assert.equal(desk.orders.length, 3);
});

test('such a row is known however its values were typed, and a column with another name is pointed out', async (t) => {
  const [home, desk] = [newHome(t), await serveDesk(t)];
  const ordering = home.write(desk.ordering);
  await home.json(['play', ordering, '--param', 'name=ann lee', '--param', 'amount=7.00', '--yes']);
  const preview = async (text) =>
    (await home.json(['play', ordering, '--rows', home.write(text, 'csv'), '--preview'])).value;

  assert.deepEqual((await preview('name;amount\nAnn Lee;70,00\nAnn Lee;7,00\n')).done_singly, [3]);
  assert.deepEqual((await preview('name,Sum\nBo,4\nCy,1\n')).notes, [
    '“amount” has no column, so every row will use “1”. If “Sum” is its column, choose that.',
  ]);
});

test('a value that no one chose is asked about before any row is sent with it', async (t) => {
  const [home, desk] = [newHome(t), await serveDesk(t)];
  const [ordering, looking] = [home.write(desk.ordering), home.write(desk.looking)];
  const rows = home.write('name\nAnn\n', 'csv');
  const preview = (script, ...args) => home.json(['play', script, '--rows', rows, '--preview', ...args]);

  const { assumed, stderr } = await preview(ordering, '--param', 'due=today');
  assert.deepEqual(assumed, [{ param: 'amount', value: '1' }]);
  assert.match(stderr, /Warning: no column gives “amount”, so every row gets “1”.*--column amount=COLUMN/s);
  const { child, output, done } = home.start(['play', ordering, '--rows', rows], { wrap: IN_TERMINAL });
  await until(() => output.stdout.includes('Is that right for every row?'), 'the question');
  child.stdin.write('\n');
  assert.deepEqual([(await done).exit, desk.looks], [1, []]);

  await home.json(['play', looking, '--param', 'name=Ann']);
  assert.deepEqual((await preview(looking)).assumed, [], 'it only reads');
});

test('a row that is marked as done is never sent and is no success, until the mark is taken back', async (t) => {
  const [home, desk] = [newHome(t), await serveDesk(t)];
  const [ordering, rows] = [home.write(desk.ordering), home.write('name\nNobody\nAnn\n', 'csv')];
  const play = (...args) => home.json(['play', ordering, '--rows', rows, '--yes', ...args]);
  const { run: batch, stderr } = await play();
  assert.match(stderr, new RegExp(`errand batches mark-done ${batch} ROW`));
  const mark = (...args) => home.json(['batches', 'mark-done', ...args]);
  assert.match((await mark(batch, '2,3')).error.message, /Row 3 has succeeded/);
  assert.equal((await home.json(['show', batch])).batch.counts.marked_done, 0);
  assert.equal((await mark(batch, '2')).exit, 0);

  desk.looks.length = 0;
  const out = join(home.path, 'out.csv');
  const settled = await play('--retry-failed', '--out', out);
  const { succeeded, failed, marked_done } = settled.batch.counts;
  assert.deepEqual([settled.exit, settled.result], [0, [null, 'Ordered for Ann']]);
  assert.deepEqual([succeeded, failed, marked_done], [1, 0, 1]);
  assert.match(readFileSync(out, 'utf8'), /\nNobody,,marked_done,,/);
  assert.match((await home.run(['show', batch])).stdout, /Settled.*1 of 2 succeeded, 1 marked as done.*by you/s);
  const anew = await home.json(['play', home.write(desk.orderingAnew), '--rows', rows, '--preview']);
  assert.deepEqual(anew.already_sent[0].rows, [2, 3]);

  writeFileSync(rows, 'name\nAnn\nNobody\n');
  const { run: later } = await play('--only-row', '3');
  assert.deepEqual(desk.looks, []);
  assert.match((await mark(batch, '2', '--undo')).error.message, new RegExp(later));
  await mark(later, '3', '--undo');
  assert.equal((await play('--retry-failed')).batch.counts.failed, 1);
  assert.deepEqual([desk.looks.map(({ name }) => name), desk.orders], [['Nobody'], ['Ann']]);
});

test("another skill's single run, and a row that is put back in its file, wait for a choice", async (t) => {
  const [home, desk, elsewhere] = [newHome(t), await serveDesk(t), await serveDesk(t)];
  const [first, second] = [home.write(desk.ordering), home.write(desk.orderingAnew)];
  const sheet = (text) => home.write(text, 'csv');
  const play = (script, file, ...args) => home.json(['play', script, '--rows', file, '--yes', ...args]);
  const warned = async (...args) => (await play(...args, '--preview')).already_sent.map(({ rows }) => rows);
  const { run } = await home.json(['play', first, '--param', 'name=ann', '--param', 'amount=7', '--yes']);

  const rows = sheet('name,amount\nAnn,8\nAnn,7.00\n');
  assert.deepEqual(await warned(second, sheet('name\nAnn\n')), [], 'one value tells nothing');
  assert.deepEqual(await warned(home.write(elsewhere.ordering), rows), [], 'it works on another site');
  assert.match((await play(second, rows)).error.message, /^“Order” already sent row 3 to .*--already-sent skip/);
  const { batch } = await play(second, rows, '--already-sent', 'skip');
  assert.deepEqual([batch.already_sent[0].run, batch.rows[1].run, desk.orders], [run, run, ['ann', 'Ann']]);

  writeFileSync(rows, 'name,amount\nAnn,7.00\n');
  await play(second, rows);
  writeFileSync(rows, 'name,amount\nAnn,7.00\nAnn,8\n');
  assert.deepEqual([await warned(second, rows), desk.orders.length], [[[3]], 2]);
});

test('rows that another skill, or a copy of the file, has sent to the site wait for a choice', async (t) => {
  const [home, desk, elsewhere] = [newHome(t), await serveDesk(t), await serveDesk(t)];
  const [first, looking] = [home.write(desk.ordering), home.write(desk.looking)];
  const second = home.write(desk.orderingAnew);
  const lines = 'name,amount\nAnn,"1,5"\nBo,2\nCy,3\n';
  const rows = home.write(lines, 'csv');
  const play = (script, file, ...args) => home.json(['play', script, '--rows', file, '--yes', ...args]);
  const warned = async (script, file = rows) =>
    (await play(script, file, '--preview')).already_sent.map(({ title, rows }) => [title, rows]);
  const ordered = () => desk.orders.splice(0).sort();

  await play(looking, rows, '--only-row', '4');
  assert.equal((await play(first, rows, '--only-row', '2')).exit, 0, 'reading pages sends nothing');
  assert.deepEqual(ordered(), ['Ann']);
  assert.deepEqual(await warned(looking), [], 'it only reads');
  assert.deepEqual(await warned(home.write(elsewhere.ordering)), [], 'it works on another site');
  const overlapping = home.write('name,amount\nAnn,"1,5"\nDi,4\n', 'csv');
  assert.deepEqual(await warned(second, overlapping), [['Order', [2]]]);
  const [{ batch: sender }] = (await home.json(['batches'])).value;
  const lastWeek = new Date(Date.now() - 7 * 24 * 3_600_000);
  utimesSync(join(home.path, 'batches', sender, 'log'), lastWeek, lastWeek);
  assert.deepEqual(await warned(second, overlapping), [], "it is the next week's sheet");

  const asked = await play(second, rows);
  assert.deepEqual([asked.exit, asked.status, ordered()], [3, 'needs_user', []]);
  const told = `^“Order” already sent row 2 to ${new URL(desk.url).host} on \\d+ \\w+ \\d{4}, from .*--already-sent skip`;
  assert.match(asked.error.message, new RegExp(told));
  const out = join(home.path, 'out.csv');
  const { exit, batch } = await play(second, rows, '--already-sent', 'skip', '--out', out);
  assert.match(readFileSync(out, 'utf8'), /,sent by\r\nAnn,.*,Order\r\nBo,.*,\r\n/);
  assert.deepEqual([exit, ordered()], [0, ['Bo', 'Cy']]);
  assert.deepEqual(
    batch.rows.map(({ sent_by }) => sent_by),
    ['Order', null, null],
  );
  assert.deepEqual(await warned(second, home.write(lines, 'csv')), [
    ['Order anew', [3, 4]],
    ['Order', [2]],
  ]);

  assert.deepEqual(await warned(first), [['Order anew', [3, 4]]]);
  await play(first, rows, '--only-row', '3', '--already-sent', 'play');
  assert.deepEqual([ordered(), await warned(first)], [['Bo'], []], 'the choice holds for the rest');
});
