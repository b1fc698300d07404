// Long runs, for scripts/test-long.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { expect, type Page, type TestInfo } from '@playwright/test';
import { seededRandom } from '../tools/seeded-random';
import { processesOf, residentBytes } from '../tools/processes';
import { killer, launch } from './crashes';
import { BURYSU, streamsOf, test, type Studio } from './studio';

const SMALL = ['-e', 'terrain resolution=129', '-e', 'plants density=0.1'];

/** Notes the engine's memory, which never shrinks. */
function watchEngine(page: Page) {
  return page.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...parts) => {
      const made = await instantiateStreaming(...parts);
      Object.assign(window, { memory: made.instance.exports.memory });
      return made;
    };
  });
}

async function megabytes(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const browser = page.context().browser();
  const bytes = {
    engine: await page.evaluate<number>('memory.buffer.byteLength'),
    script: (await session.send('Runtime.getHeapUsage')).usedSize,
    gpu: await page.evaluate<number>('burysu.stats().gpu_bytes'),
    browser: browser ? residentBytes(await processesOf(browser)) : 0,
  };
  const rounded = Object.entries(bytes).map(([name, count]) => [name, Math.round(count / 1e5) / 10]);
  console.log(rounded.map(([name, count]) => `${name} ${count} MB`).join(', '));
  return Object.fromEntries(rounded) as typeof bytes;
}

function expectFlat(early: Awaited<ReturnType<typeof megabytes>>, late: typeof early) {
  expect(late.engine).toBeLessThan(early.engine * 1.1 + 2);
  expect(late.script).toBeLessThan(early.script * 1.1 + 2);
  expect(late.gpu).toBeLessThan(early.gpu * 1.1 + 2);
  expect(late.browser).toBeLessThan(early.browser * 1.15);
}

async function editAtRandom(studio: Studio, route: string, info: TestInfo) {
  const { page } = studio;
  await watchEngine(page);
  await page.setViewportSize({ width: 640, height: 440 });
  await studio.open(route, SMALL);
  const random = seededRandom(7);
  const any = (...words: string[]) => words[random(words.length)];
  const start = JSON.stringify(await studio.run('document'));
  const load = (document = start) => `apply {"type":"open","document":${document}}`;
  const saved = [start];
  const edits = [
    () => `add ${any('sphere', 'cube', 'torus', 'light', 'camera', 'pool')}`,
    () =>
      `${any('remove', 'duplicate', 'drop', 'hide', 'show', 'select')} ${any('sphere', 'cube', 'light', 'pool')}`,
    () => `move by ${random(99) - 49} ${random(9)} ${random(99) - 49}`,
    () => `brush ${any('raise', 'carve', 'soften', 'sow')} at ${random(6000) - 3000} ${random(6000) - 3000}`,
    () => `sky sun_elevation=${random(80)} cloud_coverage=${random(11) / 10}`,
    () => `material ${any('verdant', 'desert', 'arctic')}`,
    () => `water ${any('off', 'level=0.1', 'level=0.3')}`,
    () => `camera heading=${random(360)}`,
    () => `${any('remember', 'recall')} ${any('sky', 'camera')} ${1 + random(6)}`,
    () => `gullies amount=${random(11) / 10}`,
    () => any('undo', 'undo', 'redo'),
    () => (random(4) ? 'undo' : load(any(...saved))),
  ];
  const weights = [];
  let succeeded = 0;
  for (let round = 1; round <= 200; round++) {
    const lines = Array.from({ length: 50 }, () => edits[random(edits.length)]?.() ?? '');
    succeeded += await page.evaluate(async (lines) => {
      let count = 0;
      for (const line of lines) count += Number((await window.burysu.run(line)).ok);
      return count;
    }, lines);
    await studio.idle();
    if (round % 20) continue;
    const document = JSON.stringify(await studio.run('document'));
    saved[random(2) + 1] = document;
    writeFileSync(info.outputPath('scene.burysu'), document);
    execFileSync(BURYSU, ['run', info.outputPath('scene.burysu')]);
    // The same scene is weighed each time.
    await studio.run(load());
    await studio.idle();
    weights.push(await megabytes(page));
  }
  console.log(`${succeeded} lines succeeded`);
  expect(succeeded).toBeGreaterThan(7000);
  const [early, late] = [weights[3], weights[9]];
  if (!early || !late) throw new Error('too few weighings');
  expectFlat(early, late);
}

