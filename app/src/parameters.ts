/** The engine's parameter declarations, and how a value sits on a slider and reads as text. */

import type { Group, Parameter } from './generated/api';
import { groups } from './generated/tables';

type Groups = typeof groups;
export type Name<G extends Group> = Groups[G]['parameters'][number]['name'];
/** `group.name`. A stale one does not compile. */
export type Path = { [G in Group]: `${G}.${Name<G>}` }[Group];
/** A mask is given by its id, or as null. */
export type Value = number | string | boolean | null;

export interface Declaration extends Parameter {
  group: Group;
  path: Path;
  default: Value;
}

/** Every parameter, in the order of declaration. */
const declarations = Object.entries(groups).flatMap(([group, { parameters, defaults }]) =>
  parameters.map((parameter) => ({
    ...parameter,
    group,
    path: `${group}.${parameter.name}`,
    default: (defaults as Record<string, Value>)[parameter.name],
  })),
) as unknown as Declaration[];

const byPath = new Map(declarations.map((each) => [each.path, each]));

export function declared(path: Path): Declaration {
  const declaration = byPath.get(path);
  if (!declaration) throw new Error(`the engine has no parameter ${path}`);
  return declaration;
}

/** Those of a group's parameters that are offered as controls, and whose names match. */
export function pathsIn(group: Group, name = /./): Path[] {
  return declarations
    .filter((each) => each.group === group && !each.hidden && name.test(each.name))
    .map(({ path }) => path);
}

/** `sun_elevation` becomes `Sun elevation`. */
export function titled(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll('_', ' ');
}

export function clamp(value: number, least = 0, most = 1): number {
  return Math.min(most, Math.max(least, value));
}

export type Scale = Pick<Parameter, 'kind' | 'slider' | 'logarithmic' | 'unit'>;

/** Where a value lies along a slider, from 0 to 1. */
export function shareOf({ slider: [least, most], logarithmic }: Scale, value: number): number {
  const ratio = Math.log(Math.max(value, least) / least) / Math.log(most / least);
  return clamp(logarithmic ? ratio : (value - least) / (most - least));
}

/** The inverse of `shareOf`, rounded to what a pointer can aim at. */
export function valueAt({ slider: [least, most], logarithmic, kind }: Scale, share: number): number {
  const value = logarithmic ? least * (most / least) ** clamp(share) : least + (most - least) * clamp(share);
  if (kind === 'integer') return Math.round(value);
  const step = 10 ** Math.floor(Math.log10((logarithmic ? value : most - least) / 100));
  return clamp(Number((Math.round(value / step) * step).toPrecision(6)), least, most);
}

/** The share of a slider that one press of an arrow key moves. */
export function stepOf({ kind, slider: [least, most], logarithmic }: Scale): number {
  return kind === 'integer' && !logarithmic ? Math.max(1 / (most - least), 0.01) : 0.01;
}

export const METRES = { unit: 'm' };

/** In metres, or in kilometres if it is as long as one. */
export function asLength(metres: number): string {
  return metres < 1000 ? withUnit(METRES, metres) : `${(metres / 1000).toFixed(2)} km`;
}

/** A wait, as roughly as it can be foreseen. */
export function asDuration(seconds: number): string {
  if (seconds > 5400) return `${Math.round(seconds / 3600)} h`;
  return seconds > 90 ? `${Math.round(seconds / 60)} min` : `${Math.ceil(seconds)} s`;
}

export function withUnit({ unit }: Pick<Scale, 'unit'>, value: Value): string {
  if (typeof value !== 'number') return String(value);
  const shown = Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));
  return `${shown}${/^[\p{L}/]/u.test(unit) ? ' ' : ''}${unit}`;
}

/** Whether a parameter is a share or a factor, which reads best as a percentage. */
export function isPercentage({ kind, unit, range }: Parameter): boolean {
  return kind === 'number' && unit === '' && range[1] <= 10;
}

export function asText(parameter: Parameter, value: number): string {
  return isPercentage(parameter) ? withUnit({ unit: '%' }, value * 100) : withUnit(parameter, value);
}

/** A bare number in a field that shows percentages is one too, unless it is written like 0.5. */
export function typedPercentage(text: string): string {
  return /^[-−+]?[1-9][\d.,]*$/.test(text.trim()) ? `${text.trim()}%` : text;
}
