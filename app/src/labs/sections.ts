/** Which controls each Lab holds, and how they are grouped. */

import type { Group } from '../generated/api';
import { declarations, type Path } from '../parameters';
import type { Lab } from '../state/workspace.svelte';

export interface Section {
  title: string;
  paths: Path[];
  /** Dropped from the front of each control's name, since the title says it. */
  prefix?: string;
}

export function pathsIn(group: Group, name = /./): Path[] {
  return declarations
    .filter((each) => each.group === group && !each.hidden && name.test(each.name))
    .map(({ path }) => path);
}

function layer(title: string, prefix: string, ...more: Path[]): Section {
  return { title, prefix: `${prefix}_`, paths: [...pathsIn('material', new RegExp(`^${prefix}_`)), ...more] };
}

/** The controls that mean nothing for imported land. */
export const OF_GENERATOR: Path[] = [
  'terrain.generator',
  'terrain.scale',
  'terrain.octaves',
  'terrain.roughness',
];

export const SECTIONS: Record<Lab, Section[]> = {
  Terrain: [
    { title: 'Land', paths: [...pathsIn('terrain'), ...pathsIn('surround')] },
    { title: 'Landform', paths: pathsIn('landform') },
    { title: 'Rivers', paths: pathsIn('drainage') },
    { title: 'Rock beds', paths: pathsIn('bedding') },
    { title: 'Gullies', paths: pathsIn('gullies') },
    { title: 'Erosion', paths: pathsIn('erosion') },
    { title: 'Brushes', paths: [] },
    { title: 'Water', paths: pathsIn('water') },
  ],
  Material: [
    layer('Rock', 'rock', 'material.strata', 'material.varnish', 'material.grain'),
    layer('Soil', 'soil'),
    layer('Plant cover', 'cover', 'material.forest', 'material.forest_colour'),
    layer('Snow or cap', 'cap'),
    { title: 'Streams and shore', paths: pathsIn('material', /^(sediment|sand|beach|streams)/) },
  ],
  Plants: [
    {
      title: 'Woods and scrub',
      paths: [...pathsIn('plants'), ...pathsIn('material', /^(forest|conifers|palms|scrub)/)],
    },
    { title: 'Paint density', paths: [] },
    { title: 'Your layers', paths: [] },
    { title: 'Audit', paths: [] },
  ],
  Sky: [
    { title: 'Sun and moon', prefix: 'sun_', paths: pathsIn('sky', /^(sun_|moon_|exposure)/) },
    { title: 'Clouds', prefix: 'cloud_', paths: pathsIn('sky', /^(cloud_|cirrus|wind_)/) },
    { title: 'Air', paths: pathsIn('sky', /^(haze|air)|_tint$/) },
    { title: 'Fog and mist', paths: pathsIn('sky', /^(fog|mist)/) },
  ],
};
