// Storing secrets, and what the sites that get them share.

import { createHmac } from 'node:crypto';

/** Runs `errand secrets set` with `input` on its standard input. */
export function setSecret(home, input, ...args) {
  const { child, done } = home.start(['secrets', 'set', ...args]);
  child.stdin.on('error', () => {}).end(input);
  return done;
}

export const posted = (site, path) => site.requests.filter((it) => it.path === path).map(({ body }) => body);

export const SEED = 'gezd gnbv gy3t qojq';

/** The one-time code that `SEED` gives at this time. */
export function codeAt(time) {
  const counter = Buffer.alloc(8);
  counter.writeUInt32BE(Math.floor(time / 30_000), 4);
  const digest = createHmac('sha1', '1234567890').update(counter).digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}
