<!-- Tracks, labels and a map's key, over the live picture. -->
<script lang="ts">
  import type { Annotations } from '../generated/api';
  import { scene } from '../state/scene.svelte';
  import { paint } from './annotations';

  let canvas: HTMLCanvasElement;
  let width = $state(0);
  let height = $state(0);

  async function draw(size: [number, number]) {
    const found = await scene.engine.query<Annotations>({ type: 'annotations', size });
    // It is gone if the last label was removed meanwhile.
    const context = canvas?.getContext('2d');
    if (!context) return;
    [canvas.width, canvas.height] = size;
    paint(context, found?.marks ?? []);
  }

  $effect(() => {
    // The overlay is renewed whenever the picture has changed.
    if (scene.overlay)
      void draw([Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)]);
  });
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  <canvas bind:this={canvas} aria-hidden="true" data-testid="annotations"></canvas>
</div>

<style>
  div,
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
</style>
