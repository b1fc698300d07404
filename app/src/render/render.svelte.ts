/** The Render window's settings, the trace that is under way, and the picture that traces have made. */

import { cover, scaled, type Display, type Size } from '../engine/display';
import type { Embedding, Screen } from '../engine/engine';
import { RenderJob, type JobOptions, type Region } from '../engine/render-job';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';

/** The longer side of each size; 0 is the viewport's own. */
export const SIDES = {
  '320 wide': 320,
  '640 wide': 640,
  '1280 wide': 1280,
  'As shown': 0,
  '1920 wide': 1920,
  '3840 wide': 3840,
  '7680 wide': 7680,
  '16384 wide': 16384,
};
export const SAMPLES = { Draft: 8, Good: 64, Fine: 256, Finest: 2048 };
/** How many AOVs each kind of file needs. */
export const FILE_KINDS = { 'PNG and JPEG': 0, 'Also EXR': 1, 'EXR with guides': 4 };

const MOST_SHOWN_PIXELS = 2560 * 1440;
/** A short test trace measures the device's speed. It needs enough pixels to keep the device busy. */
const SPEED_TEST = { lowTierPixels: 12_000, highTierPixels: 250_000, samples: 64, seconds: 1.5 };

type Status = 'choosing' | 'preparing' | 'tracing' | 'paused' | 'stopping' | 'stopped' | 'done';

class Render {
  isOpen = $state(false);
  side = $state(0);
  samples = $state(SAMPLES.Good);
  aovs = $state(0);
  isDenoised = $state(true);
  isPanorama = $state(false);
  withScene = $state(true);
  withFiles = $state(false);

  status = $state<Status>('choosing');
  progress = $state(0);
  secondsLeft = $state(0);
  /** Of what the canvas shows. */
  size = $state<Size>([1, 1]);
  /** As last measured, on this scene. */
  pathsPerSecond = $state<number>();
  /** The time spent tracing since the picture was last saved. */
  unsavedSeconds = $state(0);

  /** The whole picture, once no part of it is blank. Regions are traced into it. */
  #picture = $state.raw<RenderJob>();
  /** Whether a pause has taken hold, with the picture brought up to date. */
  #isResting = $state(false);
  #viewport: ImageBitmap | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #resume = () => {};
  /** Counts the times that the work in hand was given up. */
  #turn = 0;

  get isUnderWay(): boolean {
    return ['preparing', 'tracing', 'paused', 'stopping'].includes(this.status);
  }

