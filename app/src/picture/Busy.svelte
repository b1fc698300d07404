<!-- What long work is doing, and a way to stop it. Work that ends at once never shows. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { scene } from '../state/scene.svelte';

  const PATIENCE_MS = 700;

  let [task, share] = $state<[string, number]>(['Working', 0]);
  let isSlow = $state(false);

  onMount(() => {
    const began = performance.now();
    const timer = setInterval(async () => {
      [task, share] = (await scene.engine.progress()) ?? [task, share];
      isSlow = performance.now() - began > PATIENCE_MS;
    }, 150);
    return () => clearInterval(timer);
  });

  /** Land is built after the edit that asked for it, so stopping it means taking that edit back. */
  const cancel = () => (scene.engine.isBusy ? scene.engine.cancel() : scene.ask({ type: 'undo' }));
</script>

{#if isSlow}
  <div class="card">
    <label>{task}…<progress value={share}></progress></label>
    {#if scene.jobs > 0 || scene.canUndo}
      <button class="key small" data-hint="Stop this work, and leave the scene as it was." onclick={cancel}>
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
