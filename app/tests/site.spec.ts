// The built app, as any web server would serve it.
import { once } from 'node:events';
import { readFile, readdir } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { expect } from '@playwright/test';
import { share, test } from './studio';

const SITE = process.env.SITE ?? 'dist';
const PATH = '/some/sub.path/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

test('the static site works under a sub-path, keeps to its policy, and opens offline @long', async ({
  studio,
  page,
}) => {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(`${request.url}`, 'http://localhost');
    const file = join(SITE, pathname.slice(PATH.length) || 'index.html');
    const body = pathname.startsWith(PATH) ? await readFile(file).catch(() => undefined) : undefined;
    const headers = { 'Content-Type': TYPES[extname(file)] ?? 'text/plain', 'Cache-Control': 'no-store' };
    response.writeHead(body ? 200 : 404, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  await page.setViewportSize({ width: 560, height: 440 });
  // The page installs itself anywhere but on the address that `burysu studio` prints.
  await studio.visit(`http://localhost:${(server.address() as AddressInfo).port}${PATH}`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  server.close().closeAllConnections();

  await studio.visit(page.url());
  expect(share(await studio.picture(), [0, 0.2], (red, _, blue) => blue > red)).toBeGreaterThan(0.5);
  // That includes the files that no visit has asked for yet.
  const files = (await readdir(SITE, { recursive: true })).filter((name) =>
    /\.(js|wasm|html|webp)$/.test(name),
  );
  const isMissing = (names: string[]) =>
    Promise.all(names.map((name) => caches.match(name).then((found) => (found ? [] : name))));
  expect((await page.evaluate(isMissing, files)).flat()).toEqual(['service-worker.js']);
  expect(studio.problems).toEqual([]);

  const hasRun = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
    return document.title === 'ran';
  });
  expect(hasRun).toBe(false);
  await expect.poll(() => studio.problems.join()).toContain('Content Security Policy');
  studio.problems.length = 0;
});
