/** The one use of the lazy module outside a worker: its answers are quick, and a form needs them at once. */

import init, { Forecaster } from '../../pkg/lazy.js';
import wasmUrl from '../../pkg/lazy_bg.wasm?url';

export type { Forecaster };

/** From a document's JSON. */
export async function forecasterOf(json: string): Promise<Forecaster> {
  await init({ module_or_path: wasmUrl });
  return new Forecaster(json);
}
