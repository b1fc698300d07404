/** The brush in use: its ring on the ground, and the stroke that a drag lays. */

import type { Probe } from '../generated/api';
import { scene } from '../state/scene.svelte';
import { workspace } from '../state/workspace.svelte';

export class BrushInput {
  /** The brush's outline as it lies on the ground. */
  ring = $state.raw<Probe['ring']>([]);

  #hasBegun = false;
  #work: Promise<unknown> = Promise.resolve();
  #isProbing = false;

  /** Like `follow`, unless the last place is still being worked on. */
  hover(place: [number, number], isPainting: boolean) {
    if (!this.#isProbing) this.follow(place, isPainting);
  }

  /** Lays the ring at a place in the picture, and carries any stroke on to there. */
  follow(place: [number, number], isPainting: boolean) {
    this.#isProbing = true;
    this.#work = this.#work.then(async () => {
      const {
        brush,
        brushRadius: radius,
        brushStrength: strength,
        brushItem: item,
        brushObject: object,
      } = workspace;
      const probe = await scene.engine.query<Probe>({ type: 'probe', place, radius, object });
      this.ring = probe?.ring ?? [];
      if (probe && isPainting && brush) {
        const points: [number, number][] = [[probe.point[0], probe.point[2]]];
        const stroke = { brush, item, radius, strength, points };
        const before_drainage = workspace.growsValleys && (brush === 'raise' || brush === 'carve');
        const reply = await scene.apply(
          this.#hasBegun
            ? { type: 'extend_stroke', object, points }
            : { type: 'paint', object, stroke, before_drainage },
          'stroke',
        );
        this.#hasBegun ||= reply.ok;
      }
      this.#isProbing = false;
    });
  }

  endStroke() {
    this.#work = this.#work.then(() => {
      this.#hasBegun = false;
      return scene.endGesture();
    });
  }
}
