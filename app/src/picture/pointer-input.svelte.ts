/** What mouse, fingers and keys do on the picture: move the camera, stand, pick and drag objects, paint or draw. */

import { arrowOf, placeIn } from '../controls/drag';
import type { Handle, ObjectEntry } from '../generated/api';
import { isMovable } from '../objects/actions';
import { scene } from '../state/scene.svelte';
import { workspace } from '../state/workspace.svelte';
import { BrushInput } from './brush-input.svelte';
import { walker } from './walker.svelte';

/** Degrees of orbit for a drag across the picture's longer side. */
const ORBIT = 150;
/** Degrees that a walker's head turns for the same, with a lens of 1 mm. */
const LOOK = 3500;
/** Metres walked for as much scrolling as would halve a distance. */
const SCROLL_WALK = 10;
/** Pixels that a click may stray. */
const SLOP = 4;
/** A double click or tap: the most pixels between its presses and releases, and the most milliseconds. */
const DOUBLE_SLOP = 20;
const DOUBLE_TIME = 500;
/** A drag on one of these orbits, as on the land, unless it is selected. */
const GROUNDS = ['terrain', 'ground', 'pool'];

export class PointerInput {
  readonly brush = new BrushInput();
  /** A press is `undecided` until it moves or ends. */
  doing = $state<'nothing' | 'undecided' | 'navigating' | 'painting' | 'drawing' | 'dragging'>('nothing');

  #pointers: PointerEvent[] = [];
  #from: [number, number] = [0, 0];
  #handle: Handle = { tool: 'move' };
  #pressed: ObjectEntry | undefined;
  /** The presses in a row that have been in one place. Browsers report no double tap on a canvas like this. */
  #clicks: PointerEvent[] = [];

  constructor(private readonly element: () => HTMLElement) {}

  focus() {
    this.element().focus({ preventScroll: true });
  }

  press = (event: PointerEvent, handle?: Handle) => {
    this.element().setPointerCapture(event.pointerId);
    this.#pointers.push(event);
    this.#from = placeIn(this.element(), event);
    this.#handle = handle ?? { tool: 'move' };
    this.#pressed = undefined;
    const isPlain = event.button === 0 && !event.altKey && this.#pointers.length === 1;
    const earlier = this.#clicks.filter(
      (click) => event.timeStamp - click.timeStamp < DOUBLE_TIME && apart(event, click) < DOUBLE_SLOP,
    );
    const hasTool = handle ?? workspace.brush ?? workspace.pen;
    this.#clicks = isPlain && !event.shiftKey && !hasTool ? [...earlier, event] : [];
    if (!isPlain || (workspace.pen && event.shiftKey)) {
      this.doing = 'navigating';
    } else if (handle) {
      this.doing = 'dragging';
      event.preventDefault();
      this.element().focus();
    } else if (workspace.pen) {
      this.doing = 'drawing';
      workspace.pen.move(this.#from, true);
    } else if (workspace.brush) {
      this.doing = 'painting';
      this.brush.follow(this.#from, true);
    } else {
      this.doing = workspace.lab || workspace.isPictureFull || walker.isOn ? 'navigating' : 'undecided';
      void scene.engine
        .query<number>({ type: 'pick', place: this.#from })
        .then((id) => (this.#pressed = scene.object(id)));
    }
  };

  move = (event: PointerEvent) => {
    const index = this.#pointers.findIndex(({ pointerId }) => pointerId === event.pointerId);
    const last = this.#pointers[index];
    const place = placeIn(this.element(), event);
    const click = this.#clicks.at(-1);
    workspace.pen?.move(place, this.doing === 'drawing');
    if (last && click && apart(event, click) > DOUBLE_SLOP / 2) this.#clicks = [];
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
    if (this.doing === 'drawing') workspace.pen?.release();
    if (this.doing === 'undecided') {
      if (this.#pressed && !this.#pressed.is_fixed) void scene.choose(this.#pressed.id, event.shiftKey);
      else if (!event.shiftKey && scene.selected.length > 0) void scene.select([]);
    }
    if (this.#clicks.length > 1) void this.#standAt(this.#from);
    if (this.#pointers.length > 0) return;
    this.doing = 'nothing';
    this.brush.endStroke();
  };

  async #standAt(place: [number, number]) {
    this.#clicks = [];
    const object = scene.object(await scene.engine.query<number>({ type: 'pick', place }));
    if (object && (object.is_fixed || GROUNDS.includes(object.kind)))
      await scene.busyWith(scene.ask({ type: 'stand', place }));
  }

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
    const pointer = placeIn(this.element(), last);
    if (walker.isOn) {
      const degrees = LOOK / scene.number('camera.lens') / this.#pointers.length;
      walker.nudge([0, 0, right * degrees, -down * degrees]);
    } else if (other) {
      const zoom = Math.log2(apart(event, other) / apart(last, other));
      const [across, below] = placeIn(this.element(), other);
      const between: [number, number] = [(pointer[0] + across) / 2, (pointer[1] + below) / 2];
      void scene.navigate({ pan: [right / 2, down / 2], zoom, pointer: between });
    } else if (pans(event) || event.buttons > 1) {
      void scene.navigate({ pan: [right, down], pointer });
    } else {
      void scene.navigate({ orbit: [-right * ORBIT, down * ORBIT] });
    }
  }

  wheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad comes as a fine wheel with the control key.
    const zoom = -pixels / (event.ctrlKey ? 100 : 600);
    if (walker.isOn) walker.nudge([0, zoom * SCROLL_WALK, 0, 0]);
    else void scene.navigate({ zoom, pointer: placeIn(this.element(), event) });
  };

  keyDown = (event: KeyboardEvent) => {
    const [right, down] = arrowOf(event) ?? [0, 0];
    const zoom = { '+': 0.2, '=': 0.2, '-': -0.2 }[event.key] ?? 0;
    const up = { PageUp: 1, PageDown: -1 }[event.key] ?? 0;
    const nudges = !workspace.lab && !event.altKey && scene.selected.some(isMovable);
    if (event.ctrlKey || event.metaKey || walker.isOn) return;
    if (event.key === 'Enter' && workspace.brush) {
      this.brush.follow([0.5, 0.6], true);
      this.brush.endStroke();
    } else if (nudges && (right || down || up)) {
      const stride = event.shiftKey ? 10 : 1;
      void scene.ask({ type: 'nudge', steps: [right * stride, up * stride, -down * stride] });
    } else if (right || down || zoom) {
      void scene.navigate(
        pans(event) ? { pan: [-right * 0.04, -down * 0.04], zoom } : { orbit: [right * 4, -down * 3], zoom },
      );
    } else {
      return;
    }
    event.preventDefault();
  };
}

/** A map slides under the hand, and it takes Alt to orbit out of it. */
function pans({ shiftKey, altKey }: PointerEvent | KeyboardEvent): boolean {
  return shiftKey || (Boolean(scene.overlay?.map_width) && !altKey);
}

function apart(one: PointerEvent, other: PointerEvent): number {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) + 1;
}
