// Fuzzes the decoding of links for so many seconds, against zlib. The document inside has a fuzzer of its own.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LARGEST_DOCUMENT, fromFragment, toFragment } from '../src/io/fragment';
import { seededRandom } from './seeded-random';

const ODD = 'AZaz09-_+/= %\n#é\u{1f3d4}';
const random = seededRandom(1);
const bomb = deflateRawSync(Buffer.alloc(LARGEST_DOCUMENT + 1)).toString('base64url');
const pool = [
  readFileSync('../frozen/1/link.txt', 'utf8')
    .trim()
    .replace(/.*#scene=/, ''),
  await toFragment('{}'),
];

function mutated(text: string): string {
  const at = random(text.length + 1);
  const length = random(2 ** random(9));
  const other = pool[random(pool.length)] ?? '';
  const inserts = [
    '',
    ODD[random(ODD.length)],
    text.slice(at, at + length).repeat(random(9)),
    other.slice(random(other.length)),
  ];
  return (
    text.slice(0, at) + inserts[random(4)] + text.slice(at + ([0, 1, length, text.length][random(4)] ?? 0))
  );
}

let runs = 0;
let opened = 0;
for (const end = Date.now() + Number(process.argv[2]) * 1000; Date.now() < end; runs++) {
  const fragment = runs % 5000 ? mutated(pool[random(pool.length)] ?? '') : runs ? mutated(bomb) : bomb;
  const result = await fromFragment(fragment).catch((error: Error) => error.message);
  if (typeof result === 'string') {
    assert.match(result, runs ? /^it is damaged|^its scene is over/ : /^its scene is over/, fragment);
    continue;
  }
  assert(result.length <= LARGEST_DOCUMENT, fragment);
  assert(inflateRawSync(Buffer.from(fragment, 'base64url')).equals(result), fragment);
  opened += 1;
  if (fragment.length < 20_000) pool[2 + random(Math.min(pool.length - 1, 500))] = fragment;
}
console.log(`${runs} links, of which ${opened} opened`);
