import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { finding } from '../src/io/export/figures';
import { BURYSU, asArguments, chooseFiles, file, share, test, unzip } from './studio';

const FLOODED = ['terrain resolution=129 size=1500 height=260', 'water level=0.15', 'camera shot=overview'];
/** The export's worker finds an adapter of its own, from which the fixture cannot hide the core one. */
const COMPATIBILITY = '?compat=1&present=readback';

async function open(page: Page, name: string, buffer: Buffer) {
  await chooseFiles(page, 'Open', file(name, buffer));
  return page.getByRole('dialog', { name: 'Import' });
}

/** `folder` holds the pictures that the file names. */
async function faultsOf(glb: Uint8Array, folder = ''): Promise<unknown[]> {
  const { issues } = await createRequire(import.meta.url)('gltf-validator').validateBytes(glb, {
    externalResourceFunction: async (name: string) => readFileSync(join(folder, name)),
  });
  return issues.messages.filter(({ severity }: { severity: number }) => severity < 2);
}

test('an import shows its guesses, and takes a crop and other settings', async ({ studio, page }, info) => {
  const fetched: string[] = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  await studio.open();
  expect(fetched.filter((url) => url.includes('lazy'))).toEqual([]);

  const height = (at: number) => 1000 + (at % 200) + 60 * Math.sin(at / 2400) * Math.sin((at % 200) / 9);
  const heights = Array.from({ length: 200 * 150 }, (_, at) => (at === 777 ? -9999 : height(at).toFixed(1)));
  const grid = `ncols 200\nnrows 150\ncellsize 30\nnodata_value -9999\n${heights.join(' ')}`;
  const dialog = await open(page, 'a "b".asc', Buffer.from(grid));
  await expect(dialog).toContainText('1 voids were filled');
  await expect(dialog.getByLabel('Across')).toHaveAttribute('placeholder', '5970');
  await expect(dialog.locator('canvas')).toHaveAttribute('width', '200');
  expect(fetched.some((url) => /lazy.*\.wasm/.test(url))).toBe(true);

  await studio.drag(
    [
      [0.25, 0.2],
      [0.75, 0.8],
    ],
    dialog.locator('canvas'),
  );
  await expect(dialog.getByLabel('Crop')).toHaveValue('50,30,100,90');
  await dialog.getByLabel('Lowest').fill('2000');
  await dialog.getByLabel('Highest').fill('2100');
  await dialog.getByLabel('Exaggeration').fill('lots');
  await dialog.getByRole('button', { name: 'Import again' }).click();
  await expect(dialog.getByRole('alert')).toContainText("exaggeration cannot be 'lots'");
  await dialog.getByLabel('Exaggeration').fill('4');
  await dialog.getByRole('button', { name: 'Import again' }).click();
  await expect.poll(() => studio.run('get terrain.height')).toBe(400);
  expect(await studio.run('get terrain.size')).toBe(2970);
  await studio.idle();
  await page.screenshot({ path: info.outputPath('import.png') });
  expect((await new AxeBuilder({ page }).include('[aria-label=Import]').analyze()).violations).toEqual([]);

  await dialog.getByRole('button', { name: 'Close' }).click();
  await studio.run('camera shot=top');
  await studio.idle();
  await page.locator('main > canvas').hover();
  await expect(page.getByTestId('altitude')).toHaveText(/Height 2,0\d\d\.\d m, drawn at 2,[0-3]\d\d\.\d m/);
  expect(await studio.run(`import 'a "b".asc' resolution=50`)).toMatchObject({ resolution: 50, voids: 1 });
});

const RAMP = `ncols 41\nnrows 31\nxllcorner 500000\nyllcorner 800000\ncellsize 100\n${Array.from(
  { length: 41 * 31 },
  (_, at) => 1000 + (at % 41) * 25,
).join(' ')}`;
const IN_FEET = 'LOCAL_CS["Site",UNIT["Foot",0.3048]]';

function choose(page: Page, files: Record<string, string | Buffer>) {
  const named = Object.entries(files).map(([name, content]) => file(name, content));
  return chooseFiles(page, 'Open', named);
}

