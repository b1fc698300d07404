<!--
  Where each layer of the material lies, by slope and altitude.

  One layer at a time has handles, and each of those has a side of the chart to itself, so none can cover another.
-->
<script lang="ts">
  import { clamp, declared, shareOf, titled, valueAt } from '../parameters';
  import { itemsIn } from '../state/lists';
  import { scene } from '../state/scene.svelte';
  import { workspace } from '../state/workspace.svelte';
  import { arrowOf, dragged, type DragStep } from './drag';
  import { groupField } from './field';
  import { isCapSnow } from './labels';

  /** From the bottom up. */
  const LAYERS = ['soil', 'cover', 'cap'] as const;
  const EDGES = ['from', 'to', 'slope'] as const;
  type Layer = (typeof LAYERS)[number];
  type Edge = (typeof EDGES)[number];

  let chart: HTMLElement;
  let chosen = $state<Layer>('cap');
  /** Where the pointer has taken the handle, which may be beyond the chart. */
  let held: number | undefined;

  const pathOf = (edge: Edge, layer = chosen) => `material.${layer}_${edge}` as const;
  const share = (edge: Edge, layer = chosen) =>
    shareOf(declared(pathOf(edge, layer)), scene.number(pathOf(edge, layer)));
  const colourOf = (layer: Layer | 'rock') => String(scene.value(`material.${layer}_colour`));

  $effect(() => {
    const opened = itemsIn('material').find(({ id }) => id === workspace.openSection)?.kind;
    const layer = LAYERS.find((each) => each === opened);
    if (layer) chosen = layer;
  });

  function slide(edge: Edge, to: number) {
    const path = pathOf(edge);
    void scene.set(path, valueAt(declared(path), clamp(to)), path);
  }

  function follow(edge: Edge, { moved: [right, down] }: DragStep) {
    held =
      (held ?? share(edge)) + (edge === 'slope' ? right / chart.clientWidth : -down / chart.clientHeight);
    if (right || down) slide(edge, held);
  }

  function release() {
    held = undefined;
    void scene.endGesture();
  }

  function nudge(event: KeyboardEvent, edge: Edge) {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    slide(edge, share(edge) + (arrow[0] - arrow[1]) * 0.02);
  }
</script>

<div class="buttons" role="group" aria-label="Layer on the chart">
  {#each LAYERS.toReversed() as layer (layer)}
    <button
      class="button small"
      aria-label="{titled(layer)} on the chart"
      aria-pressed={chosen === layer}
      data-hint="Show where this layer lies, with handles to drag."
      onclick={() => (chosen = layer)}
    >
      <span class="dot" style:background={colourOf(layer)}></span>{titled(layer)}
    </button>
  {/each}
</div>
<figure>
  <div class="caption heads">
    <span>{chosen === 'cap' && isCapSnow() ? 'Snow line' : 'Lowest'}</span><span>Highest</span>
  </div>
  <div class="chart" bind:this={chart} style:background={colourOf('rock')}>
    {#each LAYERS as layer (layer)}
      {const from = $derived(share('from', layer))}
      <div
        class={['window', { chosen: layer === chosen }]}
        style:inset="{100 - Math.max(from, share('to', layer)) * 100}% {100 - share('slope', layer) * 100}% {from *
          100}% 0"
        style:--colour={colourOf(layer)}
      ></div>
    {/each}
    <div class="land"><span>Summit</span><span>{scene.group('water') ? 'Shore' : 'Foot'}</span></div>
    {#each EDGES as edge (edge)}
      {const { label, text, number, parameter } = $derived(groupField(pathOf(edge)))}
      <div class={['guide', edge]} style:--at="{share(edge) * 100}%">
        <div
          class="handle"
          role="slider"
          tabindex="0"
          aria-label="{titled(chosen)}, {label.toLowerCase()}"
          aria-orientation={edge === 'slope' ? 'horizontal' : 'vertical'}
          aria-valuenow={number}
          aria-valuemin={parameter.slider[0]}
          aria-valuemax={parameter.slider[1]}
          aria-valuetext={text}
          data-hint="{parameter.help} Drag it, or use the arrow keys."
          onkeydown={(event) => nudge(event, edge)}
          onkeyup={release}
          {@attach dragged((step) => follow(edge, step), release)}
        >
          {text}
        </div>
      </div>
    {/each}
  </div>
  <figcaption class="caption"><span>Level</span><span>Steepest slope</span><span>Cliff</span></figcaption>
</figure>

<style>
  .buttons {
    justify-content: center;
    padding-top: 4px;
  }

  .dot {
    width: 12px;
    height: 12px;
    border-radius: 50%;
    box-shadow: var(--lifted);
  }

  figure {
    padding-block: 4px;
  }

  .heads,
  figcaption {
    display: flex;
    justify-content: space-between;
  }

  .heads {
    padding-inline: 4px;
  }

  figcaption {
    margin-inline: 62px;
  }

  .chart {
    position: relative;
    height: 140px;
    margin: 14px 62px 38px;
    box-shadow: var(--lifted);
  }

  .window,
  .window::before,
  .land,
  .guide,
  .handle {
    position: absolute;
  }

  .window::before {
    inset: 0;
    background: var(--colour);
    opacity: 0.9;
    content: '';
  }

  .chosen::after {
    position: absolute;
    inset: 0;
    z-index: 1;
    outline: 2px solid var(--accent);
    content: '';
  }

  /* The sliders run a seventh of their length beyond the shore and the summit. */
  .land {
    inset: 14.3% 0;
    display: grid;
    place-content: space-between end;
    justify-items: end;
    padding: 2px;
    border-block: 1px dashed #ffffff90;
  }

  .land span {
    padding: 0 5px;
    border-radius: 8px;
    background: var(--scrim);
    color: var(--on-scrim);
    font-size: 11px;
  }

  .guide {
    inset: auto 0 var(--at);
    border-top: 1px dotted var(--accent);
  }

  .from {
    left: -4px;
  }

  .to {
    right: -4px;
  }

  .slope {
    inset: 0 auto -13px var(--at);
    border-top: 0;
    border-left: 1px dotted var(--accent);
  }

  .handle {
    width: 56px;
    overflow: hidden;
    border-radius: 12px;
    background: var(--accent);
    box-shadow: var(--lifted);
    color: var(--on-accent);
    font: 600 var(--small) / 24px var(--sans);
    text-align: center;
    white-space: nowrap;
    cursor: ns-resize;
    user-select: none;
    translate: 0 -50%;
  }

  .from .handle {
    right: 100%;
  }

  .to .handle {
    left: 100%;
  }

  .slope .handle {
    top: 100%;
    cursor: ew-resize;
    translate: -50% 0;
  }
</style>
