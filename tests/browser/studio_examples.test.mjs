// The example and the counter-example beside the requirement that is being written.
import assert from 'node:assert/strict';
import { studioTest } from './studio_harness.mjs';

const TWO = `time t in ms;
formula Acked: always (load > 3 -> eventually[2, 5] ack);
formula Sure: always (ack or not ack);`;

/** Waits until a side is about the present text. */
async function side(page, name) {
  const found = page.locator(`section[aria-label="${name}"][aria-busy=false]`);
  await found.waitFor();
  return found;
}
const rowsOf = async (page, name) => (await side(page, name)).getByRole('table').textContent();
const about = (page, studio, name) => studio.shows(page.locator('.st-subject'), name);

studioTest('they follow the cursor, with no trace', [], async ({ page, studio }) => {
  await studio.write(TWO);
  await about(page, studio, 'Sure');
  const none = await side(page, 'Counter-example');
  assert.match(await none.textContent(), /proved/i);
  assert.equal(await none.getByRole('table').count(), 0);
  await page.keyboard.press('Control+Home');
  await about(page, studio, 'Acked');
  assert.match(await rowsOf(page, 'Example'), /0 ms.*load/);
  assert.match(await rowsOf(page, 'Counter-example'), /✗/);
});

studioTest('the keyboard gets another, and opens it', [], async ({ page, studio }) => {
  await studio.write(TWO.split('\n').slice(0, 2).join('\n'));
  const first = await rowsOf(page, 'Counter-example');
  await studio.named('button', 'Another counter-example').press('Enter');
  assert.notEqual(await rowsOf(page, 'Counter-example'), first);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await studio.named('checkbox', 'Acked-counter-example-2.jsonl').waitFor();
  await studio.verdict('violated');
});

studioTest('what is stale says so, and cannot be opened', [], async ({ page, studio }) => {
  await studio.write('formula Low: always (x = 17);');
  assert.match(await rowsOf(page, 'Example'), /17/);
  await page.keyboard.insertText(' (');
  await studio.shows(page.locator('.st-examples summary'), 'Stale: the text has errors');
  assert.ok(await studio.named('button', 'Open as trace: the example').isDisabled());

  // The answer for 18 comes only after that for 19.
  const late = new Promise((resolve) => {
    void page.route('**/api/example', (route) =>
      route.request().postData().includes('18') ? resolve(route) : route.continue(),
    );
  });
  await studio.write('formula Low: always (x = 18);');
  const held = await late;
  await studio.shows(studio.named('region', 'Example'), 'Searching');
  await studio.verdict('idle');
  await studio.write('formula Low: always (x = 19);');
  assert.match(await rowsOf(page, 'Example'), /19/);
  await held.continue();
  assert.doesNotMatch(await rowsOf(page, 'Example'), /18/);
});

studioTest('they follow the builder', ['load-peak.csv'], async ({ page, studio }) => {
  const group = studio.named('group', /^Condition/);
  await group.getByLabel('Column').selectOption('instances');
  await group.getByLabel('Test').selectOption('equal to');
  await group.getByLabel('Value').fill('41');
  // The window is low, and has a trace, so the panel is folded.
  await page.locator('.st-examples:not([open]) summary').press('Enter');
  assert.match(await rowsOf(page, 'Counter-example'), /instances/);
  await about(page, studio, 'R1');
  await group.getByLabel('Value').fill('');
  await studio.shows(page.locator('.st-examples summary'), 'not complete');
  assert.equal(await page.locator('.st-examples table').count(), 0);
});

studioTest('markup stays text, and a phone does not scroll', [], async ({ page, studio }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await studio.write('formula "<b>x</b>": next next next next (`<i>a</i>` = "<img src=x>");');
  assert.match(await rowsOf(page, 'Example'), /<i>a<\/i>.*<img src=x>/);
  assert.equal(await page.locator('.st-examples :is(b, i, img)').count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
