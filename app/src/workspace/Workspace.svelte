<!-- The layout: everything stands round the picture. -->
<script lang="ts">
  import { drawPalette } from '../draw/palette.svelte';
  import Dialogs from '../io/Dialogs.svelte';
  import { openDropped } from '../io/open';
  import { recent } from '../io/recent.svelte';
  import Lab from '../labs/Lab.svelte';
  import ReplyPanel from '../muse/ReplyPanel.svelte';
  import Picture from '../picture/Picture.svelte';
  import { render } from '../render/render.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Footer from './Footer.svelte';
  import CameraPanel from './CameraPanel.svelte';
  import OnDemand from './OnDemand.svelte';
  import Presets from './Presets.svelte';
  import SaveAs from './SaveAs.svelte';
  import PaletteToolbar from './PaletteToolbar.svelte';
  import Shortcuts from './Shortcuts.svelte';
  import TopBar from './TopBar.svelte';

  const { oncanvas }: { oncanvas: (canvas: HTMLCanvasElement) => void } = $props();

  function drop(event: DragEvent) {
    event.preventDefault();
    if (event.dataTransfer) void openDropped(event.dataTransfer);
  }
</script>

<svelte:window ondragover={(event) => event.preventDefault()} ondrop={drop} />

<div class={['workspace', { lab: workspace.lab, full: workspace.isPictureFull }]}>
  <TopBar />
  {#if workspace.lab}
    <Lab lab={workspace.lab} />
  {:else}
    <PaletteToolbar />
    <CameraPanel />
  {/if}
  <Picture {oncanvas} />
  {#if drawPalette.parts}<drawPalette.parts.FeaturePanel />{:else}<Presets />{/if}
  <Footer />
  <ReplyPanel />
</div>
<Shortcuts />
<SaveAs />
<Dialogs />
{#if recent.isOpen}<OnDemand name="RecentScenes" onclose={() => (recent.isOpen = false)} />{/if}
{#if workspace.isHelpOpen}
  <OnDemand name="Help" onclose={() => (workspace.isHelpOpen = false)} />
{:else if workspace.tourStep !== undefined && !workspace.lab && !workspace.isPictureFull}
  <OnDemand name="Tour" onclose={() => (workspace.tourStep = undefined)} />
{/if}
{#if render.isOpen}<OnDemand name="RenderWindow" onclose={() => render.close()} />{/if}

<style>
  .workspace {
    display: grid;
    grid-template:
      'top top top' auto
      'side toolbar toolbar' auto
      'side picture presets' minmax(0, 1fr)
      'side replies presets' auto
      'console console console' auto / auto minmax(0, 1fr) auto;
    height: 100dvh;
    min-height: 420px;
  }

  /* An upright tablet has height to spare, and no width. */
  @media (720px <= width < 1000px) and (orientation: portrait) {
    .workspace {
      grid-template:
        'top top' auto
        'toolbar toolbar' auto
        'side picture' minmax(0, 1fr)
        'side replies' auto
        'side presets' auto
        'console console' auto / auto minmax(0, 1fr);
      padding-right: 8px;
    }
  }

  /* On a phone everything is in one column. The page scrolls, but in a Lab only its controls do. */
  @media (width < 720px) {
    .workspace {
      grid-template:
        'top' auto
        'picture' 36dvh
        'console' auto
        'replies' auto
        'toolbar' auto
        'presets' auto
        'side' auto / minmax(0, 1fr);
      height: auto;
    }

    .lab {
      grid-template:
        'top' auto
        'picture' 34dvh
        'side' minmax(140px, 1fr)
        'presets' auto
        'replies' auto
        'console' auto / minmax(0, 1fr);
      height: 100dvh;
    }
  }

  .full {
    grid-template: 'picture' 1fr / 1fr;
    height: 100dvh;
    min-height: 0;
    padding: 0;
  }

  .full > :global(:not(main)) {
    display: none;
  }

  .workspace.full > :global(main) {
    margin: 0;
    border-radius: 0;
  }
</style>
