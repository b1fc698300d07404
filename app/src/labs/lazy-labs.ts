/** The Labs' controls, which are fetched when a Lab is first opened. */

export { default as Map } from './MapLab.svelte';
export { default as Material } from './MaterialLab.svelte';
export { default as Plants } from './PlantsLab.svelte';
export { default as Sky } from './SkyLab.svelte';
export { default as Terrain } from './TerrainLab.svelte';
