// Tests of pages in headless Chromium. Run one file with `node tests/browser/NAME.test.mjs`.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { launch } from './chromium.mjs';

export { build, root, vigil } from './chromium.mjs';
export const phone = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

let launched;
after(async () => (await launched)?.close());

// A file has no origin, so it may ask for nothing but itself.
function originOf(address) {
  const url = new URL(address);
  return url.protocol === 'file:' ? url.pathname : url.origin;
}

/** Records what a page must never do. Its own origin is the first that it visits. */
async function watch(page) {
  const faults = [];
  let home;
  page.on('pageerror', (error) => faults.push(`uncaught: ${error.stack}`));
  page.on('console', (message) => {
    if (message.type() === 'error')
      faults.push(`console: ${message.text()} ${message.location().url}`);
  });
  await page.route(/^(?!data:|blob:)/, (route) => {
    const address = route.request().url();
    home ??= originOf(address);
    if (originOf(address) === home) return route.continue();
    faults.push(`request: ${address}`);
    return route.abort();
  });
  return faults;
}

/**
 * A test whose body gets {page, folder, t}: a fresh Playwright page, a temporary folder, and
 * node:test's context. It fails on a console error or a request to another origin. The options are
 * those of Playwright's newContext, and `expected`, patterns of the errors that the test provokes.
 */
export function pageTest(name, body, { expected = [], ...options } = {}) {
  test(name, async (t) => {
    launched ??= launch();
    const browser = await launched;
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    const folder = mkdtempSync(join(tmpdir(), 'vigil-browser-'));
    let faults = [];
    try {
      const page = await context.newPage();
      faults = await watch(page);
      await body({ page, folder, t });
    } catch (error) {
      for (const fault of faults) t.diagnostic(fault);
      throw error;
    } finally {
      await context.close();
      rmSync(folder, { recursive: true, force: true });
    }
    assert.deepEqual(
      faults.filter((fault) => !expected.some((pattern) => pattern.test(fault))),
      [],
    );
  });
}
