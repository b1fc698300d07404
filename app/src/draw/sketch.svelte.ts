/** The drawing tool in use and the line that it has drawn so far, with what the engine shows of the features. */

import type { Drawing } from '../generated/api';
import { chooseElevation } from '../io/open';
import { scene } from '../state/scene.svelte';
import { toasts } from '../state/toasts.svelte';
import { workspace, type Pen } from '../state/workspace.svelte';
import { distance, pathThrough, simplified, type Point } from './simplify';
import { TOOLS, type Tool, type ToolName } from './tools';

/** In pixels: how far a click may stray, and how near to a point it must be to mean that point. */
const SLOP = 10;

class Sketch implements Pen {
  drawing = $state.raw<Drawing | null>(null);
  /** The picture's, in pixels. */
  size = $state<Point>([1, 1]);
  /** X and Z on the map. */
  points = $state.raw<Point[]>([]);
  /** In pixels: where the pointer is, and where it has been since it was pressed. */
  pointer = $state.raw<Point>();
  stroke = $state.raw<Point[]>([]);
  /** Which of the selected feature's points has its height and width handles out. */
  chosenPoint = $state(0);

  keepsClear = $state(false);
  isPadOutlined = $state(false);
  stampForm = $state('volcano');

  #tool = $state<ToolName>('peak');
  #work: Promise<unknown> = Promise.resolve();

  get tool(): ToolName | undefined {
    return workspace.pen && this.#tool;
  }

  get shape(): Tool['shape'] {
    return this.#tool === 'pad' && this.isPadOutlined ? 'outline' : TOOLS[this.#tool].shape;
  }

  get canFinish(): boolean {
    return this.points.length >= (this.shape === 'outline' ? 3 : 2);
  }

  pickTool(tool: ToolName | undefined) {
    workspace.pen = tool && this;
    this.#tool = tool ?? this.#tool;
    this.points = this.stroke = [];
    this.pointer = undefined;
  }

  async refresh() {
    this.drawing = await scene.engine.query<Drawing>({ type: 'drawing', sketch: this.points });
  }

  inPixels([x, y]: Point): Point {
    return [x * this.size[0], y * this.size[1]];
  }

  /** An SVG path through places of the picture, in pieces. */
  pathOf(pieces: Point[][]): string {
    return pieces.map((piece) => pathThrough(piece.map((place) => this.inPixels(place)))).join('');
  }

  move(place: Point, isPressed: boolean) {
    this.pointer = this.inPixels(place);
    this.stroke = isPressed ? [...this.stroke, this.pointer] : [];
  }

  release() {
    const { stroke } = this;
    const [start] = stroke;
    this.stroke = [];
    if (!start) return;
    const isClick = stroke.every((point) => distance(point, start) < SLOP);
    this.#inTurn(() => {
      if (this.shape === 'place') return this.#place(start, isClick ? undefined : stroke.at(-1));
      return isClick ? this.#click(start) : this.#trace(stroke);
    });
  }

  finish() {
    this.#inTurn(() => this.#finish());
  }

  takeBack() {
    this.#inTurn(() => (this.points = this.points.slice(0, -1)));
  }

  /** A click takes a moment to find its ground, and a key must not overtake it. */
  #inTurn(work: () => unknown) {
    this.#work = this.#work.then(() => this.tool && work());
  }

  #locate([x, y]: Point): Promise<Point | null> {
    return scene.engine.query<Point>({ type: 'locate', place: [x / this.size[0], y / this.size[1]] });
  }

  async #place(pixel: Point, rim?: Point) {
    const [middle, edge] = await Promise.all([this.#locate(pixel), rim && this.#locate(rim)]);
    if (!middle) return missed();
    const radius = edge && Number(distance(middle, edge).toPrecision(3));
    const breadth = !radius ? '' : this.#tool === 'stamp' ? `size=${2 * radius}` : `radius=${radius}`;
    const rest = `at ${middle.join(' ')} ${breadth}`;
    if (this.#tool !== 'stamp') return this.#add(rest);
    if (this.stampForm !== 'file') return this.#add(`${this.stampForm} ${rest}`);
    this.pickTool(undefined);
    chooseElevation(`add stamp ${rest}`);
  }

  /** A second click on the last point finishes, and so does one that closes an outline. */
  async #click(pixel: Point) {
    await this.refresh();
    const drawn = this.drawing?.sketch_points ?? [];
    const ends = [drawn.at(-1), this.shape === 'outline' ? drawn[0] : undefined];
    if (ends.some((end) => end && distance(this.inPixels(end), pixel) < SLOP)) return this.#finish();
    const point = await this.#locate(pixel);
    if (point) this.points = [...this.points, point];
    else missed();
  }

  /** A stroke is a whole feature, unless it goes on from points that were clicked. */
  async #trace(stroke: Point[]) {
    const isWhole = this.points.length === 0;
    const pixels = simplified(stroke, isWhole && this.shape === 'outline');
    const found = (await Promise.all(pixels.map((pixel) => this.#locate(pixel)))).filter((point) => !!point);
    if (found.length === 0) return missed();
    const last = this.points.at(-1);
    const joins = this.drawing?.sketch_points.at(-1);
    const isJoined = last && joins && stroke[0] && distance(this.inPixels(joins), stroke[0]) < SLOP;
    this.points = [...this.points, ...found.slice(isJoined ? 1 : 0)];
    if (isWhole) await this.#finish();
  }

  async #finish() {
    if (!this.canFinish) return;
    await this.#add(
      `along ${this.points.flat().join(' ')}${this.#tool === 'area' && this.keepsClear ? ' clear' : ''}`,
    );
  }

  /** What the engine refuses stays as a sketch, to be mended. */
  async #add(rest: string) {
    const reply = await scene.run(`add ${this.#tool} ${rest}`);
    toasts.warn(reply.warnings);
    if (reply.ok) this.pickTool(undefined);
  }
}

function missed() {
  toasts.show('note', 'There is no land there to draw on');
}

export const sketch = new Sketch();
