// The editor, the builder and the numbers that can be dragged and refined.
import assert from 'node:assert/strict';
import { studioTest } from './studio_harness.mjs';

const OUTAGE = ['outage.vigil', 'outage.csv'];
const PEAK = ['load-peak.vigil', 'load-peak.csv'];

async function drag(page, locator, right, down) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 6 });
  await page.mouse.up();
}

studioTest('a drag edits the text, as one step', OUTAGE, async ({ page, studio }) => {
  const original = await studio.text();
  await studio.verdict('holds');
  await drag(page, studio.named('slider', /^Threshold of .*(too_slow|resp_time)/), 0, 45);
  await studio.verdict('violated');
  const dragged = await studio.text();
  const [, digits] = /resp_time > (\S+);/.exec(dragged);
  assert.equal(dragged, original.replace('400', digits));
  assert.equal(
    await studio
      .number(/resp_time/)
      .getByRole('textbox')
      .inputValue(),
    digits,
  );

  await drag(page, studio.number(/resp_time/).getByRole('slider'), 400, 0);
  await studio.verdict('holds');
  await studio.press('Undo');
  assert.equal(await studio.text(), dragged);
  await studio.press('Undo');
  assert.equal(await studio.text(), original);
});

studioTest('one check is in flight, and the latest wins', OUTAGE, async ({ page, studio }) => {
  const sent = [];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/api/check', async (route) => {
    sent.push(/resp_time > (\S+);/.exec(route.request().postDataJSON().text)[1]);
    await held;
    await route.fallback();
  });
  const seen = await page.evaluateHandle(() => {
    const [states, verdict] = [[], document.getElementById('verdict')];
    const note = () => states.push(verdict.dataset.state);
    new MutationObserver(note).observe(verdict, { attributes: true });
    return states;
  });
  const enter = (...values) =>
    studio
      .number(/resp_time/)
      .getByRole('textbox')
      .evaluate(async (input, values) => {
        for (const value of values) {
          input.value = value;
          input.dispatchEvent(new Event('change'));
          await Promise.resolve();
        }
      }, values);
  await Promise.all([page.waitForRequest('**/api/check'), enter('1')]);
  await enter('22.5', '5000');
  await page.locator('#verdict[aria-busy=true]').waitFor();
  release();
  await studio.verdict('holds');
  assert.deepEqual(sent, ['1', '5000']);
  assert.ok(!(await seen.jsonValue()).includes('violated'));
});

studioTest('errors are live, and leave stale plots', PEAK, async ({ page, studio }) => {
  assert.equal(await studio.editor.locator('.st-keyword').first().textContent(), 'let');
  await studio.editor.focus();
  await page.keyboard.press('Control+End');
  await page.keyboard.insertText('/* 😀 */ formula Up: always (');
  await page.keyboard.type('inst');
  await page.getByRole('option', { name: /^instances/, selected: true }).click();
  await studio.verdict('error');
  await page.getByText(/^Stale: these plots/).waitFor();
  assert.ok(await studio.named('region', 'Scales').isVisible());

  await page.keyboard.insertText(' > > 0);');
  await studio.verdict('error');
  await studio.named('list', 'Problems').getByRole('button', { name: 'Line 6' }).first().click();
  await page.keyboard.press('Delete');
  await studio.verdict('violated');
  assert.match(await studio.text(), /always \(instances > +0\);$/);
  assert.ok(await page.getByText(/^Stale/).isHidden());
});

studioTest('a violation leads to its row in the table', PEAK, async ({ page, studio }) => {
  await studio.named('region', 'Scales').getByRole('button', { name: /145/ }).first().click();
  await studio.press('Show row 145 in the table');
  await studio.shows(page.locator('.st-grid [aria-current]'), '111.5');
  await page.getByText('Rows 100 to 149 of 480').waitFor();
  await studio.press('Later');
  await page.getByText('Rows 150 to 199 of 480').waitFor();
  await studio.named('spinbutton', 'Go to row').fill('9999');
  await studio.press('Go');
  await page.getByText('Rows 450 to 479 of 480').waitFor();
});

