/** A level is usually kept as a share of the land's height, so that it follows the land. Users read it in metres. */

import { declared, METRES, withUnit, type Path } from '../parameters';
import { scene } from '../state/scene.svelte';

/** Metres that a cloud's level climbs for each whole share above the summit. */
const ABOVE_SUMMIT = 2000;
/** Wider land has the sky of a model of this width. */
const WIDEST_LIT = 20_000;

/** Nothing if the level is measured on something other than the main terrain, whose range alone is known. */
function altitudeOf(path: Path): number | undefined {
  const value = scene.value(path);
  if (typeof value === 'string') return parseFloat(value);
  const { group } = declared(path);
  const owner = scene.object(scene.owners(group)[0]);
  if (group === 'layer' ? typeof owner?.on === 'number' : owner?.is_fixed === false) return undefined;
  const [low, high] = scene.levelRange(group);
  const beyond = group === 'sky' ? Math.max(Number(value) - 1, 0) : 0;
  const above = beyond * ABOVE_SUMMIT * Math.max(scene.number('terrain.size') / WIDEST_LIT, 1);
  return scene.altitudeOf(scene.yOf(low + (Number(value) - beyond) * (high - low)) + above);
}

export function levelText(path: Path): string {
  const metres = altitudeOf(path);
  if (metres === undefined) return `${Math.round(scene.number(path) * 100)}%`;
  return withUnit(METRES, Math.round(metres * 100) / 100);
}
