<!-- The panel that holds a Lab's controls. -->
<script lang="ts">
  import type { Lab } from '../state/workspace.svelte';
  import MapLab from './MapLab.svelte';
  import MaterialLab from './MaterialLab.svelte';
  import PlantsLab from './PlantsLab.svelte';
  import SkyLab from './SkyLab.svelte';
  import TerrainLab from './TerrainLab.svelte';

  const { lab }: { lab: Lab } = $props();
  const Controls = $derived(
    { Terrain: TerrainLab, Material: MaterialLab, Plants: PlantsLab, Sky: SkyLab, Map: MapLab }[lab],
  );
</script>

<aside aria-label="{lab} Lab"><Controls /></aside>

<style>
  aside {
    grid-area: side;
    width: 312px;
    padding: 2px 10px;
    overflow: hidden auto;
  }

  @media (width < 720px) {
    aside {
      width: auto;
    }
  }
</style>
