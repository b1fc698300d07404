<!-- The features' lines over the picture, the selected one's handles, and the sketch that is being drawn. -->
<script lang="ts">
  import { MoveHorizontal, MoveVertical, Plus } from '@lucide/svelte';
  import { onDestroy } from 'svelte';
  import { arrowOf, placeIn } from '../controls/drag';
  import type { FeatureHandle } from '../generated/api';
  import { METRES, withUnit } from '../parameters';
  import type { PointerInput } from '../picture/pointer-input.svelte';
  import { scene } from '../state/scene.svelte';
  import { distance, type Point } from './simplify';
  import { sketch } from './sketch.svelte';

  /** In pixels: how far a click may stray, how far an arrow key drags, and how high a height handle stands. */
  const SLOP = 4;
  const KEY_STEP = 4;
  const STALK = 34;
  /** A side that is shorter has no room for a handle in its middle. */
  const SHORTEST_SIDE = 22;

  const { pointer }: { pointer: PointerInput } = $props();
  let overlay: HTMLElement;
  let drag = $state.raw<{ object: number; handle: FeatureHandle; from: Point; to?: Point }>();

  const selected = $derived(sketch.tool ? undefined : sketch.drawing?.selected);
  const selectedId = $derived(selected?.object);
  const chosen = $derived(selected?.points[sketch.chosenPoint]);
  const sketched = $derived(sketch.drawing?.sketch_points.flatMap((place) => (place ? [place] : [])) ?? []);

  const through = (pixels: Point[]) => (pixels.length > 0 ? `M${pixels.join('L')}` : '');
  const pathOf = (pieces: Point[][]) =>
    pieces.map((piece) => through(piece.map((place) => sketch.inPixels(place)))).join('');
  /** From the last point to the pointer, and for an outline on to the first. */
  const band = $derived.by(() => {
    const [first, last] = [sketched[0], sketched.at(-1)].map((place) => place && sketch.inPixels(place));
    const ahead = sketch.stroke[0] ?? sketch.pointer;
    return [last, ahead, sketch.shape === 'outline' ? first : undefined].filter((point) => !!point);
  });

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
  onDestroy(() => sketch.pickTool(undefined));

  function press(event: PointerEvent, object: number, handle: FeatureHandle) {
    if (event.button !== 0 || event.shiftKey || event.altKey) return pointer.press(event);
    overlay.setPointerCapture(event.pointerId);
    if (object !== selectedId) void scene.select([object]);
    drag = { object, handle, from: placeIn(overlay, event) };
  }

  function move(event: PointerEvent) {
    const to = placeIn(overlay, event);
    if (drag && (drag.to || distance(sketch.inPixels(to), sketch.inPixels(drag.from)) > SLOP)) dragTo(to);
  }

  function dragTo(to: Point) {
    if (!drag) return;
    drag = { ...drag, to };
    if (drag.handle.part === 'midpoint') sketch.chosenPoint = drag.handle.index + 1;
    void scene.ask({ type: 'drag_feature', ...drag, to });
  }

  function release() {
    if (drag?.handle.part === 'midpoint' && !drag.to) dragTo(drag.from);
    if (drag?.to) void scene.endGesture();
    drag = undefined;
  }

  /** Arrow keys drag a handle for as long as they are held. */
  function handleKey(event: KeyboardEvent, object: number, handle: FeatureHandle, from: Point) {
    const arrow = arrowOf(event);
    if (arrow || (handle.part === 'midpoint' && ['Enter', ' '].includes(event.key))) {
      drag ??= { object, handle: event.altKey ? { part: 'whole' } : handle, from };
      const [[x, y], [right, down]] = [drag.to ?? from, arrow ?? [0, 0]];
      const stride = KEY_STEP * (event.shiftKey ? 5 : 1);
      dragTo([x + (right * stride) / sketch.size[0], y + (down * stride) / sketch.size[1]]);
    } else if (
      ['Delete', 'Backspace'].includes(event.key) &&
      handle.part === 'point' &&
      selected?.points[1]
    ) {
      void scene.run(`point #${object} ${handle.index + 1} remove`);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** It comes before the workspace's own keys, which would delete or deselect. */
  function sketchKey(event: KeyboardEvent) {
    const { key, target } = event;
    if (!sketch.tool || !(target instanceof Element) || target.closest('input, textarea, select, dialog'))
      return;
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

  function hasRoom(side: number, middle: Point): boolean {
    const start = selected?.points[side]?.place;
    return !start || distance(sketch.inPixels(start), sketch.inPixels(middle)) > SHORTEST_SIDE;
  }
</script>

<svelte:window onkeydowncapture={sketchKey} onkeyup={() => drag?.to && release()} />

{#snippet line(d: string, kind: string)}
  <path class="halo" {d} />
  <path class={kind} {d} />
{/snippet}

{#snippet grip(
  object: number,
  handle: FeatureHandle,
  place: Point,
  label: string,
  hint: string,
  value?: number,
)}
  {const Icon = $derived(
    { height: MoveVertical, width: MoveHorizontal, midpoint: Plus }[handle.part as string],
  )}
  {#if place.every((share) => share > 0 && share < 1) || drag}
    <button
      class={[
        'grip',
        handle.part,
        { chosen: handle.part === 'point' && handle.index === sketch.chosenPoint },
      ]}
      style:left="{place[0] * 100}%"
      style:top="calc({place[1] * 100}% - {handle.part === 'height' ? STALK : 0}px)"
      aria-label={label}
      data-hint={hint}
      onfocus={() => handle.part === 'point' && (sketch.chosenPoint = handle.index)}
      onpointerdown={(event) => (event.currentTarget.focus(), press(event, object, handle))}
      onkeydown={(event) => handleKey(event, object, handle, place)}
    >
      {#if Icon}<Icon />{/if}
      {#if value !== undefined}<span>{withUnit(METRES, value)}</span>{/if}
    </button>
  {/if}
{/snippet}

<div
  class={['overlay', { sketching: sketch.tool }]}
  role="group"
  aria-label="Features"
  bind:this={overlay}
  bind:clientWidth={sketch.size[0]}
  bind:clientHeight={sketch.size[1]}
  onpointermove={move}
  onlostpointercapture={({ target }) => target === overlay && release()}
  onwheel={pointer.wheel}
>
  <svg aria-hidden="true">
    <path class="guide border" d={pathOf(sketch.drawing?.border ?? [])} />
    {#each sketch.drawing?.outlines ?? [] as { object, line: pieces, middle } (object)}
      {const entry = $derived(scene.object(object))}
      {const d = $derived(pathOf(pieces) + (middle ? `M${sketch.inPixels(middle)}m-3,0h6m-3,-3v6` : ''))}
      <g class={{ selected: object === selectedId }}>
        {@render line(d, entry?.kind ?? '')}
        {#if !entry?.is_locked}
          <path
            class="reach"
            {d}
            role="presentation"
            data-hint="{entry?.name}. Click to select it, and drag to move all of it."
            onpointerdown={(event) => press(event, object, { part: 'whole' })}
          />
        {/if}
      </g>
    {/each}
    {#if selected}
      <path class="guide" d={pathOf(selected.edges)} />
      {#if chosen?.place && chosen.altitude != null && !scene.object(selectedId)?.is_locked}
        <path d="M{sketch.inPixels(chosen.place)}v{-STALK}" />
      {/if}
    {/if}
    {#if sketch.tool}
      {const start = $derived(sketch.stroke[0])}
      {#if sketch.shape !== 'place'}
        {@render line(pathOf(sketch.drawing?.sketch ?? []) + through(sketch.stroke), 'sketch')}
        <path class="guide" d={through(band)} />
      {:else if start && sketch.pointer}
        <circle class="guide" cx={start[0]} cy={start[1]} r={distance(start, sketch.pointer)} />
      {/if}
      {#each sketched as place, index (index)}
        <circle class="dot" cx={sketch.inPixels(place)[0]} cy={sketch.inPixels(place)[1]} r="4.5" />
      {/each}
      <g class="sight">{@render line(`M${sketch.inPixels([0.5, 0.5])}m-9,0h18m-9,-9v18`, '')}</g>
    {/if}
  </svg>
  {#if selected && !scene.object(selectedId)?.is_locked}
    {const object = $derived(selected.object)}
    {#each selected.points as { place, altitude, width, width_place }, index (index)}
      {const middle = $derived(selected.midpoints[index])}
      {#if place}
        {@render grip(
          object,
          { part: 'point', index },
          place,
          `Point ${index + 1}`,
          'Drag it, or use the arrow keys. Delete removes it.',
        )}
      {/if}
      {#if index === sketch.chosenPoint && place && altitude != null}
        {@render grip(
          object,
          { part: 'height', index },
          place,
          'Height handle',
          'Drag up or down.',
          altitude,
        )}
      {/if}
      {#if index === sketch.chosenPoint && width_place && width != null}
        {@render grip(
          object,
          { part: 'width', index },
          width_place,
          'Width handle',
          'Drag in or out.',
          width,
        )}
      {/if}
      {#if middle && !drag?.to && hasRoom(index, middle)}
        {@render grip(
          object,
          { part: 'midpoint', index },
          middle,
          `Insert after point ${index + 1}`,
          'Click or drag to add a point here.',
        )}
      {/if}
    {/each}
  {/if}
</div>

<style>
  .overlay,
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
    isolation: isolate;
    pointer-events: none;
    touch-action: none;
    user-select: none;
  }

  path,
  circle {
    fill: none;
    stroke: var(--on-scrim);
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: var(--weight, 1.5px);
  }

  .selected,
  .sketch,
  g:has(.reach:hover) {
    --weight: 2.5px;
  }

  .halo {
    stroke: var(--night);
    stroke-opacity: 0.45;
    stroke-width: calc(var(--weight, 1.5px) + 2.5px);
  }

  .peak,
  .ridge,
  .stamp {
    stroke: var(--sunlight);
  }

  .valley {
    stroke: var(--axis-z);
  }

  .area {
    stroke: var(--axis-y);
  }

  .pad,
  .road {
    stroke: var(--axis-x);
  }

  .guide {
    stroke-dasharray: 3 5;
    stroke-width: 1.25px;
  }

  .border {
    stroke-opacity: 0.6;
  }

  .dot {
    fill: var(--on-scrim);
    stroke: var(--night);
  }

  /* Where the space bar puts a point. */
  .sight {
    display: none;
  }

  :global(canvas:focus-visible) ~ .overlay .sight {
    display: inline;
  }

  .reach {
    cursor: pointer;
    stroke-opacity: 0;
    stroke-width: 16px;
    pointer-events: stroke;
  }

  .sketching .reach {
    pointer-events: none;
  }

  .grip {
    position: absolute;
    z-index: 0;
    display: grid;
    place-items: center;
    width: 14px;
    height: 14px;
    border-radius: 50%;
    background: var(--on-scrim);
    box-shadow: 0 0 0 1.5px var(--scrim);
    cursor: grab;
    pointer-events: auto;
    touch-action: none;
    translate: -50% -50%;
  }

  /* It is easier to hit than it looks. */
  .grip::before {
    position: absolute;
    inset: -5px;
    content: '';
  }

  .grip :global(.lucide) {
    width: 75%;
    height: 75%;
  }

  .midpoint,
  .height,
  .width {
    background: var(--scrim);
    box-shadow: none;
    color: var(--on-scrim);
  }

  .height,
  .width {
    z-index: 1;
    width: 20px;
    height: 20px;
  }

  .chosen,
  .grip:hover {
    background: var(--sunlight);
    color: var(--night);
  }

  /* A narrow feature's width handle lies under its point. */
  .point {
    z-index: 2;
  }

  span {
    position: absolute;
    left: 23px;
    padding: 0 5px;
    border-radius: 6px;
    background: var(--scrim);
    color: var(--on-scrim);
    font-size: var(--small);
    white-space: nowrap;
    pointer-events: none;
  }

  .grip:not(:hover, :focus) span {
    display: none;
  }

  @media (pointer: coarse) {
    .grip::before {
      inset: -10px;
    }

    .reach {
      stroke-width: 28px;
    }
  }
</style>
