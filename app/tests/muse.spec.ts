// The console, the prompt bar, the socket and flights.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { WebSocketServer, type WebSocket } from 'ws';
import { BURYSU, SMALL, difference, streamsOf, test } from './studio';

const port = (server: { address(): unknown }) => (server.address() as AddressInfo).port;

async function downloaded(page: Page, key: string | RegExp, path: string) {
  const download = page.waitForEvent('download', { timeout: 200_000 });
  await page.getByRole('button', { name: key }).click();
  await (await download).saveAs(path);
  return path;
}

test('words complete, a model advises, and the transcript replays it all @long', async ({
  studio,
  page,
}, info) => {
  const actions = [{ topic: 'night', change: 'add', degree: 'normal', look: 'any' }];
  const answers = [
    JSON.stringify({ choices: [{ message: { content: JSON.stringify({ actions }) } }] }),
    '<html>',
  ];
  const model = createServer((request, response) => {
    response.writeHead(200, {
      'Access-Control-Allow-Origin': '*',
      'Access-Control-Allow-Headers': 'authorization, content-type',
    });
    response.end(request.headers.authorization === 'Bearer sk-secret' ? answers.shift() : '');
  }).listen(0, '127.0.0.1');
  await page.addInitScript(`window.SpeechRecognition = class {
    start() { this.onresult({ results: [[{ transcript: 'thick fog' }]] }); setTimeout(this.onend); } }`);
  await studio.open('?compat=1', SMALL);

  await page.keyboard.press('`');
  await page.keyboard.type('sky sun_e');
  await expect(page.getByRole('group', { name: 'Completions' })).toHaveText('sun_elevation=');
  await page.keyboard.press('Tab');
  await page.keyboard.type('12 hase=3\n');
  await expect(page.locator('mark')).toHaveText('hase');
  await page.keyboard.press('ArrowUp');
  await expect(page.locator('#console')).toHaveValue('sky sun_elevation=12 hase=3');

  await page.getByRole('button', { name: 'Dictate' }).click();
  await expect(page.getByRole('dialog')).toContainText('may send the audio');
  await page.getByRole('button', { name: 'Listen' }).click();
  await expect(page.locator('#prompt')).toHaveValue('thick fog');
  await page.keyboard.press('Enter');
  await expect.poll(() => studio.run('get sky.fog_density')).toBeGreaterThan(0.3);

  await page.getByRole('button', { name: 'Language model' }).click();
  await page.getByLabel('Server').fill(`http://127.0.0.1:${port(model)}`);
  await page.getByLabel('Key,').fill('sk-secret');
  await page.getByRole('button', { name: 'Use this model' }).click();
  for (const sky of ['night', 'dusk']) {
    await page.locator('#prompt').fill('dusk');
    await page.locator('#prompt').press('Enter');
    await expect.poll(() => studio.run('get sky.preset')).toBe(sky);
  }
  await expect(page.getByRole('log').first()).toContainText('passed over');
  model.close();

  await studio.drag([
    [0.5, 0.3],
    [0.6, 0.3],
  ]);
  await page.getByRole('button', { name: 'Sky & Fog' }).click();
  await page.getByRole('button', { name: 'Sky Lab' }).click();
  await studio.run('sky cirrus=0.9');
  await page.getByRole('button', { name: 'Apply' }).click();
  const script = await downloaded(page, 'Transcript', info.outputPath('macro.muse'));
  const replayed = JSON.parse(String(execFileSync(BURYSU, ['run', script, '-e', 'document', '--json'])));
  expect(replayed.at(-1).value).toEqual(await studio.run('document'));
  expect(
    readFileSync(script, 'utf8') + (await page.evaluate(() => JSON.stringify(localStorage))),
  ).not.toContain('sk-secret');
});

