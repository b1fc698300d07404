/** What the dialog asks and says of a print. */

import type { PrintOptions, PrintSize } from '../jobs';
import { decimal } from './figures';

/** In millimetres, but for the exaggeration. An empty field holds null. */
export type PrintChoices = Record<
  'width' | 'base' | 'exaggeration' | 'relief' | 'bedWidth' | 'bedDepth',
  number | null
>;

export function usualPrint(): PrintChoices {
  return { width: 150, base: null, exaggeration: null, relief: null, bedWidth: null, bedDepth: null };
}

/** A bed with only one side given is square. */
export function printOptions(choices: PrintChoices): PrintOptions {
  const side = choices.bedWidth ?? choices.bedDepth;
  return {
    width_mm: choices.width ?? undefined,
    base_mm: choices.base ?? undefined,
    exaggeration: choices.exaggeration ?? undefined,
    relief_mm: choices.relief ?? undefined,
    bed_mm: side === null ? undefined : [side, choices.bedDepth ?? side],
  };
}

export function millimetres(sides: number[]): string {
  return `${sides.map((side) => decimal(side, 1)).join(' × ')} mm`;
}

export function mapScale({ scale }: PrintSize): string {
  return `1:${decimal(scale, scale < 100 ? 2 : 0)}`;
}

/** Nothing if it is in one piece. */
export function tiling({ size_mm: [width, depth], columns, rows }: PrintSize): string | undefined {
  const count = columns * rows;
  return count > 1 ? `${count} tiles of ${millimetres([width / columns, depth / rows])}` : undefined;
}

/** The height is not known exactly until the land has been built. */
export function foreseen(print: PrintSize): string {
  const [width, depth, height] = print.size_mm;
  const size = `${millimetres([width, depth])} and about ${decimal(height, 0)} mm high, at ${mapScale(print)}`;
  const tiles = tiling(print);
  return tiles ? `${size}, in ${tiles}` : size;
}
