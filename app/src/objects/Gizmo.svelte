<!-- The selection's outline and handles, and markers for the lights and cameras. -->
<script lang="ts">
  import { Lightbulb, Video } from '@lucide/svelte';
  import { placeIn } from '../controls/drag';
  import { distanceToSegment, type Point } from '../draw/simplify';
  import type { Handle } from '../generated/api';
  import type { PointerInput } from '../picture/pointer-input.svelte';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { offered } from './actions';

  const { pointer }: { pointer: PointerInput } = $props();
  let width = $state(1);
  let height = $state(1);
  const inPixels = ([x, y]: Point): Point => [x * width, y * height];
  const at = (place: Point) => inPixels(place).join();
  const gizmo = $derived((workspace.brush ?? workspace.pen) ? undefined : scene.overlay?.gizmo);
  const tool = $derived(offered().some(({ isOn }) => isOn?.()) ? workspace.tool : 'move');

  let overlay: HTMLElement;
  /** The ring under the pointer. */
  let aimed = $state<number>();

  /** Rings cross and run close together, so the one to take is the nearest, and not the one drawn last. */
  function nearestRing(event: PointerEvent): number {
    const place = inPixels(placeIn(overlay, event));
    const gapTo = (ring: Point[]) =>
      Math.min(
        ...ring.map((from, index) =>
          distanceToSegment(inPixels(from), inPixels(ring[(index + 1) % ring.length] ?? from), place),
        ),
      );
    const gaps = gizmo?.rings.map(gapTo) ?? [];
    return gaps.indexOf(Math.min(...gaps));
  }
</script>

{#snippet grip(handle: Handle, path: string, end?: [number, number])}
  {const isRing = $derived(handle.tool === 'rotate')}
  <g
    class={['grip', `axis-${handle.axis}`, { ring: isRing, aimed: isRing && aimed === handle.axis }]}
    role="presentation"
    data-hint={isRing
      ? 'Drag a ring to turn about its axis.'
      : handle.axis == null
        ? `Drag to ${tool} freely.`
        : `Drag to ${tool === 'move' ? 'move' : 'stretch'} along ${'XYZ'[handle.axis]}.`}
    onpointerdown={(event) =>
      pointer.press(event, isRing ? { tool: 'rotate', axis: nearestRing(event) } : handle)}
    onpointermove={(event) => (aimed = isRing ? nearestRing(event) : undefined)}
    onpointerleave={() => (aimed = undefined)}
  >
    <path class="reach" d={path} />
    <path d={path} />
    {#if end}<rect
        x={end[0] * width - 7}
        y={end[1] * height - 7}
        width="14"
        height="14"
        rx={tool === 'scale' ? 2 : 7}
      />{/if}
  </g>
{/snippet}

<div class="overlay" bind:this={overlay} bind:clientWidth={width} bind:clientHeight={height}>
  <svg aria-hidden="true">
    <path
      class="outline"
      d={scene.overlay?.outlines.map(([from, to]) => `M${at(from)}L${at(to)}`).join('')}
    />
    {#if gizmo && tool === 'rotate'}
      {#each gizmo.rings as ring, axis (axis)}
        {#if ring.length > 0}{@render grip({ tool, axis }, `M${ring.map(at).join('L')}Z`)}{/if}
      {/each}
    {:else if gizmo && tool !== 'rotate'}
      {#each tool === 'move' ? gizmo.axes : gizmo.own_axes as end, axis (axis)}
        {@render grip({ tool, axis }, `M${at(gizmo.centre)}L${at(end)}`, end)}
      {/each}
      {@render grip({ tool }, `M${at(gizmo.centre)}h0`, gizmo.centre)}
    {/if}
  </svg>
  {#each scene.overlay?.markers.slice(0, 40) ?? [] as { object: id, place: [x, y] } (id)}
    {const object = $derived(scene.object(id))}
    {#if object && x > 0 && x < 1 && y > 0 && y < 1 && !(gizmo && scene.state?.selection.includes(id))}
      <button
        aria-label="Select {object.name}"
        data-hint="{object.name}. The picture does not show this marker."
        style:left="{x * 100}%"
        style:top="{y * 100}%"
        onclick={(event) => scene.choose(id, event.shiftKey)}
      >
        {#if object.kind === 'light'}<Lightbulb />{:else}<Video />{/if}
      </button>
    {/if}
  {/each}
</div>

<style>
  path:where(:not(.reach)) {
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-width: 2.5px;
  }

  .outline {
    stroke: var(--sunlight);
    stroke-width: 1.25px;
  }

  .grip {
    color: var(--on-scrim);
    cursor: pointer;
    touch-action: none;
  }

  rect {
    fill: currentColor;
    stroke: var(--scrim);
  }

  .axis-0 {
    color: var(--axis-x);
  }

  .axis-1 {
    color: var(--axis-y);
  }

  .axis-2 {
    color: var(--axis-z);
  }

  .grip:hover:not(.ring),
  .aimed {
    color: var(--sunlight);
  }

  button {
    position: absolute;
    padding: 5px;
    border-radius: 50%;
    background: var(--scrim);
    color: var(--sunlight);
    line-height: 0;
    pointer-events: auto;
    translate: -50% -50%;
  }
</style>
