/** Keeps a canvas in step with the engine's document, and does nothing at all while it is. */

import type { Screen } from '../../pkg/burysu.js';
import { imageOf, type Bytes } from '../bytes';
import { messageOf } from '../errors';
import type { Stats } from '../generated/api';
import type { Graphics } from './adapter';
import type { Embedding, Engine } from './engine';
import { RenderScale } from './render-scale';

export type Size = [width: number, height: number];

const LOW_TIER_PIXELS = 1280 * 720;
const HIGH_TIER_PIXELS = 3840 * 2160;
const LONGEST_SIDE = 4096;
const PHOTOGRAPH_PIXELS = 2560 * 1440;
const THUMBNAIL: Size = [320, 180];
/** New screens tried for one document before its failure is shown. */
const ATTEMPTS = 3;

export interface DisplayProgress {
  hasPicture: boolean;
  isBuilding: boolean;
  /** Why nothing can be drawn until the document changes. */
  fault?: string;
}

export class Display {
  /** Called after the first frame that shows a change. */
  onChangeShown = () => {};

  #screen: Screen | undefined;
  #size: Size = [1, 1];
  /** One for all frames of a size, since only the collector can free an image's pixels. */
  #image: ImageData | undefined;
  readonly #scale = new RenderScale(() => this.wake());
  #progress: DisplayProgress = { hasPicture: false, isBuilding: false };
  #failures = 0;
  #isPlaying = false;
  /** Whether the document, the land or the size has changed since a frame was last begun. */
  #isStale = true;
  /** Whether the frame in hand is the first to show such a change. */
  #isDrawingChange = false;
  #isOpening = false;
  #isYielding = false;
  /** Counts whatever makes a picture of the scene out of date. */
  #version = 0;
  /** Counts the changes to the document alone. */
  #changes = 0;
  /** The frame or the screenshot in hand. There is never more than one. */
  #drawing: Promise<unknown> | undefined;
  #waiters: { resolve: () => void; reject: (error: Error) => void }[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly canvas: HTMLCanvasElement,
    readonly graphics: Graphics,
    private readonly onProgress: (progress: DisplayProgress) => void,
  ) {
    graphics.onLost = () => this.#drop(this.#screen, 'the graphics device was lost');
    document.addEventListener('visibilitychange', () => this.wake());
    this.#measure();
    new ResizeObserver(() => {
      this.#measure();
      this.wake();
    }).observe(canvas);
  }

  /** Hears that the document has changed. */
  changed(isPlaying: boolean) {
    this.#isPlaying = isPlaying;
    this.#changes += 1;
    this.#version += 1;
    this.#isStale = true;
    if (this.#progress.fault) this.#report({ fault: undefined });
  }

  /** Starts whatever work is due. */
  wake() {
    const screen = this.#screen;
    if (this.#progress.fault) {
      for (const { reject } of this.#waiters.splice(0)) reject(new Error(this.#progress.fault));
    } else if (!screen) {
      if (!this.#isOpening) void this.#open();
    } else {
      if (!this.#progress.isBuilding && screen.needsLand()) void this.#build(screen);
      if (!this.#drawing && this.#wantsFrame(screen)) void this.#occupy(this.#draw(screen));
    }
    this.#releaseWaiters();
  }

  /** Resolves once the canvas shows the current document. */
  async idle(): Promise<void> {
    await new Promise<void>((resolve, reject) => {
      this.#waiters.push({ resolve, reject });
      this.wake();
    });
    await nextPaint();
  }

  stats(): Stats {
    const blank = { tier: this.graphics.isLowTier ? 'low' : 'high', triangles: 0, draws: 0, gpu_bytes: 0 };
    return this.#screen ? JSON.parse(this.#screen.stats()) : blank;
  }

  /** The view as a PNG file, larger than the canvas where the tier allows. */
  screenshot(embedding: Embedding): Promise<Bytes> {
    return this.borrow((screen, [width, height]) => {
      const pixels = this.graphics.isLowTier ? LOW_TIER_PIXELS : Math.max(PHOTOGRAPH_PIXELS, width * height);
      return screen.screenshot(...scaled([width, height], pixels), ...embedding) as Promise<Bytes>;
    });
  }

  /** The map as a GeoTIFF file, so many times as wide as it is high. */
  geoTiff(aspect: number): Promise<Bytes> {
    const pixels = this.graphics.isLowTier ? LOW_TIER_PIXELS : PHOTOGRAPH_PIXELS;
    return this.borrow((screen) => screen.geoTiff(...scaled([aspect, 1], pixels)) as Promise<Bytes>);
  }

  /** A small JPEG of the middle of the picture as a data URL, once that shows the current document. */
  async thumbnail(): Promise<string | undefined> {
    for (;;) {
      const changes = this.#changes;
      await this.idle();
      const frame = changes === this.#changes ? await this.lastFrame() : undefined;
      if (changes !== this.#changes) {
        frame?.close();
        continue;
      }
      if (!frame) return undefined;
      const canvas = document.createElement('canvas');
      [canvas.width, canvas.height] = THUMBNAIL;
      cover(canvas, frame);
      frame.close();
      return canvas.toDataURL('image/jpeg', 0.8);
    }
  }

  /** A copy of what the canvas shows. */
  async lastFrame(): Promise<ImageBitmap | undefined> {
    const frame = await this.#screen?.lastFrame();
    if (!frame) return undefined;
    const { width } = frame;
    return createImageBitmap(imageOf(frame.intoPixels() as Bytes, width));
  }

  /** Lends the screen, and draws nothing on it until the work is over. */
  async borrow<T>(work: (screen: Screen, size: Size) => Promise<T>): Promise<T> {
    await this.idle();
    // While time plays one frame follows another, so the work must claim its turn.
    this.#isYielding = true;
    while (this.#drawing) await this.#drawing;
    this.#isYielding = false;
    if (!this.#screen) throw new Error('the graphics device was lost');
    this.#version += 1;
    return this.#occupy(work(this.#screen, this.#size));
  }

  /** The screen at rest, and a test of whether it still is. */
  resting(): { screen: Screen; size: Size; isCurrent: () => boolean } | undefined {
    const screen = this.#screen;
    const version = this.#version;
    const isCurrent = () =>
      screen === this.#screen && version === this.#version && !this.#drawing && !this.#progress.isBuilding;
    if (this.#scale.isReduced) return undefined;
    return screen && isCurrent() && !this.#isPlaying ? { screen, size: this.#size, isCurrent } : undefined;
  }

  get size(): Size {
    return this.#size;
  }

  #measure() {
    const { clientWidth, clientHeight } = this.canvas;
    const size: Size = [clientWidth * devicePixelRatio || 1, clientHeight * devicePixelRatio || 1];
    const most = this.graphics.isLowTier ? LOW_TIER_PIXELS : HIGH_TIER_PIXELS;
    this.#size = scaled(size, Math.min(most, size[0] * size[1]));
    this.#isStale = true;
  }

  #wantsFrame(screen: Screen): boolean {
    if (this.#isYielding || (document.hidden && this.#waiters.length === 0)) return false;
    // Sharpening land that is about to be replaced would only hold up its replacement.
    const isWaiting = this.#progress.isBuilding || this.#scale.isReduced;
    if (isWaiting && !this.#isStale && !this.#isPlaying) return false;
    return screen.needsFrame(...this.#size);
  }

  #releaseWaiters() {
    if (!this.#screen || this.#progress.isBuilding || this.engine.isBusy || this.#isDrawingChange) return;
    const isShown = this.#isPlaying ? !this.#isStale : !this.#drawing && !this.#scale.isReduced;
    if (isShown) for (const { resolve } of this.#waiters.splice(0)) resolve();
  }

  async #open() {
    this.#isOpening = true;
    try {
      const target = this.graphics.isReadback ? undefined : this.canvas;
      this.#screen = await this.engine.screen(target, this.graphics.isLowTier);
      this.#isStale = true;
    } catch (error) {
      this.#count(error);
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    this.#isOpening = false;
    this.wake();
  }

  async #build(screen: Screen) {
    this.#report({ isBuilding: true });
    await screen.buildLand().catch((error) => this.#drop(screen, error));
    this.#isStale = true;
    this.#report({ isBuilding: false });
    await this.engine.passOnEvents();
  }

  async #draw(screen: Screen) {
    await nextPaint();
    const share = this.#scale.begin(this.#isStale || this.#isPlaying);
    const [width, height] = scaled(this.#size, this.#size[0] * this.#size[1] * share ** 2);
    this.#version += 1;
    this.#isDrawingChange = this.#isStale;
    this.#isStale = false;
    try {
      const pixels = (await screen.draw(width, height, ...this.#size)) as Bytes | undefined;
      if (pixels) this.#paint(pixels, width);
      // This frees them at once. Left to the collector, frames pile up.
      pixels?.buffer.transfer(0);
      if (!this.#progress.isBuilding) this.#failures = 0;
      if (this.#isDrawingChange) this.onChangeShown();
      if (!this.#progress.hasPicture) this.#report({ hasPicture: true });
    } catch (error) {
      this.#drop(screen, error);
    }
    this.#scale.end();
    this.#isDrawingChange = false;
  }

  #paint(pixels: Bytes, width: number) {
    const { canvas } = this;
    if (this.#image?.width !== width || this.#image.data.length !== pixels.length) {
      this.#image = new ImageData(width, pixels.length / 4 / width);
    }
    const image = this.#image;
    image.data.set(pixels);
    if (canvas.width !== image.width) canvas.width = image.width;
    if (canvas.height !== image.height) canvas.height = image.height;
    canvas.getContext('2d', { alpha: false })?.putImageData(image, 0, 0);
  }

  #occupy<T>(work: Promise<T>): Promise<T> {
    const release = () => {
      this.#drawing = undefined;
      this.wake();
    };
    this.#drawing = work.then(release, release);
    return work;
  }

  /** Gives up on a screen. The next one rebuilds everything from the document. */
  #drop(screen: Screen | undefined, error: unknown) {
    if (!screen || screen !== this.#screen) return;
    this.#screen = undefined;
    this.#count(error);
    this.wake();
  }

  #count(error: unknown) {
    const cause = messageOf(error);
    if (!cause.includes('device was lost')) console.error(cause);
    if (++this.#failures < ATTEMPTS) return;
    this.#failures = 0;
    this.#report({ fault: cause });
  }

  #report(change: Partial<DisplayProgress>) {
    this.#progress = { ...this.#progress, ...change };
    this.onProgress(this.#progress);
  }
}

/** The same shape with about so many pixels, as far as a texture can hold it. */
export function scaled([width, height]: Size, pixels: number): Size {
  const scale = Math.min(Math.sqrt(pixels / (width * height)), LONGEST_SIDE / Math.max(width, height));
  return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
}

/** Fills a canvas with the middle of a picture. */
export function cover(canvas: HTMLCanvasElement, picture: ImageBitmap) {
  const context = canvas.getContext('2d', { alpha: false });
  if (!context) return;
  const scale = Math.max(canvas.width / picture.width, canvas.height / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
}

/** The next animation frame, or a short wait in a hidden tab, which gets none. */
function nextPaint(): Promise<unknown> {
  return new Promise((resolve) => {
    requestAnimationFrame(resolve);
    setTimeout(resolve, 100);
  });
}
