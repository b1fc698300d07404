/** What mouse, fingers and keys do on the picture: move the camera, or paint with the brush in hand. */

import { arrowOf, placeIn } from '../controls/drag';
import type { Probe } from '../generated/api';
import { scene } from '../state/scene.svelte';
import { workspace } from '../state/workspace.svelte';

/** Degrees of orbit for a drag across the picture's longer side. */
const ORBIT = 150;

export class Hand {
  /** The brush's outline as it lies on the ground. */
  ring = $state.raw<Probe['ring']>([]);

  #pointers: PointerEvent[] = [];
  #stroke: 'none' | 'wanted' | 'begun' = 'none';
  #painting: Promise<unknown> = Promise.resolve();
  #isProbing = false;

  constructor(private readonly element: () => HTMLElement) {}

  press = (event: PointerEvent) => {
    this.element().setPointerCapture(event.pointerId);
    this.#pointers.push(event);
    const paints = workspace.brush && event.button === 0 && !event.altKey && this.#pointers.length === 1;
    this.#stroke = paints ? 'wanted' : 'none';
    if (paints) this.#follow(event);
  };

  move = (event: PointerEvent) => {
    const index = this.#pointers.findIndex(({ pointerId }) => pointerId === event.pointerId);
    const last = this.#pointers[index];
    if (!last || this.#stroke !== 'none') {
      if (workspace.brush && !this.#isProbing) this.#follow(event);
      return;
    }
    this.#pointers[index] = event;
    const { clientWidth, clientHeight } = this.element();
    const side = Math.max(clientWidth, clientHeight);
    const [right, down] = [(event.clientX - last.clientX) / side, (event.clientY - last.clientY) / side];
    const other = this.#pointers[1 - index];
    this.ring = [];
    if (other) {
      const zoom = Math.log2(apart(event, other) / apart(last, other));
      void scene.navigate({ pan: [right / 2, down / 2], zoom });
    } else if (event.shiftKey || event.buttons > 1) {
      void scene.navigate({ pan: [right, down] });
    } else {
      void scene.navigate({ orbit: [-right * ORBIT, down * ORBIT] });
    }
  };

  release = (event: PointerEvent) => {
    this.#pointers = this.#pointers.filter(({ pointerId }) => pointerId !== event.pointerId);
    if (this.#stroke !== 'none') this.#follow(event);
    this.#painting = this.#painting.then(() => {
      if (this.#pointers.length > 0) return;
      this.#stroke = 'none';
      return scene.endGesture();
    });
  };

  wheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as a fine wheel with the control key.
    void scene.navigate({ zoom: -pixels / (event.ctrlKey ? 100 : 600) });
  };

  key = (event: KeyboardEvent) => {
    const [right, down] = arrowOf(event) ?? [0, 0];
    const zoom = { '+': 0.2, '=': 0.2, '-': -0.2 }[event.key] ?? 0;
    if ((!right && !down && !zoom) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    void scene.navigate(
      event.shiftKey ? { pan: [-right * 0.04, -down * 0.04], zoom } : { orbit: [right * 4, -down * 3], zoom },
    );
  };

  /** Lays the ring under the pointer, and carries any stroke on to there. */
  #follow(event: PointerEvent) {
    const place = placeIn(this.element(), event);
    const isPainting = this.#stroke !== 'none';
    this.#isProbing = true;
    this.#painting = this.#painting.then(async () => {
      const { value } = await scene.ask({ type: 'probe', place, radius: workspace.brushRadius });
      const probe = value as Probe | null | undefined;
      this.ring = probe?.ring ?? [];
      if (probe && isPainting) await this.#paint([probe.point[0], probe.point[2]]);
      this.#isProbing = false;
    });
  }

  async #paint(point: [number, number]) {
    const { brush, brushRadius: radius, brushStrength: strength } = workspace;
    if (this.#stroke === 'begun') {
      await scene.apply({ type: 'extend_stroke', points: [point] }, 'stroke');
    } else if (this.#stroke === 'wanted' && brush) {
      this.#stroke = 'begun';
      await scene.apply({ type: 'paint', stroke: { brush, radius, strength, points: [point] } }, 'stroke');
    }
  }
}

function apart(one: PointerEvent, other: PointerEvent): number {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) + 1;
}
