/** What the export dialog offers. */

import { Box, Boxes, Gamepad2, Globe, Grid3x3, Joystick, Printer } from '@lucide/svelte';
import type { Target } from '../jobs';

export interface Offer {
  title: string;
  icon: typeof Box;
  about: string;
  sizes: number[];
  /** None for a folder, which comes as a zip. */
  extensions: string[];
}

const GRIDS = [257, 513, 1025, 2049, 4097];
const ENGINE =
  'heights, layers, plants, the numbers to type in, and an import script that was never run in the engine.';

export const MAPS = ['normal', 'layers', 'flow', 'sediment', 'occlusion', 'colour'];

export const TARGETS: Record<Target, Offer> = {
  heightmap: {
    title: 'Heightmap',
    icon: Grid3x3,
    about:
      'PNG and R16 hold 16-bit levels. R32, EXR and TIF hold metres, and TIF keeps an import’s place on Earth.',
    sizes: [...GRIDS, 8193],
    extensions: ['png', 'r16', 'r32', 'exr', 'tif'],
  },
  unreal: {
    title: 'Unreal',
    icon: Gamepad2,
    about: `For a Landscape: ${ENGINE}`,
    sizes: [127, 253, 505, 1009, 2017, 4033, 8129],
    extensions: [],
  },
  unity: {
    title: 'Unity',
    icon: Box,
    about: `For a Terrain: ${ENGINE}`,
    sizes: [129, ...GRIDS],
    extensions: [],
  },
  godot: {
    title: 'Godot',
    icon: Joystick,
    about: `For Terrain3D: ${ENGINE}`,
    sizes: [128, 256, 512, 1024, 2048, 4096, 8192],
    extensions: [],
  },
  gltf: {
    title: 'glTF',
    icon: Boxes,
    about: 'One file with the simplified, painted terrain, the water, the objects and the plants.',
    sizes: GRIDS,
    extensions: ['glb', 'gltf'],
  },
  three: {
    title: 'three.js',
    icon: Globe,
    about:
      'The glTF scene with a web page that shows it, on WebGPU or WebGL2. Put the folder on any web server.',
    sizes: GRIDS,
    extensions: [],
  },
  stl: {
    title: 'STL',
    icon: Printer,
    about: 'The terrain as a watertight solid on a flat base, for a 3D printer.',
    sizes: GRIDS,
    extensions: ['stl'],
  },
};
