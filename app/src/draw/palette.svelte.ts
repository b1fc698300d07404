/** The Draw palette's parts, which are fetched when it is first opened. */

import { toasts } from '../state/toasts.svelte';
import { workspace } from '../state/workspace.svelte';

class DrawPalette {
  #parts = $state.raw<typeof import('./lazy-draw')>();

  /** Nothing while another palette or a Lab is open. */
  get parts() {
    return workspace.isDrawing ? this.#parts : undefined;
  }

  fetch(): Promise<void> {
    return toasts.attempt('fetch the Draw palette', async () => (this.#parts = await import('./lazy-draw')));
  }
}

export const drawPalette = new DrawPalette();
