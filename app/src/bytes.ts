/** Bytes as they come from the engine: in a buffer of their own, which can be handed over without a copy. */
export type Bytes = Uint8Array<ArrayBuffer>;

/** An image that shares these RGBA bytes. */
export function imageOf(pixels: Bytes, width: number): ImageData {
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width);
}
