// The Labs' lists of stages, masks, material layers and species, worked with the mouse and the keyboard.
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import type { ItemEntry } from '../src/generated/api';
import { asArguments, button, difference, test, type Studio } from './studio';

const BARE = [
  'terrain resolution=129',
  'plants off',
  'water off',
  'rivers off',
  'sky cloud_coverage=0 sun_elevation=60',
];

const row = (page: Page, name: string) => page.locator('li [aria-expanded]').filter({ hasText: name });

function open(studio: Studio, ...lines: string[]) {
  return studio.open('?present=readback', asArguments([...BARE, ...lines]));
}

async function add(page: Page, menu: string, kind: string) {
  await button(page, menu).last().click();
  await button(page, new RegExp(`^${kind} .*\\.$`)).click();
}

async function type(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).last().fill(text);
  await page.keyboard.press('Enter');
}

async function namesIn(studio: Studio, list: string): Promise<string[]> {
  await studio.idle();
  return ((await studio.run(`list ${list}`)) as unknown as ItemEntry[]).map(({ name }) => name);
}

/** How far two pictures differ in their left and in their right third. */
function sideDifferences(one: PNG, other: PNG) {
  const width = Math.floor(one.width / 3);
  const third = (picture: PNG, left: number) => {
    const part = new PNG({ width, height: picture.height });
    PNG.bitblt(picture, part, left, 0, width, picture.height, 0, 0);
    return part;
  };
  const at = (left: number) => difference(third(one, left), third(other, left));
  return { west: at(0), east: at(one.width - width) };
}

test('a stage is added, masked by painting and moved, a layer is painted, and all is undone @long', async ({
  studio,
  page,
}) => {
  // From straight above, with north up, the picture's left and right thirds hold these two meridians.
  await open(studio, 'camera x=0 y=9000 z=0 heading=0 pitch=-89 lens=35');
  const heightsAt = async (x: number) => {
    await studio.idle();
    const heights = [];
    for (const z of [-1200, -600, 0, 600, 1200])
      heights.push(Number(await studio.run(`get height at ${x} ${z}`)));
    return heights;
  };
  const heights = async () => ({ west: await heightsAt(-2600), east: await heightsAt(2600) });
  const paintAt = async (across: number) => {
    await type(page, 'Brush radius, typed', '1 km');
    await studio.drag([
      [across, 0.2],
      [across, 0.5],
      [across, 0.8],
    ]);
  };
  const document = await studio.run('document');
  const original = await heights();

  await button(page, 'Terrain Lab').click();
  const bare = await studio.frame();
  await add(page, 'Add a stage', 'Terrace');
  await expect(row(page, 'Terrace')).toHaveAttribute('aria-expanded', 'true');
  expect((await heights()).east).not.toEqual(original.east);

  await add(page, 'New mask', 'Painted');
  await expect(button(page, 'Paint')).toHaveAttribute('aria-pressed', 'true');
  expect(await heights()).toEqual(original);
  await paintAt(0.18);
  const masked = await heights();
  expect(masked.west).not.toEqual(original.west);
  expect(masked.east).toEqual(original.east);

  // The mask's tint goes when its editor closes, and so does its brush.
  const tinted = await studio.frame();
  await button(page, 'Edit the mask').click();
  await expect(page.locator('main > canvas')).not.toHaveClass(/painting/);
  const terraced = await studio.frame();
  expect(sideDifferences(tinted, terraced).west).toBeGreaterThan(3);
  expect(sideDifferences(bare, terraced).west).toBeGreaterThan(0.5);
  expect(sideDifferences(bare, terraced).east).toBeLessThan(0.1);

  const stages = await namesIn(studio, 'stages');
  await row(page, 'Terrace').click();
  await button(page, 'Move Terrace').hover();
  await page.mouse.down();
  const { x, y } = await studio.box(row(page, 'Gullies'));
  await page.mouse.move(x + 100, y + 2, { steps: 3 });
  await page.mouse.up();
  expect((await namesIn(studio, 'stages')).indexOf('Terrace')).toBe(stages.indexOf('Gullies'));
  const moved = await heights();
  expect(moved.west).not.toEqual(masked.west);
  await button(page, 'Apply').click();

  await button(page, 'Edit').click();
  await button(page, 'Material Lab').click();
  const unpainted = await studio.frame();
  await button(page, 'Add a layer').click();
  await page.getByLabel('Colour', { exact: true }).fill('#e010e0');
  await button(page, 'Paint').click();
  await paintAt(0.82);
  const painted = sideDifferences(unpainted, await studio.frame());
  expect(painted.east).toBeGreaterThan(3);
  expect(painted.west).toBeLessThan(0.1);
  expect(await heights()).toEqual(moved);

  // Inside a Lab each gesture is a step: the stroke, the colour and the layer. An applied Lab is one.
  for (let step = 0; step < 3; step++) await button(page, 'Undo').click();
  await expect(button(page, 'Undo')).toBeDisabled();
  await button(page, 'Apply').click();
  await button(page, 'Undo').click();
  expect(await heights()).toEqual(original);
  expect(await studio.run('document')).toEqual(document);
  await button(page, 'Terrain Lab').click();
  expect(difference(bare, await studio.frame())).toBeLessThan(0.05);
});

