/** Shrinks the frames of a moving picture until about 30 fit into a second. A resting one has its full size. */

/** Shares of the full width. They are few, since a new size means new textures and freshly painted clouds. */
const STEPS = [1, 0.85, 0.7, 0.6, 0.5, 0.4];
/** A frame's work. The rest of its 33 ms is left to the page. */
const TARGET_MS = 30;
/** A larger size must promise this much to spare, or the two would take turns. */
const HEADROOM = 0.85;
/** Frames behind each decision. Their median ignores one that compiled a shader or painted the clouds. */
const EVIDENCE = 3;
/** Changes that are farther apart than this are no motion. */
const REST_MS = 150;
/** Frames that motion begins with at full size, so that a single edit or a short script is never blurred. */
const LEAD_IN = 2;

export class RenderScale {
  /** Kept from one motion to the next. */
  #step = 0;
  #times: number[] = [];
  /** How many frames in a row have shown a change, and when the last of them began and ended. */
  #run = 0;
  #began = 0;
  #ended = -Infinity;
  #restTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onRest: () => void) {}

  /** Whether the last frame was a small one, and more motion may yet follow it. */
  get isReduced(): boolean {
    return this.#restTimer !== undefined;
  }

  /** Gives the share of the full width at which to draw the frame that begins now. */
  begin(showsChange: boolean): number {
    clearTimeout(this.#restTimer);
    this.#restTimer = undefined;
    this.#began = performance.now();
    const follows = this.#began - this.#ended < REST_MS;
    this.#run = showsChange ? (follows ? this.#run : 0) + 1 : 0;
    return this.#share;
  }

  end() {
    this.#ended = performance.now();
    if (this.#share < 1) {
      this.#restTimer = setTimeout(() => {
        this.#restTimer = undefined;
        this.onRest();
      }, REST_MS);
    }
    if (this.#run > LEAD_IN) this.#learn(this.#ended - this.#began);
  }

  get #share(): number {
    return this.#run > LEAD_IN ? (STEPS[this.#step] ?? 1) : 1;
  }

  /** Takes a frame's time to go with its pixels. Where part of it does not, the next decision goes further. */
  #learn(milliseconds: number) {
    if (this.#times.push(milliseconds) < EVIDENCE) return;
    const median = this.#times.splice(0).sort((a, b) => a - b)[EVIDENCE >> 1] ?? 0;
    const whole = median / this.#share ** 2;
    const fitting = STEPS.findIndex(
      (share, step) => whole * share ** 2 <= TARGET_MS * (step < this.#step ? HEADROOM : 1),
    );
    this.#step = fitting < 0 ? STEPS.length - 1 : fitting;
  }
}
