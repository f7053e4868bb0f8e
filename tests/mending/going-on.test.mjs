// A step mends itself, the user fixes a later one, and the run goes on from there.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { newHome } from '../support/errand.mjs';
import { changingSite, read, saveSkill, script } from './skill.mjs';

const form = (to, name) => `<form action="${to}"><input name="q" aria-label="Town"><button>${name}</button></form>`;
const pages = (search, heading, show, total) => ({
  '/': form('/list', search),
  '/list': heading + form('/sum', show),
  '/sum': total,
});
const HEADING = "page.locator('#out')";
const TOTAL = "page.getByText('Total')";
// On neighbouring lines, which a plain merge would call a conflict.
const BODY = `await step('Press “Search”', () => page.getByRole('button', { name: 'Search' }).click());
  const heading = await step('Read the heading', () => ${HEADING}.innerText({ timeout: 3000 }));
  await step('Press “Show”', () => page.getByRole('button', { name: 'Show' }).click());
  return [heading, await step('Read the total', () => ${TOTAL}.innerText({ timeout: 3000 }))].join();`;

test('mends outlast a fix to a later step', async (t) => {
  const home = newHome(t);
  const site = await changingSite(t, pages('Search', '<h1 id="out">Parcels</h1>', 'Show', '<p>Total 12</p>'));
  const skill = await saveSkill(home, 'Parcels', script(site.url, BODY, 30_000));
  const fix = (from, to) => writeFileSync(skill.path, read(skill.path).replace(from, to));
  const goOn = (run, step) => home.json(['rerun', run.run, '--from-step', `${step}`, '--script', skill.path]);
  const stepsOf = ({ mends }) => mends.map(({ step }) => step);

  site.pages = pages('Go', '<ul><li>Post</ul>', 'Display', '<table><tr><td>Sum 12</table>');
  const first = await skill.play();
  assert.deepEqual([first.error?.step, stepsOf(first)], [3, [2]], first.stderr);

  fix(HEADING, "page.getByRole('listitem')");
  const second = await goOn(first, 3);
  assert.deepEqual([second.error?.step, stepsOf(second)], [5, [2, 4]], second.stderr);
  assert.equal((await skill.mend()).repair, null, 'no run has worked yet');

  fix(TOTAL, "page.getByRole('cell')");
  const fixed = read(skill.path);
  const last = await goOn(second, 5);
  assert.deepEqual([last.result, stepsOf(last)], ['Post,Sum 12', [2, 4]], last.stderr);

  await t.test('as one repair, which the skill does not take by itself', async () => {
    const { repair } = await skill.mend();
    assert.deepEqual([repair.run, repair.mends, repair.before], [last.run, last.mends, fixed]);
    assert.match(repair.after, /“Go”.*'Go'.*listitem.*“Display”.*'Display'.*cell/s);
    assert.deepEqual([read(skill.path), (await home.json(['skills', 'show', 'Parcels'])).grade], [fixed, 'hint']);
  });

  await t.test('but not the mend of a step that is played again and no longer needs it', async () => {
    site.pages['/list'] = site.pages['/list'].replace('Display', 'Show');
    assert.deepEqual(stepsOf(await goOn(last, 4)), [2]);
    assert.match((await skill.mend()).repair.after, /'Go'.*listitem.*'Show'.*cell/s);
  });

  await t.test('and once it is accepted, the skill is verified and needs no mend', async () => {
    assert.equal((await skill.mend('--accept')).exit, 0);
    assert.equal((await home.json(['skills', 'show', 'Parcels'])).grade, 'verified');
    const again = await skill.play();
    assert.deepEqual([again.result, again.mends], ['Post,Sum 12', []]);
  });
});
