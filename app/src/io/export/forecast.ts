/** Asks the export's own plan what it would write or refuse, so that the dialog repeats none of its rules. */

import type { Forecaster } from '../../engine/forecaster';
import { messageOf } from '../../errors';
import type { TARGETS } from '../../generated/targets';
import type { ExportOptions, PrintSize } from '../jobs';
import { length, sentence } from './figures';

export type Target = (typeof TARGETS)[number];

export interface Forecast {
  sides: [number, number];
  cell_m: [number, number];
  has_land: boolean;
  texture_size: number;
  /** The most that it would hold. */
  plants: number;
  /** One that the engine can use, if it cannot use this. */
  better_size: number | null;
  print: PrintSize | null;
}

export interface Outlook {
  forecast?: Forecast;
  /** Why the export cannot start. */
  refusal?: string;
}

/** The most that the plan can read as a count. */
const LARGEST_COUNT = 2 ** 32 - 1;

export function outlookOf(forecaster: Forecaster, target: Target, options: ExportOptions): Outlook {
  const counts = { 'texture size': options.texture_size, 'number of plants': options.plants };
  for (const [name, count = 0] of Object.entries(counts)) {
    if (count > LARGEST_COUNT) return { refusal: `The ${name} is far too large.` };
    if (!Number.isInteger(count) || count < 0) {
      return { refusal: `The ${name} cannot be ${count}; it takes a whole number with no minus sign.` };
    }
  }
  try {
    const forecast: Forecast = JSON.parse(forecaster.forecast(JSON.stringify(options)));
    if (!forecast.better_size || !target.spacing) return { forecast };
    const refusal =
      `At this size the samples are ${length(Math.max(...forecast.cell_m))} apart, and an export for ${target.title} ` +
      `takes ${target.spacing.join(' to ')} m. A size of ${forecast.better_size} would do.`;
    return { forecast, refusal };
  } catch (cause) {
    return { refusal: sentence(messageOf(cause)) };
  }
}
