// Every kind of thing that Errand stores, so that no release's folder is made without one.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder } from '../support/files.mjs';

const SKILL_DATA = ['memory', 'record', 'given', 'delivery', 'delivered', 'saved-from', 'repair', 'oddities'];

/** As docs/reference/stored-formats.md lists them. */
const FILES = [
  ...['errand.db', 'files/*/*', 'pictures/*/*.jpg', 'checkpoints/*/sealed', 'checkpoints/*/masks', 'scripts/*.js'],
  ...['versions/*/1.js', 'versions/*/1.json', 'versions/*/unsaved.json'],
  ...['skill.js', 'skill.json', 'elements.json', 'picture.jpg'].map((name) => `skills/*/${name}`),
  ...SKILL_DATA.map((name) => `skill-data/*/${name}.json`),
  ...['groups/*/group.json', 'groups/*/rounds/*.json'],
  ...['schedule.json', 'seen.json', 'values.sealed'].map((name) => `schedules/*/${name}`),
  ...['head', 'rows', 'log'].map((name) => `batches/*/${name}`),
  ...['report.json', 'task.json', 'script.js'].map((name) => `results/*/${name}`),
  ...['result-data/*/rules.json', 'result-data/*/editions/*.json'],
  ...['settings.toml', 'keys.json', 'encryption.key', 'secrets.sealed', 'remotes.sealed', 'windowed-sites.json'],
  ...['sign-ins/*.json', 'sign-ins/*.sealed', 'consents/*.json'],
];

function kindsOfEvent() {
  const source = readFileSync(new URL('../../src-tauri/crates/protocol/src/record.rs', import.meta.url), 'utf8');
  const [, indent, variants] = /^( *)pub enum Entry \{$(.*?)^\1\}/ms.exec(source);
  const names = variants.match(new RegExp(`(?<=^${indent} {4})[A-Z]\\w+`, 'gm'));
  return names.map((name) => name.replace(/\B[A-Z]/g, '_$&').toLowerCase());
}

/** The kinds of file and of event that a data folder lacks. */
export function missingFrom(folder) {
  const files = filesUnder(folder);
  const has = (kind) => files.some((name) => new RegExp(`^${kind.replaceAll('*', '[^/]+')}$`).test(name));
  const query = `SELECT DISTINCT entry ->> 'type' FROM events`;
  const events = execFileSync('sqlite3', [join(folder, 'errand.db'), query], { encoding: 'utf8' }).split('\n');
  return [...FILES.filter((kind) => !has(kind)), ...kindsOfEvent().filter((kind) => !events.includes(kind))];
}
