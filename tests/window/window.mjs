// The real window, used as a person would use it: by the words on its buttons and labels.
// biome-ignore-all lint/performance/useDomNodeTextContent: the tests read what a person sees
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { binary, cleanEnvironment, newHome, until } from '../support/errand.mjs';
import { audit } from './audit.mjs';
import { savePictures } from './pictures.mjs';
import { startDisplay, startDriver } from './webdriver.mjs';

export const KEYS = {
  control: '\uE009',
  shift: '\uE008',
  tab: '\uE004',
  space: '\uE00D',
  enter: '\uE007',
  escape: '\uE00C',
  home: '\uE011',
  right: '\uE014',
  down: '\uE015',
  f1: '\uE031',
  f6: '\uE036',
};

/** The page may move or redraw an element between our finding it and using it. */
const WORTH_RETRYING = ['stale element reference', 'element click intercepted', 'element not interactable'];

/** Opens the window on a fresh home, which is set to use `model` if one is given. All of it goes when `t` ends. */
export async function openWindow(t, { model, settings = '', env = {} } = {}) {
  const home = newHome();
  let display;
  let driver;
  let session;
  t.after(async () => {
    await driver?.end();
    await display?.end();
    await home.remove();
  });

  const modelSettings = model ? `model = "compatible/stand-in"\nbase_url = "${model.url}"\n` : '';
  if (model || settings) writeFileSync(join(home.path, 'settings.toml'), modelSettings + settings);
  display = await startDisplay();
  driver = await startDriver(
    cleanEnvironment({
      ERRAND_HOME: home.path,
      DISPLAY: display.name,
      GDK_BACKEND: 'x11',
      TAURI_WEBVIEW_AUTOMATION: 'true',
      // Otherwise GTK joins the desktop's bus, or starts one that outlives the test.
      DBUS_SESSION_BUS_ADDRESS: 'disabled:',
      NO_AT_BRIDGE: '1',
      // Xvfb has no graphics card.
      WEBKIT_DISABLE_DMABUF_RENDERER: '1',
      ...env,
    }),
  );

  const send = (method, path, body) => driver.send(method, `/session/${session}${path}`, body);
  const evaluate = (script, ...args) =>
    send('POST', '/execute/sync', { script: `return (${script})(...arguments)`, args });
  const text = (within = 'main') => evaluate((css) => document.querySelector(css)?.innerText ?? '', within);

  async function waitFor(check, what) {
    try {
      return await until(check, what);
    } catch (error) {
      throw new Error(`${error.message}. The window shows:\n${await text('body')}`);
    }
  }

  function withElement(find, args, use) {
    return waitFor(async () => {
      try {
        const element = await evaluate(find, ...args);
        if (!element) return false;
        return (await use(`/element/${Object.values(element)[0]}`)) !== false;
      } catch (error) {
        if (!WORTH_RETRYING.includes(error.code)) throw error;
      }
    }, args.join(' in '));
  }

  /** The driver clicks at a point, from which the element may have moved. Such a click is swallowed and tried again. */
  const click = (find, args) =>
    withElement(`(...args) => (${aimAt})((${find})(...args))`, args, async (element) => {
      await send('POST', `${element}/click`, {});
      // The click may have closed the window.
      return evaluate(() => window.hasHit?.() ?? true).catch(() => true);
    });

  /** Runs a program on the window's display, and gives what it printed. */
  async function onDisplay(program, ...args) {
    const options = { env: { ...process.env, DISPLAY: display.name }, timeout: 60_000 };
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  }

  async function launch() {
    const capabilities = { alwaysMatch: { 'webkitgtk:browserOptions': { binary, args: [] } } };
    ({ sessionId: session } = await driver.send('POST', '/session', { capabilities }));
    await window.sees('What should Errand do?');
  }

  const window = {
    home,
    display: display.name,
    onDisplay,
    xdotool: (...args) => onDisplay('xdotool', ...args),
    send,
    evaluate,
    text,
    waitFor,
    /** Waits for words, or for a match of a pattern. */
    sees: (words, within = 'main') =>
      waitFor(async () => {
        const shown = await text(within);
        return typeof words === 'string' ? shown.includes(words) : words.test(shown);
      }, `${words} in ${within}`),
    /** The texts of all that match a selector. */
    texts: (css) =>
      evaluate((all) => [...document.querySelectorAll(all)].map((element) => element.innerText.trim()), css),
    /** Presses the first button with these words as one of its lines, or as the name of its row. */
    press: (words, within = 'main') => click(findButton, [words, within]),
    /** Replaces what is in a field. */
    async type(label, value) {
      await withElement(selectField, [label], (element) => send('POST', `${element}/value`, { text: value }));
    },
    choose: (option) => withElement(findOption, [option], (element) => send('POST', `${element}/click`, {})),
    /** Clicks the element that `find` gives in the page. */
    click: (find, ...args) => click(find, args),
    tick: (label) => click(findBox, [label]),
    unfold: (label) => click(findSummary, [label]),
    valueOf: (label) =>
      evaluate(
        (words) => [...document.querySelectorAll('label')].find((it) => it.innerText === words)?.control.value,
        label,
      ),
    /** Presses keys together. */
    keys(...keys) {
      const actions = [
        ...keys.map((value) => ({ type: 'keyDown', value })),
        ...keys.toReversed().map((value) => ({ type: 'keyUp', value })),
      ];
      return send('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
    },
    /** The words on what has the keyboard, or its label. */
    focused: () => evaluate(nameFocused),
    /** Presses Tab until the keyboard is on something with these words as one of its lines. */
    async tabTo(words) {
      const passed = [];
      while (passed.length < 80) {
        const name = await window.focused();
        if (name.split('\n').some((line) => line.trim() === words)) return;
        passed.push(name);
        await window.keys(KEYS.tab);
      }
      throw new Error(`Tab does not reach ${words}, only ${JSON.stringify([...new Set(passed)])}`);
    },
    goTo: (screen) => window.press(screen, 'nav'),
    async openSettings(tab) {
      await window.goTo('Settings');
      await window.press(tab, '[role=tablist]');
    },
    status: (label) => window.sees(label, '.run-header [role=status]'),
    async startTask(task, startUrl) {
      await window.goTo('New task');
      await window.type('Task', task);
      if (startUrl) await window.type('Start address (optional)', startUrl);
      await window.press('Start');
    },
    async resize(width, height) {
      await window.xdotool('search', '--onlyvisible', '--name', '^Errand$', 'windowsize', `${width}`, `${height}`);
      // A menu bar takes some of the height.
      await waitFor(() => evaluate((wanted) => innerWidth === wanted, width), `a width of ${width}`);
    },
    audit: (what = 'The window') => audit(window, what),
    /** Saves screenshots in the folder ERRAND_SCREENSHOTS, if that is set. */
    async picture(name) {
      if (process.env.ERRAND_SCREENSHOTS) await savePictures(window, process.env.ERRAND_SCREENSHOTS, name);
    },
    async restart() {
      await send('DELETE', '');
      await launch();
    },
  };
  await launch();
  return window;
}

/** Keeps the next press from anything but `element`, until `hasHit` is asked. */
function aimAt(element) {
  window.hasHit?.();
  if (!element) return;
  // The driver does not scroll to what lies under a footer.
  if (element.closest('.settings-panel')) element.scrollIntoView({ block: 'center' });
  const aiming = new AbortController();
  let missed;
  const check = (event) => {
    missed ??= !element.contains(event.target) && !event.target.closest('label')?.contains(element);
    if (!missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
    window.addEventListener(type, check, { capture: true, signal: aiming.signal });
  window.hasHit = () => {
    aiming.abort();
    return !missed;
  };
  return element;
}

function findButton(words, within) {
  const buttons = [...document.querySelectorAll(`${within} :is(button, [role=menuitem]):not([aria-disabled=true])`)];
  return buttons.find(
    (it) =>
      it.innerText.split('\n').some((line) => line.trim() === words) ||
      it.getAttribute('aria-description') === words ||
      it.getAttribute('aria-label') === words,
  );
}

function nameFocused() {
  const it = document.activeElement;
  if (it.matches('body, main, section, dialog, [role=tabpanel]')) return '';
  return it.getAttribute('aria-label') ?? (it.labels?.[0] ?? it).innerText;
}

function selectField(label) {
  const field = [...document.querySelectorAll('label')].find((it) => it.innerText === label)?.control;
  field?.focus();
  field?.select();
  return field;
}

function findBox(label) {
  return [...document.querySelectorAll('label')].find((it) => it.innerText.trim() === label)?.control;
}

function findSummary(words) {
  return [...document.querySelectorAll('summary')].findLast((it) => it.innerText.trim() === words);
}

function findOption(words) {
  const option = [...document.querySelectorAll('option')].find((it) => it.text === words);
  // The driver does not scroll to what lies under a footer.
  option?.closest('select')?.scrollIntoView({ block: 'center' });
  return option;
}
