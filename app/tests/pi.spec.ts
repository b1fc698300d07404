// The Raspberry Pi gate: its route through the browser, on a software driver.
import { expect, type Browser } from '@playwright/test';
import type { PNG } from 'pngjs';
import { RenderScale } from '../src/engine/render-scale';
import { starters } from '../src/generated/tables';
import { processesOf, residentBytes } from '../tools/processes';
import { SMALL, difference, share, test, type Studio } from './studio';

const ROUTE = '?compat=1&present=readback';
const LABS = [
  ['Edit', 'Terrain', 'water level=0.3'],
  ['Edit', 'Material', 'material desert'],
  ['Edit', 'Plants', 'plants off'],
  ['Sky & Fog', 'Sky', 'sky dusk'],
] as const;

/** The share of the pixels that stand out from the one to their left. Sky, fog and a dropped draw have none. */
function detail(picture: PNG, rows: [number, number]): number {
  let left = 0;
  return share(picture, rows, (red, green, blue) => Math.abs(left - (left = red + green + blue)) > 6);
}

/** The frame itself, with nothing that the page lays over it. */
async function checkedFrame(studio: Studio, name: string): Promise<PNG> {
  const frame = await studio.frame();
  const { tier, triangles, draws, gpu_bytes } = await studio.page.evaluate(() => window.burysu.stats());
  const size = `${frame.width}x${frame.height}`;
  console.log(`${name}: ${size}, ${triangles} triangles, ${draws} draws, ${Math.round(gpu_bytes / 1e6)} MB`);
  expect(tier).toBe('low');
  expect(triangles, name).toBeGreaterThan(5000);
  expect(triangles, name).toBeLessThanOrEqual(250_000);
  expect(draws, name).toBeLessThanOrEqual(100);
  expect(gpu_bytes, name).toBeLessThanOrEqual(256e6);
  expect(detail(frame, [0.5, 1]), `${name} shows ground`).toBeGreaterThan(0.02);
  const isVoid = (...colour: number[]) =>
    colour.every((level) => level === 0) || colour.every((level) => level === 255);
  expect(share(frame, [0.5, 1], isVoid), `${name} has no holes`).toBeLessThan(0.01);
  return frame;
}

/** Opens the studio as a Pi would, and holds each starter, and then whatever `more` does, to the budget. */
async function gate(studio: Studio, browser: Browser, names: string[], more?: (first: PNG) => Promise<void>) {
  // Large enough for the low tier's whole 1280x720 of pixels.
  await studio.page.setViewportSize({ width: 1600, height: 900 });
  await studio.open(ROUTE, []);
  const processes = await processesOf(browser);
  let most = 0;
  const weighing = setInterval(() => (most = Math.max(most, residentBytes(processes))), 500).unref();

  const frames: PNG[] = [];
  for (const name of names) {
    await studio.run(`preset ${name}`);
    const frame = await checkedFrame(studio, name);
    for (const other of frames) expect(difference(frame, other), name).toBeGreaterThan(10);
    frames.push(frame);
  }
  if (frames[0]) await more?.(frames[0]);
  clearInterval(weighing);
  console.log(`the whole browser: ${Math.round(most / 1e6)} MB at most`);
  expect(most).toBeGreaterThan(200e6);
  expect(most).toBeLessThanOrEqual(1.2e9);
}

test('a starter, a wood and every Lab fit the Pi', async ({ studio, page, browser }) => {
  // The Labs have the most to change in Foothills.
  await gate(studio, browser, ['foothills'], async (first) => {
    await studio.run('camera stand at wood');
    await checkedFrame(studio, 'in the woods');
    for (const [palette, lab, line] of LABS) {
      await page.getByRole('button', { name: palette, exact: true }).click();
      await page.getByRole('button', { name: `${lab} Lab` }).click();
      await expect(page.getByRole('complementary', { name: `${lab} Lab` })).toBeVisible();
      let before = await checkedFrame(studio, `${lab} Lab`);
      // On a busy machine, the picture makes room for the Lab a frame late.
      if (before.width === first.width) before = await checkedFrame(studio, `${lab} Lab`);
      await studio.run(line);
      expect(difference(before, await checkedFrame(studio, line)), line).toBeGreaterThan(2);
      await page.getByRole('button', { name: 'Cancel' }).click();
    }
  });
});

