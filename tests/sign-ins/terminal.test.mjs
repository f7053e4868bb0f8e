// The command line's side of what needs a browser window.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { IN_TERMINAL, newHome, until } from '../support/errand.mjs';
import { serve } from '../support/site.mjs';
import { startDisplay } from '../window/webdriver.mjs';
import { serveCheck } from './walls.mjs';

test('on a desktop', async (t) => {
  const [home, display] = [newHome(t), await startDisplay()];
  t.after(display.end);
  const env = { DISPLAY: display.name, WAYLAND_DISPLAY: '' };

  await t.test('`errand record` writes down what is typed in its window', async () => {
    const site = await serve(t, {
      '/': `<title>Kettles</title><form action="/find"><input name="q" aria-label="Search" autofocus onfocus="fetch('/ready')"></form>`,
    });
    const sent = (path) => site.requests.filter((request) => request.path === path).length;
    const { output, done } = home.start(['record', site.url, '--name', 'Search'], { env });
    const run = await until(() => sent('/ready') && /errand answer (\S+?)`/.exec(output.stderr)?.[1], 'the page');
    const xdotool = (...args) => execFileSync('xdotool', args, { env: { ...process.env, ...env }, timeout: 60_000 });
    xdotool(
      'search',
      '--sync',
      '--onlyvisible',
      '--name',
      '^Kettles',
      'windowfocus',
      '--sync',
      'mousemove',
      '--window',
      '%1',
      '600',
      '500',
      'click',
      '1',
    );
    xdotool('key', 'Tab', 't', 'i', 'n', 'Return');
    await until(() => sent('/find?q=tin'));
    await home.run(['answer', run]);
    const { exit, stdout } = await done;
    assert.deepEqual([exit, sent('/find?q=tin')], [0, 2], 'it is rehearsed once');
    assert.equal((await home.json(['play', stdout.trim()])).status, 'succeeded');
    assert.equal(sent('/find?q=tin'), 3);
    const refused = await home.run(['record', site.url, '-c', 'private=true'], { env });
    assert.deepEqual([refused.exit, /private=false/.test(refused.stderr)], [2, true], refused.stderr);
  });

  await t.test('a terminal offers a window for a bot check, and follows the run into it', async () => {
    const site = await serveCheck(t);
    site.pass();
    const script = home.write(`export default ({ page, step }) =>
      step('List', () => page.goto('${site.url}/list').then(() => page.locator('li').allInnerTexts()));`);
    const { child, output, done } = home.start(['play', script], { env, wrap: IN_TERMINAL });
    await until(() => /bot check \(Cloudflare\)\. Open a browser window/.test(output.stdout), 'the offer');
    child.stdin.write('y\n');
    const { exit, stdout } = await done;
    assert.equal(exit, 0, stdout);
    assert.match(stdout, /Steel/);
    assert.deepEqual((await home.json(['sign-ins'])).windowed_sites, ['127.0.0.1']);

    // The site is not spelt out, so the row begins hidden. The batch stays with it as it moves to a window.
    const hidden = home.write(`export const meta = { params: { port: { type: 'number' } } };
      export default ({ page, params }) => page.goto(\`http://\${[127, 0, 0, 1].join('.')}:\${params.port}/list\`);`);
    site.pass(false);
    const rows = ['play', hidden, '--rows', home.write(`port\n${new URL(site.url).port}`, 'csv')];
    const stopped = home.start(rows, { env, wrap: IN_TERMINAL });
    await until(() => /Row 2:.*bot check/s.test(stopped.output.stdout), 'the row to ask for help');
    await home.run(['stop', (await home.json(['batches'])).value[0].batch]);
    await stopped.done;
    const [rerun, row] = (await home.json(['runs'])).value;
    assert.deepEqual([rerun.parent, rerun.status], [row.run, 'stopped']);

    site.pass();
    const passed = await home.json(rows, { env });
    assert.deepEqual([passed.exit, passed.batch.rows[0].status], [0, 'succeeded'], passed.stderr);
  });
});
