import { expect } from '@playwright/test';
import { test } from './studio';

type Camera = Record<'x' | 'y' | 'z' | 'heading', number>;

test('a double click stands there, and keys, pointer and stick walk on at eye height @long', async ({
  studio,
  page,
}) => {
  await studio.open('?compat=1', ['-e', 'terrain resolution=129', '-e', 'plants off', '-e', 'water off']);
  const camera = async () => (await studio.run('get camera')) as Camera;
  const clearance = async ({ x, y, z }: Camera) => y - Number(await studio.run(`get height at ${x} ${z}`));
  const distanceFrom = (start: Camera) => async () =>
    camera().then(({ x, z }) => Math.hypot(x - start.x, z - start.z));
  const aloft = await camera();

  const { x, y, width, height } = await studio.box();
  await page.mouse.dblclick(x + width * 0.5, y + height * 0.85);
  await expect.poll(async () => clearance(await camera())).toBeCloseTo(1.7, 2);
  const start = await camera();

  await page.getByRole('button', { name: 'Walk', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Stop walking' })).toBeVisible();
  await page.locator('#console').pressSequentially('wasd');
  await expect(page.locator('#console')).toHaveValue('wasd');
  expect(await camera()).toEqual(start);

  await studio.drag([
    [0.5, 0.5],
    [0.6, 0.5],
  ]);
  expect(await distanceFrom(start)()).toBe(0);
  expect((await camera()).heading).not.toBe(start.heading);
  await page.keyboard.down('w');
  await expect.poll(distanceFrom(start)).toBeGreaterThan(2);
  await page.keyboard.up('w');
  await studio.hold([[0.5, 0.02]], page.getByRole('img', { name: 'Joystick' }));
  await expect.poll(distanceFrom(await camera())).toBeGreaterThan(4);
  await page.mouse.up();

  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Stop walking' })).toBeHidden();
  expect(await clearance(await camera())).toBeCloseTo(1.7, 2);
  // The double click was the only step.
  await studio.run('undo');
  expect(await camera()).toEqual(aloft);
});
