// @ts-check
// Starts runs in the window, watches them, and troubles some. The seed decides what is done, and how far into a run.
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../tests/support/errand.mjs';
import { request } from '../../tests/window/live.mjs';

/**
 * @typedef {import('@protocol').RunHead} RunHead
 * @typedef {'none' | 'stop' | 'pause' | 'pause, stop' | 'kill' | 'pause, kill'} Trouble
 */

const KINDS = /** @type {const} */ ([
  'prices',
  'order',
  'download',
  'task',
  'rerun',
  'failure',
  'order',
  'rerun',
  'sheet',
]);
/** @type {Trouble[]} */
const TROUBLES = [
  'none',
  'none',
  'none',
  'none',
  'stop',
  'stop',
  'pause',
  'pause, stop',
  'kill',
  'kill',
  'pause, kill',
];
const SCREENS = ['History', 'Results', 'Skills', 'Sheets'];
const isLive = (/** @type {{ status: string }} */ { status }) => status === 'running' || status === 'paused';

/** @type {(trouble: Trouble, look: () => Promise<unknown>) => (error: Error) => Promise<never>} */
const stuck = (trouble, look) => async (error) => {
  throw new Error(`${error.message} (trouble: ${trouble}). It stands so: ${JSON.stringify(await look())}`);
};

/**
 * @param {Awaited<ReturnType<typeof import('../../tests/window/window.mjs').openWindow>>} window
 * @param {Awaited<ReturnType<typeof import('./chores.mjs').openShop>>} shop
 * @param {ReturnType<typeof import('./processes.mjs').findErrand>} errand
 * @param {number} seed
 */
