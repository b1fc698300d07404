<!-- The import and export dialogs, while one is open. -->
<script lang="ts">
  import { toasts } from '../state/toasts.svelte';
  import { exporter } from './export/exporter.svelte';
  import { importer } from './import/importer.svelte';

  let dialogs = $state.raw<typeof import('./lazy-dialogs')>();

  $effect(() => {
    if (!importer.isOpen && !exporter.isOpen && importer.place === undefined) return;
    void toasts.attempt('fetch the dialog', async () => {
      dialogs = await import('./lazy-dialogs').catch((error) => {
        importer.isOpen = exporter.isOpen = false;
        importer.place = undefined;
        throw error;
      });
    });
  });
</script>

{#if dialogs && importer.isOpen && importer.attempt}
  {#key importer.attempt.upload.inputs}<dialogs.Import attempt={importer.attempt} />{/key}
{/if}
{#if dialogs && importer.place !== undefined}<dialogs.Place />{/if}
{#if dialogs && exporter.isOpen}<dialogs.Export />{/if}
