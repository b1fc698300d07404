/** Runs the tracer slice by slice, and shows each stage of the picture on a canvas. */

import type { Part, Print, Screen } from '../../pkg/burysu.js';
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
  #nextGlimpse = 0;

  private constructor(
    private readonly print: Print,
    private readonly size: Size,
    private readonly canvas: HTMLCanvasElement,
  ) {}

  static async begin(
    screen: Screen,
    { device }: Graphics,
    order: Order,
    canvas: HTMLCanvasElement,
  ): Promise<Exposure> {
    const print = await screen.trace(JSON.stringify(order));
    // The engine can only compile in the foreground, where it would stall every frame. This fills the browser's cache.
    const module = device?.createShaderModule({ code: print.source() });
    if (module)
      await device?.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint: 'trace' } });
    return new Exposure(print, order.size, canvas);
  }

  get progress(): number {
    return this.print.progress();
  }

  get isDone(): boolean {
    return this.print.isDone();
  }

  get warnings(): string[] {
    return this.print.warnings();
  }

  /** `isWanted` can call off the showing of what was traced. */
  async step(isWanted = () => true) {
    const finished = await this.print.step();
    const began = performance.now();
    if (!finished && began < this.#nextGlimpse) return;
    const part = finished ?? (await this.print.glimpse());
    if (isWanted()) await this.#show(part);
    else part.free();
    this.#nextGlimpse = began + Math.max(60, (performance.now() - began) / SHOWING);
  }

  /** Makes the picture so far the one that is saved. */
  async develop() {
    if (!this.isDone) await this.#show(await this.print.develop());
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

  async #show(part: Part) {
    const [left = 0, top = 0, width = 1, height = 1] = part.region();
    const image = await createImageBitmap(
      new ImageData(new Uint8ClampedArray((part.intoPixels() as Bytes).buffer), width, height),
    );
    // Whole pixels leave no seam between the parts of a picture that is shown smaller.
    const across = (x: number) => Math.round((x * this.canvas.width) / this.size[0]);
    const down = (y: number) => Math.round((y * this.canvas.height) / this.size[1]);
    const context = this.canvas.getContext('2d', { alpha: false });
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
