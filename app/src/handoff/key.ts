import { Grid3x3 } from '@lucide/svelte';
import { exportHeightmap } from '../io/files';

/** The top bar's key: its label, icon, hint and action. */
export const EXPORT_KEY = ['Heightmap', Grid3x3, 'Save the land as a 16-bit PNG.', exportHeightmap] as const;
