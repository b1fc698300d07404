/** Dialogs and the tour, which are fetched when one is first shown. */

export { default as Video } from '../flight/Video.svelte';
export { default as ModelDialog } from '../muse/ModelDialog.svelte';
export { default as RenderWindow } from '../render/RenderWindow.svelte';
export { default as Help } from './Help.svelte';
export { default as RecentScenes } from './RecentScenes.svelte';
export { default as Tour } from './Tour.svelte';
export { default as Views } from './Views.svelte';
