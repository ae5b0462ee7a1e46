// The view on made-up pages: what it draws, and how it answers.
import assert from 'node:assert/strict';
import { pageTest, phone } from './harness.mjs';
import { marksOn, mount, pageOf, settle, update } from './stage.mjs';

const series = (length, value) => Array.from({ length }, (_, i) => value(i));
const ramp = series(101, (i) => i + 0.5);
const calls = (page, name) => page.evaluate((name) => window.calls[name], name);
const zoomOf = (page) => page.locator('.vg-range').textContent();

function assertOnlyAt(marks, fraction, what) {
  assert.ok(marks.length, `${what} is not drawn`);
  for (const mark of marks) assert.ok(Math.abs(mark - fraction) < 0.02, `${what} is at ${mark}`);
}

pageTest(
  'one row in thousands shows on every plot, at its time',
  async ({ page, folder }) => {
    const zeros = series(6000, () => 0);
    await mount(page, folder, pageOf(zeros, 10));
    const verdicts = page.locator('.vg-plots .vg-lane-verdict');
    const plot = page.locator('.uplot canvas');
    assert.deepEqual(await marksOn(verdicts, 'bad'), []);
    for (const row of [0, 1, 2999, 3001, 5999]) {
      const at = row / 6000;
      await update(
        page,
        pageOf(
          zeros.map((_, i) => (i === row ? 100 : 0)),
          10,
        ),
      );
      assertOnlyAt(await marksOn(verdicts, 'bad', [0.5, 1]), at, `violation ${row}`);
      assertOnlyAt(await marksOn(plot, 'signal', [0.1, 0.17]), at, `spike ${row}`);
      await update(
        page,
        pageOf(
          zeros.map((_, i) => (i === row ? 5 : null)),
          10,
        ),
      );
      assertOnlyAt(await marksOn(plot, 'signal'), at, `lone value ${row}`);
      const truth = page.locator('.vg-plots .vg-lane-truth');
      assertOnlyAt(await marksOn(truth, 'accent'), at, `true row ${row}`);
    }
  },
  phone,
);

pageTest('any magnitude gets a plot', async ({ page, folder }) => {
  await mount(page, folder, pageOf([0], 0));
  const cases = [[0], [5, 5], [1e-300, 3e-300], [-1.7e308, 1.7e308], [1.7e18, 1.7e18 + 512]];
  for (const values of [...cases, [1e12, 1e12 + 100], [0.1, 0.1 + 1e-9], [5e-324, 0]]) {
    await update(page, pageOf(values, values[0]));
    const marks = await marksOn(page.locator('.uplot canvas'), 'signal');
    assert.ok(marks.length > 900, `${values} has ${marks.length} columns`);
  }
});

pageTest('mouse and keys move one zoom and one cursor', async ({ page, folder }) => {
  await mount(page, folder, pageOf(ramp, 50, { names: ['A', 'B'] }), ['onZoom', 'onRow']);
  const area = page.getByRole('application', { name: 'Plots of A' });
  const other = page.getByRole('region', { name: 'B' });
  const { x, y, width } = await area.boundingBox();
  const at = (time) => [x + (width * time) / 101, y + 30];

  await page.mouse.click(...at(70.5));
  assert.deepEqual(await other.locator('.vg-readout').allTextContents(), [
    'violated',
    '',
    'x = 70.5 · false',
  ]);
  assert.deepEqual(await calls(page, 'onRow'), [[0, 70]]);

  await page.mouse.move(...at(20));
  await page.mouse.down();
  await page.mouse.move(...at(40));
  await page.mouse.up();
  await page.waitForFunction(() => window.calls.onZoom.length);
  const [[, window]] = await calls(page, 'onZoom');
  assert.deepEqual(window.map(Math.round), [20, 40]);
  await settle(page);
  assert.deepEqual(await marksOn(other.locator('.vg-lane-verdict'), 'bad'), []);

  const zoomed = await zoomOf(page);
  await update(page, pageOf(ramp, 30, { names: ['A', 'B'] }));
  assert.equal(await zoomOf(page), zoomed);
  assertOnlyAt(
    (await marksOn(other.locator('.vg-lane-verdict'), 'bad')).slice(0, 1),
    0.5,
    'row 30',
  );

  for (const key of ['0', 'Home', '+', 'ArrowRight']) await area.press(key);
  assert.equal(await zoomOf(page), '0 to 50.5');
  assert.equal(
    await page.locator('[aria-live]').textContent(),
    'time 1. holds. x <= 30: x = 1.5 · true',
  );
  await page.getByRole('button', { name: 'Reset zoom' }).click();
  assert.equal(await zoomOf(page), '0 to 100');
});

