// The pages that `vigil check --format html` writes.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { pageTest, phone, vigil } from './harness.mjs';
import { marksOn, settle } from './stage.mjs';

const csv = (head, rows, line) =>
  [head, ...Array.from({ length: rows }, (_, i) => line(i)), ''].join('\n');

/** Checks the traces, given by name, and opens the report. Returns the exit status. */
async function open(page, folder, spec, traces, flags = []) {
  const files = { 'rules.vigil': spec, ...traces };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const args = ['check', ...Object.keys(files), '--format', 'html', '--output', 'report.html'];
  const env = { ...process.env, VIGIL_CACHE_DIR: join(folder, 'cache') };
  const { status } = spawnSync(vigil, [...args, ...flags], { cwd: folder, env });
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);
  await settle(page);
  await settle(page);
  return status;
}

const scaling = `require Scales: if {load > 100} then in response {nodes = 3} within 40.
require Calm: After {nodes = 3}, it is never the case that {load > 200}.`;
const peak = (scaledAt) =>
  csv(
    'time,load,nodes',
    400,
    (t) => `${t},${t === 100 || t === 300 ? 150 : 20},${t >= scaledAt && t < 250 ? 3 : 2}`,
  );

pageTest(
  'a violation leads to its rows, its explanation and its deadline',
  async ({ page, folder }) => {
    assert.equal(await open(page, folder, scaling, { 'run.csv': peak(200) }), 1);
    assert.match(
      await page.locator('.vg-heading').innerText(),
      /rules\.vigil\s+violated\s+1 violated, 1 holds/,
    );
    const card = page.getByRole('region', { name: 'Scales' });
    assert.match(await card.locator('.vg-formula').innerText(), /eventually\[0, 40\]/);
    assert.deepEqual(await card.locator('.vg-threshold').allInnerTexts(), ['> 100', '= 3']);

    await card.getByRole('button', { name: 'time 300' }).click();
    await settle(page);
    assert.equal(await card.locator('.vg-place').innerText(), 'run.csv:302');
    const cells = await card.locator('.vg-row-violation td').allInnerTexts();
    assert.deepEqual(cells, ['violation', '302', '300', '150', '2']);
    const [from, to] = (await page.locator('.vg-range').innerText()).split(' to ').map(Number);
    assert.ok(from > 250 && from < 300 && to > 340, `${from} to ${to}`);
    assert.equal(await card.locator('.vg-deadline').innerText(), 'deadline 340');
    const area = await card.getByRole('application').boundingBox();
    const { x } = await card.locator('.vg-deadline').boundingBox();
    assert.equal(Math.round(from + ((x - area.x) / area.width) * (to - from)), 340);
  },
);

pageTest('the table of traces leads to each, and a fault is shown', async ({ page, folder }) => {
  const traces = {
    'late.csv': peak(200),
    'soon.csv': peak(120),
    'torn.csv': `${peak(120)}9,1,2\n`,
  };
  assert.equal(await open(page, folder, scaling, traces), 2);
  await page.getByRole('button', { name: /^Scales on soon.csv/ }).click();
  assert.deepEqual(await page.locator('button.vg-chip').allInnerTexts(), ['time 300']);
  assert.equal(await page.getByRole('alert').count(), 0);
  await page.getByRole('combobox', { name: 'Trace' }).selectOption('torn.csv');
  assert.match(await page.getByRole('alert').innerText(), /torn\.csv:402/);
});

