<!-- Toasts, above any notice that stays. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { toasts } from '../state/toasts.svelte';

  const { children }: { children?: Snippet } = $props();
</script>

<div class="notices" aria-live="polite">
  {#each toasts.list as toast (toast.id)}
    <div class="notice card {toast.kind}" role={toast.kind === 'error' ? 'alert' : undefined}>
      <p>{toast.text}</p>
      <button class="button round quiet" aria-label="Dismiss" onclick={() => toasts.dismiss(toast)}>
        <X />
      </button>
    </div>
  {/each}
  {@render children?.()}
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
