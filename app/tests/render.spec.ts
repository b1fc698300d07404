import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { SMALL, button, share, test } from './studio';

const LONG = { timeout: 120_000 };

async function saved(page: Page): Promise<PNG> {
  const download = page.waitForEvent('download');
  await button(page, 'Save PNG').click(LONG);
  return PNG.sync.read(readFileSync(await (await download).path()));
}

test('a trace waits to be chosen, takes a region into its picture, and is not discarded unasked @long', async ({
  studio,
  page,
}) => {
  await page.setViewportSize({ width: 900, height: 440 });
  await studio.open('?compat=1', SMALL);
  await button(page, 'Render').click();
  await expect(page.getByText(/Takes about/)).toBeVisible(LONG);
  await expect(page.getByText('Not traced yet')).toBeVisible();
  const waiting = PNG.sync.read(await page.getByLabel('The traced picture').screenshot());
  expect(share(waiting, [0, 0.1], (red, _, blue) => blue > 120 && blue >= red)).toBeGreaterThan(0.5);
  await page.getByRole('dialog').getByLabel('Size').selectOption('320 wide');
  await page.getByLabel('Quality').selectOption('Draft');
  await button(page, 'Start').click();
  await expect(page.getByText('Finished')).toBeVisible(LONG);
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Escape');
  await button(page, 'Keep it').click();
  const whole = await saved(page);
  expect(whole.width).toBe(320);

  const region = async () => {
    await studio.drag(
      [
        [0.4, 0.6],
        [0.6, 0.9],
      ],
      page.getByLabel('The traced picture'),
      false,
    );
    await expect(button(page, 'Stop')).toBeVisible();
  };
  await page.getByLabel('Denoise').uncheck();
  await region();
  const patched = await saved(page);
  expect([patched.width, patched.height]).toEqual([whole.width, whole.height]);
  const changed = Array.from({ length: whole.width * whole.height }, (_, pixel) => pixel)
    .filter((pixel) => whole.data.readUInt32LE(pixel * 4) !== patched.data.readUInt32LE(pixel * 4))
    .map((pixel) => [(pixel % whole.width) / whole.width, pixel / whole.width / whole.height] as const);
  expect(changed.length / (whole.width * whole.height)).toBeGreaterThan(0.03);
  expect(changed.filter(([x, y]) => x < 0.39 || x > 0.61 || y < 0.58 || y > 0.92)).toEqual([]);

  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('Stop never leaves a black picture @long', async ({ studio, page }) => {
  await page.addInitScript(() => {
    const { createComputePipelineAsync } = GPUDevice.prototype;
    GPUDevice.prototype.createComputePipelineAsync = async function (descriptor) {
      await Reflect.get(window, 'compiled');
      return createComputePipelineAsync.call(this, descriptor);
    };
  });
  await page.setViewportSize({ width: 900, height: 440 });
  await studio.open('?compat=1', SMALL);
  await button(page, 'Render').click();
  await expect(page.getByText(/Takes about/)).toBeVisible(LONG);
  // The low tier traces this size in several tiles.
  await page.getByRole('dialog').getByLabel('Size').selectOption('1920 wide');
  await page.getByLabel('360° panorama').check();
  await page.evaluate('compiled = new Promise((resolve) => (window.compile = resolve)), 0');
  await button(page, 'Start').click();
  await expect(page.getByText('Setting up')).toBeVisible();
  await button(page, 'Stop').click();
  await page.evaluate('compile()');
  await expect(page.getByText('Not traced yet')).toBeVisible();
  await expect(button(page, 'Save PNG')).toHaveCount(0);

  await button(page, 'Start').click();
  await expect(button(page, 'Pause')).toBeEnabled(LONG);
  await page.keyboard.press('Escape');
  await button(page, 'Keep it').click();
  await button(page, 'Stop').click();
  const picture = await saved(page);
  expect([picture.width, picture.height]).toEqual([1920, 960]);
  expect(share(picture, [0, 1], (red, green, blue) => red + green + blue < 6)).toBeLessThan(0.01);
});
