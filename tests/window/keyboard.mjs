// The window as someone uses it who has no mouse, and who is read what changes.
// biome-ignore-all lint/performance/useDomNodeTextContent: the tests read what a person sees
import { typeKeys } from './live.mjs';
import { KEYS } from './window.mjs';

export async function keyboardOf(window) {
  await window.evaluate(listen);

  /** Tabs to a control, and fails unless it can be seen to have the keyboard. */
  async function reach(words) {
    await window.waitFor(() => window.evaluate(hasControl, words), `the control “${words}”`);
    await window.tabTo(words);
    await window.waitFor(() => window.evaluate(isFocusSeen), `the focus on “${words}” to be seen`);
  }
  const isOn = (words) => window.waitFor(async () => (await window.focused()).includes(words), `the focus on ${words}`);

  return {
    isOn,
    async use(words, keys = KEYS.enter) {
      await reach(words);
      await typeKeys(window, keys);
    },
    /** Replaces what is in a field. */
    async fill(label, text) {
      await reach(label);
      await window.keys(KEYS.control, 'a');
      await typeKeys(window, text);
    },
    /** Presses a key until the focus is on these words, as in a menu or a row of tabs. */
    stepTo: (words, key) =>
      window.waitFor(async () => {
        const from = await window.focused();
        if (from === words) return true;
        await window.keys(key);
        await window.waitFor(async () => (await window.focused()) !== from, `the focus to leave ${from}`);
      }, words),
    /** Waits for words to be announced. What was announced up to them is then forgotten. */
    hears: (words) =>
      window.waitFor(
        () => window.evaluate((it) => heard.splice(0, heard.findIndex((text) => text.includes(it)) + 1).length, words),
        `“${words}” to be announced`,
      ),
  };
}

/** Screen readers say an alert when it appears, but any other live region only when it changes. */
function listen() {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      const changed = (target.closest ? target : target.parentElement)?.closest(
        '[role=status], [role=alert], [aria-live]',
      );
      const added = [...addedNodes].flatMap((it) => (it.matches ? [it, ...it.querySelectorAll('[role=alert]')] : []));
      for (const region of changed ? [changed] : added.filter((it) => it.matches('[role=alert]')))
        if (window.heard.at(-1) !== region.textContent) window.heard.push(region.textContent);
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

function hasControl(words) {
  const within = document.querySelector('dialog[open]') ?? document;
  return [...within.querySelectorAll('button:not([aria-disabled=true]), label, summary, [aria-label]')].some((it) =>
    (it.getAttribute('aria-label') ?? it.innerText).split('\n').some((line) => line.trim() === words),
  );
}

function isFocusSeen() {
  const it = document.activeElement;
  const { x, y, width, height } = it.getBoundingClientRect();
  const isInSight = it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return isInSight && getComputedStyle(it).outlineStyle !== 'none';
}
