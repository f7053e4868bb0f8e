// Runs the real binary, with a home folder of its own.
import { spawn } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { browserEnvironment } from './browser.mjs';

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL('../../target', import.meta.url));
export const binary = resolve(process.env.ERRAND_BINARY ?? join(target, 'debug', 'errand'));

/** The test's environment, less anything that would let a run reach the developer's own model, data or desktop. */
export function cleanEnvironment(extra = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/_API_KEY$|^ERRAND_HOME$/.test(name));
  // Tests serve their sites on loopback, and write the addresses into their scripts.
  const own = { ERRAND_LOCAL_SITES: '127.0.0.1,localhost', DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  return { ...Object.fromEntries(inherited), ...own, ...browserEnvironment, ...extra };
}

/** Long enough for a loaded machine. ERRAND_PATIENCE, in seconds, makes a failing test end sooner. */
const PATIENCE = 1000 * (process.env.ERRAND_PATIENCE ?? 90);

/** Polls until `check` gives something truthy, and returns that. */
export async function until(check, what = String(check), patience = PATIENCE) {
  for (const deadline = Date.now() + patience; Date.now() < deadline; await sleep(50)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** util-linux's `script` supplies the terminal. No argument may need quoting. */
export const IN_TERMINAL = ['sh', '-c', 'exec script --quiet --return --command "exec $*" /dev/null', 'sh'];

/** A fresh home. With a test context `t`, it and its processes go when the test ends; else call `remove`. */
export function newHome(t) {
  const path = mkdtempSync(join(tmpdir(), 'errand-test-'));
  const children = new Set();
  let written = 0;

  /** Starts a command. `output` grows as it runs, and `done` gives `{ exit, stdout, stderr }`. */
  function start(args, { env = {}, timeout = 300_000, wrap = [] } = {}) {
    const [program, ...rest] = [...wrap, binary, ...args];
    const options = { env: cleanEnvironment({ ERRAND_HOME: path, ...env }), timeout, killSignal: 'SIGKILL' };
    const child = spawn(program, rest, options);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const done = new Promise((end, fail) => {
      child.on('error', fail).on('close', (code, signal) => end({ exit: code ?? signal, ...output }));
    });
    const running = { child, output, done };
    children.add(running);
    return running;
  }

  /** Runs a command with `--json`. Gives its JSON (as `value`, and spread if an object) with `exit` and `stderr`. */
  async function json(args, options) {
    const { exit, stdout, stderr } = await start([...args, '--json'], options).done;
    try {
      const value = JSON.parse(stdout);
      return { ...(Array.isArray(value) ? {} : value), value, exit, stderr };
    } catch {
      throw new Error(`errand ${args[0]} gave no JSON (exit ${exit}):\n${stdout}\n${stderr}`);
    }
  }

  function write(text, extension = 'js') {
    const file = join(path, `test-${++written}.${extension}`);
    writeFileSync(file, text);
    return file;
  }

  const home = {
    path,
    start,
    json,
    write,
    run: (args, options) => start(args, options).done,
    /** Plays a script given as text. */
    play(source, { params = {}, args = [], ...options } = {}) {
      const flags = Object.entries(params).flatMap(([key, value]) => ['--param', `${key}=${value}`]);
      return json(['play', write(source), ...flags, ...args], options);
    },
    /** The `--model` value for a file of these scripted replies. */
    scripted: (replies) => `scripted/${write(replies.map((reply) => JSON.stringify(reply)).join('\n'), 'jsonl')}`,
    /** Serves the practice site until the home goes, and gives its address. */
    practice() {
      const { output } = start(['practice']);
      return until(() => output.stdout.match(/(http:\S+)\n/)?.[1], 'the practice site');
    },
    async remove() {
      for (const { child } of children) child.kill('SIGKILL');
      await Promise.allSettled([...children].map(({ done }) => done));
      // Chromium writes to its profile until it has noticed that Errand is gone.
      const removed = () =>
        rm(path, { recursive: true, force: true }).then(
          () => true,
          () => false,
        );
      await until(removed, 'the home folder to go');
    },
  };
  t?.after(home.remove);
  return home;
}
