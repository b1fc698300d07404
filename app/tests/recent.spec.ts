import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { SMALL, Studio, button, chooseFiles, share, test } from './studio';

const cards = (page: Page) => page.getByRole('dialog', { name: 'Recent scenes' }).getByRole('listitem');

async function rename(page: Page, name: string) {
  await button(page, 'Recent scenes').click();
  await page.getByLabel('This scene’s name').fill(name);
  await button(page, 'Close').click();
}

async function reopen(studio: Studio, name: string, document: unknown) {
  await button(studio.page, 'Recent scenes').click();
  await button(studio.page, `Open ${name}`).click();
  await expect.poll(() => studio.run('document')).toEqual(document);
}

test('Save, New, a starter and Restore each leave the scene before them in the list', async ({
  studio,
  page,
}) => {
  await studio.open('', SMALL);
  const status = button(page, 'Recent scenes');
  await page.mouse.move(500, 300).then(() => page.mouse.wheel(0, 100));
  await expect(status).toHaveText(/landscape\s*No changes/);

  await studio.run('material desert');
  await rename(page, 'Dunes');
  await expect(status).toHaveText(/Dunes\s*Kept in browser/);
  const download = page.waitForEvent('download');
  await button(page, 'Save').click();
  await (await download).cancel();
  await expect(status).toHaveText(/Dunes\s*Saved/);
  await studio.run('sky night');
  await expect(status).toHaveText(/Kept in browser/);
  await studio.run('undo');
  await expect(status).toHaveText(/Saved/);
  await studio.idle();
  const dunes = await studio.run('document');

  await button(page, 'New').click();
  await expect(status).toHaveText(/landscape\s*No changes/);
  await button(page, 'Undo').click();
  await expect(status).toHaveText(/Dunes\s*Saved/);
  await button(page, 'Redo').click();
  await studio.run('terrain resolution=129');
  const second = await studio.run('document');
  for (const starter of ['Red Canyon', 'Monument']) {
    await button(page, starter).click();
    await expect(status).toContainText(starter);
  }

  await studio.visit(page.url());
  await studio.run('rename terrain Third');
  await rename(page, 'Third');
  const third = await studio.run('document');
  await button(page, 'Restore').click();
  await expect(status).toContainText('Monument');
  await reopen(studio, 'Third', third);
  await reopen(studio, 'landscape', second);
  await status.click();
  await expect(cards(page).getByRole('heading')).toHaveText(['Third', 'Monument', 'landscape', 'Dunes']);
  await expect(cards(page).last()).toContainText(
    new RegExp(`${new Date().getFullYear()}.*Saved to a file`, 's'),
  );
  const thumbnail = PNG.sync.read(await cards(page).last().locator('img').screenshot());
  expect(share(thumbnail, [0.7, 1], (red, _, blue) => red > blue + 10)).toBeGreaterThan(0.3);
  expect(share(thumbnail, [0, 0.1], (red, _, blue) => blue > 120 && blue >= red)).toBeGreaterThan(0.5);
  await button(page, 'Open Dunes').click();
  await expect.poll(() => studio.run('document')).toEqual(dunes);
});

test('edits made just as two tabs close both come back, with their imported land @long', async ({
  studio,
  page,
  context,
}) => {
  const url = await studio.serve(...SMALL);
  const heights = new PNG({ width: 40, height: 40 });
  heights.data.forEach((_, index) => (heights.data[index] = index % 4 === 3 ? 255 : (index >> 2) % 40));
  const documents = new Map<string, unknown>();
  for (const name of ['landscape', 'ramp']) {
    const tab = new Studio(await context.newPage());
    await tab.visit(url);
    // No file is ever finished, as in a tab that closes before its write does.
    await tab.page.evaluate('FileSystemWritableFileStream.prototype.close = () => new Promise(() => {}), 0');
    if (name === 'ramp') {
      await chooseFiles(tab.page, 'Open', {
        name: 'ramp.png',
        mimeType: 'image/png',
        buffer: PNG.sync.write(heights),
      });
      await expect(button(tab.page, 'Recent scenes')).toContainText('ramp');
    }
    await tab.run(`rename terrain "Last words of ${name}"`);
    documents.set(name, await tab.run('document'));
    await tab.page.close();
  }
  await studio.visit(url);
  await expect(page.getByText('“ramp” was left unsaved')).toBeVisible();
  await expect(button(page, '1 more')).toBeVisible();
  for (const [name, document] of documents) await reopen(studio, name, document);
  expect(await page.evaluate('Object.keys(localStorage)')).not.toContainEqual(
    expect.stringMatching(/^autosave/),
  );
});

test('a dozen scenes stay until the user deletes one, and a second tab gets a copy @long', async ({
  studio,
  page,
  context,
}) => {
  await studio.open('', SMALL);
  const document = JSON.stringify(await studio.run('document'));
  for (let count = 1; count <= 12; count++) {
    await studio.run(`apply {"type":"open","document":${document}}`);
    await studio.run(`rename terrain "Land ${count}"`);
  }
  await rename(page, 'Twelfth');
  const twelfth = await studio.run('document');

  const other = new Studio(await context.newPage());
  await other.visit(page.url());
  await button(other.page, 'Not now').click();
  await reopen(other, 'Twelfth', twelfth);
  await other.run('rename terrain Changed');
  await button(other.page, 'Recent scenes').click();
  await expect(cards(other.page)).toHaveCount(13);
  await expect(cards(other.page).first()).toContainText(/Twelfth copy.*Open in this tab/s);
  await expect(cards(other.page).nth(1)).toContainText(/Twelfth.*Open in another tab/s);
  await expect(button(other.page, 'Delete Twelfth')).toHaveCount(0);
  for (const [answer, left] of [
    ['Keep it', 13],
    ['Delete', 12],
  ] as const) {
    await button(other.page, 'Delete landscape').last().click();
    await button(other.page, answer).click();
    await expect(cards(other.page)).toHaveCount(left);
  }
  await other.page.close();

  await studio.visit(page.url());
  await reopen(studio, 'Twelfth', twelfth);
  await button(page, 'Recent scenes').click();
  await expect(cards(page)).toHaveCount(12);
  await button(page, 'Open landscape').last().click();
  await expect.poll(async () => JSON.stringify(await studio.run('list'))).toContain('Land 2');
});
