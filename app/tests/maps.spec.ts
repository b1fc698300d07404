// From two tiles, an aerial picture and a walk to a poster and a print, with no line typed.

import { readFileSync, readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { chooseFiles, file, press, share, test, unzip } from './studio';

const UTM =
  'PROJCS["UTM 12",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],' +
  'UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["central_meridian",-111],' +
  'PARAMETER["scale_factor",0.9996],PARAMETER["false_easting",500000],UNIT["metre",1]]';
const WALK =
  '<gpx><trk><name>Up</name><trkseg><trkpt lat="36.116" lon="-112.105"/><trkpt lat="36.126" lon="-112.089"/>' +
  '</trkseg></trk></gpx>';

/** Half of a cone. */
function tile(name: string, first: number) {
  const height = (_: unknown, at: number) =>
    2000 - 18 * Math.hypot(first + (at % 40) - 40, Math.floor(at / 40) - 30);
  const head = `ncols 40\nnrows 60\nxllcorner ${400000 + first * 50}\nyllcorner 3997000\ncellsize 50\n`;
  return [
    file(`${name}.asc`, head + Array.from({ length: 2400 }, height).join(' ')),
    file(`${name}.prj`, UTM),
  ];
}

test('the Map Lab makes a labelled poster of a survey, and it prints @long', async ({
  studio,
  page,
}, info) => {
  page.setDefaultTimeout(40_000);
  await page.setViewportSize({ width: 1280, height: 720 });
  await studio.open();
  await chooseFiles(page, 'Open', [...tile('west', 0), ...tile('east', 40)]);
  await expect(page.getByRole('dialog', { name: 'Import' })).toContainText('from 2 tiles');
  await press(page, 'Make a map');
  const lab = page.getByRole('complementary', { name: 'Map Lab' });

  const aerial = new PNG({ width: 4, height: 6 });
  for (let at = 0; at < 24; at++) aerial.data.set([200, 30, 200, 255], 4 * at);
  await chooseFiles(page, 'Aerial picture', [
    file('air.png', PNG.sync.write(aerial)),
    file('air.pgw', '500\n0\n0\n-500\n400250\n3999750\n'),
  ]);
  await chooseFiles(page, 'Track', [file('walk.gpx', WALK)]);
  await lab.getByText('Contours and tints').click();
  await lab.getByRole('checkbox', { name: 'Contours' }).check();
  await lab.getByText('Labels', { exact: true }).click();
  await lab.getByLabel('Text').fill('The "top" <b>');
  await press(page, 'Add label');
  await expect(lab.getByRole('button', { name: 'The "top" <b>', exact: true })).toBeVisible();
  await lab.getByText('True sun', { exact: true }).click();
  await lab.getByLabel('Time').fill('2026-06-21T17:30');
  await press(page, 'Use this sun');
  await expect.poll(() => studio.run('get sky.time')).toBe('2026-06-21T17:30-07:00');
  await press(page, 'Isometric');
  await studio.idle();
  await page.screenshot({ path: info.outputPath('isometric.png') });

  await press(page, 'Map');
  const map = await studio.picture();
  await page.screenshot({ path: info.outputPath('map.png') });
  const draped = share(map, [0, 1], (red, green, blue) => red > green + 40 && blue > green + 40);
  expect(draped).toBeGreaterThan(0.25);
  expect(draped).toBeLessThan(0.55);
  const tracked = share(map, [0, 1], (red, green, blue) => red > 190 && green < 70 && blue < 60);
  expect(tracked).toBeGreaterThan(0.0003);
  await page.locator('main > canvas').hover();
  await expect(page.getByTestId('lat-lon')).toHaveText(/^36\.126\d°N 112\.089\d°W$/);
  const saving = page.waitForEvent('download');
  await press(page, 'Save GeoTIFF');
  expect(readFileSync(await (await saving).path(), 'latin1')).toMatch(/^II\*/);

  await press(page, 'Apply');
  await press(page, 'Export');
  const dialog = page.getByRole('dialog', { name: 'Export' });
  await dialog.getByText('3MF', { exact: true }).click();
  await page.screenshot({ path: info.outputPath('print.png') });
  const printing = page.waitForEvent('download', { timeout: 120_000 });
  await dialog.getByRole('button', { name: /^Export/ }).click();
  const folder = await unzip(await printing, info.outputPath('print'));
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const manifest = readFileSync(`${folder}/${names.find((name) => name.endsWith('.json'))}`, 'utf8');
  const { print } = JSON.parse(manifest);
  expect(print.size_mm[0]).toBeCloseTo(150);
  expect(print.included).toContain("'Up'");
});
