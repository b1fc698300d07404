<!-- Fetches a dialog or the tour, and shows it. -->
<script lang="ts">
  import { toasts } from '../state/toasts.svelte';

  type Parts = typeof import('./lazy-parts');

  /** `onclose` is also called if the part cannot be fetched, so that its button can try again. */
  const { name, onclose }: { name: keyof Parts; onclose: () => void } = $props();
  let parts = $state.raw<Parts>();
  const Part = $derived(parts?.[name]);

  void toasts
    .attempt('fetch the dialog', async () => (parts = await import('./lazy-parts')))
    .then(() => parts ?? onclose());
</script>

{#if Part}<Part {onclose} />{/if}
