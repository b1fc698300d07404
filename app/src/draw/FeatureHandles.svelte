<!-- The selected feature's handles. -->
<script lang="ts">
  import { MoveHorizontal, MoveVertical, Plus } from '@lucide/svelte';
  import { arrowOf } from '../controls/drag';
  import type { FeatureHandle, SelectedFeature } from '../generated/api';
  import { METRES, withUnit } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { featureDrag, type Press } from './feature-drag.svelte';
  import Line from './Line.svelte';
  import { distance, type Point } from './simplify';
  import { sketch } from './sketch.svelte';

  /** In pixels: how far an arrow key drags, and how high a height handle stands. */
  const KEY_STEP = 4;
  const STALK = 34;
  /** A side that is shorter has no room for a handle in its middle. */
  const SHORTEST_SIDE = 22;

  const { selected, press }: { selected: SelectedFeature; press: Press } = $props();
  const chosen = $derived(selected.points[sketch.chosenPoint]);
  /** A road or a river strays from the line through its points, on which these handles lie. */
  const course = $derived(
    ['road', 'river'].includes(scene.object(selected.object)?.kind ?? '')
      ? selected.points
          .flatMap(({ place }, index) => [place, selected.midpoints[index]])
          .filter((place) => !!place)
      : [],
  );

  /** Arrow keys drag a handle for as long as they are held. */
  function handleKey(event: KeyboardEvent, handle: FeatureHandle, from: Point) {
    const { object, points } = selected;
    const arrow = arrowOf(event);
    if (arrow || (handle.part === 'midpoint' && ['Enter', ' '].includes(event.key))) {
      featureDrag.held ??= { object, handle: event.altKey ? { part: 'whole' } : handle, from };
      const [[x, y], [right, down]] = [featureDrag.held.to ?? from, arrow ?? [0, 0]];
      const stride = KEY_STEP * (event.shiftKey ? 5 : 1);
      featureDrag.moveTo([x + (right * stride) / sketch.size[0], y + (down * stride) / sketch.size[1]]);
    } else if (['Delete', 'Backspace'].includes(event.key) && handle.part === 'point' && points[1]) {
      void scene.run(`point #${object} ${handle.index + 1} remove`);
    } else {
      return;
    }
    event.preventDefault();
  }

  function hasRoom(side: number, middle: Point): boolean {
    const start = selected.points[side]?.place;
    return !start || distance(sketch.inPixels(start), sketch.inPixels(middle)) > SHORTEST_SIDE;
  }
</script>

<svelte:window onkeyup={() => featureDrag.held?.to && featureDrag.release()} />

{#snippet grip(handle: FeatureHandle, place: Point, label: string, hint: string, value?: number)}
  {const Icon = $derived(
    { height: MoveVertical, width: MoveHorizontal, midpoint: Plus }[handle.part as string],
  )}
  {#if place.every((share) => share > 0 && share < 1) || featureDrag.held}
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
      onpointerdown={(event) => (event.currentTarget.focus(), press(event, selected.object, handle))}
      onkeydown={(event) => handleKey(event, handle, place)}
    >
      {#if Icon}<Icon />{/if}
      {#if value !== undefined}<span>{withUnit(METRES, value)}</span>{/if}
    </button>
  {/if}
{/snippet}

<svg aria-hidden="true">
  <Line kind="guide" d={sketch.pathOf([course, ...selected.edges])} />
  {#if chosen?.place && chosen.altitude != null}<Line d="M{sketch.inPixels(chosen.place)}v{-STALK}" />{/if}
</svg>
{#each selected.points as { place, altitude, width, width_place }, index (index)}
  {const middle = $derived(selected.midpoints[index])}
  {#if place}
    {@render grip(
      { part: 'point', index },
      place,
      `Point ${index + 1}`,
      'Click to choose it, and drag to move it. Delete removes it.',
    )}
  {/if}
  {#if index === sketch.chosenPoint && place && altitude != null}
    {@render grip(
      { part: 'height', index },
      place,
      'Height handle',
      'Drag up to raise the land here, or down to lower it.',
      altitude,
    )}
  {/if}
  {#if index === sketch.chosenPoint && width_place && width != null}
    {@render grip(
      { part: 'width', index },
      width_place,
      'Width handle',
      'Drag out to widen it here, or in to narrow it.',
      width,
    )}
  {/if}
  {#if middle && !featureDrag.held?.to && hasRoom(index, middle)}
    {@render grip(
      { part: 'midpoint', index },
      middle,
      `Insert after point ${index + 1}`,
      'Click or drag to add a point here.',
    )}
  {/if}
{/each}

<style>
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
    bottom: 23px;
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
  }
</style>
