// Finds the build and starts headless Chromium, for tests and scripts alike.
// VIGIL_BUILD_DIR names the build folder, and CHROMIUM the browser if it is not on PATH.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const build = resolve(process.env.VIGIL_BUILD_DIR ?? join(root, 'build'));
export const vigil = join(build, 'vigil');

function findChromium() {
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  return process.env.CHROMIUM ?? found ?? assert.fail('there is no chromium on PATH; set CHROMIUM');
}

export function launch() {
  const { chromium } = createRequire(join(build, 'web', 'package.json'))('playwright-core');
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}
