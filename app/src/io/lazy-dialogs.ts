/** The dialogs, which are fetched when one is first opened. */

export { default as Export } from './export/Export.svelte';
export { default as Import } from './import/Import.svelte';
export { default as Place } from './import/Place.svelte';
