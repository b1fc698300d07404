// A material layer's pictures are decoded in a worker, and drawn within the low tier's rules.
import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { asArguments, share, test } from './studio';

test('a tiling picture shows its own colours from near by, and their mean from afar @long', async ({
  studio,
}, info) => {
  const image = new PNG({ width: 16, height: 16 });
  for (let pixel = 0; pixel < 256; pixel++) {
    image.data.set(pixel % 16 < 8 ? [255, 0, 0, 255] : [0, 0, 255, 255], pixel * 4);
  }
  const file = info.outputPath('stripes.png');
  writeFileSync(file, PNG.sync.write(image));
  const lines = [
    'terrain plains resolution=129 size=1000 height=0',
    'plants off',
    'water off',
    'sky cloud_coverage=0 sun_elevation=60',
    'camera top',
    'add mask copy name=all invert',
    `add material "${file}" name=stripes mask=@all tile=200`,
  ];
  await studio.open('?present=readback', asArguments(lines));
  const redAndBlue = async () => {
    const frame = await studio.frame();
    return [
      share(frame, [0, 1], (red, _, blue) => red > blue + 80),
      share(frame, [0, 1], (red, _, blue) => blue > red + 80),
    ];
  };
  expect(Math.min(...(await redAndBlue()))).toBeGreaterThan(0.2);
  await studio.run('material @stripes tile=0.1');
  expect(Math.max(...(await redAndBlue()))).toBe(0);
  expect(share(await studio.frame(), [0, 1], (red, green) => red > green + 80)).toBe(1);
});
