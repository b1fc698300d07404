/** The presets' cards, and what Dice picks at random. */

import { starters } from '../generated/tables';
import { autosave } from '../io/autosave.svelte';
import { declared, titled, valueAt, type Path } from '../parameters';
import { scene } from './scene.svelte';

export interface Preset {
  title: string;
  hint: string;
  thumbnail: string;
  choose: () => unknown;
  isCurrent: () => boolean;
}

export interface Collection {
  title: string;
  presets: Preset[];
  randomHint: string;
  randomise: () => unknown;
}

/** Settings drawn at random, each from a range of its slider. */
function randomSettings(ranges: Partial<Record<Path, [number, number]>>): string {
  const settings = Object.entries(ranges).map(([path, [from, to]]) => {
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
    thumbnail: `${group}-${name}`,
    choose: () => scene.edit(group, name),
    isCurrent: () => scene.value(`${group}.preset`) === name,
  }));
}

export const places: Collection = {
  title: 'Places',
  presets: starters.map(({ name, title, description }) => ({
    title,
    hint: description,
    thumbnail: `starter-${name}`,
    choose: () => autosave.replacing(scene.run(`preset ${name}`), { kind: 'starter', name: title }),
    isCurrent: () => false,
  })),
  randomHint: 'Another place of the same kind, from a new seed.',
  randomise: () => scene.edit('terrain', randomSettings({ 'terrain.seed': [0, 1] })),
};

export const materials: Collection = {
  title: 'Materials',
  presets: presetsOf('material'),
  randomHint: 'Other woods, another snow line and other stripes in the rock.',
  randomise: () =>
    scene.edit(
      'material',
      randomSettings({
        'material.strata': [0, 1],
        'material.forest': [0, 0.9],
        'material.cover_to': [0.4, 0.9],
        'material.cap_from': [0.5, 1],
      }),
    ),
};

export const skies: Collection = {
  title: 'Skies',
  presets: presetsOf('sky'),
  randomHint: 'Another hour, and other weather.',
  randomise: () => scene.run(`sky dice ${Math.floor(Math.random() * 1e6)}`),
};

export const looks: Collection = {
  title: 'Looks',
  presets: declared('tone.look').options.map((name) => ({
    title: titled(name),
    hint: `Give the picture the look: ${name}.`,
    thumbnail: `look-${name}`,
    choose: () => scene.edit('tone', name),
    isCurrent: () => scene.value('tone.look') === name,
  })),
  randomHint: 'Another white balance, contrast and vignette.',
  randomise: () =>
    scene.edit(
      'tone',
      randomSettings({
        'tone.white_balance': [0.3, 0.8],
        'tone.contrast': [0.4, 0.75],
        'tone.vignette': [0, 0.5],
      }),
    ),
};

export const landforms: Collection = {
  title: 'Forms',
  presets: declared('landform.shape').options.map((name) => ({
    title: name === 'none' ? 'Range' : titled(name),
    hint: name === 'none' ? 'Land with no one form.' : `Give the land the form: ${name}.`,
    thumbnail: `shape-${name}`,
    choose: () => {
      const needsSea = ['island', 'coast'].includes(name) && scene.owners('landform').length === 0;
      return needsSea
        ? scene.run(`landform reset ${name}`, 'water level=0m')
        : scene.edit('landform', `reset ${name}`);
    },
    isCurrent: () => scene.value('landform.shape') === name,
  })),
  randomHint: places.randomHint,
  randomise: places.randomise,
};

export const finishes: Collection = {
  title: 'Finishes',
  presets: declared('finish.stuff').options.map((name) => ({
    title: titled(name),
    hint: `Give the selection the material: ${name}.`,
    thumbnail: `finish-${name}`,
    choose: () => scene.edit('finish', name),
    isCurrent: () => scene.value('finish.stuff') === name,
  })),
  randomHint: 'Another colour.',
  randomise: () => {
    const levels = [0, 1, 2].map(() => Math.round(60 + Math.random() * 180).toString(16));
    return scene.set('finish.colour', `#${levels.join('')}`);
  },
};

export const growths: Collection = {
  title: 'Growth',
  presets: Object.entries({
    conifers: 'forest=0.8 conifers=1 palms=0 scrub=0',
    broadleaf: 'forest=0.7 conifers=0 palms=0 scrub=0.1',
    palms: 'forest=0.5 conifers=0 palms=1 scrub=0.2',
    scrub: 'forest=0 scrub=0.8',
    meadow: 'forest=0.05 scrub=0',
  }).map(([name, settings]) => ({
    title: titled(name),
    hint: `Let the land grow ${name}.`,
    thumbnail: `growth-${name}`,
    choose: () =>
      scene.run(
        `material ${settings}`,
        'species reset',
        `plants density=${scene.number('plants.density') || 0.8}`,
      ),
    isCurrent: () => false,
  })),
  randomHint: 'Another mix of woods and scrub.',
  randomise: () =>
    scene.edit(
      'material',
      randomSettings({
        'material.forest': [0.1, 0.9],
        'material.conifers': [0, 1],
        'material.scrub': [0, 0.6],
      }),
    ),
};
