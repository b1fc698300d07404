// Prints the licences of all that a release is built from, and fails on an npm package whose licence is not allowed.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

interface Dependency {
  title: string;
  licence: string;
  folder: string;
  source: string;
}

interface Crate {
  name: string;
  version: string;
  license: string;
  authors: string[];
  repository: string | null;
  manifest_path: string;
  source: string | null;
}

const cargo = (...words: string[]) =>
  execFileSync('cargo', [...words, '--locked'], { encoding: 'utf8', maxBuffer: 1 << 26 });
const text = (path: string) => readFileSync(path, 'utf8');

/** Those of the binary and the page, on any system. */
function crates(): Dependency[] {
  const shipped = [
    '--workspace',
    '--exclude=burysu-bindgen',
    '--exclude=burysu-fuzz',
    '--target=all',
    '--edges=normal,no-proc-macro',
  ];
  const tree = cargo('tree', ...shipped, '--prefix=none').split('\n');
  const used = new Set(tree.map((line) => line.split(' ', 2).join(' ')));
  const { packages }: { packages: Crate[] } = JSON.parse(cargo('metadata', '--format-version=1'));
  return packages
    .filter(({ name, version, source }) => source && used.has(`${name} v${version}`))
    .map(({ name, version, license, authors, repository, manifest_path }) => ({
      title: `${name} ${version}${authors.length > 0 ? `, by ${authors.join(', ')}` : ''}`,
      licence: license,
      folder: dirname(manifest_path),
      source: repository ?? '',
    }));
}

/** Those that the page's sources name, two whose helpers the build adds, and three.js, which exports carry. */
function npmPackages(): Dependency[] {
  const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.includes('.'),
  );
  const code = sources.map((name) => text(join('src', name))).join();
  const locked: Record<string, { version: string; license: string; dependencies?: object }> = JSON.parse(
    text('package-lock.json'),
  ).packages;
  return Object.entries(locked).flatMap(([folder, { version, license }]) => {
    const name = folder.replace(/^node_modules\//, '');
    const isNamed = new RegExp(`(from |import\\(|url\\()'${name}['/]`).test(code);
    if (!folder || !(isNamed || ['clsx', 'vite', 'three'].includes(name))) return [];
    const { repository } = JSON.parse(text(join(folder, 'package.json')));
    return {
      title: `${name} ${version}`,
      licence: license,
      folder,
      source: repository?.url ?? repository ?? '',
    };
  });
}

function licenceTexts(folder: string): string[] {
  const files = readdirSync(folder, { withFileTypes: true });
  const licences = files.filter(
    (file) => file.isFile() && /^(licen[cs]e|copying|ofl|notice|unlicense)/i.test(file.name),
  );
  // Vite's file goes on to list what only its own build tools contain.
  return licences.map(({ name }) => text(join(folder, name)).split('# Licenses of bundled')[0]?.trim() ?? '');
}

const packages = npmPackages();
const refused = packages.filter(({ licence }) => !text('../deny.toml').includes(`"${licence}"`));
if (refused.length > 0) {
  throw new Error(
    `deny.toml does not allow ${refused.map(({ title, licence }) => `${title} (${licence})`).join(', ')}`,
  );
}

/** Each text once, under its words, since copies differ in their spacing. */
const texts = new Map<string, { number: number; whole: string }>();
console.log(
  'burysu is built from the works below. The numbers refer to the licence texts that follow them.\n',
);
const font = {
  title: "Figtree, the command line's font",
  licence: 'OFL-1.1',
  folder: '../crates/cli/fonts',
  source: 'https://github.com/erikdkennedy/figtree',
};
const dependencies = [...crates(), font, ...packages];
for (const { title, licence, folder, source } of dependencies) {
  const numbers = licenceTexts(folder).map((whole) => {
    const words = whole.replace(/\s+/g, ' ');
    if (!texts.has(words)) texts.set(words, { number: texts.size + 1, whole });
    return `[${texts.get(words)?.number}]`;
  });
  console.log(`${title}\n  ${[licence, ...numbers].join(' ')}\n  ${source}`);
}
for (const { number, whole } of texts.values()) console.log(`\n${'='.repeat(40)} [${number}]\n\n${whole}`);
console.error(
  `${dependencies.length - packages.length - 1} crates, a font and ${packages.length} npm packages are shipped`,
);
