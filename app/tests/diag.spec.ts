import { expect } from '@playwright/test';
import { test } from './studio';

test('diag.html passes a sound driver, and names the faults of a broken one', async ({
  studio,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(`${await studio.serve()}diag.html?compat=1`);
  await expect(page.getByRole('status')).toHaveText('34 of 34 checks passed', { timeout: 120_000 });
  await page.getByRole('button', { name: 'Copy the report' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toContain('Mode: compatibility');
  expect(report.match(/: [\d.]+ ms/g)).toHaveLength(4);

  // The two faults that are reported of the Pi: dropped draws, and uniforms that go wrong after some slot.
  await page.addInitScript(() => {
    GPURenderPassEncoder.prototype.drawIndexedIndirect = () => undefined;
    const { writeBuffer } = GPUQueue.prototype;
    GPUQueue.prototype.writeBuffer = function (buffer, offset, data) {
      const isCut = buffer.usage & GPUBufferUsage.UNIFORM && buffer.size > 64;
      return writeBuffer.call(this, buffer, offset, data, 0, isCut ? 16 : undefined);
    };
  });
  await page.reload();
  await expect(page.getByRole('listitem')).toHaveCount(34, { timeout: 120_000 });
  expect((await page.getByLabel('Report').inputValue()).match(/(?<=FAIL )[^:]+/g)).toEqual([
    'Uniform of 64 slots',
    'Indexed array in a uniform',
    'Indirect draw',
    'Indirect draw counted by a kernel',
  ]);
});
