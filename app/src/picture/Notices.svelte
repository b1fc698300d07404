<!-- Toasts, and the offer to restore work that a closed tab left behind. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import { autosave } from '../io/autosave.svelte';
  import { toasts } from '../state/toasts.svelte';

  const orphan = $derived(autosave.orphans[0]);
</script>

<div class="notices" aria-live="polite">
  {#each toasts.list as toast (toast.id)}
    <div class="notice card {toast.kind}" role={toast.kind === 'error' ? 'alert' : undefined}>
      <p>{toast.text}</p>
      <button class="key round quiet" aria-label="Dismiss" onclick={() => toasts.dismiss(toast)}>
        <X />
      </button>
    </div>
  {/each}
  {#if orphan}
    <div class="notice card">
      <p>“{orphan.name}” was left unsaved on {new Date(orphan.time).toLocaleString()}.</p>
      <button class="key strong" onclick={() => autosave.restore(orphan, 'full')}>Restore</button>
      {#if orphan.isSuspect}
        <button class="key" onclick={() => autosave.restore(orphan, 'low')}>Open at low detail</button>
      {/if}
      <button class="key" onclick={() => autosave.discard(orphan)}>Discard</button>
    </div>
  {/if}
</div>

<style>
  .notices {
    position: absolute;
    inset: auto 14px 14px;
    display: grid;
    gap: 6px;
    justify-items: center;
    pointer-events: none;
  }

  .notice {
    display: flex;
    gap: 8px;
    align-items: center;
    max-width: 640px;
    padding: 6px 6px 6px 14px;
    overflow-wrap: anywhere;
    pointer-events: auto;
  }

  .error {
    background: var(--accent);
    color: var(--on-accent);
  }

  .error .quiet:not(:hover) {
    color: inherit;
  }
</style>
