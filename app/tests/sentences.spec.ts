// What comes of a sentence in the page: the reply, where it is shown, and a model's part in it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, type Page } from '@playwright/test';
import { SMALL, test } from './studio';

async function type(page: Page, bar: '#prompt' | '#console', text: string) {
  await page.locator(bar).fill(text);
  await page.locator(bar).press('Enter');
  await expect(page.getByRole('log')).toContainText(text);
}

test('replies cover neither the picture, with its notices, nor any control @long', async ({
  studio,
  page,
}) => {
  // The bad address raises a notice.
  await studio.open('?compat=1&repl=nowhere', SMALL);
  const whole = await studio.box();
  for (const [bar, text] of [
    ['#prompt', 'two glass cones at dusk'],
    ['#console', 'help'],
  ] as const) {
    await type(page, bar, text);
    const covered = await page.getByRole('log').evaluate((log) => {
      const panel = log.parentElement ?? log;
      const { left, right, top, bottom } = panel.getBoundingClientRect();
      const others = [...document.querySelectorAll('button, input, canvas, [role=alert]')];
      return others
        .filter((other) => !panel.contains(other) && other.checkVisibility())
        .filter((other) => {
          const box = other.getBoundingClientRect();
          return box.left < right && box.right > left && box.top < bottom && box.bottom > top;
        })
        .map((other) => other.outerHTML);
    });
    expect(covered).toEqual([]);
  }

  // The click that closes the panel still does its own work.
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('log')).toBeHidden();
  await expect.poll(() => studio.run('list')).toHaveLength(2);
  expect(await studio.box()).toEqual(whole);
});

test('a reasoning model that refuses a temperature and thinks aloud is followed', async ({
  studio,
  page,
}) => {
  const actions = [{ topic: 'night', change: 'add', degree: 'normal', look: 'any' }];
  const content = `<think>They want {something} dark.</think>${JSON.stringify({ actions })}`;
  const model = createServer(async (request, response) => {
    const body = request.method === 'POST' ? ((await json(request)) as object) : {};
    response.writeHead('temperature' in body || 'max_tokens' in body ? 400 : 200, {
      'Access-Control-Allow-Origin': '*',
      'Access-Control-Allow-Headers': 'content-type',
    });
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  }).listen(0, '127.0.0.1');
  await once(model, 'listening');
  const url = `http://127.0.0.1:${(model.address() as AddressInfo).port}`;
  await studio.open('?compat=1', SMALL);
  await page.getByRole('button', { name: 'Language model' }).click();
  await page.getByLabel('Server').fill(url);
  await page.getByRole('button', { name: 'Use this model' }).click();
  await type(page, '#prompt', 'the hour when owls hunt');
  model.close();
  expect(await studio.run('get sky.preset')).toBe('night');
  // The browser logs the one refusal.
  expect(studio.problems.splice(0).sort()).toEqual([
    expect.stringContaining('400'),
    `${url}/v1/chat/completions`,
  ]);
});

test('a sentence keeps sculpted land, and answers in words with its lines folded away', async ({
  studio,
  page,
}) => {
  await studio.open('?compat=1', [...SMALL, '-e', 'brush raise radius=900 at 0 0']);
  const height = await studio.run('get height at 0 0');
  await type(page, '#prompt', 'snowy hills at sunset');
  const log = page.getByRole('log');
  await expect(log.getByText(/Added snow\. Made it dusk\..*sculpted land was kept/s)).toBeVisible();
  expect(await studio.run('get height at 0 0')).toBe(height);
  await expect(log.getByText('sky dusk')).toBeHidden();
  await log.getByText('lines that did it').click();
  await expect(log.getByText('sky dusk')).toBeVisible();
});

test('a sentence that begins with a console word is still a sentence', async ({ studio, page }) => {
  await studio.open('', SMALL);
  await type(page, '#prompt', 'dunes at sunset');
  await expect(page.getByRole('log')).toContainText(/dunes.*lines that did it/is);
  expect(await studio.run('get sky.sun_elevation')).toBeLessThan(10);
  expect(await studio.run('get material.preset')).not.toBe('alpine');
});
