// Chooses a test's browser. Chromium's headless shell starts in half the time, which is most of what a short test costs.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

const HEADLESS_SHELL = '/usr/lib/chromium/chromium-headless-shell';

/** Tests of the browser itself, of the guards in it and of windows get the whole one, as users do. */
const WHOLE =
  /\/tests\/(browser|consent|containment|differential|remote|secrets|sign-ins|window)\/|\/visible\.test\.mjs$/;

const file = process.argv[1] ?? '';
const isLight = file.endsWith('.test.mjs') && !WHOLE.test(file) && existsSync(HEADLESS_SHELL);

/** The variables that give this test file its browser. */
export const browserEnvironment = isLight ? { ERRAND_BROWSER: process.env.ERRAND_BROWSER ?? HEADLESS_SHELL } : {};

/** The browser processes whose profile is in this home, and so which this test started. */
export function browsersOf(home) {
  return readdirSync('/proc').flatMap((id) => {
    try {
      const line = readFileSync(`/proc/${id}/cmdline`, 'utf8');
      return line.includes(`--user-data-dir=${home.path}`)
        ? [{ id: Number(id), type: /--type=(\w+)/.exec(line)?.[1] }]
        : [];
    } catch {
      return [];
    }
  });
}
