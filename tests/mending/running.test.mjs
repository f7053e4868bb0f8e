// Mending with no model, from what is recorded to the new version.
import assert from 'node:assert/strict';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { changingSite, read, saveSkill, script } from './skill.mjs';

const STAFF = ['Ann Lee', 'Bo Chan', 'Cy Diaz'];
const finder = (button) =>
  `<form action="/list"><input name="q" aria-label="Team"><input type="password" aria-label="Code"><button>${button}</button></form>`;
const list = (link) => (query) =>
  `<h1>Team ${query.get('q')}</h1><a href="/t/${query.get('q')}" id="all">All of ${query.get('q')}</a><p id="sum">$7,654.32</p>
  ${STAFF.map((who) => `<p><a href="/person?n=${who.length}${who[0]}">${link(who)}</a>`).join('')}`;

test('a skill whose site changes', async (t) => {
  const home = newHome(t);
  const pages = { '/': finder('Search'), '/list': list((who) => `Show ${who}`) };
  const site = await changingSite(t, pages);
  const body = `await step('Search', async () => {
    await page.getByLabel('Team').fill('Zebrafish');
    await page.getByLabel('Code').fill('hunter-two');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.locator('#all').waitFor();
  });
  const found = [await page.locator('#sum').innerText()];
  for (const who of ${JSON.stringify(STAFF)}) {
    found.push(await step('Read', () => page.getByRole('link', { name: \`Show \${who}\` }).getAttribute('href')));
  }
  return found.join();`;
  // Far longer than this test may take, so that it would show if a mend waited the call out.
  const skill = await saveSkill(home, 'Staff', script(site.url, body, 3_600_000));
  // What was recorded for a step outlasts its title.
  const written = read(skill.path).replace("step('Search'", "step('Look for the team'");
  assert.notEqual(written, read(skill.path));
  writeFileSync(skill.path, written);

  await t.test('records its elements, but nothing that was typed or read', () => {
    const recorded = read(skill.elements);
    assert.match(recorded, /"name":"Search"/);
    assert.doesNotMatch(recorded, /zebrafish|hunter|7,654|Bo Chan/i);
  });

  site.pages = { '/': finder('Go'), '/list': list((who) => `View ${who}`) };
  const run = await skill.play();

  await t.test('goes on without waiting the call out, and says what it mended', () => {
    assert.deepEqual([run.exit, run.result], [0, skill.usual.result], run.stderr);
    assert.deepEqual(run.mends[0], {
      step: 2,
      by_model: false,
      text: 'The site no longer has “Search”. Errand used “Go”.',
    });
    assert.equal(run.mends.length, 2, 'a loop is mended once');
    assert.match(run.stderr, /Errand used “Go”.*errand mend staff/s);
  });

  await t.test('leaves a journal that replays', async () => {
    assert.deepEqual((await home.json(['journal', run.run])).value, [{ result: run.result }]);
  });

  await t.test('is mended when another script calls it', async () => {
    const caller = await home.play('export default ({ skills }) => skills.staff();');
    assert.deepEqual([caller.result, caller.mends.length], [skill.usual.result, 2], caller.stderr);
  });

  await t.test('offers the repair with before and after, and changes nothing by itself', async () => {
    const { stdout } = await home.run(['mend', 'Staff']);
    assert.match(stdout, /^-.*name: 'Search'.*\n\+.*name: 'Go'/m);
    assert.match(stdout, /^\+.*name: `View \$\{who\}`/m);
    assert.equal(read(skill.path), written);
  });

  await t.test('refuses a repair that does not pass its examples', async () => {
    const changed = site.pages;
    site.pages = { ...changed, '/list': (query) => changed['/list'](query).replace('</h1>', '</h1><i id="all"></i>') };
    const refused = await skill.mend('--accept');
    site.pages = changed;
    assert.deepEqual([refused.exit, refused.error.code, read(skill.path)], [1, 'check_failed', written]);
  });

  await t.test('takes an accepted repair as its new version', async () => {
    assert.equal((await skill.mend('--accept')).repair, null);
    const again = await skill.play();
    assert.deepEqual([again.result, again.mends], [skill.usual.result, []]);
    assert.equal((await skill.mend('--accept')).exit, 2);
  });

  await t.test('can be mended again, and that repair discarded', async () => {
    site.pages['/'] = finder('Search');
    assert.equal((await skill.play()).mends.length, 1);
    assert.equal((await skill.mend('--discard')).repair, null);
    assert.match(read(skill.path), /'Go'/);
    site.pages['/'] = finder('Go');
  });

  await t.test(
    'records nothing in a private run, replaces a damaged record, and leaves a newer one alone',
    async () => {
      rmSync(skill.elements);
      assert.equal((await skill.play('--private')).exit, 0);
      assert.ok(!existsSync(skill.elements));
      for (const [text, after] of [
        ['{"format":1,"finders":{"a', /"name":"Go"/],
        ['{"format":2}', /^\{"format":2\}$/],
      ]) {
        writeFileSync(skill.elements, text);
        assert.equal((await skill.play()).exit, 0);
        assert.match(read(skill.elements), after);
      }
    },
  );
});

test('an element that is only late is waited for, though a likely one is there', async (t) => {
  const home = newHome(t);
  const next = (name) => `<form action="/${name}"><button data-testid="next">${name}</button></form>`;
  const site = await changingSite(t, { '/': next('Next'), '/Next': 'right' });
  const skill = await saveSkill(
    home,
    'Late',
    script(
      site.url,
      "await page.getByRole('button', { name: 'Next' }).click(); return page.locator('body').innerText();",
      90_000,
    ),
  );
  site.pages['/'] = `<div id="d">${next('Next').replace('>Next', '>Continue')}</div><i id="i"></i><script>
    let left = 30;
    const timer = setInterval(() => (i.textContent = --left) || (clearInterval(timer), (d.innerHTML = '${next('Next')}')), 100);
  </script>`;
  const run = await skill.play();
  assert.deepEqual([run.result, run.mends], ['right', []]);
});

test('what cannot be undone is never mended', async (t) => {
  const home = newHome(t);
  const page = (first, second, third) =>
    [first, second, third]
      .map(
        (name, at) =>
          `<button data-testid="b${'abc'[at]}" onclick="fetch('/${'abc'[at]}', { method: 'POST' })">${name}</button>`,
      )
      .join('');
  const site = await changingSite(t, { '/': page('Tidy up', 'Send message', 'Review'), '/a': '', '/b': '', '/c': '' });
  const body = `const failures = [];
  const note = (error) => failures.push(error.name);
  await step.once('Tidy', () => page.getByRole('button', { name: 'Tidy up' }).click()).catch(note);
  await step('Send', () => page.getByRole('button', { name: 'Send message' }).click()).catch(note);
  await step('Review', () => page.getByRole('button', { name: 'Review' }).click()).catch(note);
  return failures.length;`;
  const skill = await saveSkill(home, 'Risky', script(site.url, body, 3000), ['--yes']);
  await skill.play();
  assert.match(read(skill.elements), /Send message/);
  site.pages['/'] = page('Tidy', 'Off you go', 'Pay now');
  site.requests.length = 0;
  const run = await skill.play();
  assert.deepEqual([run.result, run.mends, site.posts()], [3, [], []], run.stderr);
});
