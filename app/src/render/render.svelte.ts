/** The Render window's settings, and the picture that it is tracing. */

import { scaled, type Size } from '../engine/display';
import type { Carry } from '../engine/engine';
import { Exposure, type Region } from '../engine/exposure';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';

/** The longer side of each size; 0 is the viewport's own. */
export const SIDES = {
  'As shown': 0,
  '1920 wide': 1920,
  '3840 wide': 3840,
  '7680 wide': 7680,
  '16384 wide': 16384,
};
export const SAMPLES = { Draft: 8, Good: 64, Fine: 256, Finest: 2048 };
/** How many guides each kind of file needs. */
export const KEEPS = { 'PNG and JPEG': 0, 'Also EXR': 1, 'EXR with guides': 4 };

const MOST_SHOWN_PIXELS = 2560 * 1440;

class Render {
  isOpen = $state(false);
  side = $state(0);
  samples = $state(SAMPLES.Good);
  guides = $state(0);
  isDenoised = $state(true);
  isPanorama = $state(false);
  withScene = $state(true);
  withFiles = $state(false);

  stage = $state<'preparing' | 'tracing' | 'paused' | 'stopped' | 'done'>('stopped');
  progress = $state(0);
  secondsLeft = $state(0);
  size = $state<Size>([1, 1]);
  /** What can be saved of the picture in hand. */
  extensions = $state<string[]>([]);

  #exposure: Exposure | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #resume = () => {};

  /** `shares` is a part of the last picture, from 0 to 1 each way, to trace alone. */
  async start(canvas: HTMLCanvasElement, shares?: Region) {
    await this.#finish();
    const { display } = scene;
    if (!display || !this.isOpen) return;
    [this.stage, this.progress] = ['preparing', 0];
    const [width, height] = this.isPanorama ? [2 * display.size[0], display.size[0]] : display.size;
    const scale = (this.side || Math.max(width, height)) / Math.max(width, height);
    const size: Size = shares
      ? [...this.size]
      : [Math.round(width * scale), Math.max(1, Math.round(height * scale))];
    if (!shares) [canvas.width, canvas.height] = scaled(size, Math.min(MOST_SHOWN_PIXELS, size[0] * size[1]));
    const region = shares?.map((share, index) =>
      Math.max(index >> 1, Math.floor(share * (size[index % 2] ?? 0))),
    ) as Region | undefined;
    const order = {
      size,
      region,
      samples: this.samples,
      guides: this.guides,
      is_denoised: this.isDenoised,
      is_panorama: this.isPanorama,
    };
    this.size = size;
    this.#work = toasts.attempt('render', () =>
      display.borrow(async (screen) => {
        this.#exposure = await Exposure.begin(screen, display.graphics, order, canvas);
        this.#exposure.warnings.forEach((warning) => toasts.show('warning', warning));
        await this.#expose(this.#exposure, order.guides > 0 ? ['png', 'jpg', 'exr'] : ['png', 'jpg']);
      }),
    );
    this.#work = this.#work.then(() => (this.stage = this.#exposure?.isDone ? 'done' : 'stopped'));
  }

  pause() {
    this.stage = this.stage === 'paused' ? 'tracing' : 'paused';
    this.#resume();
  }

  /** The picture so far stays, and can be saved. */
  async stop() {
    if (this.stage !== 'done') this.stage = 'stopped';
    this.#resume();
    await this.#work;
  }

  async close() {
    this.isOpen = false;
    await this.#finish();
  }

  file(extension: string) {
    if (!this.#exposure) throw new Error('there is no picture yet');
    return this.#exposure.file(extension, this.carry);
  }

  get carry(): Carry {
    return [this.withScene, this.withFiles];
  }

  /** What a PNG of the picture in hand takes of its scene. */
  carries(): string | undefined {
    return this.#exposure?.carries(this.carry);
  }

  async #finish() {
    await this.stop();
    this.#exposure?.free();
    [this.#exposure, this.extensions] = [undefined, []];
  }

  async #expose(exposure: Exposure, extensions: string[]) {
    if (this.stage === 'preparing') this.stage = 'tracing';
    let seconds = 0;
    while (this.stage !== 'stopped' && !exposure.isDone) {
      if (this.stage === 'paused') {
        await exposure.develop();
        this.extensions = extensions;
        if (this.stage === 'paused') await new Promise<void>((resolve) => (this.#resume = resolve));
        this.extensions = [];
        continue;
      }
      const began = performance.now();
      await exposure.step();
      seconds += (performance.now() - began) / 1000;
      this.progress = exposure.progress;
      this.secondsLeft = this.progress > 0 ? (seconds * (1 - this.progress)) / this.progress : 0;
    }
    await exposure.develop();
    this.extensions = extensions;
  }
}

export const render = new Render();
