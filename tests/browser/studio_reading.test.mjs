// What the page says of a trace stays true to the file, and to how the text has it read.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { studioTest } from './studio_harness.mjs';

async function pick(studio, column, test, value) {
  const group = studio.named('group', /^Condition/);
  await group.getByLabel('Column').selectOption(column);
  await group.getByLabel('Test').selectOption(test);
  await group.getByLabel('Value').fill(value);
}

const LOG = '2024-01-01 10:00:00 INFO up\n2024-01-01 10:00:07 ERROR down\n';

studioTest('the builder declares how a log is split', [], async ({ studio }) => {
  await studio.drop(['app.log', LOG]);
  await pick(studio, 'level', 'is', 'INFO');
  await studio.press('Add requirement');
  await studio.verdict('violated');
  assert.match(await studio.text(), /^lines '.*';\nrequire R1/);
  assert.ok(await studio.named('button', 'Add it to the text').isHidden());
});

studioTest('a clock of an unusual name is offered', [], async ({ studio }) => {
  await studio.drop(['a.csv', 'seen,x\n2024-01-01T10:00:00Z,1\n2024-01-01T10:00:07Z,2\n']);
  await studio.write('formula Soon: eventually[0, 5s] (x = 2);');
  await studio.press('Add it to the text');
  await studio.verdict('violated');
  assert.match(await studio.text(), /^time seen;\nformula/);
});

studioTest('the builder follows the declarations of the text', [], async ({ page, studio }) => {
  await studio.drop(['a.txt', 'at 0 got 1\nat 70 got 2\n']);
  await studio.named('checkbox', 'a.txt').check();
  await studio.write("lines 'at (?<tick>\\d+) got (?<x>\\d+)';\ntime tick in ms;\n");
  await studio.named('combobox', 'Pattern').selectOption('Eventually');
  await pick(studio, 'x', 'equal to', '2');
  await studio.named('combobox', 'Time').selectOption('within');
  await studio.named('textbox', 'At most').fill('50');
  await studio.shows(page.locator('#sentence'), '{x = 2} eventually holds within 50ms.');
  await studio.shows(page.locator('.st-preview'), 'a.txt: violated');
  await studio.named('columnheader', 'tick').waitFor();
});

studioTest('a column that a let hides is not picked unawares', [], async ({ page, studio }) => {
  await studio.drop(['a.csv', 'Load,y\n9,1\n']);
  await studio.write('let load = y;\nformula A: always (load < 5);');
  await studio.verdict('holds');
  await pick(studio, 'Load', 'below', '5');
  await studio.shows(page.locator('.st-preview'), 'The let load hides that column');
});

studioTest(
  'a file that changes takes its verdict, findings and rows with it',
  ['low.vigil', 'a.csv'],
  async ({ page, folder, studio }) => {
    await studio.press('Refine all');
    await studio.named('button', 'Apply 2').waitFor();
    await studio.turnTo('Table');
    writeFileSync(join(folder, 'a.csv'), 'x\n1\n77\n');
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await studio.verdict('violated');
    assert.equal(await studio.named('button', 'Apply 2').count(), 0);
    await studio.named('cell', '77').waitFor();
  },
  { files: { 'low.vigil': 'formula Low: always (x < 5);', 'a.csv': 'x\n1\n' } },
);

studioTest('a ParTraP file is read as one, and ticks outlast a reload', [], async (context) => {
  const { page, studio } = context;
  const mine = 'formula Mine: always (x > - /* low */ 1 and x < 5);';
  await studio.write(mine);
  await studio.drop(
    ['calm.partrap', 'Calm: absence_of alarm'],
    ['a.jsonl', '{"id": "tick", "x": 1}\n'],
    ['b.jsonl', '{"id": "alarm", "x": 1}\n'],
  );
  await studio.verdict('violated');
  await studio.press('Bring back my text');
  await page.getByText('requirements.vigil').waitFor();
  await studio.verdict('holds');
  await studio.turnTo('Refine');
  assert.ok(await studio.number(/x < 5/).getByRole('slider').isEnabled());

  await studio.drop(['calm.partrap', 'Calm: absence_of alarm']);
  await studio.verdict('violated');
  await studio.named('checkbox', 'b.jsonl').uncheck();
  await page.reload();
  await studio.shows(page.locator('#verdict'), /^Holds.*1 trace left out/);
});
