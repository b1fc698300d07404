<!-- What long work is doing, and a way to stop it. Work that ends at once never shows. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { scene } from '../state/scene.svelte';

  const PATIENCE_MS = 700;

  let task = $state('Working');
  let share = $state(0);
  let isSlow = $state(false);
  let isAsking = $state(false);

  onMount(() => {
    const began = performance.now();
    const timer = setInterval(async () => {
      [task, share] = (await scene.engine.progress()) ?? [task, share];
      isAsking = scene.jobs > 0 && scene.engine.isBusy;
      isSlow = performance.now() - began > PATIENCE_MS;
    }, 150);
    return () => clearInterval(timer);
  });
</script>

{#if isSlow}
  <div class="card">
    <label>{task}…<progress value={share}></progress></label>
    {#if isAsking || scene.isBuildingEdit}
      <button
        class="button small"
        data-hint="Stop this work, and take back the change that asked for it."
        onclick={() => scene.stop()}
      >
        Stop
      </button>
    {/if}
  </div>
{/if}

<style>
  div {
    position: absolute;
    top: 10px;
    left: 10px;
    display: flex;
    gap: 10px;
    align-items: center;
    padding: 6px 8px 6px 12px;
    font-size: var(--small);
  }

  progress {
    display: block;
    width: 150px;
    height: 10px;
  }
</style>
