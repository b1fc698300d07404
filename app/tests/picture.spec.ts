import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { BURYSU, SMALL, asArguments, difference, share, test, unzip } from './studio';

const GROWN = ['-e', 'terrain resolution=257'];

test('land shows under a sky, a seed changes it, and undo brings it back', async ({ studio }) => {
  // A low sun leaves the foreground in a mountain's shade, where hazy woods are as blue as they are green.
  await studio.open('?compat=1', [...GROWN, '-e', 'sky sun_elevation=55']);
  const first = await studio.picture();
  expect(share(first, [0, 0.15], (red, _, blue) => blue > 150 && blue >= red)).toBeGreaterThan(0.8);
  expect(share(first, [0.7, 1], (_, green, blue) => green > blue + 5)).toBeGreaterThan(0.15);

  await studio.run('seed 7');
  expect(difference(first, await studio.picture())).toBeGreaterThan(10);
  await studio.run('undo');
  expect(difference(first, await studio.picture())).toBeLessThan(0.1);

  const stats = await studio.page.evaluate(() => window.burysu.stats());
  expect(stats.tier).toBe('low');
  expect(stats.triangles).toBeGreaterThan(10_000);
  expect(stats.triangles).toBeLessThan(150_000);
});

test('the high tier, read back, shows what the command line renders @core', async ({ studio }, info) => {
  test.skip(info.project.name.startsWith('gles'), 'the high tier needs a core adapter');
  await studio.page.setViewportSize({ width: 700, height: 440 });
  await studio.open('?tier=high&present=readback', GROWN);
  const picture = await studio.frame();
  const { tier } = await studio.page.evaluate(() => window.burysu.stats());
  expect(tier).toBe('high');
  const path = info.outputPath('native.png');
  execFileSync(BURYSU, ['render', ...GROWN, '--size', `${picture.width}x${picture.height}`, '-o', path]);
  expect(difference(picture, PNG.sync.read(readFileSync(path)))).toBeLessThan(4);
});

test('plants grow in each tier, within the budget of the low one', async ({ studio }, info) => {
  await studio.page.setViewportSize({ width: 700, height: 440 });
  const lines = [
    'terrain resolution=257 size=1500 height=200',
    'material verdant forest=0.9',
    'water off',
    'camera x=0 y=0 z=0 pitch=0',
  ];
  // Compatibility mode gets the low tier, whatever is asked for.
  const tier = info.project.name.startsWith('gles') ? 'low' : 'high';
  await studio.open('?tier=high', asArguments(lines));
  const grown = await studio.picture();
  const stats = await studio.page.evaluate(() => window.burysu.stats());
  expect(stats.tier).toBe(tier);
  if (tier === 'low') expect(stats.triangles).toBeLessThan(250_000);
  await studio.run('plants off');
  expect(difference(grown, await studio.picture())).toBeGreaterThan(5);
});

test('the browser builds the same land and rivers as the command line', async ({ studio }, info) => {
  const lines = [
    'terrain resolution=257',
    'bedding amount=0.5',
    'erosion thermal=0.5 hydraulic=0.3',
    'brush soften 0 0 900 500',
  ];
  const options = asArguments(lines);
  await studio.open('', options);
  const download = studio.page.waitForEvent('download');
  for (const name of ['Export', 'Heightmap', 'Export and check'])
    await studio.page.getByRole('button', { name, exact: true }).click();
  const path = info.outputPath('native.png');
  execFileSync(BURYSU, ['export', ...options, '--target', 'heightmap', '-o', path]);

  const levels = (path: string) => Array.from(PNG.sync.read(readFileSync(path), { skipRescale: true }).data);
  const native = levels(path);
  const browser = levels(join(await unzip(await download, info.outputPath('page')), 'landscape-heights.png'));
  expect(browser).toHaveLength(257 * 257 * 4);
  const worst = browser.reduce(
    (worst, level, index) => Math.max(worst, Math.abs(level - (native[index] ?? 0))),
    0,
  );
  expect(worst / 65535).toBeLessThan(1e-3);

  type Rivers = { path: number[][] }[];
  const script = info.outputPath('rivers.muse');
  writeFileSync(script, [...lines, 'get rivers'].join('\n'));
  const replies = execFileSync(BURYSU, ['run', script, '--json'], { encoding: 'utf8', maxBuffer: 1e8 });
  const theirs = JSON.parse(replies).at(-1).value as Rivers;
  const ours = (await studio.run('get rivers')) as unknown as Rivers;
  expect(ours.length).toBeGreaterThan(10);
  expect(ours.map(({ path }) => path.length)).toEqual(theirs.map(({ path }) => path.length));
  const [one, other] = [ours, theirs].map((rivers) => rivers.flatMap(({ path }) => path.flat()));
  const gaps = (one ?? []).map((metres, index) => Math.abs(metres - (other?.[index] ?? NaN)));
  expect(gaps.reduce((most, gap) => Math.max(most, gap))).toBeLessThan(0.5);
});

test('a resting scene draws nothing, and a lost device is replaced', async ({ studio, page }) => {
  await page.addInitScript(() => {
    const seen = { devices: [] as GPUDevice[], submits: 0 };
    Object.assign(window, { seen });
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      seen.devices.push(device);
      return device;
    };
    const { submit } = GPUQueue.prototype;
    GPUQueue.prototype.submit = function (buffers) {
      seen.submits += 1;
      submit.call(this, buffers);
    };
  });
  await studio.open('?compat=1');
  const before = await studio.picture();
  const submits = await page.evaluate('seen.submits');
  await page.waitForTimeout(700);
  expect(await page.evaluate('seen.submits')).toBe(submits);

  await page.evaluate('seen.devices[0].destroy()');
  await expect.poll(() => page.evaluate('seen.devices.length')).toBe(2);
  expect(difference(before, await studio.picture())).toBeLessThan(0.1);
});

test('a browser that has not heard of the newest limits still draws', async ({ studio, page }) => {
  // Such a browser has no property for them, and refuses a device that names one.
  await page.addInitScript(`
    for (const name of Object.keys(GPUSupportedLimits.prototype))
      if (/In(Vertex|Fragment)Stage$/.test(name)) delete GPUSupportedLimits.prototype[name];
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const unknown = Object.keys(descriptor?.requiredLimits ?? {}).find((name) => !(name in this.limits));
      if (unknown) throw new DOMException(unknown + ' is not recognized', 'OperationError');
      return request.call(this, descriptor);
    };`);
  await studio.open('?compat=1', SMALL);
  expect(share(await studio.picture(), [0.7, 1], (_, green, blue) => green > blue + 5)).toBeGreaterThan(0.15);
  const largestTexture = await page.evaluate(async () => {
    const adapter = await navigator.gpu.requestAdapter();
    const device = await adapter?.requestDevice({ requiredLimits: { maxTextureDimension2D: 8192 } });
    return device?.limits.maxTextureDimension2D;
  });
  expect(largestTexture, 'a limit that it knows is still asked for').toBe(8192);
});
