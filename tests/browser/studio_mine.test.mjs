// Mined rules, offered for the open trace.
import assert from 'node:assert/strict';
import { studioTest } from './studio_harness.mjs';

const MARKUP = '<img src=x>';

/** A lamp that follows its switch, but on row 7. */
function lamps() {
  let seed = 1;
  const toss = () => (seed = (seed * 48271) % 2147483647) > 2 ** 30;
  const rows = Array.from({ length: 400 }, (_, row) => {
    if (row === 7) return '7,up,dim';
    return toss() ? `${row},up,${MARKUP}` : `${row},down,${toss() ? 'dark' : 'dim'}`;
  });
  return ['t,switch,lamp', ...rows].join('\n');
}

studioTest(
  'a mined rule is added by the keyboard, marked, and undone',
  ['lamps.csv'],
  async ({ page, studio }) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route('**/api/mine', (route) => held.then(() => route.continue()));
    await studio.turnTo('Mine');
    await studio.named('textbox', 'Least confidence, in percent').fill('95');
    await page.keyboard.press('Enter');
    await studio.named('progressbar', 'Mining').waitFor();
    release();

    const settled = page.locator('[aria-label="Mined rules"][aria-busy=false]');
    const rule = settled.locator('> li', { hasText: new RegExp(`"up" implies .*"${MARKUP}"`) });
    assert.match(await rule.textContent(), /confidence 0\.99.*1 anomaly/);
    assert.equal(await settled.locator('img').count(), 0);
    await rule.getByRole('button', { name: 'lamps.csv:9' }).click();
    await studio.shows(page.locator('.st-table [aria-current]'), 'dim');

    await rule.getByRole('button', { name: /^Add/ }).press('Enter');
    await studio.shows(rule, 'in the text');
    assert.match(await studio.text(), /^field switch.*^require .*<img src=x>/ms);
    assert.match(await studio.verdict('violated'), /1 violated/);
    assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^Add/);

    await studio.press('Undo');
    await rule.filter({ hasNotText: 'in the text' }).waitFor();
    assert.doesNotMatch(await studio.text(), /field|require /);
  },
  { files: { 'lamps.csv': lamps() } },
);
