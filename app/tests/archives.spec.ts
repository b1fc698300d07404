// A scene with imported files is a zip, and its autosave keeps those files apart.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { BURYSU, SMALL, chooseFiles, file, press, test } from './studio';

/** The size and the time of writing of each file of every autosave, by its name. */
function autosaved(page: Page): Promise<Record<string, [size: number, time: number]>> {
  return page.evaluate(async () => {
    const storage = await navigator.storage.getDirectory();
    const root = await storage.getDirectoryHandle('autosave', { create: true });
    const found: Record<string, [number, number]> = {};
    for await (const folder of root.values() as AsyncIterable<FileSystemDirectoryHandle>) {
      for await (const handle of folder.values() as AsyncIterable<FileSystemFileHandle>) {
        const file = await handle.getFile().catch(() => undefined);
        if (file) found[file.name] = [file.size, file.lastModified];
      }
    }
    return found;
  });
}

test('a scene with a model is saved as a zip, opened again, and restored', async ({ studio, page }, info) => {
  const model = resolve('../frozen/1/tent.gltf');
  const tent = readFileSync(model);
  await page.setViewportSize({ width: 720, height: 480 });
  await studio.open('', [...SMALL, '-e', `add model "${model}" at 0 0 0`]);
  await studio.run('rename model Camp');
  const document = await studio.run('document');

  const download = page.waitForEvent('download');
  await press(page, 'Save');
  const path = info.outputPath('camp.burysu');
  await (await download).saveAs(path);
  const zip = readFileSync(path);
  expect(String(zip.subarray(0, 2))).toBe('PK');
  execFileSync(BURYSU, ['run', path, '-o', info.outputPath('again.burysu')]);
  expect(readFileSync(info.outputPath('again.burysu')).equals(zip)).toBe(true);

  await studio.run('remove model');
  const without = await studio.run('document');
  await chooseFiles(page, 'Open', file('cut.burysu', zip.subarray(0, -40)));
  await expect(page.getByRole('alert')).toContainText('cut.burysu: the zip is truncated');
  expect(await studio.run('document')).toEqual(without);
  await chooseFiles(page, 'Open', file('Archive.zip', zip));
  await expect.poll(() => studio.run('document')).toEqual(document);

  const kept = () =>
    expect(page.getByRole('button', { name: 'Recent scenes' })).toContainText('Kept in browser');
  const asset = async () =>
    Object.entries(await autosaved(page)).find(([name]) => name.endsWith('.bin'))?.[1];
  await kept();
  await studio.run('rename model Bivouac');
  await kept();
  const written = await asset();
  expect(written?.[0]).toBe(tent.length);
  await studio.run('rename model Hut');
  await kept();
  expect(await asset()).toEqual(written);

  const edited = await studio.run('document');
  await page.reload();
  await press(page, 'Restore');
  await expect.poll(() => studio.run('document')).toEqual(edited);
});
