// What leaves the page with a picture or a link, and that what it saves opens again.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { inflateRawSync, inflateSync } from 'node:zlib';
import { expect, type Page } from '@playwright/test';
import { BURYSU, asArguments, chooseFiles, test } from './studio';

const pressLast = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).last().click();

async function download(page: Page, button: string, name: string): Promise<string> {
  const started = page.waitForEvent('download');
  const path = test.info().outputPath(name);
  await pressLast(page, button);
  await (await started).saveAs(path);
  return path;
}

function carriedBy(picture: string): string {
  const file = readFileSync(picture);
  const start = file.indexOf('brSU') + 4;
  return String(inflateSync(file.subarray(start, start + file.readUInt32BE(start - 8))));
}

test('a picture carries imported files and hidden objects only with the box ticked', async ({
  studio,
  page,
}) => {
  const survey = test.info().outputPath('claim.asc');
  writeFileSync(survey, 'ncols 3\nnrows 3\nxllcorner 512345\nyllcorner 0\ncellsize 90\n1 2 3 4 9 6 7 8 5');
  await page.setViewportSize({ width: 720, height: 480 });
  await studio.open('', [survey, ...asArguments(['plants off', 'add cube', 'rename #2 adit', 'hide #2'])]);
  const document = await studio.run('document');

  const drawn = await download(page, 'Save picture', 'drawn.png');
  await expect(
    page.getByText('carries the scene without its imported land and 1 hidden object'),
  ).toBeVisible();
  await pressLast(page, 'Render');
  await page.getByLabel('Quality').selectOption('Draft');
  await pressLast(page, 'Start');
  await expect(page.getByText('Finished')).toBeVisible({ timeout: 180_000 });
  for (const picture of [drawn, await download(page, 'Save PNG', 'traced.png')]) {
    expect(JSON.parse(carriedBy(picture)).assets).toEqual({});
    expect(carriedBy(picture)).not.toMatch(/claim|adit|512345/);
  }
  await page.getByLabel('Also imported files and hidden objects').check();
  const whole = await download(page, 'Save PNG', 'whole.png');
  await expect(page.getByText(/carries the whole scene, with .claim\.asc/).last()).toBeVisible();
  await pressLast(page, 'Back to the studio');

  await chooseFiles(page, 'Open', drawn);
  await expect(page.getByText(/drawn\.png: this scene was saved without its imported land/)).toBeVisible();
  await chooseFiles(page, 'Open', whole);
  await expect.poll(() => studio.run('document')).toEqual(document);
});

test('a link leaves hidden objects out, and says so', async ({ studio, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await studio.open(
    '',
    asArguments(['terrain resolution=129', 'plants off', 'add cube', 'rename #3 adit', 'hide #3']),
  );
  await pressLast(page, 'Link');
  await expect(page.getByText('The link carries the scene without 1 hidden object')).toBeVisible();
  await expect(page.getByText('Link copied')).toBeVisible();
  const [, fragment = ''] = (await page.evaluate(() => navigator.clipboard.readText())).split('#scene=');
  const scene = String(inflateRawSync(Buffer.from(fragment, 'base64url')));
  expect(scene).toContain('"terrain"');
  expect(scene).not.toContain('adit');
});

test('a scene with two models of 100 MiB is saved and opened again @long', async ({ studio, page }) => {
  const folder = test.info().outputPath('models');
  mkdirSync(folder);
  const tent = JSON.parse(readFileSync('../frozen/1/tent.gltf', 'utf8'));
  const mesh = Buffer.from(tent.buffers[0].uri.split(',')[1], 'base64');
  const lines = ['terrain resolution=129', 'plants off'];
  for (const name of ['barn', 'mill']) {
    const buffer = { uri: `${name}.bin`, byteLength: 100 * 2 ** 20 };
    writeFileSync(`${folder}/${buffer.uri}`, Buffer.concat([mesh, Buffer.from(name)]));
    truncateSync(`${folder}/${buffer.uri}`, buffer.byteLength);
    writeFileSync(`${folder}/${name}.gltf`, JSON.stringify({ ...tent, buffers: [buffer] }));
    lines.push(`add model "${name}.gltf" at 0 0 0`);
  }
  execFileSync(BURYSU, ['run', ...asArguments(lines), '-o', 'farm.burysu'], { cwd: folder });

  await studio.open('', asArguments(lines.slice(0, 2)));
  await chooseFiles(page, 'Open', `${folder}/farm.burysu`);
  await expect
    .poll(async () => JSON.stringify(await studio.run('list')), { timeout: 120_000 })
    .toContain('mill');
  const saved = await download(page, 'Save', 'saved.burysu');
  expect(readFileSync(saved).equals(readFileSync(`${folder}/farm.burysu`))).toBe(true);
  expect(String(execFileSync(BURYSU, ['run', saved, '-e', 'list']))).toMatch(/barn[^]*mill/);
});
