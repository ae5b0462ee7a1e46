// usage: node bundle.js FOLDER
// Bundles each page with the packages in FOLDER, and writes there its script, its style, and
// assets.cpp, which defines the functions of assets.h.
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = dirname(fileURLToPath(import.meta.url));
const folder = resolve(process.argv[2] ?? '.');
/** @type {typeof import("esbuild")} */
const esbuild = createRequire(join(folder, 'package.json'))('esbuild');

/** @type {import("esbuild").Plugin} */
const packagesInFolder = {
  name: 'packages-in-folder',
  setup(build) {
    build.onResolve({ filter: /^[@a-z]/ }, ({ path, kind, resolveDir }) =>
      kind === 'import-statement' && resolveDir.startsWith(join(here, 'src'))
        ? build.resolve(path, { kind, resolveDir: folder })
        : undefined,
    );
  },
};

/**
 * A comment with the licence of each package that the inputs belong to.
 * @param {string[]} inputs
 */
function licences(inputs) {
  const roots = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const root of [...new Set(roots)].sort()) {
    const file = readdirSync(join(folder, root)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${root} has no licence file`);
    const text = readFileSync(join(folder, root, file), 'utf8').replaceAll('\r', '');
    holders.set(text, [...(holders.get(text) ?? []), root.replace(/^.*node_modules\//, '')]);
  }
  return [...holders]
    .map(([text, names]) => `/*! ${names.join(', ')}\n\n${text.replaceAll('*/', '* /')}*/\n`)
    .join('');
}

/**
 * Bundles a page, and returns its function in C++.
 * @param {string} page
 */
async function bundle(page) {
  const { outputFiles, metafile } = await esbuild.build({
    entryPoints: [join(here, 'src', page, 'main.ts')],
    absWorkingDir: folder,
    outfile: `${page}.js`,
    bundle: true,
    minify: true,
    target: ['es2021', 'chrome100', 'firefox100', 'safari16'],
    plugins: [packagesInFolder],
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  const texts = [`${page}.js`, `${page}.css`].map((name) => {
    const code = outputFiles.find(({ path }) => path.endsWith(name))?.text ?? '';
    const text = code + licences(Object.keys(metafile.outputs[name]?.inputs ?? {}));
    // Any of these would end the element, or the literal, that holds the text.
    const [end] = /<\/script|<\/style|<!--|\)embedded"/i.exec(text) ?? [];
    if (end) throw new Error(`${name} cannot be embedded, since it contains ${end}`);
    writeFileSync(join(folder, name), text);
    return text;
  });
  const parts = [
    ...texts.map((text) => `{R"embedded(${text})embedded", ${Buffer.byteLength(text)}}`),
    ...texts.map((text) => `"sha256-${createHash('sha256').update(text).digest('base64')}"`),
  ];
  return `std::optional<Bundle> ${page}() { return Bundle{${parts.join(',\n')}}; }\n`;
}

const functions = await Promise.all(['report', 'studio'].map(bundle));
writeFileSync(
  join(folder, 'assets.cpp'),
  `#include "vigil/web/assets.h"\n\nnamespace vigil::web {\n${functions.join('')}}\n`,
);
