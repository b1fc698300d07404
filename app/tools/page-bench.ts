// Times the page: `objects` for long tasks with 200 objects, `land` for its worker beside one native thread, or
// `viewer MESH LAYOUT...` for frame intervals.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium, type Page } from '@playwright/test';
import config from '../playwright.config';
import type {} from '../src/page-api';

/** `tdur` is the thread's own time, in microseconds. The clock also counts a software driver's turns on the same cores. */
type TraceEvent = { name: string; pid: number; tid: number; dur?: number; tdur?: number };

const [mode, mesh = '', ...layouts] = process.argv.slice(2);
const run = (page: Page, line: string) => page.evaluate((line) => window.burysu.run(line), line);
const idle = (page: Page) => page.evaluate(() => window.burysu.idle());

async function drag(page: Page, [x, y]: [number, number]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 90, y + 30, { steps: 6 });
  await page.mouse.up();
}

async function objects(page: Page) {
  const early = await page.evaluate('window.thumbnailsBeforePicture');
  console.log(`thumbnails asked for before the first picture: ${early}`);
  const press = (name: string) => () => page.getByRole('button', { name, exact: true }).click();
  const key = (chord: string) => () => page.keyboard.press(chord);
  const steps: Record<string, () => Promise<unknown>> = {
    'add one': press('Torus'),
    'open the drawer': press('Objects'),
    'scroll it': () => page.mouse.move(1000, 220).then(() => page.mouse.wheel(0, -2000)),
    orbit: () => drag(page, [300, 200]),
    pick: () => page.mouse.click(640, 480),
    'select all': key('Control+a'),
    'drag all': async () => {
      const box = await page.locator('.axis-0 rect').boundingBox();
      await drag(page, [(box?.x ?? 0) + 7, (box?.y ?? 0) + 7]);
    },
    'nudge all': key('ArrowLeft'),
    'rock all': press('Rock'),
    'drop all': key('g'),
    'duplicate all': key('Control+d'),
    undo: key('Control+z'),
    autosave: () => page.waitForTimeout(4000),
    save: press('Save'),
  };
  for (const [name, step] of Object.entries(steps)) {
    await browser.startTracing(page, {
      categories: ['disabled-by-default-devtools.timeline', 'devtools.timeline'],
    });
    await step();
    await idle(page);
    const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
    const main = events.find(({ name }) => name === 'FunctionCall');
    const tasks = events.filter(
      ({ name, pid, tid }) => name === 'RunTask' && pid === main?.pid && tid === main.tid,
    );
    const longest = (key: 'dur' | 'tdur') =>
      (Math.max(0, ...tasks.map((task) => task[key] ?? 0)) / 1000).toFixed(0).padStart(4);
    console.log(
      `${name.padEnd(16)}longest task ${longest('tdur')} ms of CPU, ${longest('dur')} ms by the clock`,
    );
  }
}

async function viewer(page: Page) {
  const listed = (await run(page, 'list')).value as unknown as { id: number; kind: string; name: string }[];
  console.log('layout            median ms       slowest ms  triangles  draws');
  for (const { id, name } of listed.filter(({ kind }) => kind === 'layer')) {
    await run(page, `solo #${id}`);
    await idle(page);
    const intervals = [];
    // The studio draws nothing at rest, so the camera turns for each frame.
    for (let frame = 0; frame < 11; frame++)
      intervals.push(await page.evaluate<number>('window.timeFrame()'));
    intervals.sort((one, other) => one - other);
    await idle(page);
    const { triangles, draws } = await page.evaluate(() => window.burysu.stats());
    const cells = [intervals[5], intervals[10], triangles, draws].map((value, index) =>
      value?.toFixed(0).padStart([9, 17, 11, 7][index] ?? 0),
    );
    console.log(name.padEnd(18) + cells.join(''));
  }
}

/** Land with no surround, which the native benchmark does not build. Plants would only slow the software driver. */
const LAND = ['camera free', 'surround edge=block', 'plants off'];

async function land(page: Page) {
  const times = [];
  for (const size of [11_999, 11_998, 11_997, 11_996]) {
    await page.evaluate('window.workerTime = 0');
    await run(page, `terrain size=${size}`);
    await idle(page);
    times.push(await page.evaluate<number>('window.workerTime'));
  }
  const [, inPage = 0] = times.slice(1).sort((one, other) => one - other);
  const words = ['bench', '--only', 'land', '--resolutions', '1025', '--json', ...input];
  const env = { ...process.env, RAYON_NUM_THREADS: '1' };
  const report = JSON.parse(String(execFileSync(BURYSU, words, { env }))) as {
    land: [{ on_cpu_ms: number }];
  };
  const native = report.land[0].on_cpu_ms;
  const ratio = (inPage / native).toFixed(2);
  console.log(
    `the land's CPU steps: ${inPage.toFixed(0)} ms in the page, ${native} ms native, ${ratio} times`,
  );
}

const BURYSU = process.env.BURYSU ?? '../target/release/burysu';
const KINDS = ['sphere', 'cube', 'cylinder', 'cone', 'torus'];
const lines =
  mode === 'viewer'
    ? layouts.map((file) => `add layout "${file}"`)
    : mode === 'land'
      ? LAND
      : Array.from({ length: 199 }, (_, index) => `add ${KINDS[index % 5]}`);
const input = [...(mesh ? [mesh] : []), ...lines.flatMap((line) => ['-e', line])];
const server = spawn(BURYSU, ['studio', '--port', '0', '--no-open', ...input]);
const browser = await chromium.launch(
  config.projects?.find(({ name }) => name === 'gles')?.use?.launchOptions,
);
try {
  // The software driver draws on the same cores as the worker, so land is timed with a small picture.
  const viewport = mode === 'land' ? { width: 760, height: 420 } : { width: 1280, height: 720 };
  const page = await browser.newPage({ viewport });
  await page.addInitScript(`
    const paint = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...parts) {
      window.thumbnailsBeforePicture ??= performance.getEntriesByType('resource').filter(({ name }) => name.includes('thumbnails')).length;
      paint.apply(this, parts);
      window.onframe?.();
    };
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const began = performance.now();
      const end = ({ data }) => {
        if (!data.arrays) return;
        window.workerTime += performance.now() - began;
        this.removeEventListener('message', end);
      };
      if (message?.header) this.addEventListener('message', end);
      post.call(this, message, ...rest);
    };
    window.timeFrame = async () => {
      const began = performance.now();
      await burysu.run('camera heading=' + (339 + Math.random() * 2));
      await new Promise((resolve) => (window.onframe = resolve));
      return performance.now() - began;
    };`);
  await page.goto(`${String(await once(server.stdout, 'data')).trim()}?present=readback`);
  await page.waitForFunction(() => window.burysu);
  await idle(page);
  await (mode === 'viewer' ? viewer : mode === 'land' ? land : objects)(page);
} finally {
  await browser.close();
  server.kill();
}
