import { PackageOpen } from '@lucide/svelte';

export const exporter = $state({ isOpen: false });

/** The top bar's button: its label, icon, hint and action. */
export const EXPORT_BUTTON = [
  'Export',
  PackageOpen,
  'Hand the land to a game engine, a web page, a map program or a 3D printer.',
  () => (exporter.isOpen = true),
] as const;
