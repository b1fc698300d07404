import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { chooseFiles, difference, press, share, test } from './studio';

const BARE = ['-e', 'terrain resolution=257', '-e', 'plants off'];

test('an object is added, picked, dragged, nudged, typed at and duplicated', async ({ studio, page }) => {
  await studio.open('', BARE);
  const red = async (rows: [number, number]) =>
    share(await studio.picture(), rows, (red, green) => red > green + 50);
  await press(page, 'Sphere');
  await studio.run('finish colour=#ff1000');
  await page.keyboard.press('Escape');
  await expect.poll(() => studio.run('select')).toEqual([]);
  const one = await red([0, 1]);
  expect(one).toBeGreaterThan(0.003);

  const before = await studio.run('document');
  const box = await studio.box();
  await page.mouse.click(box.x + box.width * 0.5, box.y + box.height * 0.58);
  await expect.poll(() => studio.run('select')).toEqual([3]);
  await studio.drag([
    [0.48, 0.61],
    [0.4, 0.7],
    [0.3, 0.8],
  ]);
  expect(await red([0.7, 1])).toBeGreaterThan(0.003);
  await page.keyboard.press('Control+z');
  await expect.poll(() => studio.run('document')).toEqual(before);

  const altitude = Number(await studio.run('get #3.y'));
  await studio.idle();
  await studio.drag(
    [
      [0.5, 0.5],
      [0.5, -3],
    ],
    page.locator('.axis-1 rect'),
  );
  const raised = Number(await studio.run('get #3.y'));
  expect(raised).toBeGreaterThan(altitude + 50);
  await page.keyboard.press('PageUp');
  await expect.poll(() => studio.run('get #3.y')).toBeGreaterThan(raised);

  await press(page, 'Duplicate');
  await press(page, 'Attributes');
  await page.getByRole('textbox', { name: 'Name' }).fill('<b>Moon');
  await page.getByRole('textbox', { name: 'Altitude (Y)' }).fill('1500');
  await page.keyboard.press('Enter');
  await expect.poll(() => studio.run('get #4.y')).toBe(1500);
  await page.getByRole('button', { name: '#3 Sphere' }).click({ modifiers: ['Shift'] });
  await press(page, 'Lock <b>Moon');
  expect([await studio.run('select'), await studio.run('get #4.locked')]).toEqual([[4, 3], true]);
  await press(page, 'Close the drawer');
  await page.keyboard.press('Escape');
  expect(await red([0, 1])).toBeGreaterThan(one * 1.4);
});

test('the Material Lab has windows to drag, and the Plants Lab audits and paints @long', async ({
  studio,
  page,
}) => {
  await studio.open('', ['-e', 'terrain resolution=257']);
  await press(page, 'Edit');
  await press(page, 'Material Lab');
  const before = await studio.picture();
  await studio.drag(
    [
      [0.5, 0.5],
      [0.5, 4],
    ],
    page.getByRole('slider', { name: 'Cap, snow line' }),
  );
  expect(await studio.run('get material.cap_from')).toBeLessThan(0.2);
  expect(difference(before, await studio.picture())).toBeGreaterThan(3);
  await press(page, 'Cancel');

  await press(page, 'Plants Lab');
  await expect(page.getByRole('row', { name: /Trees.*Passed/ })).toBeVisible();
  await expect(page.getByRole('img', { name: /Trees by the distance/ }).locator('rect')).toHaveCount(24);
  await page.getByText('Paint density').click();
  await press(page, 'Thin');
  const wooded = await studio.picture();
  await studio.drag([
    [0.1, 0.85],
    [0.5, 0.8],
  ]);
  expect(difference(wooded, await studio.picture())).toBeGreaterThan(0.5);
});

test('memory dots keep views, and a link opens the same scene', async ({ studio, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await studio.open('', BARE);
  const camera = await studio.run('get camera');
  await press(page, 'Remember camera 1');
  await press(page, 'Top');
  await press(page, 'Recall camera 1');
  expect(await studio.run('get camera')).toEqual(camera);

  const document = await studio.run('document');
  await press(page, 'Link');
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await studio.run('sky night');
  await page.goto(link.slice(0, -40));
  await expect(page.getByRole('alert')).toContainText('cut short');
  await page.goto(link);
  await expect.poll(() => studio.run('document')).toEqual(document);
});

test('a render resolves, pauses, resumes and is saved with its scene', async ({ studio, page }, info) => {
  await page.setViewportSize({ width: 720, height: 480 });
  await studio.open('', [...BARE, '-e', 'add sphere mirror']);
  const drawn = await studio.picture();
  const document = await studio.run('document');
  await press(page, 'Render');
  await page.getByRole('combobox', { name: 'Files' }).selectOption('Also EXR');
  await press(page, 'Start');
  await expect(page.getByText(/about .* left/)).toBeVisible({ timeout: 120_000 });
  await press(page, 'Pause');
  await expect(page.getByRole('button', { name: 'Save PNG' })).toBeVisible();
  await press(page, 'Resume');
  await page.getByRole('button', { name: 'Stop', exact: true }).last().click();
  const download = page.waitForEvent('download');
  await press(page, 'Save PNG');
  const path = info.outputPath('traced.png');
  await (await download).saveAs(path);
  const isSky = (red: number, _: number, blue: number) => blue > red + 30;
  expect(share(PNG.sync.read(readFileSync(path)), [0, 0.3], isSky)).toBeCloseTo(
    share(drawn, [0, 0.3], isSky),
    0.7,
  );
  const linear = page.waitForEvent('download');
  await press(page, 'Save EXR');
  const exr = readFileSync(await (await linear).path());
  expect([exr.readUInt32LE(0), exr.length > 20_000]).toEqual([20000630, true]);

  await press(page, 'Back to the studio');
  await press(page, 'Traced preview');
  await expect(page.getByRole('button', { name: 'Traced preview' }).locator('canvas')).toBeVisible({
    timeout: 60_000,
  });
  await press(page, 'Traced preview');

  await studio.run('sky night');
  await chooseFiles(page, 'Open', path);
  await expect.poll(() => studio.run('document')).toEqual(document);
});
