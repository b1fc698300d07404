/** Turns a freehand stroke into a few control points (Douglas and Peucker 1973). Lengths are in pixels. */

import { clamp } from '../parameters';

export type Point = [number, number];

/** A stroke may stray this far from its points, or by this share of its own size if that is more. */
const TOLERANCE = 4;
const TOLERANCE_SHARE = 0.025;
const MOST_POINTS = 16;

export function distance([x, y]: Point, [otherX, otherY]: Point): number {
  return Math.hypot(x - otherX, y - otherY);
}

export function pathThrough(pixels: Point[]): string {
  return pixels.length > 0 ? `M${pixels.join('L')}` : '';
}

export function simplified(stroke: Point[], isClosed: boolean): Point[] {
  const [start] = stroke;
  if (!start) return [];
  const gaps = stroke.map((point) => distance(point, start));
  const size = Math.max(...gaps);
  let line = stroke;
  if (isClosed) {
    // A hand that closes a loop overshoots, so the stroke ends where it comes back nearest to its start.
    const end = gaps.lastIndexOf(Math.min(...gaps.slice(gaps.indexOf(size))));
    if ((gaps[end] ?? 0) < size * 0.3) line = [...stroke.slice(0, end), start];
  }
  for (let tolerance = Math.max(TOLERANCE, size * TOLERANCE_SHARE); ; tolerance *= 1.3) {
    const kept = thinned(line, tolerance);
    if (kept.length <= MOST_POINTS) return kept.at(-1) === start ? kept.slice(0, -1) : kept;
  }
}

function thinned(line: Point[], tolerance: number): Point[] {
  const [first, last] = [line[0], line.at(-1)];
  if (!first || !last || line.length < 3) return line;
  const gaps = line.map((point) => distanceToSegment(first, last, point));
  const widest = Math.max(...gaps);
  if (widest <= tolerance) return [first, last];
  const split = gaps.indexOf(widest);
  return [
    ...thinned(line.slice(0, split + 1), tolerance).slice(0, -1),
    ...thinned(line.slice(split), tolerance),
  ];
}

export function distanceToSegment([fromX, fromY]: Point, [toX, toY]: Point, [x, y]: Point): number {
  const [alongX, alongY] = [toX - fromX, toY - fromY];
  const share = clamp(((x - fromX) * alongX + (y - fromY) * alongY) / (alongX ** 2 + alongY ** 2 || 1));
  return distance([x, y], [fromX + share * alongX, fromY + share * alongY]);
}
