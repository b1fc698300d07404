/** What mouse, fingers and keys do on the picture: move the camera, pick and drag objects, or paint. */

import { arrowOf, placeIn } from '../controls/drag';
import type { Handle, ObjectEntry } from '../generated/api';
import { isMovable } from '../objects/actions';
import { scene } from '../state/scene.svelte';
import { workspace } from '../state/workspace.svelte';
import { BrushInput } from './brush-input.svelte';

/** Degrees of orbit for a drag across the picture's longer side. */
const ORBIT = 150;
/** Pixels that a click may stray. */
const SLOP = 4;
/** A drag on one of these orbits, as on the land, unless it is selected. */
const GROUNDS = ['terrain', 'ground', 'pool'];

export class PointerInput {
  readonly brush = new BrushInput();
  /** A press is `undecided` until it moves or ends. */
  doing = $state<'nothing' | 'undecided' | 'navigating' | 'painting' | 'dragging'>('nothing');

  #pointers: PointerEvent[] = [];
  #from: [number, number] = [0, 0];
  #handle: Handle = { tool: 'move' };
  #pressed: ObjectEntry | undefined;

  constructor(private readonly element: () => HTMLElement) {}

  press = (event: PointerEvent, handle?: Handle) => {
    this.element().setPointerCapture(event.pointerId);
    this.#pointers.push(event);
    this.#from = placeIn(this.element(), event);
    this.#handle = handle ?? { tool: 'move' };
    this.#pressed = undefined;
    if (event.button !== 0 || event.altKey || this.#pointers.length > 1) {
      this.doing = 'navigating';
    } else if (handle) {
      this.doing = 'dragging';
      event.preventDefault();
      this.element().focus();
    } else if (workspace.brush) {
      this.doing = 'painting';
      this.brush.follow(this.#from, true);
    } else {
      this.doing = workspace.lab ? 'navigating' : 'undecided';
      void scene.engine
        .query<number>({ type: 'pick', place: this.#from })
        .then((id) => (this.#pressed = scene.object(id)));
    }
  };

  move = (event: PointerEvent) => {
    const index = this.#pointers.findIndex(({ pointerId }) => pointerId === event.pointerId);
    const last = this.#pointers[index];
    const place = placeIn(this.element(), event);
    if (last && this.doing === 'undecided' && apart(event, last) > SLOP) this.#decide(event);
    if (last && this.doing === 'navigating') {
      this.#navigate(event, last, index);
    } else if (this.doing === 'dragging') {
      const snap = workspace.snaps !== (event.ctrlKey || event.metaKey);
      void scene.ask({ type: 'drag', handle: this.#handle, from: this.#from, to: place, snap });
    } else if (workspace.brush) {
      this.brush.hover(place, this.doing === 'painting');
    }
  };

  release = (event: PointerEvent) => {
    this.#pointers = this.#pointers.filter(({ pointerId }) => pointerId !== event.pointerId);
    if (this.doing === 'painting') this.brush.follow(placeIn(this.element(), event), true);
    if (this.doing === 'undecided') {
      if (this.#pressed && !this.#pressed.is_fixed) void scene.choose(this.#pressed.id, event.shiftKey);
      else if (!event.shiftKey && scene.selected.length > 0) void scene.select([]);
    }
    if (this.#pointers.length > 0) return;
    this.doing = 'nothing';
    this.brush.endStroke();
  };

  #decide(event: PointerEvent) {
    const object = event.shiftKey ? undefined : this.#pressed;
    const isSelected = scene.selected.some(({ id }) => id === object?.id);
    const drags = object && isMovable(object) && (isSelected || !GROUNDS.includes(object.kind));
    if (drags && !isSelected) void scene.choose(object.id, false);
    this.doing = drags ? 'dragging' : 'navigating';
  }

  #navigate(event: PointerEvent, last: PointerEvent, index: number) {
    this.#pointers[index] = event;
    const { clientWidth, clientHeight } = this.element();
    const side = Math.max(clientWidth, clientHeight);
    const [right, down] = [(event.clientX - last.clientX) / side, (event.clientY - last.clientY) / side];
    const other = this.#pointers[1 - index];
    this.brush.ring = [];
    if (other) {
      const zoom = Math.log2(apart(event, other) / apart(last, other));
      void scene.navigate({ pan: [right / 2, down / 2], zoom });
    } else if (event.shiftKey || event.buttons > 1) {
      void scene.navigate({ pan: [right, down] });
    } else {
      void scene.navigate({ orbit: [-right * ORBIT, down * ORBIT] });
    }
  }

  wheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as a fine wheel with the control key.
    void scene.navigate({ zoom: -pixels / (event.ctrlKey ? 100 : 600) });
  };

  keyDown = (event: KeyboardEvent) => {
    const [right, down] = arrowOf(event) ?? [0, 0];
    const zoom = { '+': 0.2, '=': 0.2, '-': -0.2 }[event.key] ?? 0;
    const up = { PageUp: 1, PageDown: -1 }[event.key] ?? 0;
    const nudges = !workspace.lab && !event.altKey && scene.selected.some(isMovable);
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === 'Enter' && workspace.brush) {
      this.brush.follow([0.5, 0.6], true);
      this.brush.endStroke();
    } else if (nudges && (right || down || up)) {
      const stride = event.shiftKey ? 10 : 1;
      void scene.ask({ type: 'nudge', steps: [right * stride, up * stride, -down * stride] });
    } else if (right || down || zoom) {
      void scene.navigate(
        event.shiftKey
          ? { pan: [-right * 0.04, -down * 0.04], zoom }
          : { orbit: [right * 4, -down * 3], zoom },
      );
    } else {
      return;
    }
    event.preventDefault();
  };
}

function apart(one: PointerEvent, other: PointerEvent): number {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) + 1;
}
