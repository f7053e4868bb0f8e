// Reruns of an agent's run. The model is scripted.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { newHome, until } from '../support/errand.mjs';
import { finish, lastMessage, modelServer, runCode, silence } from '../support/model-server.mjs';
import { html } from '../support/site.mjs';
import { counting, rerun } from './sites.mjs';

const ROUTES = {
  '/': '<h1>Notes</h1><form method="post" action="/notes"><input aria-label="Note" name="note"><button>Keep</button></form>',
  '/notes': (_, response) => response.writeHead(303, { location: '/kept' }).end(),
  '/kept': '<h1>Kept</h1><form action="/found"><input aria-label="Find" name="q"></form>',
  '/found': (request, response) => html(response, `<h1>${request.url}</h1>`),
};

const refOf = (request, name) => lastMessage(request).match(new RegExp(`"${name}".*?\\[ref=(\\w+)\\]`))[1];
const keep = (request) =>
  runCode(
    'Keep a note',
    `const note = 'milk';\nawait ref('${refOf(request, 'Note')}').fill(note);\nawait ref('${refOf(request, 'Keep')}').click();`,
  );
const find = (request) =>
  runCode(
    'Find it',
    `await ref('${refOf(request, 'Find')}').fill(note);\nawait page.keyboard.press('Enter');\nawait page.waitForURL('**/found*');`,
  );
const read = runCode('Read it', "return note + ' at ' + (await page.innerText('h1'));");

async function task(t, replies) {
  const [home, site, model] = [newHome(t), await counting(t, ROUTES), await modelServer(t, replies)];
  const args = ['run', 'Keep a note', '--start-url', site.url, '--verify', 'off', ...model.flags];
  const settings = ['-c', 'verify=off', '-c', `base_url="${model.url}"`, '--model', 'compatible/stand-in'];
  return { home, site, model, args, settings };
}

test('its snippets, its edited script and a fork each go on from a step, and the note is kept once', async (t) => {
  const peek = { tool: 'run_code', args: { title: 'Peek', code: 'return page.title()', just_looking: true } };
  const forked = [runCode('Read here', "return note + ' on ' + (await page.innerText('h1'));"), finish('Forked.')];
  const { home, site, model, args, settings } = await task(t, [keep, find, peek, read, finish('Done.'), ...forked]);
  const first = await home.json(args);
  assert.equal(first.result, 'milk at /found?q=milk', first.stderr);

  const snippets = await rerun(home, first, 3);
  assert.deepEqual(
    [snippets.status, snippets.result, snippets.resumed, snippets.answer, model.requests.length],
    ['succeeded', first.result, { from: 3, way: 'checkpoint' }, null, 5],
    snippets.stderr,
  );
  assert.equal((await rerun(home, first, 2, null, '--yes')).status, 'needs_user');

  const edited = readFileSync(first.script, 'utf8').replace("' at '", "' is at '");
  const played = await rerun(home, first, 5, edited);
  assert.deepEqual(
    [played.result, played.resumed],
    ['milk is at /found?q=milk', { from: 4, way: 'checkpoint' }],
    played.stderr,
  );

  const fork = await rerun(home, first, 3, null, '--hint', 'Do not search', ...settings);
  assert.deepEqual([fork.answer, fork.result], ['Forked.', 'milk on Kept'], fork.stderr);
  assert.deepEqual(fork.steps.map((step) => step.title).slice(1), ['Keep a note', 'Read here']);
  assert.match(JSON.stringify(model.requests[5].messages), /Do not search/);
  assert.equal(site.sent('POST /notes'), 1);
});

test('an interrupted task is continued, and the model may not repeat what was done', async (t) => {
  const again = runCode(
    'Once more',
    "await page.goto(new URL('/', page.url()).href);\nawait page.fill('input', note);\nawait page.click('button');",
  );
  const here = runCode('Read here', "return note + ' on ' + (await page.innerText('h1'));");
  const { home, site, model, args, settings } = await task(t, [keep, silence, here, finish('Continued.'), again]);
  const running = home.start(args);
  await until(() => model.requests.length === 2);
  running.child.kill('SIGKILL');
  await running.done;
  const [{ run, status }] = (await home.json(['runs'])).value;
  assert.equal(status, 'interrupted');

  const continued = await home.json(['rerun', run, '--continue', ...settings]);
  assert.deepEqual([continued.answer, continued.result], ['Continued.', 'milk on Kept'], continued.stderr);
  const repeating = await home.json(['rerun', run, '--continue', '--yes', ...settings]);
  assert.deepEqual([repeating.status, site.sent('POST /notes')], ['needs_user', 1], repeating.stderr);
});
