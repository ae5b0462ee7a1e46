// The two tasks of the TQPropRefiner study (Frank et al.), on examples/chaos.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { phone } from './harness.mjs';
import { studioTest } from './studio_harness.mjs';

/** The answers are worked out here from the rows, with no help from vigil. */
function rowsOf(folder, file) {
  const [, ...lines] = readFileSync(join(folder, file), 'utf8').trim().split('\n');
  return lines.map((line, row) => {
    const [time, response, instances] = line.split(',').map(Number);
    return { row, line: row + 2, time, response, instances };
  });
}

async function outage({ page, folder, studio }) {
  await studio.named('heading', 'See a requirement on your data').waitFor();
  const chooser = page.waitForEvent('filechooser');
  await studio.press('Open traces…');
  await (await chooser).setFiles(join(folder, 'outage.csv'));
  await studio.named('checkbox', 'outage.csv').waitFor();

  await studio.named('combobox', 'Scope').selectOption('After');
  await studio.named('combobox', 'Pattern').selectOption('Never');
  for (const [part, column, test, value, name] of [
    [/^Opens/, 'instances', 'below', '2', 'degraded'],
    [/^Condition/, 'resp_time', 'above', '400', 'too slow'],
  ]) {
    const group = studio.named('group', part);
    await group.getByLabel('Column').selectOption(column);
    await group.getByLabel('Test').selectOption(test);
    await group.getByLabel('Value').fill(value);
    await group.getByLabel('Name it').fill(name);
  }
  const entry = [
    'let degraded = instances < 2;',
    'let `too slow` = resp_time > 400;',
    'require R1: After {degraded}, it is never the case that {`too slow`} holds.',
  ].join('\n');
  assert.equal(await page.locator('#sentence').textContent(), entry);
  await studio.shows(page.locator('.st-preview'), 'outage.csv: holds');
  await studio.press('Add requirement');
  await studio.verdict('holds');
  assert.equal(await studio.text(), `${entry}\n`);

  const rows = rowsOf(folder, 'outage.csv');
  const after = rows.slice(rows.findIndex(({ instances }) => instances < 2));
  const peak = after.reduce((a, b) => (b.response > a.response ? b : a));
  const limit = studio.number(/resp_time >/);
  await limit.getByRole('button', { name: 'Refine' }).click();
  await limit.getByRole('button', { name: `Apply ${peak.response}` }).click();
  await studio.verdict('holds');
  assert.ok((await studio.text()).includes(`resp_time > ${peak.response};`));
  await limit.getByRole('textbox').fill(String(peak.response - 0.01));
  await page.keyboard.press('Enter');
  await studio.verdict('violated');

  await limit.getByRole('button', { name: `outage.csv:${peak.line}` }).click();
  await studio.shows(page.locator('.st-grid [aria-current]'), String(peak.response));
}

studioTest('is the requirement on the outage met, and by how much?', [], outage);

studioTest(
  'the same on a phone, where nothing sticks out',
  [],
  async (context) => {
    const { page, studio } = context;
    await outage(context);
    await studio.turnTo('Build');
    await studio.named('combobox', 'Pattern').selectOption('Response by a chain');
    for (const tab of ['Build', 'Refine', 'Meaning', 'Table', 'Plots']) {
      await studio.turnTo(tab);
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.equal(width, phone.viewport.width, tab);
    }
  },
  phone,
);

/** A user who has only a keyboard. */
function keyboardOf(page) {
  const { keyboard } = page;
  const reach = async (locator) => {
    const target = await locator.elementHandle();
    for (let presses = 0; presses < 80; presses += 1) {
      const way = await target.evaluate((element) => {
        if (element === document.activeElement) return null;
        const order = element.compareDocumentPosition(document.activeElement);
        return order & Node.DOCUMENT_POSITION_PRECEDING ? 'Tab' : 'Shift+Tab';
      });
      if (!way) return;
      await keyboard.press(way);
    }
    assert.fail(`Tab does not reach ${locator}`);
  };
  return {
    reach,
    async type(locator, text) {
      await reach(locator);
      await keyboard.type(text);
    },
    async press(locator, key = 'Enter') {
      await reach(locator);
      await keyboard.press(key);
    },
    async choose(locator, label) {
      await reach(locator);
      const labels = await locator.locator('option').allTextContents();
      assert.ok(labels.includes(label), label);
      for (let down = labels.indexOf(label); down > 0; down -= 1) await keyboard.press('ArrowDown');
    },
  };
}

studioTest(
  'how long did scaling take? By keyboard alone',
  ['new.vigil', 'load-peak.csv'],
  async ({ page, folder, studio }) => {
    const keys = keyboardOf(page);
    // The way to the builder leads through the editor.
    await keys.reach(studio.editor);
    await keys.choose(studio.named('combobox', 'Pattern'), 'Response');
    for (const [part, column, test, value] of [
      [/^Trigger/, 'resp_time', 'above', '100'],
      [/^Response/, 'instances', 'equal to', '3'],
    ]) {
      const group = studio.named('group', part);
      await keys.choose(group.getByLabel('Column'), column);
      await keys.choose(group.getByLabel('Test'), test);
      await keys.type(group.getByLabel('Value'), value);
    }
    await keys.choose(studio.named('combobox', 'Time'), 'within');
    await keys.type(studio.named('textbox', 'At most'), '60');
    await page.getByText('Only rows at most 60s away count').waitFor();
    await studio.shows(page.locator('.st-preview'), 'at most 60s later');
    await keys.type(studio.named('textbox', 'Requirement name'), 'Scales');
    await page.keyboard.press('Enter');
    await studio.verdict('violated');

    const rows = rowsOf(folder, 'load-peak.csv');
    const slow = rows.find(({ response }) => response > 100);
    const took = rows.find(({ instances }) => instances === 3).time - slow.time;
    const bound = studio.number(/time bound/);
    await keys.press(bound.getByRole('button', { name: 'Refine' }));
    await studio.shows(bound.getByRole('listitem'), /violated.*present value/);
    await bound.getByRole('button', { name: `load-peak.csv:${slow.line}` }).waitFor();
    await keys.press(bound.getByRole('button', { name: `Apply ${took} s` }));
    await studio.verdict('holds');
    await studio.shows(bound.getByRole('listitem'), /holds.*present value/);

    await keys.press(bound.getByRole('slider'), 'ArrowLeft');
    await studio.verdict('violated');
    await page.keyboard.press('Control+z');
    await studio.verdict('holds');

    await keys.press(studio.named('tab', 'Refine'), 'ArrowRight');
    await studio.shows(studio.named('tabpanel', 'Meaning'), `eventually[0, ${took}s]`);
    await page.keyboard.press('Control+s');
    await page.getByText('Saved new.vigil').waitFor();
    assert.equal(
      readFileSync(join(folder, 'new.vigil'), 'utf8'),
      'require Scales: Globally, if {resp_time > 100} then in response {instances = 3} ' +
        `eventually holds within ${took}s.\n`,
    );
  },
);
