/** What the engine last said of the scene, and the requests that controls make of it. */

import type { Graphics } from '../engine/adapter';
import { Display, type Progress } from '../engine/display';
import { Engine } from '../engine/engine';
import type { Command, Event, Group, Reply, Request, State } from '../generated/api';
import { declared, type Path, type Value } from '../parameters';
import { toasts } from './toasts.svelte';

export type Values = Record<string, Value>;
export type Move = Omit<Extract<Request, { type: 'navigate' }>, 'type'>;

class Scene {
  readonly engine = new Engine();
  display: Display | undefined;
  /** Called whenever the document has changed. */
  onChange = () => {};

  state = $state.raw<State>();
  /** The altitudes that the shown land spans. */
  land = $state.raw({ low: 0, high: 0 });
  progress = $state.raw<Progress>({ hasPicture: false, isBuilding: false });
  canUndo = $state(false);
  /** How many slow jobs, such as opening a file, are under way. */
  jobs = $state(0);

  constructor() {
    this.engine.onEvents = (events) => {
      events.forEach((event) => this.#hear(event));
      this.canUndo = Boolean(this.state?.can_undo) && !this.engine.isAtTrialStart;
      this.display?.wake();
    };
  }

  show(canvas: HTMLCanvasElement, graphics: Graphics): Display {
    this.display = new Display(this.engine, canvas, graphics, (progress) => (this.progress = progress));
    this.display.changed(this.isPlaying);
    return this.display;
  }

  get isPlaying(): boolean {
    return this.value('time.playing') === true;
  }

  /** A group's values; none where the scene has no water. */
  group(group: Group): Values | undefined {
    return this.state?.groups[group] as Values | undefined;
  }

  value(path: Path): Value {
    const declaration = declared(path);
    return this.group(declaration.group)?.[declaration.name] ?? declaration.default;
  }

  /** A value as a slider sees it: a level in metres becomes its share of the land's height. */
  number(path: Path): number {
    const value = this.value(path);
    if (typeof value !== 'string') return Number(value);
    return (parseFloat(value) - this.land.low) / (this.land.high - this.land.low || 1);
  }

  /** Makes a request, and shows its error if it fails. */
  async ask(request: Request): Promise<Reply> {
    const reply = await this.engine.request(request);
    if (reply.error) toasts.show('error', reply.error);
    return reply;
  }

  /** Runs console lines as one undo step. */
  run(...lines: string[]): Promise<Reply> {
    const text = lines.join('\n');
    return this.busyWith(
      this.ask(lines.length > 1 ? { type: 'script', text } : { type: 'line', line: text }),
    );
  }

  apply(command: Command, gesture?: string): Promise<Reply> {
    return this.ask({ type: 'apply', commands: [command], gesture });
  }

  set(path: Path, value: Value, gesture?: string): Promise<Reply> {
    const { group, name } = declared(path);
    return this.apply({ type: 'set', group, values: { [name]: value } }, gesture);
  }

  navigate(move: Move): Promise<Reply> {
    return this.ask({ type: 'navigate', ...move });
  }

  endGesture(): Promise<Reply> {
    return this.ask({ type: 'end_gesture' });
  }

  async busyWith<T>(job: Promise<T>): Promise<T> {
    this.jobs += 1;
    try {
      return await job;
    } finally {
      this.jobs -= 1;
    }
  }

  #hear(event: Event) {
    if (event.type === 'land') {
      this.land = event;
    } else {
      this.state = event.state;
      this.display?.changed(this.isPlaying);
      this.onChange();
    }
  }
}

export const scene = new Scene();
