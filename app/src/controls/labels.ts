/** What controls call parameters and their options, where the console's word would not be understood. */

import type { Parameter } from '../generated/api';
import { isPercentage, titled, type Path } from '../parameters';
import { scene } from '../state/scene.svelte';

const LABELS: Partial<Record<Path, string>> = {
  'terrain.generator': 'Noise type',
  'terrain.size': 'Land size',
  'terrain.base': 'Base altitude',
  'terrain.exact': 'Keep exact heights',
  'terrain.scale': 'Hill size',
  'terrain.octaves': 'Detail levels',
  'material.forest': 'Woodland',
  'material.forest_colour': 'Woodland colour',
  'water.level': 'Water level',
  'layer.specimen': 'Kind',
  'layer.aligned': 'Lean with the ground',
  'layer.up': 'Up axis',
  'layer.method': 'Placing',
  'finish.stuff': 'Finish',
  'boolean.role': 'Boolean role',
  'boolean.group': 'Boolean group',
  'pad.fitted': 'Automatic altitude',
  'lake.fitted': 'Automatic altitude',
  'road.grade': 'Steepest grade',
  'road.turn': 'Tightest bend',
  'area.clear': 'Keep clear',
  'place.x': 'East (X)',
  'place.y': 'Altitude (Y)',
  'place.z': 'South (Z)',
  'sky.sun_azimuth': 'Direction',
  'sky.stratus': 'Low cloud',
  'sky.stratus_top': 'Low cloud top',
  'sky.stratus_depth': 'Low cloud depth',
  'sky.mackerel': 'Mackerel sky',
  'map.ramp': 'Tint colours',
  'map.north': 'North arrow',
  'contours.index': 'Heavy line every',
};

/** By the last word of the name, for a material's layers and the user's plant layers. */
const RULES: Record<string, string> = {
  from: 'Lowest altitude',
  to: 'Highest altitude',
  slope: 'Steepest slope',
  accent: 'Second colour',
};

const OPTIONS: Record<string, string> = {
  fbm: 'Rolling (fBm)',
  diamond_square: 'Diamond-square',
  poisson: 'Even (Poisson)',
  relax: 'Very even',
};

/** The engine takes a cap for snow if each channel of its colour is over a half in linear light. */
export function isCapSnow(): boolean {
  const levels = String(scene.value('material.cap_colour')).match(/\w\w/g) ?? [];
  return levels.every((level) => parseInt(level, 16) > 187);
}

/** `prefix` is dropped from the front of the name, where a title already says it. */
export function labelOf(path: Path, prefix = ''): string {
  if (path === 'material.cap_from' && isCapSnow()) return 'Snow line';
  const rule = RULES[/^(?:material\.\w+_|layer\.)(\w+)$/.exec(path)?.[1] ?? ''];
  return LABELS[path] ?? rule ?? titled(path.replace(/.*\./, '').replace(prefix, ''));
}

export function optionLabel(option: string): string {
  return OPTIONS[option] ?? titled(option);
}

/** A parameter's help, without what only a console line would need. */
export function hintOf(parameter: Parameter): string {
  const help = parameter.help.replace(/, unless '\w+=[^.]*| ('[^']*='|Each tenth above 1)[^.]*\./, '');
  return isPercentage(parameter) ? help.replace(/(?<![\d.])1(?!\.?\d)/g, '100%') : help;
}
