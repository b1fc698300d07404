/** Runs the tracer slice by slice, and shows each stage of the picture on a canvas. */

import type { Part, RenderJob, Screen } from '../../pkg/burysu.js';
import type { Graphics } from './adapter';
import type { Size } from './display';
import type { Bytes, Carry } from './engine';

export type Region = [left: number, top: number, width: number, height: number];

/** The twin of `Order` in the web crate. */
export interface Order {
  size: Size;
  samples: number;
  region?: Region;
  is_denoised: boolean;
  is_panorama: boolean;
  guides: number;
  beside?: Size;
}

/** The share of the time that showing the picture may take from tracing it. */
const SHOWING = 0.2;

export class Exposure {
  /** Spent on steps so far. The first is left out, since it may compile the tracer. */
  seconds = 0;

  #hasStepped = false;
  #nextGlimpse = 0;

  private constructor(
    private readonly print: RenderJob,
    readonly order: Order,
    private readonly canvas: HTMLCanvasElement | undefined,
  ) {}

  static async begin(
    screen: Screen,
    { device }: Graphics,
    order: Order,
    canvas: HTMLCanvasElement | undefined,
  ): Promise<Exposure> {
    const print = await screen.trace(JSON.stringify(order));
    // The engine can only compile in the foreground, where it would stall every frame. This fills the browser's cache.
    const module = device?.createShaderModule({ code: print.source() });
    if (module)
      await device?.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint: 'trace' } });
    return new Exposure(print, order, canvas);
  }

  get progress(): number {
    return this.print.progress();
  }

  get isDone(): boolean {
    return this.print.isDone();
  }

  /** Whether no part of the picture is blank. */
  get isCovered(): boolean {
    return this.print.isCovered();
  }

  /** That every pixel has had. */
  get samples(): number {
    return this.print.samples();
  }

  /** Of a whole picture, once there is something to go by. */
  get pathsPerSecond(): number | undefined {
    const { size, samples } = this.order;
    return this.progress * this.seconds > 0
      ? (size[0] * size[1] * samples * this.progress) / this.seconds
      : undefined;
  }

  get warnings(): string[] {
    return this.print.warnings();
  }

  /** `isWanted` can call off the showing of what was traced. */
  async step(isWanted = () => true) {
    const began = performance.now();
    const finished = await this.print.step();
    const traced = performance.now();
    if (finished || (this.canvas && traced >= this.#nextGlimpse)) {
      await this.#show(finished ?? (await this.print.preview()), isWanted);
      this.#nextGlimpse = traced + Math.max(60, (performance.now() - traced) / SHOWING);
    }
    if (this.#hasStepped) this.seconds += (performance.now() - began) / 1000;
    this.#hasStepped = true;
  }

  /** The steps that follow end the picture as soon as no part of it is blank. */
  hurry() {
    this.print.hurry();
  }

  /** Makes the picture so far the one that is saved. */
  async develop(isWanted: () => boolean) {
    if (!this.isDone) await this.#show(await this.print.resolve(), isWanted);
  }

  /** Takes in a region of this picture that was traced again. */
  patch(region: Exposure) {
    this.print.patch(region.print);
  }

  file(extension: string, carry: Carry): Bytes {
    return this.print.file(extension, ...carry) as Bytes;
  }

  carries(carry: Carry): string {
    return this.print.carries(...carry);
  }

  free() {
    this.print.free();
  }

  async #show(part: Part, isWanted: () => boolean) {
    const { canvas, order } = this;
    if (!canvas || !isWanted()) return part.free();
    const [left = 0, top = 0, width = 1, height = 1] = part.region();
    const image = await createImageBitmap(
      new ImageData(new Uint8ClampedArray((part.intoPixels() as Bytes).buffer), width, height),
    );
    // Whole pixels leave no seam between the parts of a picture that is shown smaller.
    const across = (x: number) => Math.round((x * canvas.width) / order.size[0]);
    const down = (y: number) => Math.round((y * canvas.height) / order.size[1]);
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
