// The download-size gate. It counts every file of the app, which is no less than a first visit loads.
import { readFileSync, readdirSync } from 'node:fs';
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';

const BUDGET = 1_500_000;

/** @type {Map<string, number>} */
const kinds = new Map();
let total = 0;
for (const name of readdirSync('dist', { recursive: true, encoding: 'utf8' }).filter(extname)) {
  const bytes = gzipSync(readFileSync(`dist/${name}`)).length;
  kinds.set(extname(name), (kinds.get(extname(name)) ?? 0) + bytes);
  total += bytes;
}
for (const [kind, bytes] of [...kinds].sort((a, b) => b[1] - a[1])) {
  console.log(`${String(bytes).padStart(9)}  ${kind}`);
}
console.log(`${String(total).padStart(9)}  bytes gzipped, of ${BUDGET} allowed`);
if (total > BUDGET) process.exitCode = 1;
