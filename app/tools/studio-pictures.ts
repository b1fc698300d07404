// Photographs the studio for the manual. Its arguments are the built page and the folder to write to.
import { chromium, type Locator } from '@playwright/test';
import { preview } from 'vite';
import config from '../playwright.config';
import type {} from '../src/page-api';

/** A control, and where its number goes: from 0, just left of it or above it, to 1, just right of it or below it. */
type Part = [control: Locator, across: number, down: number];

const [outDir = '', folder = ''] = process.argv.slice(2);
const MARGIN = 24;
/** The small preview has no signal for its end. In this time, a software driver gets past its coarse passes. */
const PREVIEW_MS = 75_000;

async function callOut(number: number, [control, across, down]: Part) {
  const box = await control.boundingBox();
  if (!box) throw new Error(`part ${number} is not on the screen`);
  const style = `
    position: fixed; z-index: 99; pointer-events: none; translate: -50% -50%;
    left: ${box.x - MARGIN + across * (box.width + 2 * MARGIN)}px;
    top: ${box.y - MARGIN + down * (box.height + 2 * MARGIN)}px;
    width: 32px; border-radius: 50%; box-shadow: 0 0 0 2px white; background: #d4145a;
    color: white; font: 700 20px/32px var(--sans); text-align: center`;
  await page.evaluate(
    ({ number, style }) => {
      const badge = document.body.appendChild(document.createElement('b'));
      badge.textContent = String(number);
      badge.style.cssText = style;
    },
    { number, style },
  );
}

const server = await preview({
  configFile: false,
  build: { outDir },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await chromium.launch(
  config.projects?.find(({ name }) => name === 'swiftshader')?.use?.launchOptions,
);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(600_000);
const button = (name: string) => page.getByRole('button', { name, exact: true });

try {
  await page.goto(`${server.resolvedUrls?.local[0]}?tier=high&present=readback`);
  await button('Skip the tour').click();
  await page.evaluate(() => window.burysu.idle());
  await button('Traced preview').locator('canvas').waitFor();
  await page.waitForTimeout(PREVIEW_MS);
  // The status line explains what is pointed at.
  await button('Terrain Lab').hover();
  await page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
  await page.screenshot({ path: `${folder}/studio.png` });

  // In the order of the table in docs/studio.md.
  const parts: Part[] = [
    [page.getByRole('navigation', { name: 'Palettes' }), 1, 0.5],
    [button('Terrain Lab'), 0, 0.5],
    [button('Undo'), 0, 0.5],
    [button('Save picture'), 0.5, 1],
    [page.getByRole('main'), 0.5, 0.1],
    [page.getByRole('complementary', { name: 'Presets' }), 0, 0.1],
    [page.getByRole('contentinfo').getByRole('paragraph').first(), 0.6, 0.5],
    [page.getByLabel('Describe a scene', { exact: true }), 0.85, 0.5],
    [page.getByLabel('Console', { exact: true }), 0.8, 0.5],
  ];
  for (const [index, part] of parts.entries()) await callOut(index + 1, part);
  await page.screenshot({ path: `${folder}/studio_parts.png` });
} finally {
  await browser.close();
  await server.close();
}