test('the stages of an extra terrain are worked from the keyboard, and names stay text @long', async ({
  studio,
  page,
}) => {
  await open(studio);
  const main = await studio.run('list stages');
  await button(page, 'Terrain').click();
  await button(page, 'Edit land').click();
  const list = `#${await studio.run('select')} stages`;
  const count = (await namesIn(studio, list)).length;

  await button(page, 'Add a stage').press('Enter');
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(row(page, 'Drainage 2')).toBeFocused();
  await type(page, 'The stage’s name', '<b>Old "rivers"');
  await type(page, 'Amount, typed', '0');
  await expect(row(page, '<b>Old "rivers"')).toContainText('no effect');

  await button(page, 'Move <b>Old "rivers"').focus();
  for (const [key, position] of [
    ['ArrowUp', count - 1],
    ['ArrowUp', count - 2],
    ['ArrowDown', count - 1],
  ] as const) {
    await page.keyboard.press(key);
    expect((await namesIn(studio, list)).indexOf('<b>Old "rivers"')).toBe(position);
  }
  await button(page, 'Bypass <b>Old "rivers"').press('Enter');
  await button(page, 'Duplicate').press('Enter');
  await expect(row(page, 'Drainage 2')).toContainText('bypassed');
  await button(page, 'Remove the stage').press('Enter');
  expect(await namesIn(studio, list)).toHaveLength(count + 1);
  expect(await studio.run('list stages')).toEqual(main);
});

test('the mask editor keeps ranges in order, offers no circle, and detaches a mask to remove it @long', async ({
  studio,
  page,
}) => {
  await open(studio, 'terrain mountains', 'add mask slope to=40', 'gullies amount=0.5 mask=@slope');
  await studio.run('add layer count=5 mask=@slope');
  await studio.run('select none');
  await button(page, 'Edit').click();
  await button(page, 'Plants Lab').click();
  await page.getByLabel('Mask', { exact: true }).selectOption('Slope');
  await button(page, 'Edit the mask').click();
  await type(page, 'From, typed', '55°');
  await expect(page.getByLabel('To, typed')).toHaveValue('55°');

  await add(page, 'New mask', 'Image');
  const editor = page.getByRole('group', { name: 'Mask Image' });
  await expect(editor.getByLabel('Combine with').locator('option')).toHaveText(['None']);
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose').click();
  const image = new PNG({ width: 8, height: 8 });
  image.data.fill(255);
  await (
    await chooser
  ).setFiles({ name: 'my "field".png', mimeType: 'image/png', buffer: PNG.sync.write(image) });
  await expect(button(page, 'my "field".png')).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);

  await button(page, 'Back to Slope').click();
  const document = await studio.run('document');
  await button(page, 'Remove the mask').click();
  await expect(page.getByRole('dialog')).toContainText(/Gullies, Wild plants and \w+/);
  await button(page, 'Detach and remove').click();
  await expect.poll(() => namesIn(studio, 'masks')).toEqual(['Image']);
  await button(page, 'Undo').click();
  expect(await studio.run('document')).toEqual(document);
});

test('the Plants Lab sets the season, and names a species within a mask @long', async ({ studio, page }) => {
  await open(studio, 'species oak off');
  await button(page, 'Edit').click();
  await button(page, 'Plants Lab').click();
  await page.getByLabel('Season').selectOption('Autumn');
  await add(page, 'Add a species', 'Birch');
  await type(page, 'Amount, typed', '0.8');
  await add(page, 'New mask', 'Aspect');
  await expect(row(page, 'Birch')).toContainText('80%, mask: Aspect');
  await expect(row(page, 'Oak')).toContainText('none');
  await button(page, 'Apply').click();
  expect(await namesIn(studio, 'species')).toEqual(['Oak', 'Birch']);
  expect(await studio.run('get plants.season')).toBe('autumn');
  await button(page, 'Undo').click();
  expect(await namesIn(studio, 'species')).toEqual(['Oak']);
});

test('no control is cut off in a small window or on a phone @long', async ({ studio, page }) => {
  await open(studio, 'water level=shallow');
  const cutOff = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('button, input, select')]
        // The presets are a strip that scrolls, and so is a phone's whole page.
        .filter((control) => control.checkVisibility() && !control.matches('.preset'))
        .filter((control) => {
          if (innerWidth < 720) scrollBy(0, control.getBoundingClientRect().top - innerHeight / 2);
          const { left, right, top, bottom } = control.getBoundingClientRect();
          const places = [
            [left + 2, (top + bottom) / 2],
            [right - 2, (top + bottom) / 2],
            [(left + right) / 2, bottom - 2],
          ] as const;
          return !places.every(([x, y]) => control.contains(document.elementFromPoint(x, y)));
        })
        .map((control) => control.ariaLabel ?? control.textContent),
    );
  for (const size of [
    { width: 1000, height: 560 },
    { width: 390, height: 844 },
  ]) {
    await page.setViewportSize(size);
    for (const palette of ['Create', 'Draw', 'Edit', 'Sky & Fog']) {
      await button(page, palette).click();
      expect(await cutOff(), `${palette} at ${size.width}`).toEqual([]);
    }
  }
});
