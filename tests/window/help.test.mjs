import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { keyboardOf } from './keyboard.mjs';
import { KEYS, openWindow } from './window.mjs';

const MANUAL = new URL('../../docs/manual/', import.meta.url);
const CONTENTS = '.help-contents';

test('the manual in the window', async (t) => {
  const window = await openWindow(t);
  const pages = readdirSync(MANUAL)
    .filter((name) => name.endsWith('.md') && name !== 'README.md')
    .map((name) => readFileSync(new URL(name, MANUAL), 'utf8'));
  const { use, fill, hears } = await keyboardOf(window);
  const search = (words) => fill('Search the manual', words);
  await window.keys(KEYS.f1);
  await window.sees('Your first five minutes', 'main h1');
  await window.picture('help');
  await window.audit();

  await t.test('every page is listed, with its links and pictures and none of its markup', async () => {
    for (const page of pages) {
      const [, title] = /^# (.+)/.exec(page);
      await window.press(title, CONTENTS);
      await window.sees(title, 'main h1');
      assert.doesNotMatch(await window.text('article'), /\*\*|\]\(|^[|#>]/m);
      assert.equal((await window.texts('article a')).length, page.match(/(?<!!)\[[^\]]+\]\(/g)?.length ?? 0, title);
      const loaded = () => [...document.querySelectorAll('article img')].filter((it) => it.naturalWidth > 0).length;
      const pictures = page.split('![').length - 1;
      await window.waitFor(async () => (await window.evaluate(loaded)) === pictures, `the pictures of ${title}`);
    }
  });

  await t.test('a link leads to its heading on another page, from the keyboard', async () => {
    await window.press('Connect a model', CONTENTS);
    await window.tabTo('what is sent');
    await window.keys(KEYS.enter);
    await window.sees('What is safe, what is sent', 'main h1');
    assert.equal(await window.focused(), 'What is sent');
    const isInView = () => document.activeElement.getBoundingClientRect().bottom < innerHeight / 2;
    assert.ok(await window.evaluate(isInView));
    await window.picture('help-linked');
  });

  await t.test('a search finds passages, and one with no match offers a way on', async () => {
    await search('zebra');
    await hears('0 passages found');
    await window.sees('No page has all those words');
    await search('Robots');
    await window.sees('Errand does not solve such checks');
    await window.picture('help-found');
    await window.audit();
    await use('Sign-ins and passwords › When a site asks whether you are a robot');
    await window.sees('Sign-ins and passwords', 'main h1');
    assert.equal(await window.focused(), 'When a site asks whether you are a robot');
  });
});
