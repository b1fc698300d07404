<!-- The layout: everything stands round the picture. -->
<script lang="ts">
  import { drawPalette } from '../draw/palette.svelte';
  import Dialogs from '../io/Dialogs.svelte';
  import { openDropped } from '../io/files';
  import { recent } from '../io/recent.svelte';
  import Lab from '../labs/Lab.svelte';
  import ReplyPanel from '../muse/ReplyPanel.svelte';
  import Picture from '../picture/Picture.svelte';
  import { render } from '../render/render.svelte';
  import RenderWindow from '../render/RenderWindow.svelte';
  import { workspace } from '../state/workspace.svelte';
  import Footer from './Footer.svelte';
  import CameraPanel from './CameraPanel.svelte';
  import PresetRail from './PresetRail.svelte';
  import RecentScenes from './RecentScenes.svelte';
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

<div class={['workspace', { lab: workspace.lab }]}>
  <TopBar />
  {#if workspace.lab}
    <Lab lab={workspace.lab} />
  {:else}
    <PaletteToolbar />
    <CameraPanel />
  {/if}
  <Picture {oncanvas} />
  {#if drawPalette.parts}<drawPalette.parts.FeaturePanel />{:else}<PresetRail />{/if}
  <Footer />
  <ReplyPanel />
</div>
<Shortcuts />
<SaveAs />
<Dialogs />
{#if recent.isOpen}<RecentScenes />{/if}
{#if render.isOpen}<RenderWindow />{/if}

<style>
  .workspace {
    display: grid;
    grid-template:
      'top top top' auto
      'side toolbar toolbar' auto
      'side picture rail' minmax(0, 1fr)
      'side replies rail' auto
      'console console console' auto / auto minmax(0, 1fr) auto;
    height: 100dvh;
    min-height: 420px;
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
        'rail' auto
        'side' auto / minmax(0, 1fr);
      height: auto;
    }

    .lab {
      grid-template:
        'top' auto
        'picture' 34dvh
        'side' minmax(140px, 1fr)
        'rail' auto
        'replies' auto
        'console' auto / minmax(0, 1fr);
      height: 100dvh;
    }
  }
</style>
