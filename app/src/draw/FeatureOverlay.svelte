<!-- Lays the features, their handles and the sketch over the picture, and holds the pointer during a drag. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import { placeIn } from '../controls/drag';
  import type { PointerInput } from '../picture/pointer-input.svelte';
  import { scene } from '../state/scene.svelte';
  import { featureDrag, type Press } from './feature-drag.svelte';
  import FeatureHandles from './FeatureHandles.svelte';
  import FeatureLine from './FeatureLine.svelte';
  import Line from './Line.svelte';
  import { sketch } from './sketch.svelte';
  import SketchLine from './SketchLine.svelte';

  /** More names than these would hide the land. */
  const MOST_NAMES = 24;

  const { pointer }: { pointer: PointerInput } = $props();
  let overlay: HTMLElement;

  const outlines = $derived(sketch.drawing?.outlines ?? []);
  const selected = $derived(sketch.tool ? undefined : sketch.drawing?.selected);
  const selectedId = $derived(selected?.object);

  // The engine's overlay is fetched anew whenever the document or the picture has changed.
  $effect(() => {
    if (scene.overlay) void sketch.refresh();
  });
  $effect(() => {
    if (selectedId !== undefined) sketch.chosenPoint = 0;
  });
  $effect(() => {
    if (sketch.tool) pointer.focus();
  });
  onDestroy(() => {
    sketch.pickTool(undefined);
    featureDrag.release();
  });

  const press: Press = (event, object, handle) => {
    if (event.button !== 0 || event.shiftKey || event.altKey) return pointer.press(event);
    overlay.setPointerCapture(event.pointerId);
    if (object !== selectedId) void scene.select([object]);
    featureDrag.held = { object, handle, from: placeIn(overlay, event) };
  };
</script>

<div
  class="overlay"
  role="group"
  aria-label="Features"
  bind:this={overlay}
  bind:clientWidth={sketch.size[0]}
  bind:clientHeight={sketch.size[1]}
  onpointermove={(event) => featureDrag.follow(placeIn(overlay, event))}
  onlostpointercapture={({ target }) => target === overlay && featureDrag.release()}
  onwheel={pointer.wheel}
>
  <svg aria-hidden="true">
    <!-- In a view the land's edge shows through the mountains, so it waits until it is needed. -->
    {#if scene.overlay?.map_width || sketch.tool}
      <Line kind="guide" d={sketch.pathOf(sketch.drawing?.border ?? [])} />
    {/if}
    {#each outlines as outline (outline.object)}
      <FeatureLine {outline} isNamed={outlines.length <= MOST_NAMES} {press} />
    {/each}
  </svg>
  {#if sketch.tool}
    <SketchLine />
  {:else if selected && !scene.object(selectedId)?.is_locked}
    <FeatureHandles {selected} {press} />
  {/if}
</div>

<style>
  div {
    isolation: isolate;
    touch-action: none;
    user-select: none;
  }

  div :global(text) {
    fill: var(--on-scrim);
    stroke: var(--scrim);
    stroke-linejoin: round;
    stroke-width: 3px;
    paint-order: stroke;
    font-size: var(--small);
    font-weight: 600;
  }
</style>
