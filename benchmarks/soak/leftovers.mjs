// @ts-check
// What Errand has left behind. Each function gives a sentence for each finding.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @typedef {ReturnType<typeof import('./processes.mjs').findErrand>} Errand
 * @typedef {ReturnType<Errand['measure']>} Measure
 */

/** How much each may differ between two rests without a leak. */
const SLACK = { memory: 12, webMemory: 40, threads: 2, files: 2 };

/** @type {(folder: string) => string[]} */
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);
/** @type {(what: string, found: string[]) => string[]} */
const told = (what, found) => (found.length ? [`${what}: ${found.join(', ')}`] : []);
/** @type {(processes: import('./processes.mjs').Process[]) => string[]} */
const named = (processes) => processes.map(({ name, pid, isZombie }) => `${name} (${isZombie ? 'zombie ' : ''}${pid})`);

/**
 * A browser at rest has a profile with its lock, and a temporary folder.
 * @type {(home: string, temporary: string, browsers: number) => string[]}
 */
function files(home, temporary, browsers) {
  const kept = namesIn(home).filter((name) => !['profiles', 'window'].includes(name));
  const inside = (/** @type {string} */ name) => {
    try {
      return readdirSync(join(home, name), { recursive: true, encoding: 'utf8' }).map((file) => join(name, file));
    } catch {
      return [name];
    }
  };
  const isPassing = (/** @type {string} */ path) =>
    /(^|\/)\.|\.(crdownload|part|tmp)$|^queue\/|^locks\/(?!.*\.lock$)/.test(path);
  const [profiles, others] = [namesIn(join(home, 'profiles')), namesIn(temporary)];
  return [
    ...told('Temporary files in the data folder', kept.flatMap(inside).filter(isPassing)),
    ...told(`Profiles, for ${browsers} browsers`, profiles.length > 2 * browsers ? profiles : []),
    ...told(`Temporary files, for ${browsers} browsers`, others.length > browsers ? others : []),
  ];
}

/** @type {(errand: Errand, home: string, temporary: string) => string[]} */
export function whileOpen(errand, home, temporary) {
  const browsers = errand.browsers();
  return [
    ...told('Processes', named(errand.strays())),
    ...told('More browsers than the one that is kept ready', browsers.length > 1 ? named(browsers) : []),
    ...files(home, temporary, browsers.length),
  ];
}

/** @type {(errand: Errand, home: string, temporary: string) => string[]} */
export const afterQuitting = (errand, home, temporary) => [
  ...told('Processes', named(errand.family())),
  ...files(home, temporary, 0),
];

/** @type {(early: Measure, late: Measure) => string[]} */
export function growth(early, late) {
  /** @type {(what: string, kind: 'memory' | 'webMemory') => string[]} */
  const memory = (what, kind) =>
    late[kind] > early[kind] + SLACK[kind] ? [`${what} grew by ${(late[kind] - early[kind]).toFixed(0)} MB`] : [];
  /** @type {(what: string, kind: 'threads' | 'files') => string[]} */
  const more = (what, kind) => {
    const added = [...late[kind]];
    for (const name of early[kind]) if (added.includes(name)) added.splice(added.indexOf(name), 1);
    const surplus = late[kind].length - early[kind].length;
    return told(`${surplus} more ${what}, among these`, surplus > SLACK[kind] ? added.slice(0, 12) : []);
  };
  return [
    ...memory("Errand's memory", 'memory'),
    ...memory("The web process's memory", 'webMemory'),
    ...more('threads', 'threads'),
    ...more('open files', 'files'),
  ];
}

/** @type {(runs: { run: string, status: string }[]) => string[]} */
export function unfinished(runs) {
  const open = runs.filter(({ status }) => ['running', 'paused', 'interrupted'].includes(status));
  return told(
    'Unfinished runs',
    open.map(({ run, status }) => `${run} (${status})`),
  );
}

/** @type {(orders: Map<string, number>) => string[]} */
export const sentTwice = (orders) =>
  told(
    'Sent more than once',
    [...orders].filter(([, times]) => times > 1).map(([ticket]) => ticket),
  );
