/** What the workspace shows and which tool is in use. None of it belongs to the document. */

import type { Brush, Handle } from '../generated/api';
import { scene } from './scene.svelte';

export const PALETTES = ['Create', 'Draw', 'Edit', 'Sky & Fog'] as const;
export const LABS = ['Terrain', 'Material', 'Plants', 'Sky', 'Map'] as const;
export type Palette = (typeof PALETTES)[number];
export type Lab = (typeof LABS)[number];

/** A drawing tool, as the picture's pointer drives it. */
export interface Pen {
  /** A move that is not pressed also calls off any stroke. */
  move(place: [number, number], isPressed: boolean): void;
  release(): void;
}

/** The other Labs open on their lists. */
const FIRST_SECTIONS: Partial<Record<Lab, string>> = {
  Plants: 'Woods and scrub',
  Sky: 'Sun and moon',
  Map: 'Pictures and tracks',
};

export const UNTITLED = 'landscape';

/** The smallest and the largest brush radius, as shares of the terrain's side. */
export const BRUSH_SIZES = [0.004, 0.25] as const;

class Workspace {
  palette = $state<Palette>('Create');
  lab = $state<Lab>();
  /** What is open in the Lab: a section by its title, or a stage or a material layer by its id. */
  openSection = $state<string | number>();
  brush = $state<Brush>();
  /** The sculpt stage, painted mask or material layer that takes the brush's strokes, if one was chosen. */
  brushItem = $state<number>();
  /** Whether Raise and Carve work before drainage, where no stage was chosen. */
  growsValleys = $state(true);
  brushSize = $state(0.05);
  brushStrength = $state(0.5);
  pen = $state.raw<Pen>();
  tool = $state<Handle['tool']>('move');
  snaps = $state(false);
  isDrawerOpen = $state(false);
  /** Whether the preview is traced; left to the tier until the user says. */
  previews = $state<boolean>();
  isNaming = $state(false);
  /** The scene's, which saved files take. `autosave.rename` changes it. */
  name = $state(UNTITLED);
  isHelpOpen = $state(false);
  /** Which of the tour's cards shows, if any. */
  tourStep = $state<number>();
  /** Whether the controls are put away. */
  isPictureFull = $state(false);

  get isDrawing(): boolean {
    return this.palette === 'Draw' && !this.lab;
  }

  get brushRadius(): number {
    return this.brushSize * scene.number('terrain.size');
  }

  /** The object that the brush paints on, unless that is the main terrain. */
  get brushObject(): number | undefined {
    return scene.owners(this.brush === 'sow' || this.brush === 'thin' ? 'layer' : 'terrain')[0];
  }

  pickBrush(brush: Brush | undefined, item?: number) {
    this.brush = brush;
    this.brushItem = item;
  }

  choosePalette(palette: Palette) {
    this.palette = palette;
    this.brush = undefined;
  }

  enterLab(lab: Lab) {
    // Only the main terrain has plants.
    if (lab === 'Plants') void scene.select(scene.owners('layer'));
    if (scene.isFlying) void scene.run('fly stop');
    void scene.engine.beginTransaction();
    this.lab = lab;
    this.openSection = FIRST_SECTIONS[lab];
    this.brush = undefined;
  }

  leaveLab(ending: 'apply' | 'cancel') {
    void scene.engine.endTransaction(ending);
    this.lab = undefined;
    this.brush = undefined;
  }
}

export const workspace = new Workspace();