for (const route of ['?compat=1', '?compat=1&present=readback']) {
  test(`10,000 edits, undos and loads leave memory flat and the document valid: ${route}`, ({
    studio,
  }, info) => editAtRandom(studio, route, info));
}

test('after each of 20 kills, Restore gives the last autosave or a later edit', async ({
  studio,
  launchOptions,
}, info) => {
  const url = `${await studio.serve(...SMALL)}?compat=1`;
  const random = seededRandom(3);
  const options = { ...launchOptions, viewport: { width: 560, height: 440 } };
  let edit = 0;
  let stored = 0;
  for (let round = 0; round <= 20; round++) {
    const visit = await launch(info.outputPath('profile'), options, url);
    const { page } = visit;
    if (round > 0) {
      await page.getByRole('button', { name: 'Restore', exact: true }).first().click();
      const restored = async () =>
        Number(await visit.run('get sky.wind_speed')) % 1 && Number(await visit.run('get terrain.seed'));
      await expect.poll(restored).toBeGreaterThanOrEqual(stored);
      expect(await restored()).toBeLessThanOrEqual(edit);
      console.log(`kill ${round}: edit ${await restored()} came back, of ${stored} to ${edit}`);
    }
    if (round === 20) return page.context().close();
    // Each finished write tells which edit it held.
    await page.exposeFunction('wrote', (seed: number) => (stored = Math.max(stored, seed)));
    await page.evaluate(() => {
      const { write, close } = FileSystemWritableFileStream.prototype;
      const seeds = new WeakMap<object, number>();
      FileSystemWritableFileStream.prototype.write = async function (data) {
        seeds.set(this, Number(/"seed":(\d+)/.exec(await (data as Blob).text())?.[1] ?? 0));
        return write.call(this, data);
      };
      FileSystemWritableFileStream.prototype.close = async function () {
        await close.call(this);
        void Reflect.get(window, 'wrote')(seeds.get(this));
      };
    });
    const kill = await killer(page);
    await visit.run('camera free');
    await visit.run('sky wind_speed=30.5');
    let isAlive = true;
    const editing = (async () => {
      while (isAlive) {
        const line = `seed ${(edit += 1)}`;
        await page.evaluate((line) => window.burysu.run(line), line);
      }
    })().catch(() => {});
    await expect.poll(() => stored).toBeGreaterThan(1);
    await new Promise((resolve) => setTimeout(resolve, random(1500)));
    isAlive = false;
    await Promise.all([kill(), editing]);
  }
});

test('memory stays flat over a video of 600 frames', async ({ studio, page }, info) => {
  await watchEngine(page);
  await studio.open('?compat=1', ['-e', 'preset fjord', '-e', 'terrain resolution=513']);
  await studio.run('fly through the valley seconds=20 sun_turn=60');
  await studio.run('fly pause');
  await page.getByRole('button', { name: 'Video' }).click();
  await page.getByRole('dialog').getByLabel('Size').selectOption('180');
  const download = page.waitForEvent('download', { timeout: 0 });
  await expect(page.getByText('in 600 frames')).toBeVisible();
  await page.getByRole('button', { name: 'Make the video' }).click();
  const weighedAt = async (frame: number) => {
    const done = async () => Number(await page.getByLabel('Frames so far').getAttribute('value'));
    await expect.poll(done, { timeout: 0, intervals: [200] }).toBeGreaterThan(frame);
    return megabytes(page);
  };
  expectFlat(await weighedAt(100), await weighedAt(585));
  const video = info.outputPath('flight.webm');
  await (await download).saveAs(video);
  expect(streamsOf(video)).toMatchObject([
    { width: 320, height: 180, r_frame_rate: '30/1', nb_read_frames: '600' },
  ]);
});
