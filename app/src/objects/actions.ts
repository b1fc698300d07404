/** What can be done to the selection, from the card beside it or from the keyboard. */

import {
  ArrowDownToLine,
  Copy,
  SquaresSubtract,
  Focus,
  Mountain,
  Move,
  PenLine,
  Rotate3d,
  Scaling,
  Sprout,
  Trash2,
  Ungroup,
  Video,
} from '@lucide/svelte';
import type { Handle, ObjectEntry } from '../generated/api';
import { scene } from '../state/scene.svelte';
import { workspace } from '../state/workspace.svelte';
import { isFeature } from './features';

export interface Action {
  label: string;
  /** What its button shows, if the label is too long. */
  short?: string;
  Icon: typeof Move;
  hint: string;
  chord?: string;
  /** Asked of each selected object. */
  suits: (object: ObjectEntry) => boolean;
  /** Asked once, of the whole selection. */
  isOffered?: () => boolean;
  run: () => unknown;
  isOn?: () => boolean;
}

export const isMovable = ({ is_fixed, is_locked }: ObjectEntry) => !is_fixed && !is_locked;
const isSolid = (object: ObjectEntry) => isMovable(object) && !['light', 'ground'].includes(object.kind);

function tool(name: Handle['tool']) {
  return { run: () => (workspace.tool = name), isOn: () => workspace.tool === name };
}

const ACTIONS: Action[] = [
  {
    label: 'Move',
    Icon: Move,
    chord: 'w',
    hint: 'Drag an arrow, or the object itself.',
    suits: isMovable,
    ...tool('move'),
  },
  { label: 'Rotate', Icon: Rotate3d, chord: 'e', hint: 'Drag a ring.', suits: isSolid, ...tool('rotate') },
  {
    label: 'Scale',
    Icon: Scaling,
    chord: 'r',
    hint: 'Drag the middle, or one side.',
    suits: (object) => isSolid(object) && object.kind !== 'camera',
    ...tool('scale'),
  },
  {
    label: 'Drop to ground',
    short: 'Drop',
    Icon: ArrowDownToLine,
    chord: 'g',
    hint: 'Rest it on the ground.',
    suits: isMovable,
    run: () => scene.run('drop'),
  },
  {
    label: 'Frame',
    Icon: Focus,
    chord: 'f',
    hint: 'Fill the view with it.',
    suits: () => true,
    run: () => scene.run('frame'),
  },
  {
    label: 'Look through',
    Icon: Video,
    hint: "Take this camera's view.",
    suits: ({ kind }) => kind === 'camera',
    run: () => scene.run('look through'),
  },
  {
    label: 'Edit land',
    Icon: Mountain,
    hint: 'Open it in the Terrain Lab.',
    suits: ({ kind }) => kind === 'terrain',
    run: () => workspace.enterLab('Terrain'),
  },
  {
    label: 'Edit layer',
    Icon: Sprout,
    hint: 'Open it in the Plants Lab.',
    suits: ({ kind }) => kind === 'layer',
    run: () => workspace.enterLab('Plants'),
  },
  {
    label: 'Edit drawing',
    Icon: PenLine,
    hint: 'Open it in the Draw palette.',
    suits: isFeature,
    isOffered: () => !workspace.isDrawing,
    run: () => workspace.choosePalette('Draw'),
  },
  {
    label: 'Hollow out',
    Icon: SquaresSubtract,
    hint: 'Cut the other shapes out of the one that was selected first.',
    suits: ({ id }) => scene.owners('boolean').length > 1 && scene.owners('boolean').includes(id),
    isOffered: () => !scene.isGroupSelected,
    run: () => scene.run('combine'),
  },
  {
    label: 'Take apart',
    Icon: Ungroup,
    hint: 'Make each shape of the group an object of its own again.',
    suits: () => true,
    isOffered: () => scene.isGroupSelected,
    run: () => scene.run('combine neutral'),
  },
  {
    label: 'Duplicate',
    Icon: Copy,
    chord: 'ctrl d',
    hint: 'Make a copy.',
    suits: ({ kind }) => kind !== 'water',
    run: () => scene.run('duplicate'),
  },
  {
    label: 'Delete',
    Icon: Trash2,
    chord: 'delete',
    hint: 'Take it away. Undo brings it back.',
    suits: (object) => !object.is_locked && !(object.is_fixed && object.kind === 'terrain'),
    run: () => scene.run('remove'),
  },
];

/** Those that suit all of the selection. In a Lab there are none. */
export function offered(): Action[] {
  const { selected } = scene;
  if (workspace.lab || selected.length === 0) return [];
  return ACTIONS.filter(({ suits, isOffered }) => selected.every(suits) && (isOffered?.() ?? true));
}
