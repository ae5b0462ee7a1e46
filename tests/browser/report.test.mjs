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