pageTest(
  'one bad row in 200,000 shows on a phone',
  async ({ page, folder }) => {
    const trace = csv('x', 200_000, (i) => (i === 150_001 ? 900 : i % 7));
    await open(page, folder, 'formula Low: always (x < 500);', { 'long.csv': trace });
    const violated = await marksOn(page.locator('.vg-plots .vg-lane-verdict'), 'bad', [0.5, 1]);
    const spike = await marksOn(page.locator('.uplot canvas'), 'signal', [0.1, 0.3]);
    for (const marks of [violated, spike]) {
      assert.ok(marks.length && marks.every((at) => Math.abs(at - 0.75) < 0.02), String(marks));
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    assert.match(readFileSync(join(folder, 'report.html'), 'utf8'), /uplot\s+The MIT License/);
  },
  { ...phone, colorScheme: 'dark' },
);

pageTest(
  'markup in a specification, a trace or a file name stays text',
  async ({ page, folder }) => {
    const text = `</script><img src=x onerror=alert(1)><!--&amp;${'w'.repeat(80)}`;
    const spec = `formula "${text}" per id: always (\`${text}\` > 1 or note != "${text}");`;
    const trace = `id,${text},note\n${text},0,${text}\n`;
    const name = '<img src=x onerror=alert(1)>.csv';
    // With the policy off, only the page's own care is left.
    assert.equal(
      await open(page, folder, spec, { [name]: trace, 'b.csv': trace }, ['--by-key']),
      1,
    );
    assert.equal(await page.locator('img').count(), 0);
    assert.equal(await page.locator('script').count(), 2);
    assert.equal(await page.getByRole('heading', { level: 2 }).textContent(), text);
    assert.equal(await page.getByRole('button', { name, exact: true }).count(), 1);
    for (const part of ['sentence', 'formula', 'predicates', 'rows thead', 'rows tbody', 'keys']) {
      const shown = await page.locator(`.vg-${part}`).textContent();
      assert.ok(shown.includes('</script><img src=x'), `${part}: ${shown}`);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  },
  { ...phone, bypassCSP: true },
);

pageTest('a trace with no rows has verdicts and no plots', async ({ page, folder }) => {
  await open(page, folder, scaling, { 'empty.csv': 'time,load,nodes\n' });
  assert.equal(await page.getByRole('region').count(), 2);
  assert.equal(await page.getByRole('application').count(), 0);
  assert.equal(await page.locator('.vg-facts').innerText(), '0 rows');
});

const lanes = (page, kind) =>
  page.locator(`.vg-plots .vg-lane-${kind}`).evaluateAll((all) => all.map((l) => l.ariaLabel));

pageTest('a band says no more than the check does', async ({ page, folder }) => {
  const spec = `property Claim: after first Boot, absence_of Crash;
require Rare: it is always the case that {x = 0} with a probability at most 1%.
require Early: Before {x = 9}, it is never the case that {x > 5}.`;
  const trace = csv('event,x', 100, (i) => `Tick,${i < 10 ? 0 : 1}`);
  await open(page, folder, spec, { 'run.csv': trace }, ['--end', 'open']);
  const [claim, rare] = await lanes(page, 'verdict');
  assert.match(claim, /: not blamed$/);
  assert.match(rare, /: not met and met$/);
  assert.match((await lanes(page, 'scope')).at(-1), /: perhaps in scope$/);
  const card = page.getByRole('region', { name: 'Rare' });
  const marks = await marksOn(card.locator('.vg-lane-verdict'), 'bad', [0.5, 1]);
  assert.ok(marks.length && marks.every((at) => at < 0.11), String(marks));
  assert.match(await card.innerText(), /95% confidence interval: 5\.5% to 17\.4%/);
});

pageTest('traces that fail come first, by --fail-on too', async ({ page, folder }) => {
  const traces = {
    'busy.csv': 'time,load,nodes\n0,150,3\n',
    'idle.csv': 'time,load,nodes\n0,1,3\n',
  };
  assert.equal(await open(page, folder, scaling, traces, ['--fail-on', 'vacuous']), 1);
  assert.equal(await page.locator('.vg-title .vg-badge').innerText(), 'vacuous');
  const names = await page.locator('.vg-table tbody th').allInnerTexts();
  assert.deepEqual(names, ['idle.csv', 'busy.csv']);
  assert.match(await page.getByRole('region', { name: 'Scales' }).innerText(), /--fail-on vacuous/);
});

pageTest('epoch nanoseconds keep their digits, over an axis of dates', async ({ page, folder }) => {
  const line = (i) => `${1700000000123456789n + BigInt(i) * 1000000001n},${i === 50 ? 9 : 0}`;
  await open(page, folder, 'formula Low: always (x < 5);', { 'run.csv': csv('time,x', 99, line) });
  assert.equal(await page.locator('.vg-chip').innerText(), 'time 1700000050123456839 ns');
  assert.match(await page.locator('.vg-tick').first().innerText(), /^22:13:30\s+2023-11-14$/);
});

pageTest('a zoom past the slices says that they are not rows', async ({ page, folder }) => {
  await open(page, folder, 'formula Low: always (x < 5);', { 'a.csv': csv('x', 99_000, () => 1) });
  assert.equal(await page.locator('.vg-facts').innerText(), '99,000 rows');
  for (let i = 0; i < 7; ++i) await page.getByRole('button', { name: 'Zoom in' }).click();
  assert.equal(await page.locator('.vg-facts').innerText(), '99,000 rows, up to 8 drawn as one');
});

pageTest('counts are given only where they are whole and true', async ({ page, folder }) => {
  const spec = `require Most: it is always the case that {x < 70} with a probability at least 50%.
formula Each per x: always (x < 10);`;
  const trace = csv('time,x', 100, (i) => `${1700000000 + i * 1000},${i}`);
  await open(page, folder, spec, { 'a.csv': trace, 'b.csv': trace }, ['--by-key']);
  const cells = await page.locator('.vg-table tbody tr').first().locator('td').allInnerTexts();
  assert.deepEqual(cells, ['holds', 'violated ×90']);
  assert.match(await page.locator('.vg-keys').last().innerText(), /by x: only the worst/);
  assert.equal(await page.locator('.vg-axis-title').first().innerText(), '2023-11-16 · time (UTC)');
});
