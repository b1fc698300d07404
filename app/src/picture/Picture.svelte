<!-- The live picture, and whatever lies over it. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { drawPalette } from '../draw/palette.svelte';
  import Player from '../flight/Player.svelte';
  import SelectionToolbar from '../objects/SelectionToolbar.svelte';
  import ObjectsDrawer from '../objects/ObjectsDrawer.svelte';
  import { isFeature } from '../objects/features';
  import Gizmo from '../objects/Gizmo.svelte';
  import { render } from '../render/render.svelte';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { PointerInput } from './pointer-input.svelte';
  import Annotations from './Annotations.svelte';
  import BusyIndicator from './BusyIndicator.svelte';
  import FullPicture from './FullPicture.svelte';
  import MapKey from './MapKey.svelte';
  import Notices from './Notices.svelte';
  import RestoreOffer from './RestoreOffer.svelte';
  import WalkControls from './WalkControls.svelte';
  import { walker } from './walker.svelte';

  const { oncanvas }: { oncanvas: (canvas: HTMLCanvasElement) => void } = $props();
  let canvas: HTMLCanvasElement;
  const pointer = new PointerInput(() => canvas);
  const touch = new MediaQuery('(pointer: coarse)');
  const isBusy = $derived(scene.progress.isBuilding || scene.jobs > 0 || !scene.progress.hasPicture);
  const hasKey = $derived(scene.value('map.scale_bar') === true || scene.value('map.north') === true);
  const isAnnotated = $derived(
    hasKey || scene.state?.objects.some(({ kind }) => kind === 'track' || kind === 'label'),
  );
  const hint = $derived.by(() => {
    if (workspace.brush)
      return 'Drag to paint, or press Enter for a dab. Alt-drag orbits, and Escape puts the brush down.';
    if (workspace.pen) return 'Click or sketch, or press Space for a point. Enter finishes. Shift-drag pans.';
    if (scene.overlay?.map_width)
      return 'Drag to pan, and scroll to zoom. Alt-drag orbits, which leaves the map.';
    if (scene.value('camera.shot') === 'isometric')
      return 'Drag to turn the block, and scroll to zoom. Shift-drag pans, which leaves this view.';
    if (walker.isOn)
      return 'Drag to look round, and double-click the ground to go there. Escape stops walking.';
    if (touch.current)
      return 'Drag to orbit, pinch to zoom, and pan with two fingers. Double-tap the ground to stand there.';
    return 'Drag to orbit, Shift-drag to pan, scroll to zoom. Double-click the ground to stand there. Click an object to select it.';
  });

  /** The Draw palette has a feature's buttons beside the picture. */
  const hasToolbar = $derived(
    scene.selected.some((object) => !(workspace.isDrawing && isFeature(object))) &&
      !(workspace.brush ?? workspace.pen) &&
      ['nothing', 'undecided'].includes(pointer.doing),
  );

  // Walking is begun with a button, whose keys would otherwise press it again.
  $effect(() => {
    if (walker.isOn) canvas.focus();
  });

  onMount(() => {
    canvas.addEventListener('wheel', pointer.wheel, { passive: false });
    oncanvas(canvas);
  });
</script>

<main data-tour="picture">
  <canvas
    bind:this={canvas}
    class={{ painting: workspace.brush ?? workspace.pen }}
    tabindex="0"
    aria-label={walker.isOn
      ? 'The landscape. Arrow keys walk and turn, and Escape stops walking.'
      : 'The landscape. Arrow keys orbit, or nudge the selection. Plus and minus zoom, and K walks.'}
    data-hint={hint}
    onpointerdown={(event) => pointer.press(event)}
    onpointermove={pointer.move}
    onlostpointercapture={pointer.release}
    onpointerleave={() => (pointer.brush.ring = [])}
    onkeydown={pointer.keyDown}
    onkeyup={() => scene.endGesture()}
    oncontextmenu={(event) => event.preventDefault()}
  ></canvas>
  {#if isAnnotated && !scene.isFlying}<Annotations />{/if}
  {#if workspace.brush}
    <svg class="ring" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <polygon points={pointer.brush.ring.join(' ')} />
    </svg>
  {/if}
  {#if walker.isOn}<WalkControls />{/if}
  {#if scene.isFlying}
    <Player />
  {:else if workspace.isPictureFull && !walker.isOn}
    <FullPicture />
  {:else if !workspace.lab && !walker.isOn}
    {#if drawPalette.parts}<drawPalette.parts.FeatureOverlay {pointer} />{/if}
    {#if touch.current && !workspace.isDrawerOpen && !workspace.pen}<FullPicture />{/if}
    <Gizmo {pointer} />
    {#if hasToolbar}<SelectionToolbar />{/if}
    {#if workspace.isDrawerOpen}<ObjectsDrawer />{/if}
  {/if}
  {#if scene.overlay?.map_width && !hasKey}<MapKey width={scene.overlay.map_width} />{/if}
  {#if scene.progress.fault}
    <p class="centre" role="alert">The picture cannot be drawn: {scene.progress.fault}</p>
  {:else if !scene.progress.hasPicture}
    <p class="centre">Raising the land…</p>
  {/if}
  {#if isBusy}<BusyIndicator />{/if}
  {#if !render.isOpen}<Notices>
      {#if !workspace.lab}<RestoreOffer />{/if}
    </Notices>{/if}
</main>

<style>
  main {
    position: relative;
    grid-area: picture;
    overflow: hidden;
    border-radius: var(--radius-large);
    background: var(--night);
    box-shadow: 0 1px 0 var(--gleam);
  }

  canvas,
  .ring {
    position: absolute;
    width: 100%;
    height: 100%;
  }

  canvas {
    /* The last frame shows until there is one of the new size, and must not be stretched meanwhile. */
    object-fit: cover;
    outline-offset: -2px;
    cursor: grab;
    touch-action: none;
  }

  .painting {
    cursor: crosshair;
  }

  .ring {
    pointer-events: none;
  }

  polygon {
    fill: var(--on-scrim);
    fill-opacity: 0.1;
    stroke: var(--on-scrim);
    stroke-width: 1.5px;
    vector-effect: non-scaling-stroke;
  }

  .centre {
    position: absolute;
    top: 45%;
    left: 50%;
    padding: 10px 18px;
    border-radius: var(--radius);
    background: var(--scrim);
    color: var(--on-scrim);
    font: 18px var(--serif);
    translate: -50%;
  }

  @media (width < 720px) {
    main {
      margin: 0 8px 4px;
    }
  }
</style>
