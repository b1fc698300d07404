/** Paints the engine's tracks, labels and map key, on the live picture and on those that are saved. */

import { imageOf, type Bytes } from '../bytes';
import type { Mark } from '../generated/api';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const css = ([red, green, blue, alpha = 0]: number[]) => `rgb(${red} ${green} ${blue} / ${alpha / 255})`;

export function paint(context: Context, marks: Mark[]) {
  context.lineCap = 'round';
  context.lineJoin = 'round';
  context.textAlign = 'center';
  for (const mark of marks) {
    context.fillStyle = css(mark.colour);
    if (mark.type === 'text') {
      context.font = `600 ${mark.size}px Figtree, sans-serif`;
      context.strokeStyle = css(mark.halo);
      context.lineWidth = mark.size / 4;
      context.strokeText(mark.text, ...mark.at);
      context.fillText(mark.text, ...mark.at);
      continue;
    }
    context.beginPath();
    for (const point of mark.points) context.lineTo(...point);
    if (mark.type === 'fill') {
      context.fill();
      continue;
    }
    // A line of no length draws nothing, not even its round ends.
    const [x = 0, y = 0] = mark.points.at(-1) ?? [];
    context.lineTo(x + 0.01, y);
    context.strokeStyle = css(mark.colour);
    context.lineWidth = mark.width;
    context.stroke();
  }
}

/** Takes what `annotateWith` hands over. */
export function paintOnPixels(job: string, pixels: Bytes) {
  const [marks, [left, top, width, height]]: [Mark[], [number, number, number, number]] = JSON.parse(job);
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) return;
  context.putImageData(imageOf(pixels, width), 0, 0);
  context.translate(-left, -top);
  paint(context, marks);
  pixels.set(context.getImageData(0, 0, width, height).data);
}