test('a .prj counts whether it comes with its grid or after it @long', async ({ studio, page }) => {
  await studio.open();
  const dialog = page.getByRole('dialog', { name: 'Import' });
  await choose(page, { 'a.prj': IN_FEET, 'a.asc': RAMP });
  await expect(dialog).toContainText('With a.prj');
  expect(await studio.run('get terrain.size')).toBeCloseTo(1219.2);

  await choose(page, { 'b.asc': RAMP });
  await expect.poll(() => studio.run('get terrain.size')).toBe(4000);
  await choose(page, { 'b.prj': IN_FEET });
  await expect(dialog).toContainText('With b.prj');
  expect(await studio.run('get terrain.size')).toBeCloseTo(1219.2);
  expect(await studio.run('get terrain.height')).toBeCloseTo(304.8);

  await choose(page, { 'wide.muse': Buffer.from('\ufeffsky sun_elevation=11', 'utf16le') });
  await expect.poll(() => studio.run('get sky.sun_elevation')).toBe(11);
});

test('cropping again keeps the edits, on their own ground @long', async ({ studio, page }, info) => {
  await studio.open();
  await choose(page, { 'ramp.asc': RAMP });
  const dialog = page.getByRole('dialog', { name: 'Import' });
  await dialog.getByLabel('Material').selectOption('desert');
  await dialog.getByRole('button', { name: 'Import again' }).click();
  await expect.poll(() => studio.run('get material.preset')).toBe('desert');
  for (const line of ['sky sun_elevation=7', 'material arctic', 'add cube at 1000 1750 0'])
    await studio.run(line);

  await dialog.getByLabel('Crop').fill('20,0,21,31');
  await dialog.getByRole('button', { name: 'Import again' }).click();
  await expect.poll(() => studio.run('get terrain.size')).toBe(3000);
  expect(await studio.run('get sky.sun_elevation')).toBe(7);
  expect(await studio.run('get material.preset')).toBe('arctic');
  expect([await studio.run('get #2.x'), await studio.run('get #2.y')]).toEqual([0, 1750]);
  expect(await studio.run('get height at 0 0')).toBe(1750);
  await studio.idle();
  await page.screenshot({ path: info.outputPath('cropped.png') });
});

test('a file with no header can be given its size', async ({ studio, page }) => {
  await studio.open();
  const levels = Uint16Array.from({ length: 70 * 30 }, (_, at) => (at % 70) * 300 + Math.floor(at / 70) * 90);
  const dialog = await open(page, 'strip.r16', Buffer.from(levels.buffer));
  await expect(dialog.getByRole('alert')).toContainText('needs a raw size');
  await dialog.getByLabel('Samples', { exact: true }).fill('70x30');
  await dialog.getByRole('button', { name: 'Import again' }).click();
  await expect(dialog).toContainText('70 × 30 samples');
});

async function openExport(page: Page) {
  await page.getByRole('button', { name: 'Export' }).click();
  const dialog = page.getByRole('dialog', { name: 'Export' });
  const start = dialog.getByRole('button', { name: 'Export and check' });
  return {
    dialog,
    start,
    pick: (name: string) => dialog.getByRole('button', { name, exact: true }).click(),
    async download() {
      const download = page.waitForEvent('download', { timeout: 120_000 });
      await start.click();
      return download;
    },
  };
}

test('findings are rounded, and a count of no faults is put in words', () => {
  const found = [
    'at most 510.022 mm from the land, of 25932.518 mm allowed',
    'plants stand at most 0.000 mm from the ground; 0 over 1 mm',
    '0 open edges; it holds 2.7134e8 m³',
    '0 of 29657 plants read back',
  ];
  expect(found.map(finding)).toEqual([
    'At most 51 cm from the land, of 25.9 m allowed',
    'Plants stand at most 0.01 mm from the ground; none over 1 mm',
    'No open edges; it holds 271 million m³',
    '0 of 29,657 plants read back',
  ]);
});

