// The agent's terminal, from the command line. The model is scripted.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setSecret } from '../secrets/keeping.mjs';
import { IN_TERMINAL, newHome, until } from '../support/errand.mjs';
import { filesHolding } from '../support/files.mjs';
import { finish, modelServer } from '../support/model-server.mjs';
import { serve } from '../support/site.mjs';
import { doTask, news, step, tool } from '../support/task.mjs';

const command = (line, more) => tool('run_command', { title: 'Use the terminal', command: line, ...more });
const offersTerminal = ({ tools }) => tools.some((it) => it.function.name === 'run_command');
const ON = ['-c', 'terminal=true'];

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('the terminal', async (t) => {
  const home = newHome(t);
  const site = await serve(t, {
    '/': '<a href="/list.csv" download>List</a>',
    '/list.csv': (_, response) => response.end('kettle,20\n'),
  });
  const inHome = (name) => join(home.path, name);
  /** A command that starts a second process, names it in a file, and waits. */
  const lingering = (name) => command(`sleep 600 & echo $! > ${inHome(name)}; wait`);
  const pidIn = (name) => until(() => existsSync(inHome(name)) && Number(readFileSync(inHome(name), 'utf8')), name);

  /** Starts a task with a person at the keyboard. */
  async function attended(replies, args, env) {
    const model = await modelServer(t, replies);
    const flags = ['--start-url', site.url, ...model.flags, ...ON, ...args];
    const { child, output, done } = home.start(['run', 'Convert', ...flags], { wrap: IN_TERMINAL, env });
    let asked = 0;
    async function answer(typed) {
      asked++;
      await until(() => output.stdout.split('Run it?').length > asked, `question ${asked}`);
      child.stdin.write(`${typed}\n`);
    }
    return { child, output, done, answer, model };
  }

  for (const [when, args, why] of [
    ['by default', [], /the terminal is off in Settings/],
    ['with --yes', [...ON, '--yes'], /cannot be allowed in advance/],
    ['with no one there', ON, /no one is there/],
  ])
    await t.test(`is neither offered nor run ${when}`, async () => {
      const run = await doTask(t, home, site.url, [command(`touch ${inHome('ran')}`), finish('Done')], ...args);
      assert.equal(offersTerminal(run.requests[0]), false);
      assert.match(run.told[1], why);
      assert.equal(existsSync(inHome('ran')), false);
    });

  await t.test(
    'runs what is allowed among the run’s files, without keys, and its script owns up to the gap',
    async () => {
      await setSecret(home, 'Zq7-password', 'shop', '--site', site.url);
      const convert = 'tr a-z A-Z < list.csv | tee upper.csv';
      const { answer, done, model } = await attended(
        [
          step(
            'Download',
            `await files.write('upper.csv', 'old');\nconst coming = page.waitForEvent('download');\nawait page.click('a');\nawait (await coming).path();`,
          ),
          command(`touch ${inHome('declined')}`),
          command('ls\nrm list.csv'),
          command(`env; cat ${home.write('Zq7-password', 'txt')}; exit 3`, { just_looking: true }),
          command(convert),
          step('Read', `return files.read('upper.csv')`),
          finish('Converted', 'export default () => "converted";'),
          finish('Converted'),
        ],
        ['--verify', 'replay'],
        { ERRAND_API_KEY: 'Zq7-model-key', OTHER_TOKEN: 'Zq7-other' },
      );
      for (const typed of ['n', 'y', 'y']) await answer(typed);
      const { exit, stdout } = await done;
      const told = model.requests.map(news);
      assert.equal(exit, 0, stdout);
      assert.ok(offersTerminal(model.requests[0]) && stdout.includes(convert) && stdout.includes('leaves the sandbox'));
      assert.match(told[2], /The user said no/);
      assert.equal(existsSync(inHome('declined')), false);
      assert.match(told[3], /must be one line/);
      assert.match(told[4], /exit code 3.*PATH=/s);
      assert.doesNotMatch(told[4], /Zq7|ERRAND_|OTHER_TOKEN/);
      assert.deepEqual(filesHolding(home.path, 'Zq7'), []);
      assert.match(told[5], /KETTLE,20.*New or changed files: upper\.csv/s);
      assert.match(told[7], /A script cannot run commands/);

      const [run] = (await home.json(['runs'])).value;
      assert.deepEqual([run.status, run.check], ['succeeded', 'partial']);
      const again = await home.json(['play', run.script, '--yes', ...ON]);
      assert.equal(again.status, 'failed');
      assert.ok(again.error.message.includes(convert), again.error.message);

      const rerun = await home.json(['rerun', run.run, '--from-step', String(run.steps.length)]);
      assert.equal(rerun.status, 'succeeded', rerun.stderr);
      assert.equal(readFileSync(join(rerun.files, 'upper.csv'), 'utf8'), 'KETTLE,20\n');
    },
  );

  await t.test('ends all that a command started at the time limit', async () => {
    const args = ['--verify', 'off', '-c', 'terminal_timeout_seconds=3'];
    const { answer, done, model } = await attended([lingering('late'), finish('No')], args);
    await answer('y');
    const pid = await pidIn('late');
    await done;
    assert.match(news(model.requests[1]), /ended at its time limit of 3 s/);
    await until(() => !isRunning(pid));
  });

  await t.test('ends all that a command started on Stop', async () => {
    const { answer, child, done } = await attended([lingering('stopped')], ['-c', 'terminal_timeout_seconds=600']);
    await answer('y');
    const pid = await pidIn('stopped');
    assert.ok(isRunning(pid));
    child.stdin.write('\x03');
    await done;
    assert.equal((await home.json(['runs'])).value[0].status, 'stopped');
    await until(() => !isRunning(pid));
  });

  await t.test('ends all that a command started when Errand is killed', async () => {
    const naming = command(`echo $PPID > ${inHome('errand')}; ${lingering('orphan').args.command}`);
    const { answer } = await attended([naming], ['-c', 'terminal_timeout_seconds=600']);
    await answer('y');
    const pid = await pidIn('orphan');
    process.kill(await pidIn('errand'), 'SIGKILL');
    await until(() => !isRunning(pid));
  });
});