studioTest(
  'a share is refined for, and a suggestion is applied',
  ['steps.csv'],
  async ({ page, studio }) => {
    await studio.write('require Low: it is always the case that {x <= 5}.');
    await page.getByRole('tab', { name: 'Refine' }).click();
    await studio.named('textbox', /^Share of triggers/).fill('90');
    await studio.press('Refine all');
    await studio.named('button', 'Apply 9').waitFor();
    await studio.named('textbox', /^Share of triggers/).fill('100');
    assert.equal(await studio.named('button', /^Apply/).count(), 0);

    await studio.write('# formula Ready: always ready;\nformula Ready: always ready;');
    await studio.verdict('violated');
    await studio.press('Refine all');
    await studio.named('list', 'Suggestions').getByRole('button').first().click();
    await studio.verdict('holds');
    assert.match(await studio.text(), /^# formula Ready: always ready;\nrequire Ready: /);
  },
  {
    files: {
      'steps.csv': `x,ready\n${[1, 2, 3, 4, 5, 6, 7, 8, 9, 50].map((x) => `${x},${x > 2}`).join('\n')}\n`,
    },
  },
);

studioTest(
  'each scope and pattern builds a sound sentence',
  ['outage.csv'],
  async ({ page, studio }) => {
    // Fills in every part that is shown, and takes the last option of each choice.
    const built = await studio.named('form', 'Builder').evaluate((form) => {
      const set = (control, value) => {
        if (control.value === value) return;
        control.value = value;
        control.dispatchEvent(new Event('input', { bubbles: true }));
      };
      const all = (query) =>
        [...form.querySelectorAll(query)].filter((c) => !c.closest('[hidden]'));
      const complete = () => {
        for (const choice of all('.st-choice > label > select'))
          set(choice, `${choice.length - 1}`);
        for (const column of all('[aria-label=Column]')) set(column, 'column resp_time');
        for (const input of all('[inputmode=decimal], [aria-label=Value]')) set(input, '2');
        for (const box of all('.st-keys input:not(:checked)')) box.click();
        return document.getElementById('sentence').textContent;
      };
      return ['Scope', 'Pattern'].flatMap((label) => {
        const [select] = all(`[aria-label=${label}]`);
        return [...select.options].map(({ value }) => {
          set(select, value);
          return complete();
        });
      });
    });
    // The first pattern comes twice: with the last scope, and in its own turn.
    assert.equal(new Set(built).size, built.length - 1);
    assert.ok(built.length > 20);
    await studio.press('Remove outage.csv');
    await studio.write(built.map((text, at) => text.replace('R1', `R${at}`)).join('\n'));
    await studio.turnTo('Meaning');
    await page
      .getByRole('article')
      .nth(built.length - 1)
      .waitFor();
    await studio.verdict('idle');
  },
  // The builder's last preview may still be on its way when the trace goes.
  { expected: [/404.*\/api\/check$/] },
);

studioTest(
  'a finding goes with its premises, and admits what was sampled',
  OUTAGE,
  async ({ studio }) => {
    await studio.write(
      'const c = 400;\nformula Near: always (pow(resp_time - c, 2) < 62500 and instances > 0);',
    );
    await studio.verdict('violated');
    const centre = studio.named('tabpanel', 'Refine').getByRole('group').first();
    await centre.getByRole('button', { name: 'Refine' }).click();
    await studio.shows(centre.getByRole('listitem'), 'only sampled');
    await centre.getByRole('button', { name: /^Apply/ }).click();
    await studio.verdict('holds');
    await studio.shows(centre.getByRole('listitem'), /holds.*present value/);
    await studio
      .number(/instances/)
      .getByRole('slider')
      .press('ArrowRight');
    await studio.verdict('violated');
    assert.equal(await studio.named('list', 'Ranges').count(), 0);
  },
);

const MARKUP = '<img src=x onerror="window.ran=1">';
const COLUMN = `a\`b} ${MARKUP}`;
const VALUE = `"\\d'} ${MARKUP}`;
const cell = (text) => `"${text.replaceAll('"', '""')}"`;

studioTest('hostile names and values stay text', [], async ({ page, studio }) => {
  const file = `${MARKUP}.csv`;
  await studio.drop([file, `${cell(COLUMN)},not\nplain,1\n${cell(VALUE)},2\nplain,3\n`]);
  await studio.named('checkbox', file).waitFor();
  await studio.named('combobox', 'Pattern').selectOption('Never');
  await studio.named('combobox', 'Scope').selectOption('After');
  const [opens, never] = [studio.named('group', /^Opens/), studio.named('group', /^Condition/)];
  await opens.getByLabel('Column').selectOption('not');
  await opens.getByLabel('Value').fill('0');
  await never.getByLabel('Column').selectOption({ label: COLUMN });
  await never.getByLabel('Value').fill(VALUE);
  await never.getByLabel('Name it').fill('NOT');
  await page.locator('.st-preview').getByText('The name NOT is taken').waitFor();
  await never.getByLabel('Name it').fill(`\`${MARKUP}`);
  await studio.named('textbox', 'Requirement name').fill(VALUE);
  await studio.press('Add requirement');
  await studio.verdict('violated');
  await studio.shows(studio.named('region', VALUE), 'violated on 1 of 3 rows');

  await studio.press('Refine all');
  await studio.named('list', 'Ranges').waitFor();
  await studio.turnTo('Meaning');
  await studio.shows(page.getByRole('article'), VALUE);
  await studio.turnTo('Table');
  await studio.named('region', 'Rows').getByRole('cell', { name: VALUE }).waitFor();
  await studio.named('region', 'Rows').getByRole('columnheader', { name: COLUMN }).waitFor();
  assert.equal(await page.locator('img[src=x]').count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});
