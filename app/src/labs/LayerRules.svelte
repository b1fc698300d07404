<!-- The selected layer's rules, and how many they placed. -->
<script lang="ts">
  import Control from '../controls/Control.svelte';
  import { scene } from '../state/scene.svelte';
  import { pathsIn } from './sections';

  const layer = $derived(scene.object(scene.owners('layer')[0]));
  const paths = $derived(
    pathsIn('layer', layer?.is_baked ? /specimen|size|variety|aligned|up|variants/ : /./),
  );
</script>

{#if layer}
  <p class="caption" role="status">{layer.name}: {scene.tallies[layer.id] ?? 'placing'}</p>
  {#each paths as path (path)}
    {#if path !== 'layer.density' || scene.number('layer.count') === 0}<Control {path} />{/if}
  {/each}
{/if}
