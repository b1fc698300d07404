/** The objects that are drawn on the land: landforms, areas, stamps, pads, roads, rivers, lakes, tracks and labels. */

import type { ObjectEntry } from '../generated/api';
import { pathsIn, type Path } from '../parameters';
import { scene } from '../state/scene.svelte';

/** Each has a group of parameters by the same word. */
const KINDS = [
  'peak',
  'ridge',
  'valley',
  'area',
  'stamp',
  'pad',
  'road',
  'river',
  'lake',
  'track',
  'label',
] as const;

const groupOf = (object: ObjectEntry) => KINDS.find((kind) => kind === object.kind);

export const isFeature = (object: ObjectEntry) => groupOf(object) !== undefined;

export function features(): ObjectEntry[] {
  return scene.state?.objects.filter(isFeature) ?? [];
}

/** The parameters that do something on a selected feature. */
export function featurePaths(object: ObjectEntry): Path[] {
  const group = groupOf(object);
  const isOutline = scene.value('area.form') === 'outline';
  const unused: Partial<Record<Path, boolean>> = {
    'area.altitude': isOutline,
    'area.steepness': isOutline,
    'pad.altitude': scene.value('pad.fitted') === true,
    'lake.altitude': scene.value('lake.fitted') === true,
    'stamp.seed': scene.value('stamp.form') === 'file',
  };
  return group ? pathsIn(group).filter((path) => !unused[path]) : [];
}
