/** The dialogs, which are fetched when one is first opened. */

export { default as Export } from './Export.svelte';
export { default as Import } from './Import.svelte';
