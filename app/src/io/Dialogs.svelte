<!-- The import and export dialogs, while one is open. -->
<script lang="ts">
  import { toasts } from '../state/toasts.svelte';
  import { handoff } from './handoff.svelte';

  let later = $state.raw<typeof import('./later')>();

  $effect(() => {
    if (!handoff.isImportOpen && !handoff.isExportOpen) return;
    void toasts.attempt('fetch the dialog', async () => {
      later = await import('./later').catch((error) => {
        handoff.isImportOpen = handoff.isExportOpen = false;
        throw error;
      });
    });
  });
</script>

{#if later && handoff.isImportOpen && handoff.attempt}
  {#key handoff.attempt.file}<later.Import attempt={handoff.attempt} />{/key}
{/if}
{#if later && handoff.isExportOpen}<later.Export />{/if}