test('a socket drives the studio, through bad messages and a hang-up @long', async ({ studio, page }) => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  let connection = once(server, 'connection') as Promise<[WebSocket]>;
  await studio.open(`?compat=1&repl=ws://127.0.0.1:${port(server)}`, SMALL);
  await expect(page.getByRole('button', { name: /^Connected to/ })).toBeVisible();
  const [socket] = await connection;
  const results: { ok: boolean; created?: number[] }[] = [];
  socket.on('message', (data) => results.push(JSON.parse(String(data))));
  const before = await studio.run('document');
  for (const message of ['add cube', Buffer.from('new'), 'x'.repeat(2 ** 21), 'new\nnew', '{"', 'undo\r\n'])
    socket.send(message);
  await expect.poll(() => results.map(({ ok }) => ok)).toEqual([true, false, false, false, false, true]);
  expect([results[0]?.created?.length, await studio.run('document')]).toEqual([1, before]);
  connection = once(server, 'connection') as Promise<[WebSocket]>;
  socket.close();
  const [again] = await connection;
  await Promise.all([once(again, 'close'), page.getByRole('button', { name: /^Connected to/ }).click()]);
  server.close();

  // This one is answered inside the browser, and never reaches a network.
  let calls = 0;
  await page.routeWebSocket(/controller\.invalid/, () => void calls++);
  await studio.visit(page.url().replace(/repl=.*/, 'repl=ws://127.0.0.1.controller.invalid'));
  await expect(page.getByRole('dialog')).toContainText('127.0.0.1.controller.invalid');
  expect(calls).toBe(0);
  await page.getByRole('button', { name: 'Connect', exact: true }).click();
  await expect.poll(() => calls).toBe(1);

  const example = spawn('node', ['--import', 'tsx', 'tools/controller.ts', '0']);
  example.stderr.pipe(process.stderr);
  const exit = once(example, 'exit');
  const address = String(await once(example.stdout, 'data')).trim();
  await page.unrouteAll();
  await page
    .context()
    .newPage()
    .then((other) => other.goto(page.url().replace(/repl=.*/, `repl=${address}`)));
  expect((await exit)[0]).toBe(0);
});

test('a flight plays, scrubs and stops, and its video has every frame @long', async ({
  studio,
  page,
}, info) => {
  await studio.open('?compat=1&present=readback', SMALL);
  const home = await studio.frame();
  await page.getByRole('button', { name: 'Fly', exact: true }).click();
  await page.getByRole('button', { name: 'Fly through the valley' }).click();
  const scrubber = page.getByRole('slider', { name: 'Moment of the flight' });
  await expect.poll(async () => Number(await scrubber.inputValue())).toBeGreaterThan(0.01);
  await scrubber.fill('0.5');
  await expect(page.getByRole('button', { name: 'Play the flight' })).toBeVisible();
  expect(difference(home, await studio.frame())).toBeGreaterThan(8);

  for (const [format, codec] of [
    ['webm', 'vp9'],
    ['mp4', 'h264'],
  ] as const) {
    await page.getByRole('button', { name: 'Video' }).click();
    const length = page.getByRole('dialog', { name: 'Video' }).getByLabel('Length, typed');
    await length.fill('0.25');
    await length.press('Enter');
    await page.getByRole('dialog').getByLabel('Size').selectOption('180');
    await page.getByLabel('Frames a second').selectOption('24');
    await page.getByLabel('Format').selectOption(format);
    await expect(page.getByText('0.25 s of video, in 6 frames')).toBeVisible();
    const video = await downloaded(page, 'Make the video', info.outputPath(`flight.${format}`));
    expect(streamsOf(video)).toMatchObject([
      { codec_name: codec, width: 320, height: 180, r_frame_rate: '24/1', nb_read_frames: '6' },
    ]);
  }
  const frame = (number: number) =>
    PNG.sync.read(
      execFileSync('ffmpeg', [
        '-v',
        'error',
        '-i',
        info.outputPath('flight.webm'),
        '-vf',
        `select=eq(n\\,${number})`,
        '-frames:v',
        '1',
        '-c:v',
        'png',
        '-f',
        'image2pipe',
        '-',
      ]),
    );
  expect(difference(frame(0), frame(5))).toBeGreaterThan(8);

  await page.getByRole('button', { name: 'Stop the flight' }).click();
  await expect(scrubber).toBeHidden();
  expect(difference(home, await studio.frame())).toBeLessThan(0.5);
});
