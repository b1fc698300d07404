/**
 * Walking: turns held keys and the stick into steps, which the engine takes over the ground.
 *
 * The pace is integrated over the clock, exactly, so a walk covers the same ground at any frame rate. Only one
 * step is with the engine at a time, and what is walked meanwhile goes into the next.
 */

import { scene } from '../state/scene.svelte';
import { workspace } from '../state/workspace.svelte';

/** To the right and ahead, then turning to the right and upward. */
type Motion = [right: number, ahead: number, turn: number, tilt: number];

/** In metres, and then degrees, a second. */
const WALKING = 2.4;
const RUNNING = 10;
const TURNING = 70;
const TILTING = 45;
/** Seconds in which the pace gets most of the way to what is asked. */
const EASING = 0.12;
/** A page that stalls for more seconds than this does not leap afterwards. */
const LONGEST_STEP = 1;
/** Slower than this is standing still. */
const STILL = 0.02;

/** By their places on the keyboard, which suit any layout. */
const KEYS: Record<string, Motion> = {
  KeyW: [0, 1, 0, 0],
  KeyS: [0, -1, 0, 0],
  KeyA: [-1, 0, 0, 0],
  KeyD: [1, 0, 0, 0],
  ArrowUp: [0, 1, 0, 0],
  ArrowDown: [0, -1, 0, 0],
  ArrowLeft: [0, 0, -1, 0],
  ArrowRight: [0, 0, 1, 0],
  PageUp: [0, 0, 0, 1],
  PageDown: [0, 0, 0, -1],
};

const motion = (part: (axis: 0 | 1 | 2 | 3) => number): Motion => [part(0), part(1), part(2), part(3)];

class Walker {
  isOn = $state(false);

  #keys: string[] = [];
  #isRunning = false;
  #stick: [number, number] = [0, 0];
  #pace = motion(() => 0);
  #unsent = motion(() => 0);
  /** The time up to which the walk is worked out. There is none while the walker stands still. */
  #clock: number | undefined;
  #isSending = false;

  async start() {
    if (scene.isFlying) await scene.run('fly stop');
    const reply = await scene.busyWith(scene.ask({ type: 'stand' }));
    if (!reply.ok) return;
    workspace.pickBrush(undefined);
    // In a Lab, the selection is what it edits.
    if (!workspace.lab) void scene.select([]);
    this.isOn = true;
  }

  stop() {
    this.letGo();
    this.#pace = motion(() => 0);
    this.#unsent = motion(() => 0);
    this.isOn = false;
  }

  toggle = () => (this.isOn ? this.stop() : void this.start());

  /** Says whether the key is one that walks. */
  key({ code, shiftKey }: KeyboardEvent, isDown: boolean): boolean {
    this.#change(() => {
      this.#keys = this.#keys.filter((held) => held !== code);
      if (isDown && code in KEYS) this.#keys.push(code);
      this.#isRunning = shiftKey;
    });
    return code in KEYS;
  }

  /** To the right and ahead, within the unit circle. Its rim is a run. */
  push(stick: [number, number]) {
    this.#change(() => (this.#stick = stick));
  }

  /** For when the page will not hear the keys come up. */
  letGo() {
    this.#change(() => ([this.#keys, this.#stick] = [[], [0, 0]]));
  }

  /** Moves at once, in metres and degrees. */
  nudge(by: Motion) {
    this.#unsent = motion((axis) => this.#unsent[axis] + by[axis]);
    void this.#send();
  }

  #change(intent: () => void) {
    if (this.#clock !== undefined) this.#advance();
    intent();
    if (this.#clock !== undefined || !this.#wanted().some(Boolean)) return;
    this.#clock = performance.now();
    requestAnimationFrame(this.#frame);
  }

  #frame = () => {
    this.#advance();
    const isStill = !this.#wanted().some(Boolean) && this.#pace.every((pace) => Math.abs(pace) < STILL);
    if (isStill) this.#clock = undefined;
    else requestAnimationFrame(this.#frame);
  };

  #wanted(): Motion {
    const held = motion((axis) =>
      Math.sign(this.#keys.reduce((sum, key) => sum + (KEYS[key]?.[axis] ?? 0), 0)),
    );
    const byKeys = (this.#isRunning ? RUNNING : WALKING) / (Math.hypot(held[0], held[1]) || 1);
    // Most of the stick's travel is for walking.
    const byStick = WALKING + (RUNNING - WALKING) * Math.hypot(...this.#stick) ** 4;
    return [
      held[0] * byKeys + this.#stick[0] * byStick,
      held[1] * byKeys + this.#stick[1] * byStick,
      held[2] * TURNING,
      held[3] * TILTING,
    ];
  }

  #advance() {
    const now = performance.now();
    const seconds = Math.min((now - (this.#clock ?? now)) / 1000, LONGEST_STEP);
    const [before, wanted, left] = [this.#pace, this.#wanted(), Math.exp(-seconds / EASING)];
    this.#clock = now;
    this.#pace = motion((axis) => wanted[axis] + (before[axis] - wanted[axis]) * left);
    this.nudge(motion((axis) => wanted[axis] * seconds + (before[axis] - this.#pace[axis]) * EASING));
  }

  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      while (this.isOn && this.#unsent.some(Boolean)) {
        const [right, ahead, turn, tilt] = this.#unsent;
        this.#unsent = motion(() => 0);
        const reply = await scene.ask({ type: 'walk', step: [right, ahead], turn: [turn, tilt] });
        if (!reply.ok) this.stop();
      }
    } finally {
      this.#isSending = false;
    }
  }
}

export const walker = new Walker();
