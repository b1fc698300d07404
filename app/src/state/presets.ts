/** The cards of the preset rail, and what their dice throw. */

import { starters } from '../generated/tables';
import { declared, titled, valueAt, type Path } from '../parameters';
import { scene } from './scene.svelte';

export interface Preset {
  title: string;
  hint: string;
  thumbnail: string;
  line: string;
  isCurrent: () => boolean;
}

export interface Collection {
  title: string;
  presets: Preset[];
  diceHint: string;
  /** A line that gives chance its say. */
  throwDice: () => string;
}

/** Settings drawn at random, each from a stretch of its slider. */
function chance(stretches: Partial<Record<Path, [number, number]>>): string {
  const settings = Object.entries(stretches).map(([path, [from, to]]) => {
    const declaration = declared(path as Path);
    return `${declaration.name}=${valueAt(declaration, from + Math.random() * (to - from))}`;
  });
  return settings.join(' ');
}

function presetsOf(group: 'sky' | 'material'): Preset[] {
  const names = declared(`${group}.preset`).options.filter((name) => name !== 'custom');
  return names.map((name) => ({
    title: titled(name),
    hint: `Change the ${group} to ${titled(name).toLowerCase()}.`,
    thumbnail: `thumbnails/${group}-${name}.jpg`,
    line: `${group} ${name}`,
    isCurrent: () => scene.value(`${group}.preset`) === name,
  }));
}

export const places: Collection = {
  title: 'Places',
  presets: starters.map(({ name, title, description }) => ({
    title,
    hint: description,
    thumbnail: `thumbnails/starter-${name}.jpg`,
    line: `preset ${name}`,
    isCurrent: () => false,
  })),
  diceHint: 'Another place of the same kind, from a new seed.',
  throwDice: () => `terrain ${chance({ 'terrain.seed': [0, 1] })}`,
};

export const materials: Collection = {
  title: 'Materials',
  presets: presetsOf('material'),
  diceHint: 'Other woods, another snow line and other stripes in the rock.',
  throwDice: () =>
    `material ${chance({
      'material.strata': [0, 1],
      'material.forest': [0, 0.9],
      'material.cover_to': [0.4, 0.9],
      'material.cap_from': [0.5, 1],
    })}`,
};

export const skies: Collection = {
  title: 'Skies',
  presets: presetsOf('sky'),
  diceHint: 'The sun from another quarter, with other clouds and mist.',
  throwDice: () =>
    `sky ${chance({
      'sky.sun_azimuth': [0, 1],
      'sky.cloud_coverage': [0.05, 0.7],
      'sky.cloud_scale': [0.1, 0.9],
      'sky.mist': [0, 0.6],
    })}`,
};