test('the page refuses a bad size, exports a zip, and shows its checks', async ({ studio, page }, info) => {
  await studio.open(COMPATIBILITY, asArguments(FLOODED));
  const { dialog, start, pick, download } = await openExport(page);
  await expect(dialog.getByLabel('Plant detail')).toHaveCount(0);
  await pick('Godot');
  await dialog.getByLabel('Samples a side').selectOption('8192');
  await expect(dialog.getByRole('alert')).toContainText(/18\.3 cm apart.*A size of 4096 would do/);
  await expect(start).toBeDisabled();
  await pick('Use 4096');
  await expect(start).toBeEnabled();

  await pick('Unreal');
  await expect(dialog.getByLabel('After the export')).toContainText('import_burysu.py');
  await dialog.getByLabel('Texture size').fill('9000');
  await expect(dialog.getByRole('alert')).toContainText('16 to 8192');
  await dialog.getByLabel('Texture size').fill('32');
  await dialog.getByLabel('Plant detail').selectOption('low');
  await dialog.getByLabel('Most plants').fill('900');
  const zip = await download();
  expect(zip.suggestedFilename()).toBe('landscape-unreal.zip');
  await expect(dialog.getByLabel('Checks')).toContainText(/checks passed.*1,190\.5 .*none over 1 mm/s);
  await expect(dialog).not.toContainText(/\.\d{3}|\de-?\d/);
  await expect(dialog.getByLabel('What to do next')).toContainText('import_burysu.py');
  expect((await new AxeBuilder({ page }).include('[aria-label=Export]').analyze()).violations).toEqual([]);

  const folder = await unzip(zip, info.outputPath('unreal'));
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  expect(manifest.plant_count + manifest.plants_left_out).toBe(900);
  expect(PNG.sync.read(readFileSync(join(folder, 'colour.png'))).width).toBe(32);
  for (const { name, bytes } of manifest.files) {
    const file = readFileSync(join(folder, name));
    expect(file.length).toBe(bytes);
    if (name.endsWith('.glb')) expect(await faultsOf(file, folder)).toEqual([]);
  }
});

test('the dialog fits small screens, and refuses what the plan would @long', async ({ studio, page }) => {
  await studio.open();
  const { dialog, start, pick } = await openExport(page);
  for (const size of [
    { width: 1024, height: 768 },
    { width: 1280, height: 720 },
  ]) {
    await page.setViewportSize(size);
    const rows = new Set<number>();
    for (const tile of await dialog.getByLabel('Target').getByRole('button').all()) {
      await tile.click();
      rows.add((await studio.box(tile)).y);
      await expect(dialog.getByLabel('After the export')).toBeInViewport({ ratio: 1 });
      await expect(start).toBeInViewport({ ratio: 1 });
    }
    expect(rows.size).toBe(1);
  }

  const refusal = dialog.getByRole('alert');
  await pick('Heightmap');
  await dialog.getByLabel('Colour').check();
  await dialog.getByLabel('Tiles').selectOption('4');
  await dialog.getByLabel('Texture size').fill('1024');
  await expect(refusal).toContainText('cannot be cut where the tiles are');
  await dialog.getByLabel('Texture size').fill('1025');
  await expect(start).toBeEnabled();
  await pick('glTF');
  await dialog.getByLabel('Most plants').fill('-1.5');
  await expect(refusal).toContainText('takes a whole number');
  await dialog.getByLabel('Most plants').fill('600000');
  await dialog.getByLabel('Instance the plants').uncheck();
  await expect(refusal).toContainText('ask for fewer, or allow instancing');
  await pick('Unity');
  await studio.run('hide #1');
  await expect(refusal).toContainText('the scene shows none');
  await expect(start).toBeDisabled();
});

test('a print shows its size, and comes in tiles that fit the bed @long', async ({ studio, page }, info) => {
  await studio.open(COMPATIBILITY, asArguments(FLOODED));
  const { dialog, start, pick, download } = await openExport(page);
  await pick('3MF');
  await expect(dialog.getByRole('status')).toContainText(/150 × 150 mm and about \d+ mm high, at 1:10,000/);
  await dialog.getByLabel('Width, mm').fill('0');
  await expect(dialog.getByRole('alert')).toContainText('10 to 2000 mm');
  await expect(start).toBeDisabled();
  await dialog.getByLabel('Width, mm').fill('30');
  await dialog.getByLabel('Base, mm').fill('2');
  await dialog.getByLabel('Or relief, mm').fill('8');
  await dialog.getByLabel('Bed across, mm').fill('20');
  await expect(dialog.getByRole('status')).toContainText('4 tiles of 15 × 15 mm');
  const folder = await unzip(await download(), info.outputPath('print'));
  await expect(dialog.getByLabel('Checks')).toContainText(/30 × 30 × 10 mm.*1:50,000.*the sea/s);
  expect(readdirSync(folder)).toContain('landscape_r2_c2.3mf');
  expect(String(execFileSync(BURYSU, ['audit', join(folder, 'landscape.3mf')]))).toContain('seams');
});

