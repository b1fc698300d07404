import { readFileSync } from 'node:fs';
import { chromium, expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { Studio, share, test } from './studio';

const SMALL = ['-e', 'terrain resolution=129', '-e', 'plants off'];

/** Each tab's slots, newest last. `tear` cuts the newest short. */
function slots(page: Page, tear = false): Promise<string[]> {
  return page.evaluate(async (tear) => {
    const root = await (
      await navigator.storage.getDirectory()
    ).getDirectoryHandle('autosave', { create: true });
    const found: [File, FileSystemFileHandle][] = [];
    for await (const folder of root.values() as AsyncIterable<FileSystemDirectoryHandle>) {
      for await (const slot of folder.values() as AsyncIterable<FileSystemFileHandle>) {
        const file = await slot.getFile().catch(() => undefined);
        if (file && /^slot-\d$/.test(slot.name)) found.push([file, slot]);
      }
    }
    found.sort(([one], [other]) => one.lastModified - other.lastModified);
    const texts = await Promise.all(found.map(([file]) => file.text().catch(() => '')));
    const stream = tear ? await found.at(-1)?.[1].createWritable({ keepExistingData: true }) : undefined;
    await stream?.truncate(300);
    await stream?.close();
    return texts;
  }, tear);
}

const sheltered = (page: Page, text: string) =>
  expect.poll(async () => (await slots(page)).join(), { timeout: 10_000 }).toContain(text);

test('a starter becomes a saved picture, and a scene is saved under another name', async ({
  studio,
  page,
}) => {
  await studio.open('', SMALL);
  const saved = async (...buttons: string[]) => {
    const download = page.waitForEvent('download');
    for (const name of buttons) await page.getByRole('button', { name, exact: true }).click();
    return download;
  };
  const picture = PNG.sync.read(readFileSync(await (await saved('Monument', 'Save picture')).path()));
  expect(share(picture, [0.7, 1], (red, _, blue) => red > blue + 20)).toBeGreaterThan(0.5);
  await page.getByRole('button', { name: 'Save as' }).click();
  await page.getByLabel('File name').fill('my mesa');
  expect((await saved('Save the scene')).suggestedFilename()).toBe('my mesa.burysu');
});

test('after the browser is killed, Restore gives the same document', async ({
  studio,
  launchOptions,
}, info) => {
  const url = await studio.serve(...SMALL);
  const launch = async () => {
    const context = await chromium.launchPersistentContext(info.outputPath('profile'), launchOptions);
    const visit = new Studio(await context.newPage());
    await visit.visit(url);
    return visit;
  };
  const doomed = await launch();
  for (const line of ['add torus metal', 'brush raise 0 0 900 300', 'rename torus "Last words"'])
    await doomed.run(line);
  const document = await doomed.run('document');
  await sheltered(doomed.page, 'Last words');
  const session = await doomed.page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  const gone = doomed.page.context().waitForEvent('close');
  process.kill(Number(processInfo.find(({ type }) => type === 'browser')?.id), 'SIGKILL');
  await gone;

  const next = await launch();
  await next.page.getByRole('button', { name: 'Restore' }).click();
  await expect.poll(() => next.run('document')).toEqual(document);
  await next.page.context().close();
});

test('two tabs keep their own autosaves, and a torn one falls back to the one before', async ({
  studio,
  page,
  context,
}) => {
  await studio.open('', SMALL);
  await studio.run('rename terrain Alpha');
  await sheltered(page, 'Alpha');
  const other = new Studio(await context.newPage());
  await other.visit(page.url());
  await expect(other.page.getByRole('button', { name: 'Restore' })).toHaveCount(0);
  for (const name of ['Beta', 'Gamma']) {
    await other.run(`rename terrain ${name}`);
    await sheltered(page, name);
  }
  expect((await slots(page, true)).join()).toContain('Alpha');
  await other.page.reload();
  await other.page.getByRole('button', { name: 'Restore' }).click();
  await expect.poll(async () => JSON.stringify(await other.run('list'))).toContain('Beta');
});

test('full storage draws a warning, and long work can be stopped', async ({ studio, page }) => {
  await page.addInitScript(() => {
    FileSystemFileHandle.prototype.createWritable = () =>
      Promise.reject(new DOMException('', 'QuotaExceededError'));
  });
  await studio.open('', SMALL);
  await studio.run('sky dusk');
  await expect(page.getByText(/Autosave is not working.*full/)).toBeVisible();
  await studio.run('terrain resolution=4097');
  await expect(page.getByRole('progressbar', { name: /valleys|rivers/ })).toBeVisible();
  await page.getByRole('button', { name: 'Stop' }).click();
  await studio.idle();
  expect(await studio.run('get terrain.resolution')).toBe(129);
});
