/** What the engine last said of the scene, and the requests that controls make of it. */

import type { Graphics } from '../engine/adapter';
import { Display, type DisplayProgress } from '../engine/display';
import { Engine } from '../engine/engine';
import type { Command, Event, Group, ObjectEntry, Overlay, Reply, Request, State } from '../generated/api';
import { declared, type Path, type Value } from '../parameters';
import { toasts } from './toasts.svelte';

export type Values = Record<string, Value>;
export type Move = Omit<Extract<Request, { type: 'navigate' }>, 'type'>;

const BLANK = 'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>';
const BAD_VALUE = /; it takes |^(line \d+: )?unknown /;

function requestFor(lines: string[]): Request {
  const text = lines.join('\n');
  return lines.length > 1 ? { type: 'script', text } : { type: 'line', line: text };
}

class Scene {
  readonly engine = new Engine();
  display: Display | undefined;
  /** Called whenever the document has changed. */
  onChange = () => {};

  state = $state.raw<State>();
  /** The altitudes that the shown land spans, and those that levels are measured between. */
  land = $state.raw({ low: 0, high: 0, datum: [0, 0] as [number, number], is_draft: false });
  progress = $state.raw<DisplayProgress>({ hasPicture: false, isBuilding: false });
  overlay = $state.raw<Overlay | null>(null);
  /** How many each of the user's layers placed, by its id. */
  tallies = $state.raw<Record<number, string>>({});
  /** How much of the flight lies behind; null when the picture is the camera's own. */
  flight = $state.raw<{ share?: number | null; is_playing: boolean }>({ is_playing: false });
  canUndo = $state(false);
  /** How many slow jobs, such as opening a file, are under way. */
  jobs = $state(0);
  /** The last revision whose land was built in full. */
  #built = $state(0);