export function newUser(window, shop, errand, seed) {
  // Spread out, since a small state would begin with small numbers.
  let state = (Math.imul(seed, 0x9e3779b1) >>> 0) % 2147483646 || 1;
  /** From 0 to 1, by Lehmer's generator. */
  function random() {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  }
  /** Deals each of them once before any comes again, so that a short soak has them all too. */
  function deck(/** @type {readonly any[]} */ cards) {
    /** @type {any[]} */
    let left = [];
    return () => {
      if (!left.length) left = [...cards];
      return left.splice(Math.floor(random() * left.length), 1)[0];
    };
  }
  const [nextKind, nextTrouble, nextScreen] = [deck(KINDS), deck(TROUBLES), deck(SCREENS)];
  /** @type {Map<string, number>} How long each kind took when it was last left alone. */
  const lengths = new Map();
  /** @type {Map<string, number>} */
  const tally = new Map();
  /** @type {string[]} */
  const wrong = [];
  /** @type {RunHead | undefined} */
  let lastOrder;
  let runs = 0;
  const count = (/** @type {string} */ what) => tally.set(what, (tally.get(what) ?? 0) + 1);

  /** @type {(body: unknown) => Promise<any>} */
  async function ask(body) {
    const { value, failure } = await request(window, body);
    if (failure) throw new Error(`${JSON.stringify(body)} was refused: ${failure.message}`);
    return value;
  }
  const askSheets = async (/** @type {unknown} */ body) => (await ask({ type: 'batches', request: body })).value;
  /** @type {(run: string) => Promise<RunHead>} */
  const headOf = async (run) => (await ask({ type: 'get_steps', run, since: 0 })).head;

  /** The run may have ended first, so a refusal is no fault. */
  async function cause(/** @type {Trouble} */ trouble, /** @type {string} */ run) {
    const steer = (/** @type {string} */ type) => request(window, { type: 'steer', run, steer: { type } });
    if (trouble.includes('pause')) {
      await steer('pause');
      await sleep(200);
      if ((await headOf(run)).status === 'paused') count('pauses that took hold');
    }
    if (trouble.includes('kill') && errand.killBrowsers()) count('times that browsers were killed');
    if (trouble.includes('stop')) await request(window, { type: 'stop', run });
    else if (trouble.includes('pause')) await steer('resume');
  }

  /** @type {(run: string, trouble: Trouble) => Promise<RunHead>} */
  const ending = (run, trouble) =>
    until(async () => {
      const head = await headOf(run);
      if (head.question) await request(window, { type: 'answer', run, question: head.question.id, granted: false });
      return !isLive(head) && head;
    }, `the run ${run} to end`).catch(stuck(trouble, () => headOf(run)));

  /** @type {(head: RunHead, isRight: (head: RunHead) => boolean, trouble: Trouble) => void} */
  function judge(head, isRight, trouble) {
    runs++;
    count(`ended as ${head.status}${head.error ? ` (${head.error.code})` : ''}`);
    const isExcused =
      (trouble.includes('stop') && head.status === 'stopped') ||
      (trouble.includes('kill') && head.status === 'failed' && head.error?.code !== 'internal');
    if (isRight(head) || isExcused) return;
    const told = head.error ? `${head.error.message} ${head.error.detail ?? ''}` : JSON.stringify(head.result);
    wrong.push(`“${head.title}” ${head.status} (trouble: ${trouble}): ${told}`);
  }

  /** @type {(title: string, trouble: Trouble, wait: number) => Promise<void>} */
  async function playSheet(title, trouble, wait) {
    const batch = await askSheets(
      shop.sheet(
        title,
        [1, 2, 3].map((row) => `${title} row ${row}`),
      ),
    );
    /** @type {() => Promise<import('@protocol').BatchView>} */
    const look = () => askSheets({ type: 'get', batch, only_rows: [], only_troubled: false, skip: 0, limit: 3 });
    const ended = () =>
      until(async () => {
        const view = await look();
        // A sheet that goes on asks afresh.
        for (const { run, question } of view.under_way.filter((row) => row.can_allow_all))
          await request(window, { type: 'batches', request: { type: 'allow_for_all', run, question: question?.id } });
        return !isLive(view.summary) && view;
      }, `${title} to end`).catch(stuck(trouble, look));
    await Promise.all([window.goTo('Sheets'), sleep(wait)]);
    const [row] = (await look()).under_way;
    if (row && trouble.includes('pause')) await cause('pause', row.run);
    if (trouble.includes('kill')) await cause('kill', '');
    if (trouble.includes('stop')) await askSheets({ type: 'stop', batch });
    if ((await ended()).summary.status !== 'succeeded') await askSheets({ type: 'go_on', batch, retry_failed: true });
    for (const { run, params } of (await ended()).rows) {
      if (run) judge(await headOf(run), shop.ordered(params.ticket), trouble);
      else wrong.push(`“${params.ticket}” was never played`);
    }
  }

  async function doOne() {
    /** @type {(typeof KINDS)[number]} */
    let kind = nextKind();
    const [trouble, moment, step, screen] = [nextTrouble(), random(), random(), random() < 0.1 && nextScreen()];
    if (kind === 'rerun' && !lastOrder) kind = 'order';
    const [title, began] = [`Soak ${runs + 1}: ${kind}`, performance.now()];
    const wait = trouble === 'none' ? 0 : moment * (lengths.get(kind) ?? 1000);
    count(`of the kind ${kind}`);
    if (kind === 'sheet') {
      await playSheet(title, trouble, wait);
    } else {
      const parent = /** @type {RunHead} */ (lastOrder);
      const chore =
        kind === 'rerun'
          ? shop.rerun(parent.title, parent.run, 1 + Math.floor(step * parent.steps))
          : await shop[kind](title);
      const run = await ask(chore.request);
      await Promise.all([window.goTo(chore.title), sleep(wait).then(() => cause(trouble, run))]);
      const head = await ending(run, trouble);
      chore.close?.();
      judge(head, chore.isRight, trouble);
      if (kind === 'order' && head.steps > 0) lastOrder = head;
    }
    if (trouble === 'none') lengths.set(kind, performance.now() - began);
    if (screen) await window.goTo(screen);
  }

  return {
    tally,
    wrong,
    /** Leaves a run under way, for quitting to meet. */
    async startAndPause() {
      const { request: body } = /** @type {{ request: any }} */ (shop.prices('Paused at the end'));
      const run = await ask({ ...body, options: { ...body.options, pause_before: [2] } });
      await until(async () => (await headOf(run)).status === 'paused', 'the last run to pause');
    },
    /** Goes on until so many runs have ended in all, and gives their number. A sheet may add two more. */
    async reach(/** @type {number} */ total) {
      while (runs < total) await doOne();
      return runs;
    },
  };
}
