// Traces and specifications come and go, and no edit is lost.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { studioTest } from './studio_harness.mjs';

const OUTAGE = ['outage.vigil', 'outage.csv'];
const MINE = 'formula Mine: always (resp_time < 300);';
const expected = [/Failed to load resource/];

studioTest('no check names a trace that is being removed', OUTAGE, async ({ page, studio }) => {
  const dropped = new Promise((resolve) => {
    page.route('**/api/remove', (route) => route.fetch().then(resolve));
  });
  await page.waitForLoadState('networkidle');
  await studio.press('Remove outage.csv');
  await dropped;
  await studio.write(MINE);
  await studio.verdict('idle');
});

studioTest('files are dropped, and a bad one spoils nothing', [], async ({ page, studio }) => {
  await studio.drop(
    ['a.csv', 'x\n1\n2\n'],
    ['low.vigil', 'formula Low: always (x < 5);'],
    ['b.jsonl', '{"x": 1}\n{"x": 7}\n'],
  );
  await studio.named('checkbox', 'b.jsonl').waitFor();
  await studio.verdict('violated');
  await studio.named('checkbox', 'b.jsonl').uncheck();
  assert.match(await studio.verdict('holds'), /1 trace left out/);
  await studio.press('Remove b.jsonl');
  await studio.named('checkbox', 'b.jsonl').waitFor({ state: 'detached' });

  await studio.drop(['torn.csv', 'x,y\n1,2\n"3,4\n'], ['binary.vigil', 'a\0b']);
  await studio.shows(studio.named('region', 'Traces'), /torn\.csv:3/);
  await studio.shows(page.getByRole('alert'), 'binary.vigil was not loaded: it is not text');
  assert.match(await studio.verdict('holds'), /1 trace left out/);
  assert.equal(await studio.text(), 'formula Low: always (x < 5);');

  await studio.write('require Low: if {x > 5} then in response {x < 5}.');
  assert.match(await studio.verdict('vacuous'), /^Holds vacuously/);

  // This fault shows only under the specification, and must not read as "holds".
  await studio.drop(['words.csv', 'x\n1\nmany\n']);
  assert.match(await studio.verdict('error'), /words\.csv:3/);
});

studioTest(
  'an upload over the limit is refused',
  ['--max-upload', '1K'],
  async ({ page, studio }) => {
    await studio.drop(['big.csv', `x\n${'1\n'.repeat(600)}`]);
    await studio.shows(page.getByRole('alert'), 'big.csv was not opened: it has over 1,024 bytes');
  },
);

studioTest('a reload and a load keep the edits', OUTAGE, async ({ page, folder, studio }) => {
  const original = await studio.text();
  await studio.write(MINE);
  await page.reload();
  await studio.verdict('violated');
  assert.equal(await studio.text(), MINE);

  const other = 'formula Größe: always (instances > 0);';
  writeFileSync(join(folder, 'other.vigil'), `\ufeff${other}`, 'utf16le');
  await page.locator('#spec-file').setInputFiles(join(folder, 'other.vigil'));
  await studio.verdict('holds');
  assert.equal(await studio.text(), other);
  await page.reload();
  await studio.press('Undo');
  assert.equal(await studio.text(), MINE);
  await studio.press('Undo');
  assert.equal(await studio.text(), original);
});

studioTest(
  'a save never overwrites a change on disk unasked',
  OUTAGE,
  async ({ page, folder, studio }) => {
    const path = join(folder, 'outage.vigil');
    const theirs = 'formula Theirs: always (instances > 0);';
    await studio.write(MINE);
    writeFileSync(path, theirs);
    // The reload sees the new file, but the edits were made on the old one.
    await page.reload();
    await studio.press('Save');
    await studio.press('Load it');
    assert.equal(readFileSync(path, 'utf8'), theirs);
    assert.equal(await studio.text(), theirs);
    await studio.press('Bring back my text');

    writeFileSync(path, `${theirs}\n`);
    await studio.press('Save');
    await studio.press('Overwrite it');
    await page.getByText('Saved outage.vigil').waitFor();
    assert.equal(readFileSync(path, 'utf8'), MINE);
    assert.equal(await page.getByText('· unsaved').count(), 0);
  },
  { expected },
);

studioTest(
  'with the server gone, the text can still be downloaded',
  OUTAGE,
  async ({ page, server, studio }) => {
    await server.stop();
    await studio.write(MINE);
    assert.equal(await studio.verdict('error'), 'Not checked');
    await page.getByText(/^Stale: the present text/).waitFor();
    await studio.turnTo('Meaning');
    await studio.shows(studio.named('tabpanel', 'Meaning'), 'Stale');
    await studio.press('Save');
    const coming = page.waitForEvent('download');
    await studio.press('Download mine');
    const download = await coming;
    assert.equal(download.suggestedFilename(), 'outage.vigil');
    assert.equal(readFileSync(await download.path(), 'utf8'), MINE);
  },
  { expected },
);

/** Answers the query `load` with two hosts, of which `b` is overloaded, and refuses all others. */
async function mockPrometheus(t) {
  const mock = createServer(async (request, response) => {
    const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
    const seconds = (text) => parseFloat(text) / (text.endsWith('ms') ? 1000 : 1);
    const [start, end, step] = ['start', 'end', 'step'].map((name) => seconds(form.get(name)));
    const times = Array.from({ length: (end - start) / step + 1 }, (_, at) => start + at * step);
    const result = Object.entries({ a: '1', b: '9' }).map(([host, value]) => ({
      metric: { host },
      values: times.map((time) => [time, value]),
    }));
    const known = form.get('query') === 'load';
    const refusal = { status: 'error', errorType: 'bad_data', error: 'unclosed <b>bracket' };
    const reply = known ? { status: 'success', data: { resultType: 'matrix', result } } : refusal;
    response.writeHead(known ? 200 : 400, { Connection: 'close' }).end(JSON.stringify(reply));
  });
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  t.after(() => mock.close());
  return `http://127.0.0.1:${mock.address().port}`;
}

studioTest(
  'a trace comes from Prometheus, and is narrowed to a key',
  [],
  async ({ page, studio, t }) => {
    await studio.press('Query Prometheus…');
    const dialog = page.getByRole('dialog');
    const entries = {
      Server: await mockPrometheus(t),
      'Column 1': 'load',
      'Query 1': 'load(',
      From: '1700000000',
      To: '1700000090',
      Step: '10s',
    };
    for (const [label, text] of Object.entries(entries)) {
      await studio.named('textbox', label).fill(text);
    }
    await studio.press('Fetch');
    await studio.shows(dialog.getByRole('alert'), 'unclosed <b>bracket');
    await studio.named('textbox', 'Query 1').fill('load');
    await studio.press('Fetch');
    await studio.shows(studio.named('region', 'Traces'), '20 rows');

    await studio.write('formula Calm per host: always (load < 5);');
    await studio.verdict('violated');
    await studio.named('textbox', 'Key').fill('a');
    await studio.press('Narrow');
    await page.getByRole('button', { name: 'a: 0', pressed: true }).waitFor();
    await studio.press('b: 10');
    assert.equal(await studio.named('textbox', 'Key').inputValue(), 'b');
  },
  { expected },
);
