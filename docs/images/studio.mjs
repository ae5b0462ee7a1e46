// usage: node docs/images/studio.mjs
// Takes studio.png, the picture in the README, from a built vigil and examples/chaos.
import { join } from 'node:path';
import { launch, root, vigil } from '../../tests/browser/chromium.mjs';
import { serve, studioOf } from '../../tests/browser/studio.mjs';

const folder = join(root, 'examples', 'chaos');
const server = await serve(vigil, folder, ['load-peak.vigil', 'load-peak.csv']);
const browser = await launch();
try {
  const viewport = { width: 1400, height: 1130 };
  const page = await browser.newPage({ viewport });
  const studio = studioOf(page);
  await page.goto(server.address);
  await studio.verdict('violated');
  await studio
    .number(/time bound/)
    .getByRole('button', { name: 'Refine' })
    .click();
  await studio.named('button', /^Apply \d/).waitFor();
  await page.locator('.st-example[aria-busy=false]').nth(1).waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(root, 'docs', 'images', 'studio.png') });
} finally {
  await browser.close();
  await server.stop();
}
