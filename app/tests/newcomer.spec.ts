// The studio as a new user meets it: the tour, names and units, refusals, and small screens.
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { plain } from '../src/state/plain';
import { SMALL, button, test } from './studio';

const tourOf = (page: Page) => page.getByRole('dialog', { name: 'Tour' });

async function type(page: Page, label: string, text: string) {
  const input = page.getByLabel(label, { exact: true });
  await input.fill(text);
  await input.press('Enter');
  return input;
}

/** The top bar's and the toolbar's controls that lie beyond the window or under another, or show no word. */
function faultyControls(page: Page) {
  return page
    .locator('.workspace > header, [data-tour=toolbar], [role=toolbar]')
    .locator('button, input')
    .evaluateAll((controls: HTMLElement[]) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          const { left, right, top, bottom } = control.getBoundingClientRect();
          const shows = (x: number) => control.contains(document.elementFromPoint(x, (top + bottom) / 2));
          const isNamed = control.innerText || control.matches('input, .dots *, .dome');
          return !(isNamed && shows(left + 2) && shows(right - 2));
        })
        .map((control) => control.outerHTML),
    );
}

test('refusals point to controls, and leave the names of files alone', () => {
  for (const [said, shown] of Object.entries({
    "line 2: “Cube” is locked; 'unlock #3' frees it": '“Cube” is locked. Unlock it under Objects.',
    "there is no object #9; 'list' shows them all": 'There is no object #9.',
    "no view of dunes was found: the land has none; try 'dunes'":
      'No view of dunes was found: the land has none.',
    'high, 5 m, is under low, 9 m; give both to move the land':
      'The highest ground, 5 m, cannot lie under the lowest, 9 m.',
    'my hills.tif: the file is truncated': 'my hills.tif: the file is truncated.',
    "walk.muse: line 1: there is no object #9; 'list' shows them all":
      "walk.muse: line 1: there is no object #9; 'list' shows them all",
  }))
    expect(plain(said)).toBe(shown);
});

test('Help leads to the tour, values have units, and refusals name the control', async ({ studio, page }) => {
  await studio.open('', SMALL);
  const tour = tourOf(page);
  await expect(tour).toBeHidden();
  await button(page, 'Help').click();
  await button(page, 'Take the tour').click();
  await expect(button(page, 'Next')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(tour).toContainText('2 of 5');
  await page.keyboard.press('Escape');
  await expect(tour).toBeHidden();

  await studio.run('add cube at 25.932518 900 0 size=120');
  await button(page, 'Attributes').click();
  await expect(page.getByLabel('East (X)')).toHaveValue('25.9 m');
  await expect(await type(page, 'Width', '0.2 km')).toHaveValue('200 m');
  await studio.run('lock #3');
  await type(page, 'East (X)', '5');
  await expect(page.getByRole('alert')).toHaveText('“Cube” is locked. Unlock it under Objects.');

  await button(page, 'Edit').click();
  expect(await faultyControls(page)).toEqual([]);
  await button(page, 'Material Lab').click();
  await button(page, 'Cap snow').click();
  await expect(page.getByLabel('Snow line, typed')).toHaveValue(/^\d+ m$/);
  await expect(await type(page, 'Opacity, typed', '60')).toHaveValue('60%');
  await type(page, 'Snow line, typed', 'lofty');
  await expect(page.getByRole('alert').last()).toHaveText(
    'Snow line cannot be “lofty”. Type an altitude, such as 1400 m.',
  );
});

test('the tour offers itself on the first visit alone, and the keyboard goes through it @long', async ({
  studio,
  page,
}) => {
  studio.isNewcomer = true;
  await studio.open('', []);
  const tour = tourOf(page);
  for (let step = 1; step <= 5; step++) {
    await expect(tour).toContainText(`${step} of 5`);
    await expect(tour).toBeInViewport({ ratio: 1 });
    if (step === 2)
      expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
    await page.keyboard.press('Enter');
  }
  await expect(tour).toBeHidden();
  await expect(page.locator('main > canvas')).toBeFocused();
  await studio.visit(page.url());
  await button(page, 'Help').click();
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('commands are named and in sight on a laptop, a desktop and a tablet @long', async ({
  studio,
  page,
}) => {
  await studio.open('', [...SMALL, '-e', 'add cube', '-e', 'add sphere']);
  await studio.run('select #3 #4');
  await expect(button(page, 'Hollow out')).toHaveText('Hollow out');
  for (const [width, height] of [
    [1024, 768],
    [1280, 720],
    [1920, 1080],
    [768, 1024],
  ] as const) {
    await page.setViewportSize({ width, height });
    for (const palette of ['Create', 'Draw', 'Edit', 'Sky & Fog']) {
      await button(page, palette).click();
      await expect.poll(() => faultyControls(page), { message: `${palette} at ${width}` }).toEqual([]);
    }
  }
});

test('a level reads as the altitude that it means, and the chart’s handles never meet @long', async ({
  studio,
  page,
}) => {
  await studio.open('', SMALL);
  await button(page, 'Edit').click();
  await studio.run('water level=0.99');
  const shown = parseFloat(await page.getByLabel('Water level, typed').inputValue());
  expect(shown).toBeCloseTo(Number(await studio.run('get water at 0 0')), -0.5);
  await button(page, 'Material Lab').click();
  const handles = page.locator('figure').getByRole('slider');
  await expect(handles).toHaveCount(3);
  for (const edges of ['cap_from=-0.2 cap_to=-0.2 cap_slope=0', 'cap_from=-0.2 cap_to=-0.2 cap_slope=90']) {
    await studio.run(`material ${edges}`);
    const [from, to, slope] = await Promise.all([0, 1, 2].map((index) => studio.box(handles.nth(index))));
    if (!from || !to || !slope) throw new Error('a handle is missing');
    expect(from.x + from.width).toBeLessThan(to.x);
    expect(from.y + from.height).toBeLessThanOrEqual(slope.y);
  }
  await button(page, 'Cap snow').click();
  await expect(await type(page, 'Snow line, typed', '900')).toHaveValue('900 m');
  await expect(handles.first()).toHaveText('900 m');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test('a link opens with the picture alone, and a finger looks round @long', async ({
    studio,
    page,
    context,
  }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    studio.isNewcomer = true;
    await studio.open('', SMALL);
    await button(page, 'File').tap();
    await button(page, 'Link').tap();
    await expect(page.getByText('Link copied')).toBeVisible();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await studio.visit((await studio.serve()) + new URL(link).hash);
    await expect(page.getByText('Drag to look round')).toBeVisible();
    await expect(tourOf(page)).toBeHidden();
    expect(await studio.box()).toEqual({ x: 0, y: 0, width: 390, height: 700 });

    const heading = await studio.run('get camera.heading');
    const finger = await context.newCDPSession(page);
    for (const [type, x] of [
      ['touchStart', 100],
      ['touchMove', 140],
      ['touchMove', 180],
    ] as const)
      await finger.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y: 300 }] });
    await finger.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect.poll(() => studio.run('get camera.heading')).not.toBe(heading);
    await button(page, 'Show controls').tap();
    await expect(button(page, 'Sky & Fog')).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});
