import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { killer, launch } from './crashes';
import { SMALL, Studio, share, test } from './studio';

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

const stored = (page: Page, text: string) =>
  expect.poll(async () => (await slots(page)).join(), { timeout: 10_000 }).toContain(text);

test('a starter becomes a saved picture, and a scene is saved under another name @long', async ({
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

test('after the browser is killed, Restore gives the same document @long', async ({
  studio,
  launchOptions,
}, info) => {
  const url = await studio.serve(...SMALL);
  const doomed = await launch(info.outputPath('profile'), launchOptions, url);
  for (const line of ['add torus metal', 'brush raise 0 0 900 300', 'rename torus "Last words"'])
    await doomed.run(line);
  const document = await doomed.run('document');
  await stored(doomed.page, 'Last words');
  const kill = await killer(doomed.page);
  await kill();

  const next = await launch(info.outputPath('profile'), launchOptions, url);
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
  await stored(page, 'Alpha');
  const other = new Studio(await context.newPage());
  await other.visit(page.url());
  await expect(other.page.getByRole('button', { name: 'Restore' })).toHaveCount(0);
  for (const name of ['Beta', 'Gamma']) {
    await other.run(`rename terrain ${name}`);
    await stored(page, name);
  }
  expect((await slots(page, true)).join()).toContain('Alpha');
  await other.page.reload();
  await other.page.getByRole('button', { name: 'Restore' }).click();
  await expect.poll(async () => JSON.stringify(await other.run('list'))).toContain('Beta');
});

test('full storage draws a warning and keeps the last autosave, until there is room again', async ({
  studio,
  page,
}) => {
  await studio.open('', SMALL);
  await studio.run('rename terrain Kept');
  await stored(page, 'Kept');
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 1 });
  await studio.run(`brush raise ${'100 200 '.repeat(19_000)}`);
  await expect(page.getByText(/Autosave is not working.*full/)).toBeVisible();
  expect((await slots(page)).join()).toContain('Kept');
  await expect(page.getByRole('button', { name: 'Recent scenes' })).toContainText('Not saved');

  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin });
  await studio.run('rename terrain Later');
  await expect(page.getByRole('button', { name: 'Recent scenes' })).toContainText('Kept in browser');
});

test('a device that is lost during a render loses no document, and the next render works @long', async ({
  studio,
  page,
}) => {
  await page.addInitScript(() => {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      Object.assign(window, { device });
      return device;
    };
  });
  await page.setViewportSize({ width: 600, height: 440 });
  await studio.open('?compat=1', SMALL);
  const document = await studio.run('document');
  await page.getByRole('button', { name: 'Render', exact: true }).click();
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByText(/about .* left/)).toBeVisible({ timeout: 90_000 });
  await page.evaluate('device.destroy()');
  await expect(page.getByText(/Could not render.*lost/)).toBeVisible();
  expect(await studio.run('document')).toEqual(document);
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByText(/about .* left/)).toBeVisible({ timeout: 90_000 });
});

// Format 1's autosave is all text. Format 2's holds plain bytes too, so its files are frozen in Base64.
for (const [format, linked, saved, encoding] of [
  [1, 'link.burysu', 'everything.burysu', 'utf8'],
  [2, 'drawn.burysu', 'everything.json', 'base64'],
] as const) {
  test(`the link and the autosave of format ${format} still open`, async ({ studio, page }) => {
    const frozen = (name: string) => readFileSync(`../frozen/${format}/${name}`, 'utf8');
    await studio.visit((await studio.serve(...SMALL)) + new URL(frozen('link.txt')).hash);
    // The command line's tests guard what a frozen document becomes.
    const opened = async (name: string) => {
      await studio.run(`apply {"type":"open","document":${JSON.stringify(JSON.parse(frozen(name)))}}`);
      return studio.run('document');
    };
    expect(await studio.run('document')).toEqual(await opened(linked));
    const everything = await opened(saved);

    const files = Object.entries<string>(JSON.parse(frozen('autosave.json')));
    await page.evaluate(
      async (files) => {
        let folder = await navigator.storage.getDirectory();
        for (const name of ['autosave', 'burysu-frozen'])
          folder = await folder.getDirectoryHandle(name, { create: true });
        for (const { name, bytes } of files) {
          const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
          await stream.write(new Uint8Array(bytes));
          await stream.close();
        }
      },
      files.map(([name, text]) => ({ name, bytes: [...Buffer.from(text, encoding)] })),
    );
    await studio.visit(new URL(page.url()).origin);
    await expect(page.getByRole('button', { name: 'Restore' })).toBeVisible();
    await page.getByRole('button', { name: 'Recent scenes' }).click();
    await page.getByRole('button', { name: 'Open everything' }).click();
    await expect.poll(() => studio.run('document')).toEqual(everything);
  });
}
