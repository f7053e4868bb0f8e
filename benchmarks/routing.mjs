// @ts-check
// Routing among 1,000 skills against 100. The library is the evaluation's 20 skills, each on 5 or 50 sites, so ten times
// the skills means ten times the matches for every word. The tasks are its own, and no model is asked.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, readRounds } from './rounds.mjs';

process.env.ERRAND_BINARY = (await import('./processes.mjs')).binary;
const { skills } = await import('../evaluation/errand.mjs');
const { readTasks } = await import('../evaluation/routing/labelled.mjs');
const { addressOf, libraryWriter, SKILLS } = await import('../evaluation/routing/library.mjs');

const SIZES = [100, 1000];
const rounds = readRounds();
const home = mkdtempSync(join(tmpdir(), 'errand-routing-'));

/** @type {(size: number, task: string, flags: string[]) => Promise<Record<string, number>>} */
async function timed(size, task, flags) {
  const began = performance.now();
  const routed = await skills(home, ['route', '--explain', '--library', join(home, `${size}`), ...flags, '--', task]);
  const { retrieval_ms: retrieval, refresh_ms: refresh } = routed;
  return { retrieval, refresh, both: retrieval + refresh, command: performance.now() - began };
}

try {
  const write = await libraryWriter(home);
  for (const size of SIZES) {
    for (let copy = 0; copy < size / SKILLS.length; copy++) {
      const moved = SKILLS.map((skill) => ({ ...skill, id: `${skill.id}-${copy}`, site: `${skill.site}-${copy}` }));
      write(join(home, `${size}`), moved);
    }
    console.log(`indexing ${size} skills, once: ${(await timed(size, 'first', [])).refresh?.toFixed(0)} ms`);
  }

  // For two seconds after a skill is written, the look for edits visits every skill.
  await sleep(2500);

  // Those that some skill should run, since a task that is close to none is answered sooner.
  const tasks = readTasks().filter(({ run }) => run);
  for (const where of ['with no start address', 'with a start address']) {
    const times = SIZES.map(() => /** @type {Record<string, number>[]} */ ([]));
    for (let round = 0; round < rounds; round++) {
      for (const { task, run } of tasks) {
        const site = SKILLS.find(({ id }) => id === run)?.site;
        const flags = where.includes(' no ') ? [] : ['--start-url', addressOf(`${site}-0`)];
        for (const [at, size] of SIZES.entries()) times[at]?.push(await timed(size, task, flags));
      }
    }
    const subjects = { retrieval: 'retrieval', refresh: 'the look for edits', both: 'the two', command: 'the command' };
    for (const [key, subject] of Object.entries(subjects)) {
      const [few = 0, many = 0] = times.map((all) => median(all.map((time) => time[key] ?? Number.NaN)));
      const sizes = `${many.toFixed(2)} ms among 1,000, ${few.toFixed(2)} ms among 100`;
      console.log(`${where}, ${subject}: ${(many / few).toFixed(2)} times as long (${sizes})`);
    }
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
