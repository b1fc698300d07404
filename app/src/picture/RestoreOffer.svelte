<!-- Offers the newest scene that a closed tab left unsaved, and the way to the rest. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import { recent } from '../io/recent.svelte';

  const newest = $derived(recent.offered[0]);
</script>

{#if newest}
  <div class="card" role="status">
    {#if newest.thumbnail}<img src={newest.thumbnail} alt="" />{/if}
    <p>“{newest.name}” was left unsaved on {new Date(newest.time).toLocaleString()}.</p>
    <button class="button strong" onclick={() => recent.open(newest)}>Restore</button>
    {#if newest.isSuspect}
      <button class="button" onclick={() => recent.open(newest, 'low')}>Open at low detail</button>
    {/if}
    {#if recent.offered.length > 1}
      <button class="button" onclick={() => recent.show()}>{recent.offered.length - 1} more</button>
    {/if}
    <button
      class="button round quiet"
      aria-label="Not now"
      data-hint="Put this away. The scene stays among your recent ones."
      onclick={() => recent.decline()}
    >
      <X />
    </button>
  </div>
{/if}

<style>
  div {
    display: flex;
    gap: 8px;
    align-items: center;
    max-width: 640px;
    padding: 6px;
    overflow-wrap: anywhere;
    pointer-events: auto;
  }

  p {
    padding-left: 6px;
  }

  img {
    width: 72px;
    border-radius: var(--radius);
  }
</style>
