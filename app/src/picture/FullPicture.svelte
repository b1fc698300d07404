<!-- On a touch screen, puts the controls away so that the picture has all of it, and brings them back. -->
<script lang="ts">
  import { Maximize2, SlidersHorizontal } from '@lucide/svelte';
  import { workspace } from '../state/workspace.svelte';
</script>

<button class="button" onclick={() => (workspace.isPictureFull = !workspace.isPictureFull)}>
  {#if workspace.isPictureFull}<SlidersHorizontal />Show controls{:else}<Maximize2 />Full picture{/if}
</button>

<style>
  button {
    position: absolute;
    top: 10px;
    right: 10px;
    min-height: 36px;
    border-radius: 18px;
    font-size: var(--small);
  }
</style>