  /** What can be saved now. */
  get extensions(): string[] {
    if (!this.#picture || (this.isUnderWay && !this.#isResting)) return [];
    return this.#picture.options.aovs > 0 ? ['png', 'jpg', 'exr'] : ['png', 'jpg'];
  }

  /** The whole picture that the settings ask for. */
  get options(): JobOptions {
    const shown = scene.display?.size ?? [1, 1];
    const [width, height] = this.isPanorama ? [2 * shown[0], shown[0]] : shown;
    const scale = (this.side || Math.max(width, height)) / Math.max(width, height);
    return {
      size: [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))],
      samples: this.samples,
      aovs: this.aovs,
      is_denoised: this.isDenoised,
      is_panorama: this.isPanorama,
    };
  }

  /** Shows the viewport's picture, and times a short trace that nobody sees, while the user chooses. */
  open(canvas: HTMLCanvasElement) {
    this.status = 'choosing';
    this.progress = 0;
    this.pathsPerSecond = undefined;
    this.#showViewport(canvas, scene.display?.size ?? [1, 1]);
    this.#enqueue(async (screen, display, isWanted) => {
      this.#viewport = await display.lastFrame();
      if (!isWanted()) return;
      this.#showViewport(canvas, display.size);
      const size = scaled(
        display.size,
        display.graphics.isLowTier ? SPEED_TEST.lowTierPixels : SPEED_TEST.highTierPixels,
      );
      const options = {
        size,
        samples: SPEED_TEST.samples,
        aovs: 0,
        is_denoised: false,
        is_panorama: false,
      };
      const test = await RenderJob.begin(screen, display.graphics, options, undefined);
      try {
        while (isWanted() && !test.isDone && (test.seconds < SPEED_TEST.seconds || test.samples === 0)) {
          await test.step();
        }
        this.pathsPerSecond = test.pathsPerSecond;
      } finally {
        test.free();
      }
    });
  }

  /** Traces a whole picture in place of the last. */
  start(canvas: HTMLCanvasElement) {
    const { options } = this;
    this.#discard();
    this.#showViewport(canvas, options.size, options.is_panorama);
    this.#trace(canvas, options, (job) => {
      this.#picture = job;
    });
  }

  /** Traces a part of the picture again, at the chosen quality. `shares` run from 0 to 1 each way. */
  startRegion(canvas: HTMLCanvasElement, shares: Region) {
    const picture = this.#picture;
    if (!picture || this.isUnderWay) return;
    const { size } = picture.options;
    const region = shares.map((share, index) =>
      Math.max(index >> 1, Math.floor(share * (size[index % 2] ?? 0))),
    ) as Region;
    const options = { ...picture.options, region, samples: this.samples, is_denoised: this.isDenoised };
    const kept = new OffscreenCanvas(canvas.width, canvas.height);
    const keep = () => kept.getContext('2d')?.drawImage(canvas, 0, 0);
    keep();
    this.#trace(canvas, options, (job) => {
      // A part that was stopped early would only spoil the picture.
      if (job.samples < Math.min(options.samples, picture.samples + 1)) return;
      picture.patch(job);
      keep();
    });
    const turn = this.#turn;
    void this.#work.then(() => turn === this.#turn && canvas.getContext('2d')?.drawImage(kept, 0, 0));
  }

  pause() {
    this.status = this.status === 'paused' ? 'tracing' : 'paused';
    this.#resume();
  }

  /** The picture so far stays, and can be saved. */
  stop() {
    this.status = 'stopping';
    this.#resume();
  }

  close() {
    this.isOpen = false;
    this.#discard();
    this.status = 'choosing';
    this.#work = this.#work.then(() => (this.#viewport = void this.#viewport?.close()));
  }

  async file(extension: string) {
    if (!this.#picture) throw new Error('there is no picture yet');
    const file = await this.#picture.file(extension, this.embedding);
    this.unsavedSeconds = 0;
    return file;
  }

  get embedding(): Embedding {
    return [this.withScene, this.withFiles];
  }

  /** What a PNG of the picture in hand takes of its scene. */
  carries(): string | undefined {
    return this.#picture?.carries(this.embedding);
  }

  #discard() {
    const picture = this.#picture;
    this.#picture = undefined;
    this.unsavedSeconds = 0;
    this.#turn += 1;
    this.#resume();
    this.#work = this.#work.then(() => picture?.free());
  }

  /** What the tracer has yet to reach shows the viewport's picture, unless that is another view. */
  #showViewport(canvas: HTMLCanvasElement, size: Size, isAnotherView = false) {
    this.size = size;
    [canvas.width, canvas.height] = scaled(size, Math.min(MOST_SHOWN_PIXELS, size[0] * size[1]));
    if (this.#viewport && !isAnotherView) cover(canvas, this.#viewport);
  }

  #enqueue(work: (screen: Screen, display: Display, isWanted: () => boolean) => Promise<void>) {
    const { display } = scene;
    const turn = this.#turn;
    const isWanted = () => turn === this.#turn;
    this.#work = this.#work.then(() =>
      toasts.attempt('render', async () => {
        await display?.borrow(async (screen) => (isWanted() ? work(screen, display, isWanted) : undefined));
      }),
    );
  }

  /** `take` is given the job whenever it is resolved with no part blank. */
  #trace(canvas: HTMLCanvasElement, options: JobOptions, take: (job: RenderJob) => void) {
    this.status = 'preparing';
    this.progress = 0;
    let isWhole = false;
    this.#enqueue(async (screen, display, isWanted) => {
      if (this.status !== 'preparing') return;
      const job = await RenderJob.begin(screen, display.graphics, options, canvas);
      let isKept = false;
      const resolve = async () => {
        await job.resolve(isWanted);
        if (!isWanted() || !job.isCovered) return;
        take(job);
        isKept = this.#picture === job;
      };
      try {
        if (!isWanted() || this.status !== 'preparing') return;
        toasts.warn(job.warnings);
        this.status = 'tracing';
        isWhole = await this.#run(job, isWanted, resolve);
      } finally {
        if (!isKept) job.free();
      }
    });
    const turn = this.#turn;
    this.#work = this.#work.then(() => {
      if (turn === this.#turn) this.status = isWhole ? 'done' : this.#picture ? 'stopped' : 'choosing';
    });
  }

  /** Says whether it had all its samples. */
  async #run(job: RenderJob, isWanted: () => boolean, resolve: () => Promise<void>): Promise<boolean> {
    while (isWanted() && this.status !== 'stopping' && !job.isDone) {
      if (this.status === 'paused') {
        await resolve();
        this.#isResting = isWanted() && this.status === 'paused';
        if (this.#isResting) await new Promise<void>((resume) => (this.#resume = resume));
        this.#isResting = false;
        continue;
      }
      const before = job.seconds;
      await job.step(isWanted);
      if (!isWanted()) return false;
      this.unsavedSeconds += job.seconds - before;
      this.progress = job.progress;
      this.secondsLeft = this.progress > 0 ? (job.seconds * (1 - this.progress)) / this.progress : 0;
    }
    const isWhole = job.isDone;
    if (isWhole && !job.options.region) this.pathsPerSecond = job.pathsPerSecond;
    // What the trace has not reached gets its coarsest pass, so that no file has a black part.
    job.finishEarly();
    while (isWanted() && !job.isDone) await job.step(isWanted);
    if (isWanted()) await resolve();
    return isWhole;
  }
}

export const render = new Render();
