// What Errand stores when things do not go smoothly. The model is scripted.
import { until } from '../support/errand.mjs';
import { finish, lastMessage } from '../support/model-server.mjs';
import { step, tool } from '../support/task.mjs';
import * as scripts from './scripts.mjs';
import { GUARDED, OFFERS, SHOP } from './shop.mjs';

/** Leaves a skill with a repair on offer, a result that is flagged and one that is expected. */
export async function mendSkill({ shop, errand, script }) {
  const { run } = await errand(['play', script('offers', scripts.OFFERS)]);
  await errand(['skills', 'save', run, '--name', 'Offers', '--no-model']);

  shop.offers = OFFERS.redesigned;
  shop.replies.push(tool('rewrite', { code: scripts.READ_OFFER_ANEW, change: 'The offer has moved.' }));
  const mended = await errand(['play', 'Offers', '-c', 'repair=always']);

  shop.offers = { ...OFFERS.first, offer: '<p></p>' };
  await errand(['play', 'Offers'], { status: 'failed' });
  await errand(['mend', 'Offers', '--expected']);
  shop.offers = { ...OFFERS.first, offer: '<p>Ask us</p>' };
  const flagged = await errand(['play', 'Offers'], { status: 'failed' });
  return { mended: mended.run, flagged: flagged.run };
}

/** The site lets a browser in as soon as it has a window. */
export async function passCheck({ ask, script, headWhen, succeeds }) {
  const played = { type: 'file', value: script('guarded', scripts.opening(GUARDED)) };
  const run = await ask({ type: 'play', script: played, params: {}, options: { config: [], consent: 'ask' } });
  const { question } = await headWhen(run, (it) => it.question);
  await ask({ type: 'answer', run, question: question.id, granted: true });
  const { went_on } = await headWhen(run, (it) => it.ended);
  await until(
    () =>
      succeeds(went_on).then(
        () => true,
        () => false,
      ),
    'the rerun in a window',
  );
}

/** A task that waits for its turn, for a busy model and for an answer, and one of whose steps never ends. */
export async function struggle({ shop, errand, script, home, newest }) {
  const start = (...args) => home.start([...args, '-c', 'runs_at_once=1'], { env: shop.env }).done;
  const ahead = start('play', script('ahead', scripts.opening(SHOP)), '--pause-before', '1');
  const first = await newest((it) => it.status === 'paused');
  const ticket = (request) => /"Ticket".*?\[ref=(\w+)\]/.exec(lastMessage(request))[1];
  shop.replies.push(
    { status: 429 },
    (request) =>
      step('Fill it in', `await ref('${ticket(request)}').fill('late');\nconsole.log('Filled');`, { plan: ['Ask'] }),
    step('Go round', 'for (;;);'),
    tool('ask_user', { question: 'Which colour?' }),
    finish('Blue.'),
  );
  const config = ['wait_for_answers=true', 'max_compute_seconds=1'].flatMap((it) => ['-c', it]);
  const task = start('run', 'Ask me', '--start-url', `${SHOP}/form`, '--routing', 'skip', '--verify', 'off', ...config);
  const { run } = await newest((it) => it.run !== first.run);
  await errand(['stop', first.run]);
  await newest((it) => it.inquiry);
  await errand(['answer', run, 'Blue']);
  await Promise.all([ahead, task]);
  return { struggled: run };
}
