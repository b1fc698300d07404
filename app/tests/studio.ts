// Starts the real binary's server, and reads the page as a user sees it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { test as base, expect, type Download, type FileChooser, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import type {} from '../src/page-api';

export const BURYSU = resolve(process.env.BURYSU ?? '../target/debug/burysu');

/** The command line's words that run these console lines. */
export const asArguments = (lines: string[]) => lines.flatMap((line) => ['-e', line]);

export const SMALL = asArguments(['terrain resolution=129', 'plants off']);

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

export const press = (page: Page, name: string) => button(page, name).click();

type Files = Parameters<FileChooser['setFiles']>[0];

export function file(name: string, content: string | Buffer) {
  return { name, buffer: Buffer.from(content), mimeType: '' };
}

/** Presses a button that asks for files, and gives it these. */
export async function chooseFiles(page: Page, name: string, files: Files) {
  const chooser = page.waitForEvent('filechooser');
  await press(page, name);
  await (await chooser).setFiles(files);
}

export class Studio {
  readonly problems: string[] = [];
  readonly servers: ReturnType<typeof spawn>[] = [];
  /** Whether the tour may offer itself, over the picture that most tests look at. */
  isNewcomer = false;

  constructor(readonly page: Page) {
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type())) this.problems.push(message.text());
    });
    page.on('pageerror', (error) => this.problems.push(String(error)));
    page.on('response', (response) => void (response.ok() || this.problems.push(response.url())));
  }

  async serve(...options: string[]): Promise<string> {
    // An installed binary must need nothing of the checkout.
    const server = spawn(BURYSU, ['studio', '--port', '0', '--no-open', ...options], {
      cwd: process.env.BURYSU && tmpdir(),
    });
    this.servers.push(server);
    return String(await once(server.stdout, 'data')).trim();
  }

  /** Small, bare land keeps the tests quick. */
  async open(query = '', options = ['-e', 'terrain resolution=257', '-e', 'plants off']) {
    await this.visit((await this.serve(...options)) + query);
  }

  async visit(url: string) {
    if (!this.isNewcomer) await this.page.addInitScript(declineTour);
    await this.page.goto(url);
    await this.page.waitForFunction(() => window.burysu, null, { timeout: 60_000 });
    await this.idle();
  }

  idle() {
    return this.page.evaluate(() => window.burysu.idle());
  }

  async run(line: string) {
    const reply = await this.page.evaluate((line) => window.burysu.run(line), line);
    expect(reply.error).toBeUndefined();
    return reply.value;
  }

  async picture(): Promise<PNG> {
    await this.idle();
    const box = await this.box();
    // The margin leaves out the focus ring and the rounded corners.
    const clip = { x: box.x + 12, y: box.y + 12, width: box.width - 24, height: box.height - 24 };
    return PNG.sync.read(await this.page.screenshot({ clip }));
  }

  /** The canvas's own pixels, under `?present=readback`. It is quicker than a screenshot. */
  async frame(): Promise<PNG> {
    await this.idle();
    const url = await this.page
      .locator('main > canvas')
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    return PNG.sync.read(Buffer.from(url.slice(url.indexOf(',') + 1), 'base64'));
  }

  async box(target = this.page.locator('main > canvas')) {
    const box = await target.boundingBox();
    if (!box) throw new Error('it is not on the screen');
    return box;
  }

  /** Presses at the first place and moves through the rest, without letting go. Places are shares of the target. */
  async hold(places: [number, number][], target = this.page.locator('main > canvas')) {
    const { x, y, width, height } = await this.box(target);
    for (const [index, [across, down]] of places.entries()) {
      await this.page.mouse.move(x + across * width, y + down * height, { steps: 3 });
      if (index === 0) await this.page.mouse.down();
    }
  }

  async drag(places: [number, number][], target = this.page.locator('main > canvas'), waits = true) {
    await this.hold(places, target);
    await this.page.mouse.up();
    if (waits) await this.idle();
  }
}

function declineTour() {
  if (location.protocol === 'http:') localStorage.setItem('tour-offered', 'yes');
}

function hideCoreAdapter() {
  if (!('GPU' in window)) return;
  const { requestAdapter } = GPU.prototype;
  GPU.prototype.requestAdapter = async function (options) {
    return options?.featureLevel === 'compatibility' ? requestAdapter.call(this, options) : null;
  };
}

export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, use, info) => {
    // A Pi has no core adapter. Here Chromium would offer SwiftShader's, which is several times slower.
    if (info.project.name.startsWith('gles')) await page.context().addInitScript(hideCoreAdapter);
    const studio = new Studio(page);
    await use(studio);
    studio.servers.forEach((server) => server.kill());
    expect(studio.problems).toEqual([]);
  },
});

/** The mean difference of two pictures, in levels of 255. */
export function difference(one: PNG, other: PNG): number {
  expect([one.width, one.height]).toEqual([other.width, other.height]);
  const ours = one.data;
  const theirs = other.data;
  let sum = 0;
  for (let index = 0; index < ours.length; index++)
    sum += Math.abs((ours[index] ?? 0) - (theirs[index] ?? 0));
  return sum / (one.width * one.height * 3);
}

/** The share of the pixels in a band of rows that pass a test of their colour. */
export function share(
  picture: PNG,
  [top, bottom]: [number, number],
  passes: (red: number, green: number, blue: number) => boolean,
) {
  const rows = [top, bottom].map((row) => Math.floor(row * picture.height) * picture.width * 4);
  const band = picture.data.subarray(rows[0], rows[1]);
  let count = 0;
  for (let index = 0; index < band.length; index += 4) {
    count += Number(passes(band.readUInt8(index), band.readUInt8(index + 1), band.readUInt8(index + 2)));
  }
  return count / (band.length / 4);
}

/** Unpacks a downloaded zip into a folder, which it returns. */
export async function unzip(download: Download, folder: string): Promise<string> {
  execFileSync('python3', ['-m', 'zipfile', '-e', await download.path(), folder]);
  return folder;
}

/** What ffprobe finds in a video, having counted its frames. */
export function streamsOf(video: string): unknown {
  const options = '-v error -count_frames -show_streams -of json'.split(' ');
  return JSON.parse(String(execFileSync('ffprobe', [...options, video]))).streams;
}
