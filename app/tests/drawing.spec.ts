import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { button, test } from './studio';

type Points = { x: number; z: number; altitude: number | null }[];

test('features are sketched and clicked on the map, and changed by their handles', async ({
  studio,
  page,
}) => {
  const land = 'terrain resolution=129 size=4000 height=500';
  await studio.open('?compat=1', ['-e', land, '-e', 'plants off', '-e', 'water off']);
  const heading = (name: string) => expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
  const points = async (id: number) => (await studio.run(`get #${id}.points`)) as unknown as Points;
  await button(page, 'Draw').click();
  await button(page, 'Map').click();
  await expect(page.getByRole('img', { name: 'Scale bar' })).toBeVisible();
  await studio.idle();
  const box = await studio.box();
  const metresPerPixel = 4000 / box.height;
  const pixel = (x: number, z: number) =>
    [box.x + box.width / 2 + x / metresPerPixel, box.y + box.height / 2 + z / metresPerPixel] as const;

  await button(page, 'Ridge').click();
  await page.mouse.move(...pixel(-1500, -1000));
  await page.mouse.down();
  await page.mouse.move(...pixel(0, -1400), { steps: 8 });
  await page.mouse.move(...pixel(1500, -1000), { steps: 8 });
  await page.mouse.up();
  await heading('Ridge');
  // The terrain and the sea came before it.
  const ridge = 3;
  const drawn = await points(ridge);
  expect(drawn).toHaveLength(3);
  expect(Math.hypot(drawn[1]?.x ?? NaN, (drawn[1]?.z ?? NaN) + 1400)).toBeLessThan(2 * metresPerPixel);
  await expect(page.getByText(/^3\.\d\d km long$/)).toBeVisible();

  await button(page, 'Point 2').click();
  await studio.drag(
    [
      [0.5, 0.5],
      [0.5, 1],
      [0.5, 2],
    ],
    button(page, 'Height handle'),
  );
  expect((await points(ridge))[1]?.altitude).toBeLessThan(Number(await studio.run(`get #${ridge}.altitude`)));
  await studio.run('undo');
  expect(await points(ridge)).toEqual(drawn);
  await button(page, 'Point 1').press('ArrowLeft');
  expect((await points(ridge))[0]?.x).toBeCloseTo((drawn[0]?.x ?? NaN) - 4 * metresPerPixel, -1);
  await button(page, 'Insert after point 1').click();
  await expect(button(page, 'Point 4')).toBeVisible();
  await button(page, 'Point 2').press('Delete');
  await expect(button(page, 'Point 4')).toBeHidden();
  const { violations } = await new AxeBuilder({ page })
    .include('main')
    .include('[aria-label=Drawing]')
    .analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);

  await button(page, 'Area').click();
  for (const x of [-1500, 0, 1500]) await page.mouse.click(...pixel(x, 0));
  await expect(page.locator('main').getByText(/^3\.\d\d km$|^2\.9\d km$/)).toBeVisible();
  await page.keyboard.press('Backspace');
  await page.mouse.dblclick(...pixel(0, 1500));
  await heading('Area');
  expect(await points(ridge + 1)).toHaveLength(3);
  await page.getByLabel('Grows only here').selectOption('birch');
  expect(await studio.run('species')).toMatchObject([
    { kind: 'birch', values: { amount: 0, mask: null } },
    { kind: 'birch', values: { amount: 0.9, mask: expect.any(Number) } },
  ]);
  await studio.run('undo');
  await page.mouse.click(...pixel(0, -1400));
  await heading('Ridge');

  await button(page, 'Lake').click();
  await page.mouse.move(...pixel(1200, 900));
  await page.mouse.down();
  await page.mouse.move(...pixel(1400, 900), { steps: 4 });
  await page.mouse.up();
  await heading('Lake');
  const level = Number(await studio.run('get water at 1200 900'));
  expect(level).toBeGreaterThan(Number(await studio.run('get height at 1200 900')));

  await button(page, 'Plants Lab').click();
  await page.getByLabel('Mask', { exact: true }).selectOption({ label: 'Area' });
  await expect(button(page, 'Edit the mask')).toBeVisible();
  expect(await studio.run(`get @${await studio.run('get plants.mask')}.of`)).toBe(ridge + 1);
});
