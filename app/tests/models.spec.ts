import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { asArguments, chooseFiles, file, share, test, type Studio } from './studio';

const CASES = resolve('../../shared/data/cases');
const FLOOR = asArguments([
  'terrain resolution=129 size=60 height=1 base=-9',
  'water off',
  'plants off',
  'sky cloud_coverage=0 sun_azimuth=180 sun_elevation=40',
  'add ground at 0 0 0 colour=#0000ff',
  'camera x=0 y=9 z=16 heading=0 pitch=-20',
]);

const hasModel = async (studio: Studio) => JSON.stringify(await studio.run('list')).includes('"model"');
const green = (picture: PNG) =>
  share(picture, [0, 1], (red, green, blue) => green > Math.max(red, blue) + 15);

test('an OBJ is read on demand with its library and picture, and opens again', async ({ studio, page }) => {
  const fetched: string[] = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  await page.setViewportSize({ width: 900, height: 600 });
  await studio.open('', FLOOR);
  expect(fetched.filter((url) => url.includes('lazy'))).toEqual([]);
  expect(green(await studio.picture())).toBe(0);

  await chooseFiles(page, 'Model', file('oak.fbx', 'Kaydara FBX Binary'));
  await expect(page.getByText('FBX files are not read')).toBeVisible();

  const leaf = new PNG({ width: 1, height: 1 });
  leaf.data.set([0, 200, 0, 255]);
  await chooseFiles(page, 'Model', [
    file(
      'wall.obj',
      'mtllib wall.mtl\nv -3 0 0\nv 3 0 0\nv 3 6 0\nv -3 6 0\nvt 0 0\nusemtl ivy\nf 1/1 2/1 3/1 4/1\n',
    ),
    file('wall.mtl', 'newmtl ivy\nmap_Kd textures/leaf.png\n'),
    file('leaf.png', PNG.sync.write(leaf)),
  ]);
  await expect.poll(() => hasModel(studio), { timeout: 60_000 }).toBe(true);
  await studio.run('move to 0 0 0');
  await studio.run('scale to 1');
  expect(green(await studio.picture())).toBeGreaterThan(0.03);

  const saved = JSON.stringify(await studio.run('document'));
  await studio.run('remove');
  expect(green(await studio.picture())).toBe(0);
  await chooseFiles(page, 'Open', file('wall.burysu', saved));
  await expect.poll(async () => green(await studio.picture()), { timeout: 60_000 }).toBeGreaterThan(0.03);
});

test('trees in Draco, meshopt and WebP show their leaves @long', async ({ studio, page }) => {
  test.skip(!existsSync(CASES) && process.env.CI !== 'true', `${CASES} is absent`);
  await page.setViewportSize({ width: 900, height: 600 });
  await studio.open('', FLOOR);
  for (const kind of ['draco', 'meshopt', 'webp']) {
    await chooseFiles(page, 'Model', `${CASES}/tree_${kind}.glb`);
    await expect.poll(() => hasModel(studio), { timeout: 60_000 }).toBe(true);
    await studio.run('move to 0 0 0');
    await studio.run('scale to 1');
    expect(green(await studio.picture()), kind).toBeGreaterThan(0.03);
    await studio.run('remove');
  }
});
