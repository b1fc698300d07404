/** A drag of a feature or of one of its handles, by pointer or by keys. It is one undo step. */

import type { FeatureHandle } from '../generated/api';
import { scene } from '../state/scene.svelte';
import { distance, type Point } from './simplify';
import { sketch } from './sketch.svelte';

/** In pixels: how far a click may stray. */
const SLOP = 4;

export type Press = (event: PointerEvent, object: number, handle: FeatureHandle) => void;

class FeatureDrag {
  /** It has no `to` until it has moved. */
  held = $state.raw<{ object: number; handle: FeatureHandle; from: Point; to?: Point }>();

  follow(to: Point) {
    const { held } = this;
    if (held && (held.to || distance(sketch.inPixels(to), sketch.inPixels(held.from)) > SLOP))
      this.moveTo(to);
  }

  moveTo(to: Point) {
    if (!this.held) return;
    this.held = { ...this.held, to };
    if (this.held.handle.part === 'midpoint') sketch.chosenPoint = this.held.handle.index + 1;
    void scene.ask({ type: 'drag_feature', ...this.held, to });
  }

  release() {
    if (this.held?.handle.part === 'midpoint' && !this.held.to) this.moveTo(this.held.from);
    if (this.held?.to) void scene.endGesture();
    this.held = undefined;
  }
}

export const featureDrag = new FeatureDrag();
