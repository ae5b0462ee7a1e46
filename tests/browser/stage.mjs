// Mounts the view on pages that the tests make up, and reads back what it drew.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, root } from './harness.mjs';

const [script, style] = createRequire(join(build, 'web', 'package.json'))('esbuild')
  .buildSync({
    entryPoints: [join(root, 'web/src/view/view.ts')],
    nodePaths: [join(build, 'web', 'node_modules')],
    globalName: 'vigil',
    outfile: 'view.js',
    bundle: true,
    write: false,
  })
  .outputFiles.map((file) => file.text);

/** The page of `always x <= limit`, with a slice for each value. */
export function pageOf(values, limit, { names = ['Low'], clock, step = 1 } = {}) {
  const row = values.map((_, i) => i);
  const times = row.map((i) => i * step);
  const band = values.map((x) => (x === null ? 4 : x <= limit ? 1 : 2)).join('');
  const violations = values.filter((x) => x === null || x > limit).length;
  const text = `x <= ${limit}`;
  const threshold = { value: limit, span: { from: 5, to: text.length } };
  const predicates = [{ text, role: 'demand', signal: 0, op: '<=', threshold }];
  const verdict = violations ? 'violated' : 'holds';
  const view = { verdict, summary: verdict, vacuous: false, violations, pending: 0, triggers: 0 };
  const bands = { verdicts: band.replaceAll('4', '2'), truths: [band], shown: [] };
  const trace = {
    path: 'run.csv',
    rows: values.length,
    notes: [],
    clock: clock ?? { label: 'time', kind: 'number', origin: 0 },
    extent: [0, times.at(-1)],
    slices: { from: times, to: times, row, rows: row.map(() => 1) },
    signals: [{ label: 'x', min: values }],
    properties: names.map(() => ({ ...view, ...bands })),
  };
  const properties = names.map((name) => ({ name, text, formula: text, predicates }));
  return { version: 1, spec: 'a.vigil', end: 'closed', summary: '', properties, traces: [trace] };
}

/** Leaves the view in `window.view`, and the arguments of its callbacks in `window.calls`. */
export async function mount(page, folder, data, callbacks = []) {
  const path = join(folder, 'view.html');
  const viewport = '<meta name="viewport" content="width=device-width">';
  const head = `<meta charset="utf-8">${viewport}<style>${style}</style>`;
  writeFileSync(path, `<!doctype html>${head}<body><script>${script}</script>`);
  await page.goto(pathToFileURL(path).href);
  await page.evaluate(
    ([json, names]) => {
      window.calls = Object.fromEntries(names.map((name) => [name, []]));
      const record = (name) => [name, (...args) => window.calls[name].push(args)];
      const options = Object.fromEntries(names.map(record));
      window.view = window.vigil.mountView(document.body, JSON.parse(json), options);
    },
    [JSON.stringify(data), callbacks],
  );
  await page.locator('.vg-tick').first().waitFor();
}

export const update = (page, data) =>
  page.evaluate((json) => window.view.update(JSON.parse(json)), JSON.stringify(data));

export const settle = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/**
 * Where a canvas has a colour of the style, as fractions of the plots' width, between two
 * fractions of its height.
 */
export function marksOn(canvas, colour, [top, bottom] = [0, 1]) {
  return canvas.evaluate(
    (canvas, [colour, top, bottom]) => {
      const { width, height } = canvas;
      const context = canvas.getContext('2d');
      const { data } = context.getImageData(0, top * height, width, (bottom - top) * height);
      const hex = getComputedStyle(canvas).getPropertyValue(`--${colour}`).trim();
      const wanted = [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16));
      const own = canvas.getBoundingClientRect();
      const area = canvas.closest('.vg-plots').querySelector('.vg-overlay').getBoundingClientRect();
      const found = new Set();
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] < 128 || wanted.some((part, k) => Math.abs(data[i + k] - part) > 24))
          continue;
        found.add((own.left + (((i / 4) % width) * own.width) / width - area.left) / area.width);
      }
      return [...found].filter((fraction) => fraction > -0.01).sort((a, b) => a - b);
    },
    [colour, top, bottom],
  );
}