  constructor() {
    this.engine.onEvents = (events) => {
      events.forEach((event) => this.#handleEvent(event));
      this.canUndo = Boolean(this.state?.can_undo) && !this.engine.isAtTransactionStart;
      this.display?.wake();
      if (!this.progress.isBuilding && !this.land.is_draft) this.#built = this.state?.revision ?? 0;
    };
  }

  show(canvas: HTMLCanvasElement, graphics: Graphics): Display {
    this.display = new Display(this.engine, canvas, graphics, (progress) => (this.progress = progress));
    this.display.onChangeShown = () => void this.#updateOverlay();
    this.display.changed(this.isPlaying);
    return this.display;
  }

  /** Whether the land is being built for an edit, which `stop` could take back. */
  get isBuildingEdit(): boolean {
    return this.progress.isBuilding && this.state?.revision !== this.#built;
  }

  /** Stops the request under way. Land is built after the edit that asked for it, so that edit is taken back. */
  async stop() {
    const built = this.isBuildingEdit ? this.#built : undefined;
    await this.engine.cancel();
    if (built !== undefined) await this.engine.stopBuilding(built);
  }

  get isPlaying(): boolean {
    return this.isFlying ? this.flight.is_playing : this.value('time.playing') === true;
  }

  get isFlying(): boolean {
    return typeof this.flight.share === 'number';
  }

  /** A thumbnail's address, or a blank until the first picture shows, which they must never hold up. */
  thumbnail(name: string): string {
    // The Create palette is open at first. The others' pictures are fetched when they are shown.
    const file = /^(starter-|object-|lab-terrain)/.test(name) ? name : `lazy-${name}`;
    return this.progress.hasPicture ? `thumbnails/${file}.webp` : BLANK;
  }

  /** In the order of their selection. */
  get selected(): ObjectEntry[] {
    return this.state?.selection.flatMap((id) => this.object(id) ?? []) ?? [];
  }

  object(id: number | null | undefined): ObjectEntry | undefined {
    return this.state?.objects.find((object) => object.id === id);
  }

  /** The selected objects that have a group. Its controls work on them, if there are any. */
  owners(group: Group): number[] {
    return this.state?.owners[group] ?? [];
  }

  /** The selected terrain. With none, the terrain's controls work on the main one. */
  get terrain(): number | undefined {
    return this.owners('terrain')[0];
  }

  /** Whether those controls work on another terrain than the main one. */
  get isFurtherTerrain(): boolean {
    return this.object(this.terrain)?.is_fixed === false;
  }

  /** Runs the rest of a group's line on each of its owners. */
  edit(group: Group, rest: string): Promise<Reply> {
    return this.busyWith(this.ask(this.editRequest(group, rest)));
  }

  editRequest(group: Group, rest: string): Request {
    if (group === 'place' && this.isGroupSelected) return requestFor([`place group ${rest}`]);
    const lines = this.owners(group).map((id) => `${group} #${id} ${rest}`);
    return requestFor(lines.length > 0 ? lines : [`${group} ${rest}`]);
  }

  /** Selects just these, with no boolean group brought along. */
  select(ids: number[]): Promise<Reply> {
    const named = ids.map((id) => `#${id}`).join(' ');
    return this.ask({ type: 'line', line: named ? `select only ${named}` : 'select none' });
  }

  /** An object's id, or for the first shape of a boolean group, those of the whole group. */
  withGroup(id: number): number[] {
    const parts = this.state?.objects.filter((object) => object.group === id && object.id !== id) ?? [];
    return [id, ...parts.map((part) => part.id)];
  }

  /** Whether the selection is one whole boolean group, and nothing else. */
  get isGroupSelected(): boolean {
    const selection = this.state?.selection ?? [];
    const group = this.object(this.state?.selection[0])?.group;
    if (typeof group !== 'number') return false;
    const members = this.withGroup(group);
    return members.length === selection.length && members.every((id) => selection.includes(id));
  }

  /** Selects an object with its group, or with `adds`, puts them into the selection or takes them out. */
  choose(id: number, adds: boolean): Promise<Reply> {
    const chosen = this.withGroup(id);
    const others = adds ? (this.state?.selection ?? []) : [];
    const rest = others.filter((other) => !chosen.includes(other));
    return this.select(others.includes(id) ? rest : [...rest, ...chosen]);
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
    const [low, high] = this.levelRange(declared(path).group);
    return (parseFloat(value) - low) / (high - low || 1);
  }

  /** The altitudes that a group's levels run between. A material's begin at the waterline. */
  levelRange(group: Group): [number, number] {
    const [low, high] = this.land.datum;
    const isAboveSea = group === 'material' && this.group('water');
    return [low + (isAboveSea ? Math.max(this.number('water.level'), 0) * (high - low) : 0), high];
  }

  /** The true altitude of a Y. They differ where a survey is exaggerated. */
  altitudeOf(y: number): number {
    const { scale = 1, offset = 0 } = this.state?.exaggeration ?? {};
    return (y - offset) / scale;
  }

  yOf(altitude: number): number {
    const { scale = 1, offset = 0 } = this.state?.exaggeration ?? {};
    return altitude * scale + offset;
  }

  /** Makes a request, and shows its error if it fails. `badValue` replaces the engine's words for a refused value. */
  async ask(request: Request, badValue?: string): Promise<Reply> {
    const reply = await this.engine.request(request);
    const { error } = reply;
    if (error) toasts.show('error', badValue && BAD_VALUE.test(error) ? badValue : this.#withNames(error));
    return reply;
  }

  /** The console knows an object as `#3`, and the user by its name. */
  #withNames(message: string): string {
    return message.replace(/(?<=^| )#(\d+)(?=[ ,;]|$)/g, (id, number) => {
      const name = this.object(Number(number))?.name;
      return name === undefined ? id : `“${name}”`;
    });
  }

  /** Runs console lines as one undo step. */
  run(...lines: string[]): Promise<Reply> {
    return this.busyWith(this.ask(requestFor(lines)));
  }

  apply(command: Command, gesture?: string): Promise<Reply> {
    return this.ask({ type: 'apply', commands: [command], gesture });
  }

  set(path: Path, value: Value, gesture?: string): Promise<Reply> {
    return this.ask({ type: 'apply', commands: this.setCommands(path, value), gesture });
  }

  /** The commands that set a parameter on each of its owners. */
  setCommands(path: Path, value: Value): Command[] {
    const { group, name } = declared(path);
    const owners = this.owners(group);
    const values = { [name]: value };
    return (owners.length > 0 ? owners : [null]).map((object) => ({ type: 'set', group, object, values }));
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

  async #updateOverlay() {
    this.overlay = await this.engine.query<Overlay>({ type: 'overlay' });
  }

  #handleEvent(event: Event) {
    if (event.type === 'land') {
      this.land = event;
    } else if (event.type === 'flight') {
      // While it plays, the picture moves on by itself.
      const needsFrame = !(this.flight.is_playing && event.is_playing);
      this.flight = event;
      if (needsFrame) this.display?.changed(this.isPlaying);
    } else if (event.type === 'layers') {
      this.tallies = Object.fromEntries(event.tallies);
    } else {
      this.state = event.state;
      void this.#updateOverlay();
      this.display?.changed(this.isPlaying);
      this.onChange();
    }
  }
}

export const scene = new Scene();
