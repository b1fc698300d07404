export { default as DrawTools } from './DrawTools.svelte';
export { default as FeatureOverlay } from './FeatureOverlay.svelte';
export { default as FeaturePanel } from './FeaturePanel.svelte';
