<!-- The selected layer's rules, and how many they placed. -->
<script lang="ts">
  import Controls from '../controls/Controls.svelte';
  import { features } from '../objects/features';
  import { pathsIn, type Path } from '../parameters';
  import { scene } from '../state/scene.svelte';

  const layer = $derived(scene.object(scene.owners('layer')[0]));
  const paths = $derived(
    pathsIn('layer', layer?.is_baked ? /specimen|size|variety|aligned|up|variants/ : /./),
  );

  function applies(path: Path): boolean {
    const isInRows = scene.value('layer.along') !== null;
    if (path === 'layer.along') return isInRows || features().length > 0;
    if (path === 'layer.sides' || path === 'layer.offset') return isInRows;
    if (/\.(count|slope|from|to|method)$/.test(path)) return !isInRows;
    if (path === 'layer.density') return scene.number('layer.count') === 0 && !isInRows;
    // Its masks are the main terrain's, which the state leaves out while another is selected.
    return path !== 'layer.mask' || (!scene.isFurtherTerrain && typeof layer?.on !== 'number');
  }
</script>

{#if layer}
  <p class="caption" role="status">{layer.name}: {scene.tallies[layer.id] ?? 'placing'}</p>
  {#key layer.id}<Controls paths={paths.filter(applies)} />{/key}
{/if}
