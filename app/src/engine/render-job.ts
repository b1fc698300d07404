/** Runs the tracer slice by slice, and shows the picture so far on a canvas. */

import type { Part, RenderJob as WasmRenderJob, Screen } from '../../pkg/burysu.js';
import { imageOf, type Bytes } from '../bytes';
import type { Graphics } from './adapter';
import type { Size } from './display';
import type { Embedding } from './engine';

export type Region = [left: number, top: number, width: number, height: number];

/** The twin of `JobOptions` in the web crate. */
export interface JobOptions {
  size: Size;
  samples: number;
  region?: Region;
  is_denoised: boolean;
  is_panorama: boolean;
  aovs: number;
  beside?: Size;
}

/** The share of the time that showing the picture may take from tracing it. */
const PREVIEW_SHARE = 0.2;

export class RenderJob {
  /** Spent on steps so far. The first is left out, since it may compile the tracer. */
  seconds = 0;

  #hasStepped = false;
  #nextPreview = 0;

  private constructor(
    private readonly wasm: WasmRenderJob,
    readonly options: JobOptions,
    private readonly canvas: HTMLCanvasElement | undefined,
  ) {}

  static async begin(
    screen: Screen,
    { device }: Graphics,
    options: JobOptions,
    canvas: HTMLCanvasElement | undefined,
  ): Promise<RenderJob> {
    const wasm = await screen.trace(JSON.stringify(options));
    // The engine can only compile in the foreground, where it would stall every frame. This fills the browser's cache.
    const module = device?.createShaderModule({ code: wasm.source() });
    if (module)
      await device?.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint: 'trace' } });
    return new RenderJob(wasm, options, canvas);
  }

  get progress(): number {
    return this.wasm.progress();
  }

  get isDone(): boolean {
    return this.wasm.isDone();
  }

  /** Whether no part of the picture is blank. */
  get isCovered(): boolean {
    return this.wasm.isCovered();
  }

  /** That every pixel has had. */
  get samples(): number {
    return this.wasm.samples();
  }

  /** Of a whole picture, once there is something to go by. */
  get pathsPerSecond(): number | undefined {
    const { size, samples } = this.options;
    return this.progress * this.seconds > 0
      ? (size[0] * size[1] * samples * this.progress) / this.seconds
      : undefined;
  }

  get warnings(): string[] {
    return this.wasm.warnings();
  }

  /** `isWanted` can call off the showing of what was traced. */
  async step(isWanted = () => true) {
    const began = performance.now();
    const finished = await this.wasm.step();
    const traced = performance.now();
    if (finished || (this.canvas && traced >= this.#nextPreview)) {
      await this.#show(finished ?? (await this.wasm.preview()), isWanted);
      this.#nextPreview = traced + Math.max(60, (performance.now() - traced) / PREVIEW_SHARE);
    }
    if (this.#hasStepped) this.seconds += (performance.now() - began) / 1000;
    this.#hasStepped = true;
  }

  /** The steps that follow end the picture as soon as no part of it is blank. */
  finishEarly() {
    this.wasm.finishEarly();
  }

  /** Makes the picture so far the one that is saved. */
  async resolve(isWanted: () => boolean) {
    if (!this.isDone) await this.#show(await this.wasm.resolve(), isWanted);
  }

  /** Takes in a region of this picture that was traced again. */
  patch(region: RenderJob) {
    this.wasm.patch(region.wasm);
  }

  async file(extension: string, embedding: Embedding): Promise<Bytes> {
    return (extension === 'exr' ? await this.wasm.exr() : this.wasm.file(extension, ...embedding)) as Bytes;
  }

  carries(embedding: Embedding): string {
    return this.wasm.carries(...embedding);
  }

  free() {
    this.wasm.free();
  }

  async #show(part: Part, isWanted: () => boolean) {
    const { canvas, options } = this;
    if (!canvas || !isWanted()) return part.free();
    const [left = 0, top = 0, width = 1, height = 1] = part.region();
    const image = await createImageBitmap(imageOf(part.intoPixels() as Bytes, width));
    // Whole pixels leave no seam between the parts of a picture that is shown smaller.
    const across = (x: number) => Math.round((x * canvas.width) / options.size[0]);
    const down = (y: number) => Math.round((y * canvas.height) / options.size[1]);
    const context = canvas.getContext('2d', { alpha: false });
    if (context) context.imageSmoothingQuality = 'high';
    context?.drawImage(
      image,
      across(left),
      down(top),
      across(left + width) - across(left),
      down(top + height) - down(top),
    );
    image.close();
  }
}
