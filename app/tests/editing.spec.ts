import { expect } from '@playwright/test';
import { SMALL, asArguments, button, test, type Studio } from './studio';

async function lookRound(studio: Studio) {
  const before = await studio.run('get camera');
  await studio.drag(
    [
      [0.6, 0.2],
      [0.7, 0.22],
    ],
    undefined,
    false,
  );
  await studio.page.mouse.wheel(0, -100);
  await expect.poll(() => studio.run('get camera.reach')).not.toBe(Object(before).reach);
  return studio.run('get camera');
}

test('looking round is no edit, and Stop stops the work and keeps the view', async ({ studio, page }) => {
  await studio.open('', SMALL);
  await lookRound(studio);
  await expect(button(page, 'Undo')).toBeDisabled();
  await studio.run('sky haze=3');
  await button(page, 'Undo').click();
  await button(page, 'Top').click();
  let view = await lookRound(studio);
  await button(page, 'Redo').click();
  await expect.poll(() => studio.run('get sky.haze')).toBe(3);
  expect(await studio.run('get camera')).toEqual(view);

  await studio.idle();
  await studio.run('terrain resolution=4097');
  await expect(page.getByRole('progressbar', { name: /valleys|rivers/ })).toBeVisible();
  await studio.run('sky haze=2');
  view = await lookRound(studio);
  await button(page, 'Stop').click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  expect([await studio.run('get terrain.resolution'), await studio.run('get sky.haze')]).toEqual([129, 2]);
  expect(await studio.run('get camera')).toEqual(view);
});

test('keys that are pressed in a field or a dialog leave the selection alone', async ({ studio, page }) => {
  await studio.open('', SMALL);
  await button(page, 'Cube').click();
  await button(page, 'Attributes').click();
  const expectCube = async (where: string) =>
    expect(JSON.stringify(await studio.run('list')), where).toContain('Cube');
  const fields = await page.locator('input, select').filter({ visible: true }).all();
  expect(fields.length).toBeGreaterThan(15);
  for (const field of fields) {
    await field.focus();
    await page.keyboard.press('Home');
    await page.keyboard.press('Backspace');
    await expectCube(await field.evaluate((element) => element.outerHTML));
  }
  const document = await studio.run('document');
  await button(page, 'Help').click();
  await expect(page.getByRole('dialog', { name: 'Help' })).toBeVisible();
  await page.evaluate('document.activeElement.blur()');
  for (const key of ['Backspace', 'g', 'Control+d', 'Escape']) await page.keyboard.press(key);
  expect([await studio.run('document'), await studio.run('select')]).toEqual([document, [3]]);

  await page.locator('main > canvas').focus();
  await page.keyboard.press('Backspace');
  await expect.poll(async () => JSON.stringify(await studio.run('list'))).not.toContain('Cube');
});

test('a boolean group is picked, dragged, turned, scaled, dropped and copied as one @long', async ({
  studio,
  page,
}) => {
  await studio.open('', [
    ...SMALL,
    ...asArguments([
      'camera x=0 y=3300 z=500 heading=0 pitch=-30',
      'add cube at 0 3000 0 size=150 heading=0',
      'add sphere at 60 3060 60 size=120',
      'combine #3 #4',
      'select none',
    ]),
  ]);
  const number = async (path: string) => Number(await studio.run(`get ${path}`));
  const place = async (id: number) =>
    Promise.all(['x', 'y', 'z', 'heading', 'width'].map((name) => number(`#${id}.${name}`)));
  /** The cut lies at the same corner of the block, and is as large beside it. */
  const expectWhole = async (block: number, cut: number) => {
    const [[x = 0, y = 0, z = 0, heading = 0, width = 0], [cutX = 0, cutY = 0, cutZ = 0, , cutWidth = 0]] = [
      await place(block),
      await place(cut),
    ];
    const [cos, sin] = [Math.cos((heading * Math.PI) / 180), Math.sin((heading * Math.PI) / 180)];
    const [east, south] = [cutX - x, cutZ - z];
    const shares = [east * cos + south * sin, cutY - y, south * cos - east * sin, cutWidth / 2];
    for (const metres of shares) expect(metres / width).toBeCloseTo(0.4, 2);
  };
  const changes = async (path: string, act: () => Promise<unknown>) => {
    const before = await number(path);
    await act();
    await expect.poll(() => number(path)).not.toBe(before);
    await studio.idle();
    await expectWhole(3, 4);
  };

  await changes('#3.x', () =>
    studio.drag([
      [0.47, 0.55],
      [0.44, 0.55],
      [0.4, 0.55],
    ]),
  );
  expect(await studio.run('select')).toEqual([3, 4]);

  // The level ring has its points at equal angles, so the pointer is taken along it through a known one.
  await page.keyboard.press('e');
  const box = await studio.box();
  const path = await page.locator('.axis-1 .reach').getAttribute('d');
  const ring = Array.from(path?.matchAll(/([\d.]+),([\d.]+)/g) ?? [], ([, x, y]): [number, number] => [
    Number(x) / box.width,
    Number(y) / box.height,
  ]);
  const from = ring.length / 8;
  const stride = ring.length / 8;
  await changes('#3.heading', () => studio.drag(ring.slice(from, from + stride + 1)));
  expect(Math.abs((((await number('#3.heading')) + 180) % 360) - 180)).toBeCloseTo(45, -0.5);

  await page.keyboard.press('r');
  await changes('#3.width', () =>
    studio.drag(
      [
        [0.5, 0.5],
        [2, -1],
      ],
      page.locator('.grip rect').last(),
    ),
  );
  await button(page, 'Attributes').click();
  await changes('#3.z', async () => {
    await page.getByRole('textbox', { name: 'South (Z)' }).fill('-40');
    await page.keyboard.press('Enter');
  });
  await changes('#3.y', () => button(page, 'Drop to ground').click());

  await button(page, 'Duplicate').click();
  await expect.poll(() => studio.run('select')).toEqual([5, 6]);
  await expectWhole(5, 6);
  expect(await number('#6.group')).not.toBe(await number('#4.group'));
  await button(page, 'Take apart').click();
  await expect.poll(() => studio.run('get #6.role')).toBe('neutral');

  for (const selection of [[3, 4], [3]]) {
    await button(page, '#3 Cube').click();
    await expect.poll(() => studio.run('select')).toEqual(selection);
  }
});
