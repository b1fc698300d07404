<!-- Picks the brush that a drag on the picture paints with. -->
<script lang="ts">
  import {
    Axe,
    Blend,
    Eraser,
    Minus,
    MountainSnow,
    Paintbrush,
    Shovel,
    Sprout,
    TriangleRight,
  } from '@lucide/svelte';
  import type { Brush, Canvas } from '../generated/api';
  import { titled } from '../parameters';
  import { workspace } from '../state/workspace.svelte';

  interface Props {
    canvases: Canvas[];
    /** The sculpt stage, painted mask or material layer that takes the strokes. */
    item?: number;
  }

  const { canvases, item }: Props = $props();
  const BRUSHES: Record<Canvas, [Brush, typeof Minus, string][]> = {
    land: [
      ['raise', TriangleRight, 'Drag on the picture to heap up land.'],
      ['carve', Shovel, 'Drag on the picture to dig.'],
      ['soften', Blend, 'Drag on the picture to smooth crags and gullies away.'],
      ['sharpen', MountainSnow, 'Drag on the picture to bring crags and gullies out.'],
      ['flatten', Minus, 'Drag on the picture to level the ground to where you began.'],
    ],
    plants: [
      ['sow', Sprout, 'Drag on the picture to make woods, or the selected layer, grow more thickly.'],
      ['thin', Axe, 'Drag on the picture to thin woods, or the selected layer, or to clear them.'],
    ],
    paint: [
      ['paint', Paintbrush, 'Drag on the picture to paint it onto the land.'],
      ['erase', Eraser, 'Drag on the picture to rub it out.'],
    ],
  };

  const current = $derived(workspace.brushItem === item ? workspace.brush : undefined);
</script>

<div class="row" role="group" aria-label="Brushes">
  {#each canvases.flatMap((canvas) => BRUSHES[canvas]) as [brush, Icon, hint] (brush)}
    <button
      class="tile"
      aria-pressed={current === brush}
      data-hint={hint}
      onclick={() => workspace.pickBrush(current === brush ? undefined : brush, item)}
    >
      <span class="pebble"><Icon /></span>
      {titled(brush)}
    </button>
  {/each}
</div>

<style>
  .tile {
    width: var(--brush-width, 52px);
  }
</style>