pageTest(
  'two fingers zoom',
  async ({ page, folder }) => {
    await mount(page, folder, pageOf(ramp, 50), ['onZoom']);
    const { x, y, width } = await page.getByRole('application').boundingBox();
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...fractions) => {
      const touchPoints = fractions.map((f, id) => ({ id, x: x + f * width, y: y + 90 }));
      return device.send('Input.dispatchTouchEvent', { type, touchPoints });
    };
    await touch('touchStart', 0.4, 0.6);
    await touch('touchMove', 0.1, 0.9);
    await touch('touchEnd');
    await page.waitForFunction(() => window.calls.onZoom.length);
    const [, [from, to]] = (await calls(page, 'onZoom')).at(-1);
    assert.deepEqual([from, to].map(Math.round), [38, 63]);
  },
  phone,
);

pageTest('a threshold follows a drag through updates, and the keys', async ({ page, folder }) => {
  await mount(page, folder, pageOf(ramp, 50));
  assert.equal(await page.getByRole('slider').count(), 0);

  await mount(page, folder, pageOf(ramp, 50), ['onThreshold']);
  const slider = page.getByRole('slider');
  await slider.hover();
  const { x, y, height } = await slider.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 9, y + height / 2 - 9);
  await update(page, pageOf(ramp, 60));
  await page.mouse.move(x + 9, y + height / 2 - 27);
  await page.mouse.up();
  await slider.press('ArrowDown');
  await slider.press('ArrowDown');
  const moves = (await calls(page, 'onThreshold')).map(([m]) => [m.from.text, m.digits, m.done]);
  assert.deepEqual(moves, [
    ['x <= 50', '60', false],
    ['x <= 50', '80', false],
    ['x <= 50', '80', true],
    ['x <= 60', '79', true],
    ['x <= 60', '78', true],
  ]);
});

pageTest(
  'ticks are round in UTC, whatever the origin and the zone',
  async ({ page, folder }) => {
    const clock = { label: 't', kind: 'date', origin: Date.UTC(2024, 1, 29, 23, 59, 58) / 1000 };
    const ticks = async (options) => {
      await update(page, pageOf(ramp, 50, options));
      return (await page.locator('.vg-tick').allInnerTexts()).slice(0, 2);
    };
    await mount(page, folder, pageOf(ramp, 50));
    assert.deepEqual(await ticks({ clock }), ['00:00:00\n2024-03-01', '00:00:10']);
    assert.deepEqual(await ticks({ clock, step: 0.001 }), ['23:59:58\n2024-02-29', '23:59:58.01']);
    assert.deepEqual(await ticks({ clock, step: 3 * 86400 }), ['2024-03', '2024-04']);
    const number = { label: 't', kind: 'number', origin: 0.07 };
    assert.deepEqual(await ticks({ clock: number, step: 0.01 }), ['0.1', '0.15']);
  },
  { timezoneId: 'Asia/Kolkata' },
);

pageTest(
  'of many properties, those in sight are drawn, and all for print',
  async ({ page, folder }) => {
    await mount(page, folder, pageOf(ramp, 50, { names: series(30, (i) => `P${i}`) }));
    const plots = page.locator('.uplot');
    assert.ok((await plots.count()) < 8);
    await page.getByRole('button', { name: 'P29' }).click();
    const last = page.getByRole('region', { name: 'P29' });
    await last.locator('.uplot').waitFor();
    const { y, height } = await last.boundingBox();
    assert.ok(y > 0 && y + height <= 900, `P29 is at ${y}`);
    assert.equal(await page.getByRole('region', { name: 'P0' }).locator('.uplot').count(), 0);

    await page.getByRole('searchbox').fill('p1');
    assert.equal(await page.getByRole('region').count(), 11);
    await page.emulateMedia({ media: 'print' });
    await plots.filter({ visible: true }).nth(10).waitFor({ timeout: 10000 });
  },
);
