import { readFileSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { SMALL, chooseFiles, difference, share, test } from './studio';

test('a slider previews while it is held, and its drag is one undo step', async ({ studio, page }) => {
  await studio.open('', ['-e', 'terrain resolution=513', '-e', 'plants off']);
  const before = await studio.picture();
  const document = await studio.run('document');
  await studio.hold(
    [
      [0.5, 0.5],
      [0.4, 0.5],
      [0.25, 0.5],
    ],
    page.getByRole('slider', { name: 'Height' }),
  );
  const preview = await studio.picture();
  await page.mouse.up();
  const refined = await studio.picture();
  expect(difference(preview, refined)).toBeGreaterThan(0.2);
  expect(difference(preview, refined)).toBeLessThan(difference(before, refined) / 3);
  await page.keyboard.press('Control+z');
  expect(await studio.run('document')).toEqual(document);
});

test('mouse, wheel, keys and fingers move the camera', async ({ studio, page }) => {
  await studio.open();
  const { x, y } = await studio.box();
  const pinch = async () => {
    const fingers = await page.context().newCDPSession(page);
    for (const [type, spread] of [
      ['touchStart', 20],
      ['touchMove', 50],
      ['touchMove', 80],
    ] as const) {
      const touchPoints = [-1, 1].map((side) => ({ x: x + 200 + side * spread, y: y + 150, id: side + 1 }));
      await fingers.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await fingers.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  const moves: [string, () => Promise<unknown>][] = [
    [
      'heading',
      () =>
        studio.drag([
          [0.5, 0.5],
          [0.6, 0.5],
        ]),
    ],
    ['reach', () => page.mouse.wheel(0, -200)],
    ['pitch', () => page.keyboard.press('ArrowUp')],
    ['y', () => page.keyboard.press('Shift+ArrowUp')],
    ['reach', pinch],
    [
      'heading',
      () =>
        studio.drag(
          [
            [0.5, 0.5],
            [0.8, 0.5],
          ],
          page.getByRole('button', { name: 'Orbit', exact: true }),
        ),
    ],
  ];
  for (const [name, move] of moves) {
    const before = await studio.run(`get camera.${name}`);
    await move();
    await expect.poll(() => studio.run(`get camera.${name}`), { message: name }).not.toBe(before);
  }
});

test('a brush paints where its ring lies; Cancel takes it back and Apply keeps it', async ({
  studio,
  page,
}) => {
  await studio.open();
  const document = await studio.run('document');
  for (const ending of ['Cancel', 'Apply']) {
    await page.getByRole('button', { name: 'Terrain Lab' }).click();
    await page.getByText('Brushes', { exact: true }).click();
    await page.getByRole('button', { name: 'Raise' }).click();
    await expect(page.getByLabel('Grow valleys')).toBeChecked();
    if (ending === 'Apply') await page.getByLabel('Grow valleys').uncheck();
    const before = await studio.picture();
    await studio.drag([
      [0.3, 0.8],
      [0.5, 0.75],
      [0.7, 0.8],
    ]);
    const ring = page.locator('polygon');
    expect(await ring.evaluate((ring: SVGPolygonElement) => ring.isPointInFill({ x: 0.7, y: 0.8 }))).toBe(
      true,
    );
    expect(difference(before, await studio.picture())).toBeGreaterThan(1);
    const stage = ending === 'Apply' ? 'Fine strokes' : 'Rough strokes';
    await expect(page.getByRole('button', { name: `${stage} 1 stroke` })).toBeVisible();
    await page.getByRole('button', { name: ending }).click();
    if (ending === 'Apply') {
      expect(JSON.stringify(await studio.run('document')).match(/"raise"/g)).toHaveLength(1);
      await studio.run('undo');
    }
    expect(await studio.run('document')).toEqual(document);
  }
});

test('the presets, the sun dome, the clock and the console change the picture @long', async ({
  studio,
  page,
}) => {
  await studio.open();
  await page.getByRole('button', { name: 'Red Canyon' }).click();
  expect(share(await studio.picture(), [0.6, 1], (red, green) => red > green + 10)).toBeGreaterThan(0.5);

  await page.getByRole('button', { name: 'Sky & Fog' }).click();
  await studio.drag(
    [
      [0.5, 0.5],
      [0.65, 0.5],
    ],
    page.getByRole('button', { name: 'Sun dome' }),
  );
  expect(await studio.run('get sky.sun_elevation')).toBeGreaterThan(50);
  expect(await studio.run('get sky.preset')).toBe('custom');

  const still = await studio.picture();
  await page.getByRole('button', { name: 'Play' }).click();
  await page.waitForTimeout(1500);
  await page.getByRole('button', { name: 'Pause' }).click();
  expect(await studio.run('get time.seconds')).toBeGreaterThan(0);
  expect(difference(still, await studio.picture())).toBeGreaterThan(0.05);

  const console = page.getByRole('textbox', { name: 'Console' });
  await console.fill('skyy <b>dusk');
  await console.press('Enter');
  await expect(page.getByRole('log')).toContainText(/skyy <b>dusk.*did you mean 'sky'/s);

  await console.blur();
  await page.keyboard.press('/');
  await page.keyboard.type('a starry night, zeppelins\n');
  await expect(page.getByRole('log')).toContainText(/Made it night.*not understood: 'zeppelins'/s);
  expect(await studio.run('get sky.preset')).toBe('night');
});

test('Views shows other places to stand, and a look and a sky are one click each', async ({
  studio,
  page,
}) => {
  await studio.open('', SMALL);
  const before = await studio.run('document');
  await page.getByRole('button', { name: 'Views' }).click();
  const dialog = page.getByRole('dialog', { name: 'Views' });
  await expect(dialog).toHaveAttribute('aria-busy', 'false', { timeout: 120_000 });
  const pictures = await dialog
    .locator('canvas')
    .evaluateAll((all: HTMLCanvasElement[]) => all.map((canvas) => canvas.toDataURL()));
  expect(new Set(pictures).size).toBeGreaterThanOrEqual(4);
  expect(await studio.run('document')).toEqual(before);
  const eye = await studio.run('get camera.x');
  await dialog.locator('canvas').nth(1).click();
  await expect(dialog).toBeHidden();
  await expect.poll(() => studio.run('get camera.x')).not.toBe(eye);

  await page.getByRole('button', { name: 'Sky & Fog' }).click();
  await page.getByRole('button', { name: 'Storm', exact: true }).click();
  await expect.poll(() => studio.run('get sky.rain')).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Looks' }).click();
  await page.getByRole('button', { name: 'Monochrome' }).click();
  await expect.poll(() => studio.run('get tone.look')).toBe('monochrome');
  expect(share(await studio.picture(), [0, 1], (red, _, blue) => Math.abs(red - blue) < 3)).toBeGreaterThan(
    0.95,
  );
});

test('files are dropped, refused, saved and reopened, and a crash loses nothing', async ({
  studio,
  page,
}, info) => {
  await studio.open();
  const heights = new PNG({ width: 150, height: 130 });
  heights.data.forEach(
    (_, index) => (heights.data[index] = index % 4 === 3 ? 255 : Math.floor(index / 4) % 150),
  );
  const drop = async (name: string, bytes: Buffer) => {
    const transfer = await page.evaluateHandle(
      ({ name, bytes }) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      { name, bytes: [...bytes] },
    );
    await page.dispatchEvent('main > canvas', 'drop', { dataTransfer: transfer });
  };
  await drop('ramp.png', PNG.sync.write(heights));
  await expect(page.getByText('imported ramp.png: 150x130')).toBeVisible();
  const imported = await studio.run('document');
  await drop('<i>cut.png', PNG.sync.write(heights).subarray(0, 60));
  await expect(page.getByRole('alert')).toContainText(/<i>cut.png.*truncated/);
  expect(await studio.run('document')).toEqual(imported);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  const path = info.outputPath('ramp.burysu');
  writeFileSync(path, readFileSync(await (await download).path()));
  await studio.run('terrain plains');
  await chooseFiles(page, 'Open', path);
  await expect.poll(() => studio.run('document')).toEqual(imported);

  await studio.run('sky dusk');
  const unsaved = await studio.run('document');
  await page.reload();
  await page.getByRole('button', { name: 'Restore' }).click();
  await expect.poll(() => studio.run('document')).toEqual(unsaved);
});

test('every palette and Lab passes axe @long', async ({ studio, page }) => {
  await studio.open('', SMALL);
  for (const step of [
    'Create',
    'Cube',
    'Objects',
    'Terrain Lab',
    'Drainage',
    'New mask',
    'Cancel',
    'Edit',
    'Material Lab',
    'Add a layer',
    'Cancel',
    'Plants Lab',
    'Cancel',
    'Sky & Fog',
    'Sky Lab',
    'Cancel',
    'Views',
    'Close',
    'Help',
    'Close',
    'Recent scenes',
    'Close',
    'Render',
  ]) {
    await page.getByRole('button', { name: step, exact: true }).click();
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${step}: ${id} ${nodes[0]?.html}`)).toEqual([]);
  }
});

test('without WebGPU the page says why and what to do', async ({ studio, page }) => {
  await page.addInitScript('delete Navigator.prototype.gpu');
  await page.goto(await studio.serve());
  await expect(page.getByRole('alert')).toContainText(/no WebGPU.*Use a current/s);
});

test('fields read altitudes and lengths as they are typed, or say why not @long', async ({
  studio,
  page,
}) => {
  await studio.open();
  const type = async (field: string, text: string) => {
    const input = page.getByLabel(field, { exact: true });
    await input.fill(text);
    await input.press('Enter');
    await studio.idle();
    return input;
  };
  await page.getByRole('button', { name: 'Terrain Lab' }).click();
  await page.getByText('Land', { exact: true }).click();
  await type('Highest', '2.4 km');
  await expect(await type('Lowest', '−40')).toHaveValue('-40 m');
  expect(await studio.run('get terrain.high')).toBeCloseTo(2400, 1);

  await page.getByText('Water', { exact: true }).click();
  for (const [text, shown] of Object.entries({ '2000': '2000 m', '1,200 m': '1200 m', '1 km': '1000 m' }))
    await expect(await type('Water level, typed', text)).toHaveValue(shown);

  await page.getByText('Brushes', { exact: true }).click();
  for (const [text, shown] of Object.entries({ '1,200 m': '1200 m', '30': '30 m', '1 km': '1000 m' }))
    await expect(await type('Radius, typed', text)).toHaveValue(shown);
  await expect(await type('Radius, typed', '2 kg')).toHaveValue('1000 m');
  await expect(page.getByText('Radius cannot be “2 kg”')).toBeVisible();
});
