/** The Views dialog, which is fetched when it is first opened. */

export { default as Views } from './Views.svelte';
