<!-- What the tool in use has drawn so far, and the keys that work on it. -->
<script lang="ts">
  import { asLength } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import Line from './Line.svelte';
  import { distance, pathThrough } from './simplify';
  import { sketch } from './sketch.svelte';

  const dots = $derived(
    sketch.drawing?.sketch_points.flatMap((place) => (place ? [sketch.inPixels(place)] : [])) ?? [],
  );
  const start = $derived(sketch.stroke[0]);
  /** From the last point to the pointer, and for an outline on to the first. */
  const band = $derived(
    [dots.at(-1), start ?? sketch.pointer, sketch.shape === 'outline' ? dots[0] : undefined].filter(
      (point) => !!point,
    ),
  );
  const radius = $derived(start && sketch.pointer ? distance(start, sketch.pointer) : 0);
  /** Only on the map does a pixel stand for a length. */
  const metres = $derived.by(() => {
    const line = [...dots, ...sketch.stroke, sketch.pointer].filter((point) => !!point);
    const length = line.reduce((sum, point, index) => sum + distance(point, line[index - 1] ?? point), 0);
    return (
      ((sketch.shape === 'place' ? 2 * radius : length) * (scene.overlay?.map_width ?? 0)) / sketch.size[0]
    );
  });

  /** It comes before the workspace's own keys, which would delete or deselect. */
  function sketchKey(event: KeyboardEvent) {
    const { key, target } = event;
    if (!(target instanceof Element) || target.closest('input, textarea, select, dialog')) return;
    const isOnButton = target.matches('button');
    if (key === 'Escape') {
      sketch.pickTool(undefined);
    } else if (key === 'Backspace' || key === 'Delete') {
      sketch.takeBack();
    } else if (key === 'Enter' && !isOnButton && sketch.shape !== 'place') {
      sketch.finish();
    } else if ((key === ' ' || key === 'Enter') && !isOnButton) {
      sketch.move([0.5, 0.5], true);
      sketch.release();
    } else {
      return;
    }
    event.preventDefault();
  }
</script>

<svelte:window onkeydowncapture={sketchKey} />

<svg aria-hidden="true">
  {#if sketch.shape !== 'place'}
    <Line kind="sketch" d={sketch.pathOf(sketch.drawing?.sketch ?? []) + pathThrough(sketch.stroke)} />
    <Line kind="guide" d={pathThrough(band)} />
  {:else if start}
    <circle class="rim" cx={start[0]} cy={start[1]} r={radius} />
  {/if}
  {#each dots as [cx, cy], index (index)}<circle {cx} {cy} r="4.5" />{/each}
  {#if metres > 0 && sketch.pointer}
    <text x={sketch.pointer[0] + 14} y={sketch.pointer[1] - 10}>{asLength(metres)}</text>
  {/if}
  <g class="sight"><Line d="M{sketch.inPixels([0.5, 0.5])}m-9,0h18m-9,-9v18" /></g>
</svg>

<style>
  circle {
    fill: var(--on-scrim);
    stroke: var(--night);
    stroke-width: 1.5px;
  }

  .rim {
    fill-opacity: 0.15;
    stroke: var(--on-scrim);
  }

  /* Where the space bar puts a point. */
  .sight {
    display: none;
  }

  :global(canvas:focus-visible ~ .overlay) .sight {
    display: inline;
  }
</style>
