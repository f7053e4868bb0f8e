// `ERRAND_BINARY=target/release/errand node tests/stored/make.mjs` has that binary make the data folder of its release,
// in `releases/VERSION`. Run it once for each release, and commit the folder. It refuses to replace one.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { binary } from '../support/errand.mjs';
import { filesUnder } from '../support/files.mjs';
import { openWindow } from '../window/window.mjs';
import { contentsOf } from './contents.mjs';
import { fill } from './fill.mjs';
import { missingFrom } from './kinds.mjs';
import { BILLS, january, openShop } from './shop.mjs';

/** Errand makes these again, and they hold what is this computer's own. */
const PASSING = [
  'browsers',
  'cache',
  'errand.log',
  'examples',
  'locks',
  'passing',
  'practice',
  'profiles',
  'queue',
  'reserve',
  'window',
];
const MOST_BYTES = 1_300_000;

const version = execFileSync(binary, ['--version'], { encoding: 'utf8' }).match(/\d+\.\d+\.\S+/)[0];
const folder = fileURLToPath(new URL(`releases/${version}`, import.meta.url));
for (const path of [folder, BILLS].filter(existsSync)) {
  console.error(`${path} is there already. A released version's folder must stay as it is; remove any other first.`);
  process.exit(2);
}

async function make(t) {
  mkdirSync(BILLS);
  t.after(() => rmSync(BILLS, { recursive: true }));
  const shop = await openShop(t);
  // On the window's clock no schedule is ever due.
  const window = await openWindow(t, { env: january(10) });
  const { home } = window;
  const named = await fill(window, shop, join(folder, 'exported'));
  const isKept = (path) => !PASSING.includes(relative(home.path, path)) && !basename(path).startsWith('errand.db');
  cpSync(home.path, join(folder, 'home'), { recursive: true, filter: isKept });
  // One file, without the write-ahead log or what deleted runs have left on free pages.
  execFileSync('sqlite3', [join(home.path, 'errand.db'), `VACUUM INTO 'errand.db'`], { cwd: join(folder, 'home') });
  writeFileSync(join(folder, 'contents.json'), `${JSON.stringify({ named, runs: await contentsOf(home) }, null, 2)}\n`);

  assert.deepEqual(missingFrom(home.path), [], 'fill.mjs must make one of each');
  const files = filesUnder(folder);
  const local = [basename(home.path), `${homedir()}/`, process.cwd(), hostname(), shop.proxy, binary];
  let bytes = 0;
  for (const name of files) {
    const content = readFileSync(join(folder, name));
    for (const text of local.filter((it) => it.length > 4)) assert.ok(!content.includes(text), `${name} holds ${text}`);
    bytes += content.length;
  }
  assert.ok(bytes < MOST_BYTES, `it takes ${bytes} bytes`);
  console.log(`Made ${folder}: ${files.length} files, ${Math.round(bytes / 1000)} kB.`);
}

const endings = [];
try {
  await make({ after: (ending) => endings.push(ending) });
} catch (error) {
  rmSync(folder, { recursive: true, force: true });
  throw error;
} finally {
  for (const ending of endings.reverse()) await ending();
}
