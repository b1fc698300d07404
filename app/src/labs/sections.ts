/** Which controls each Lab holds, and how they are grouped. */

import type { Group } from '../generated/api';
import { declarations, type Path } from '../parameters';
import type { Lab } from '../state/workspace.svelte';

export interface Fold {
  title: string;
  paths: Path[];
  /** Dropped from the front of each control's name, since the title says it. */
  prefix?: string;
}

export function all(group: Group, name = /./): Path[] {
  return declarations
    .filter((each) => each.group === group && !each.hidden && name.test(each.name))
    .map(({ path }) => path);
}

function layer(title: string, prefix: string, ...more: Path[]): Fold {
  return { title, prefix: `${prefix}_`, paths: [...all('material', new RegExp(`^${prefix}_`)), ...more] };
}

/** The controls that mean nothing for imported land. */
export const OF_GENERATOR: Path[] = [
  'terrain.generator',
  'terrain.scale',
  'terrain.octaves',
  'terrain.roughness',
];

export const FOLDS: Record<Lab, Fold[]> = {
  Terrain: [
    { title: 'Land', paths: [...all('terrain'), ...all('surround')] },
    { title: 'Landform', paths: all('landform') },
    { title: 'Rivers', paths: all('drainage') },
    { title: 'Rock beds', paths: all('bedding') },
    { title: 'Gullies', paths: all('gullies') },
    { title: 'Erosion', paths: all('erosion') },
    { title: 'Brushes', paths: [] },
    { title: 'Water', paths: all('water') },
  ],
  Material: [
    layer('Rock', 'rock', 'material.strata', 'material.varnish', 'material.grain'),
    layer('Soil', 'soil'),
    layer('Plant cover', 'cover', 'material.forest', 'material.forest_colour'),
    layer('Snow or cap', 'cap'),
    { title: 'Streams and shore', paths: all('material', /^(sediment|sand|beach|streams)/) },
  ],
  Plants: [
    {
      title: 'Woods and scrub',
      paths: [...all('plants'), ...all('material', /^(forest|conifers|palms|scrub)/)],
    },
    { title: 'Paint density', paths: [] },
    { title: 'Your layers', paths: [] },
    { title: 'Audit', paths: [] },
  ],
  Sky: [
    { title: 'Sun and moon', prefix: 'sun_', paths: all('sky', /^(sun_|moon_|exposure)/) },
    { title: 'Clouds', prefix: 'cloud_', paths: all('sky', /^(cloud_|cirrus|wind_)/) },
    { title: 'Air', paths: all('sky', /^(haze|air)|_tint$/) },
    { title: 'Fog and mist', paths: all('sky', /^(fog|mist)/) },
  ],
};
