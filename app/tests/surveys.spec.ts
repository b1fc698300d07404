// Land of several tiles: from files, and from a server of the test's own.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { chooseFiles, test } from './studio';

function grid(name: string, west: number) {
  const heights = Array.from({ length: 20 * 30 }, (_, at) => 1000 + west / 100 + (at % 20));
  const text = `ncols 20\nnrows 30\nxllcorner ${400000 + west}\nyllcorner 3997000\ncellsize 100\n${heights.join(' ')}`;
  return { name, buffer: Buffer.from(text), mimeType: '' };
}

test('tiles are joined and cropped, and a place is fetched only on request @long', async ({
  studio,
  page,
}) => {
  const tile = new PNG({ width: 256, height: 256 });
  for (let at = 0; at < 256 * 256; at++) tile.data.set([130, at % 256, 0, 255], 4 * at);
  let requests = 0;
  const server = createServer((_, response) => {
    requests++;
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*' }).end(PNG.sync.write(tile));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await page.context().route(/^https:/, (route) => route.abort());
  await studio.open();

  await chooseFiles(page, 'Open', [grid('west.asc', 0), grid('east.asc', 2000)]);
  const dialog = page.getByRole('dialog', { name: 'Import' });
  await expect(dialog).toContainText('40 × 30 samples from 2 tiles');
  await expect(dialog.locator('canvas')).toHaveAttribute('width', '40');
  await dialog.getByText('How the file is read').click();
  await dialog.getByLabel('Coordinate system').fill('EPSG:32612');
  await dialog.getByLabel('Centre').fill('36.126, -112.089');
  await dialog.getByLabel('Width').fill('1km');
  await dialog.getByRole('button', { name: 'Import again' }).click();
  await expect.poll(() => studio.run('get terrain.size')).toBe(1000);

  const refused = await page.evaluate(() => window.burysu.run('import place=46.56,7.96,300m'));
  expect(refused.error).toContain('press "Fetch the land"');
  const form = page.getByRole('dialog', { name: 'Real land' });
  await expect(form.getByLabel('Latitude')).toHaveValue('46.56,7.96');
  const { port } = server.address() as AddressInfo;
  await form.getByLabel('Tile server').fill(`http://127.0.0.1:${port}/{z}/{x}/{y}.png`);
  expect(requests).toBe(0);
  await form.getByRole('button', { name: 'Fetch the land' }).click();
  await expect(dialog).toContainText('U.S. Geological Survey');
  expect(await studio.run('get terrain.size')).toBeCloseTo(300, -1);
  expect(requests).toBeGreaterThan(0);
  server.close().closeAllConnections();
});