test('a failed check is shown as one, and nothing is saved @long', async ({ studio, page }) => {
  // No scene is known to fail a check, so the worker's answer is spoilt on its way.
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...parts: ConstructorParameters<typeof Worker>) {
        super(...parts);
        this.addEventListener('message', ({ data }) => {
          const manifest = data.result?.manifest;
          if (manifest) manifest.ok = manifest.checks[0].ok = false;
        });
      }
    };
  });
  const downloads: unknown[] = [];
  page.on('download', (download) => downloads.push(download));
  await studio.open();
  const { dialog, start, pick } = await openExport(page);
  await pick('STL');
  await start.click();
  await expect(dialog.getByRole('alert')).toHaveText('Nothing was saved: 1 of 3 checks failed.');
  await expect(dialog.getByRole('img', { name: 'failed' })).toBeVisible();
  await expect(dialog).not.toContainText('Unzip');
  await expect(start).toBeEnabled();
  expect(downloads).toEqual([]);
});

test('what the page exports passes the command line’s audit @long', async ({ studio, page }, info) => {
  // A road, and the ground in front of a low camera, are baked on their own.
  const road = ['water level=0.02', 'add road along -200 -100 200 -150 grade=60', 'camera shot=eye_level'];
  await studio.open(COMPATIBILITY, asArguments([...FLOODED, ...road]));
  const { dialog, pick, download } = await openExport(page);
  const mainFiles = { Godot: '', glTF: 'landscape.glb', USD: 'landscape.usdz', 'three.js': '' };
  for (const [title, file] of Object.entries(mainFiles)) {
    await pick(title);
    await dialog.getByLabel('Texture size').fill('64');
    await dialog.getByLabel('Most plants').fill('300');
    await dialog.getByLabel('Backdrop').check();
    const folder = await unzip(await download(), info.outputPath(title));
    const path = join(folder, file);
    expect(String(execFileSync(BURYSU, ['audit', path]))).toContain('passed');
    if (title === 'glTF') expect(readFileSync(path).includes('"backdrop')).toBe(true);
    for (const name of readdirSync(folder).filter((name) => name.endsWith('.glb')))
      expect(await faultsOf(readFileSync(join(folder, name)), folder)).toEqual([]);
  }
});

test('three.js shows an export on WebGPU and on WebGL2 @long', async ({ studio, page }, info) => {
  const objects = ['add cube at 0 400 0', 'scale #3 to 150', 'add sphere at 0 400 0', 'scale #4 to 190'];
  const lines = [
    ...FLOODED,
    ...objects,
    'combine #3 #4',
    'add terrain',
    'terrain #5 resolution=129',
    'add layer count=99',
  ];
  const write = (...words: string[]) =>
    JSON.parse(
      String(execFileSync(BURYSU, ['export', '--json', '--plants', '2500', ...asArguments(lines), ...words])),
    );
  const folder = info.outputPath('three');
  const plain = info.outputPath('plain.glb');
  const { plant_count } = write('--target', 'three', '-o', folder);
  write('--target', 'gltf', '--no-instancing', '-o', plain);
  for (const path of [join(folder, 'scene.glb'), plain])
    expect(await faultsOf(readFileSync(path), folder)).toEqual([]);

  const server = createServer(({ url = '' }, response) => {
    const path = join(folder, basename(url.split('?')[0] ?? '') || 'index.html');
    response.writeHead(existsSync(path) ? 200 : 404, {
      'Content-Type': path.endsWith('.js') ? 'text/javascript' : 'text/html',
    });
    response.end(existsSync(path) ? readFileSync(path) : '');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  await page.setViewportSize({ width: 640, height: 360 });
  for (const [query, backend] of Object.entries({ '': 'WebGPU', '?webgl': 'WebGL2' })) {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${query}`);
    const status = `${plant_count.toLocaleString('en')} plants on ${backend}.`;
    await expect(page.getByRole('status')).toContainText(status, { timeout: 90_000 });
    const greenery = async () => {
      const picture = PNG.sync.read(await page.screenshot({ path: info.outputPath(`${backend}.png`) }));
      return share(picture, [0.4, 0.9], (red, green, blue) => green > red && green > blue);
    };
    // A software driver compiles the first frame’s shaders slowly.
    await expect.poll(greenery, { timeout: 90_000 }).toBeGreaterThan(0.1);
  }
  // Chromium remarks on its own software drivers.
  studio.problems.splice(0, Infinity, ...studio.problems.filter((text) => !/GL Driver Message/.test(text)));
});
