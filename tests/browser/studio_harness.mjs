import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pageTest, root, vigil } from './harness.mjs';
import { serve, studioOf } from './studio.mjs';

/**
 * A pageTest on a studio that is given `words`, in a copy of examples/chaos with `files` added.
 * Its body also gets `studio`, from studioOf, and `server`.
 */
export function studioTest(name, words, body, { files = {}, ...options } = {}) {
  const run = async ({ page, folder, t }) => {
    cpSync(join(root, 'examples', 'chaos'), folder, { recursive: true });
    for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
    const server = await serve(vigil, folder, words);
    try {
      page.on('dialog', (dialog) => dialog.accept());
      await page.goto(server.address);
      await page.locator('#verdict[aria-busy=false]').waitFor();
      await body({ page, folder, t, server, studio: studioOf(page) });
    } finally {
      await page.close();
      await server.stop();
    }
  };
  pageTest(name, run, options);
}
