import type { Reply, Stats } from './generated/api';

/** What the page offers to scripts, as `window.burysu`, once the engine is ready. */
export interface PageApi {
  /** Runs one console line. */
  run(line: string): Promise<Reply>;
  /** Resolves once the canvas shows the current document. */
  idle(): Promise<void>;
  /** The cost of the last frame that drew the scene's geometry. */
  stats(): Stats;
}

declare global {
  interface Window {
    burysu: PageApi;
  }
}
