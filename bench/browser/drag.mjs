// usage: node bench/browser/drag.mjs [ROWS]
// Drags a threshold in the studio, in headless Chromium, and times each move from the pointer's
// event to the end of the frame that shows its verdict and plots. Fails if it misses the target.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, vigil } from '../../tests/browser/chromium.mjs';
import { serve, studioOf } from '../../tests/browser/studio.mjs';

const ROWS = Number(process.argv[2] ?? 100_000);
const PIXELS = 80;
const TARGET_MS = 200;
const SPEC = `require Scales: if {resp_time > 100} then in response {instances >= 3} within 60s.\n`;

/** Noisy waves of load, which a third instance follows late. */
function trace() {
  let seed = 1;
  const noise = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const load = (time) => Math.max(0, Math.sin(time / 300));
  const row = (_, time) =>
    `${time},${(20 + 400 * load(time) + 40 * noise()).toFixed(2)},${load(time - 50) > 0.3 ? 3 : 2}\n`;
  return `time_s,resp_time,instances\n${Array.from({ length: ROWS }, row).join('')}`;
}

/** Runs in the page. Its `time` is that of the next move, or null if that changes no digit. */
function stopwatch() {
  const verdict = document.getElementById('verdict');
  const time = new Promise((resolve) => {
    let start;
    const moved = (event) => {
      start = event.timeStamp;
      if (verdict.getAttribute('aria-busy') !== 'true') resolve(null);
    };
    addEventListener('pointermove', moved, { once: true });
    const observer = new MutationObserver(() => {
      if (verdict.getAttribute('aria-busy') === 'true') return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(verdict, { attributeFilter: ['aria-busy'] });
  });
  return { time };
}

async function measure(page) {
  const studio = studioOf(page);
  await studio.verdict('violated');
  const box = await studio.named('slider', /^Threshold of resp_time/).boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  const times = [];
  for (let move = 0; move < PIXELS; move += 1) {
    const watch = await page.evaluateHandle(stopwatch);
    // It only rises, so that no earlier answer could serve.
    await page.mouse.move(x, y - 3 - move);
    times.push(await watch.evaluate(({ time }) => time));
  }
  return times.filter((time) => time !== null).sort((a, b) => a - b);
}

const folder = mkdtempSync(join(tmpdir(), 'vigil-drag-'));
writeFileSync(join(folder, 'run.csv'), trace());
writeFileSync(join(folder, 'run.vigil'), SPEC);
const server = await serve(vigil, folder, ['run.vigil', 'run.csv']);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  await page.goto(server.address);
  const times = await measure(page);
  const [median, high, most] = [0.5, 0.95, 1].map(
    (share) => times[Math.ceil(share * times.length) - 1],
  );
  console.log(
    `drag to verdict, ${ROWS} rows, ${times.length} moves: median ${median.toFixed(0)} ms, ` +
      `95th percentile ${high.toFixed(0)} ms, most ${most.toFixed(0)} ms; target ${TARGET_MS} ms`,
  );
  process.exitCode = high < TARGET_MS ? 0 : 1;
} finally {
  await browser.close();
  await server.stop();
  rmSync(folder, { recursive: true });
}
