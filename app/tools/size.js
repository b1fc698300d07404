// The download-size gate. It counts every file of the app but those with `lazy` in their names,
// which the page fetches only when it needs them.
import { readFileSync, readdirSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { gzipSync } from 'node:zlib';

const BUDGET = 2_500_000;

/** @type {Map<string, number>} */
const kinds = new Map();
let first = 0;
let lazy = 0;
for (const name of readdirSync('dist', { recursive: true, encoding: 'utf8' }).filter(extname)) {
  const bytes = gzipSync(readFileSync(`dist/${name}`)).length;
  if (basename(name).includes('lazy')) {
    lazy += bytes;
  } else {
    kinds.set(extname(name), (kinds.get(extname(name)) ?? 0) + bytes);
    first += bytes;
  }
}
for (const [kind, bytes] of [...kinds].sort((a, b) => b[1] - a[1])) {
  console.log(`${String(bytes).padStart(9)}  ${kind}`);
}
console.log(`${String(first).padStart(9)}  bytes gzipped at first, of ${BUDGET} allowed`);
console.log(`${String(lazy).padStart(9)}  bytes gzipped on demand`);
if (first > BUDGET) process.exitCode = 1;