test('every starter fits the Pi @long', async ({ studio, browser }) => {
  test.setTimeout(900_000);
  await gate(
    studio,
    browser,
    starters.map(({ name }) => name),
  );
});

test('the render scale settles where frames take 30 ms or less, whatever a stray frame takes', () => {
  const { now } = performance;
  let clock = 0;
  performance.now = () => clock;
  const scale = new RenderScale(() => {});
  /** The shares of the last 12 of 30 frames, which take a fixed time and one that goes with their pixels. */
  const move = (fixed: number, whole: number, strayEvery = 0) => {
    const shares = Array.from({ length: 30 }, (_, frame) => {
      const share = scale.begin(true);
      clock += fixed + whole * share ** 2 + (strayEvery && frame % strayEvery === 1 ? 500 : 0);
      scale.end();
      return share;
    });
    return [...new Set(shares.slice(-12))];
  };
  try {
    expect(move(5, 15, 4)).toEqual([1]);
    expect(move(0, 60)).toEqual([0.7]);
    expect(move(15, 45)).toEqual([0.5]);
    expect(move(0, 900)).toEqual([0.4]);
    expect(move(2, 10)).toEqual([1]);
    expect(move(0, 31)).toEqual([0.85]);
    expect(scale.begin(false)).toBe(1);
  } finally {
    performance.now = now;
  }
});

test('slow frames shrink while the camera moves, and the picture is whole again at rest', async ({
  studio,
  page,
}) => {
  await studio.open(ROUTE, SMALL);
  const before = await studio.frame();
  const widths = await page.evaluate(async (pixels) => {
    const heading = Number((await window.burysu.run('get camera.heading')).value);
    const widths: number[] = [];
    // Time passes only as frames are shown: 100 ms for a whole one.
    let clock = performance.now() + 1000;
    performance.now = () => clock;
    const { putImageData } = CanvasRenderingContext2D.prototype;
    await new Promise((resolve) => {
      CanvasRenderingContext2D.prototype.putImageData = function (image: ImageData) {
        putImageData.call(this, image, 0, 0, 0, 0, image.width, image.height);
        clock += (100 * image.width * image.height) / pixels;
        const left = 10 - widths.push(image.width);
        if (left >= 0) void window.burysu.run(`camera heading=${heading + left * 0.01}`);
        else resolve(undefined);
      };
      void window.burysu.run(`camera heading=${heading + 0.1}`);
    });
    return widths;
  }, before.width * before.height);
  expect(widths[0]).toBe(before.width);
  expect(widths.at(-1)).toBe(Math.round(before.width * 0.5));
  expect(difference(before, await studio.frame())).toBeLessThan(0.1);
});

test('a WebGPU canvas keeps its size while frames shrink, as each change would leak a buffer', async ({
  studio,
  page,
}) => {
  await studio.open('?compat=1', SMALL);
  const { canvases, frames } = await page.evaluate(async () => {
    const canvases = new Set<number>();
    const frames = new Set<number>();
    let clock = performance.now() + 1000;
    performance.now = () => clock;
    const { createTexture } = GPUDevice.prototype;
    GPUDevice.prototype.createTexture = function (descriptor) {
      const texture = createTexture.call(this, descriptor);
      if (descriptor.label === 'frame') frames.add(texture.width);
      return texture;
    };
    const { getCurrentTexture } = GPUCanvasContext.prototype;
    let left = 10;
    await new Promise((resolve) => {
      GPUCanvasContext.prototype.getCurrentTexture = function () {
        canvases.add(this.canvas.width);
        clock += 100;
        if (--left >= 0) void window.burysu.run(`camera heading=${left}`);
        else resolve(undefined);
        return getCurrentTexture.call(this);
      };
      void window.burysu.run('camera heading=10');
    });
    return { canvases: [...canvases], frames: [...frames] };
  });
  expect(canvases).toHaveLength(1);
  expect(frames[0]).toBe(Math.round(Number(canvases[0]) * 0.5));
});
