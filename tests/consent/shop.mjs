// A site that counts what it is sent, and a terminal in which to answer.

import { counting } from '../rerun/sites.mjs';
import { IN_TERMINAL, until } from '../support/errand.mjs';
import { html } from '../support/site.mjs';

export const CARD = '4242 4242 4242 4242';
export const PRESS = `page.getByRole('button', { name: 'Place order' }).click()`;

const checkout = () => `<h1>Checkout</h1><form method="post" action="/orders">
  <input type="hidden" name="csrf_token" value="${Math.random()}"><input type="hidden" name="item" value="mug">
  <p><label>Name <input name="name" value="Ann Lee"></label>
  <p><label>Delivery <select name="delivery"><option>Standard<option selected>Express</select></label>
  <p><label>Card number <input name="card" value="${CARD}"></label>
  <p><label>CVC <input name="cvc" value="987"></label>
  <p><label>Your word <input type="password" name="word" value="hunter2-hunter2"></label>
  <p><button style="position: fixed; left: 20px; top: 300px; width: 160px; height: 40px">Place order</button></form>`;

export async function shop(t, routes = {}) {
  const site = await counting(t, {
    '/': (_, response) => html(response, checkout()),
    '/orders': '<h1>Ordered</h1>',
    ...routes,
  });
  return { ...site, orders: () => site.sent('POST /orders') };
}

/** Plays a file in a terminal. `answer` waits for the next question. */
export function inTerminal(home, file) {
  const { child, output, done } = home.start(['play', file], { wrap: IN_TERMINAL });
  const questions = () => output.stdout.match(/Next on .*?\[y\/N.*?\]/gs) ?? [];
  let answered = 0;
  return {
    done,
    questions,
    async answer(typed, beforehand) {
      const question = await until(() => questions()[answered], `question ${answered + 1}`);
      answered++;
      await beforehand?.();
      child.stdin.write(`${typed}\n`);
      return question;
    },
  };
}
