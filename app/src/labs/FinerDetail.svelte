<!-- Asks for detail finer than an import's samples, and says so while the land has any. -->
<script lang="ts">
  import { scene } from '../state/scene.svelte';

  const isInvented = $derived(scene.state?.has_invented_detail ?? false);
  const line = $derived(scene.terrain === undefined ? 'refine' : `refine #${scene.terrain}`);
</script>

{#if isInvented}
  <p class="caption">Gullies and crests finer than the survey are invented, not measured.</p>
{/if}
<div class="buttons">
  <button
    class="button small"
    data-hint={isInvented
      ? "Go back to the survey's own samples."
      : 'Raise the resolution and invent gullies between the samples. Summits, valleys and lakes stay.'}
    onclick={() => scene.run(isInvented ? `${line} off` : line)}
  >
    {isInvented ? 'Remove invented detail' : 'Invent finer detail'}
  </button>
</div>
