<!-- Where each layer of the material lies, by slope and altitude. Its three edges can be dragged. -->
<script lang="ts">
  import { clamp, declared, shareOf, valueAt, withUnit } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { arrowOf, dragged, placeIn } from './drag';

  const LAYERS = [
    ['soil', 'Soil'],
    ['cover', 'Cover'],
    ['cap', 'Cap'],
  ] as const;
  const EDGES = { from: 'lowest altitude', to: 'highest altitude', slope: 'steepest slope' } as const;
  type Edge = keyof typeof EDGES;
  type Path = `material.${(typeof LAYERS)[number][0]}_${Edge}`;

  let chart: HTMLElement;
  const share = (path: Path) => shareOf(declared(path), scene.number(path));
  const slide = (path: Path, to: number) => void scene.set(path, valueAt(declared(path), clamp(to)), path);

  function nudge(event: KeyboardEvent, path: Path) {
    const arrow = arrowOf(event);
    if (!arrow) return;
    event.preventDefault();
    slide(path, share(path) + (arrow[0] - arrow[1]) * 0.02);
  }
</script>

<figure>
  <span class="caption altitude">Shore to summit</span>
  <div class="chart" bind:this={chart} style:background={String(scene.value('material.rock_colour'))}>
    {#each LAYERS as [layer] (layer)}
      {const [from, to] = $derived([share(`material.${layer}_from`), share(`material.${layer}_to`)])}
      <div
        class="window"
        style:inset="{100 - Math.max(from, to) * 100}% {100 - share(`material.${layer}_slope`) * 100}% {from *
          100}% 0"
        style:background={String(scene.value(`material.${layer}_colour`))}
      ></div>
    {/each}
    <div class="land"></div>
    {#each LAYERS as [layer, title], index (layer)}
      {const [from, to, slope] = $derived(
        (['from', 'to', 'slope'] as const).map((edge) => share(`material.${layer}_${edge}`)) as [
          number,
          number,
          number,
        ],
      )}
      {#each Object.entries(EDGES) as [edge, meaning] (edge)}
        {const path = $derived(`material.${layer}_${edge}` as Path)}
        {const along = $derived([0.8, 0.5, 0.2][index] ?? 0)}
        <div
          class={['edge', edge]}
          role="slider"
          tabindex="0"
          aria-label="{title}, {meaning}"
          aria-valuenow={scene.number(path)}
          aria-valuemin={declared(path).slider[0]}
          aria-valuemax={declared(path).slider[1]}
          aria-valuetext={withUnit(declared(path), scene.number(path))}
          data-hint="{title}: its {meaning}, now {withUnit(declared(path), scene.number(path))}. Drag it."
          style:left="{(edge === 'slope' ? slope : slope * along) * 100}%"
          style:bottom="{({ from, to }[edge] ?? from + (to - from) * (1 - along)) * 100}%"
          style:--colour={String(scene.value(`material.${layer}_colour`))}
          onkeydown={(event) => nudge(event, path)}
          onkeyup={() => scene.endGesture()}
          {@attach dragged(
            ({ event }) =>
              slide(path, edge === 'slope' ? placeIn(chart, event)[0] : 1 - placeIn(chart, event)[1]),
            () => scene.endGesture(),
          )}
        >
          {#if edge === 'slope'}<span>{title}</span>{/if}
        </div>
      {/each}
    {/each}
  </div>
  <figcaption class="caption"><span>Level</span><span>Slope</span><span>Cliff</span></figcaption>
</figure>

<style>
  figure {
    display: grid;
    grid-template: 170px auto / auto 1fr;
    gap: 9px;
    padding: 14px 12px 8px 0;
  }

  .altitude {
    text-align: center;
    writing-mode: sideways-lr;
  }

  .chart {
    position: relative;
    box-shadow: var(--lifted);
  }

  .window,
  .land,
  .edge {
    position: absolute;
  }

  .window {
    box-shadow: inset 0 0 0 1px #ffffff90;
    opacity: 0.85;
  }

  /* The sliders run a seventh of their length beyond the shore and the summit. */
  .land {
    inset: 14.3% 0;
    border-block: 1px dashed #ffffff90;
  }

  .edge {
    width: 18px;
    height: 18px;
    border: 2px solid var(--on-scrim);
    border-radius: 50%;
    background: var(--colour);
    box-shadow: 0 1px 3px var(--night);
    cursor: ns-resize;
    translate: -50% 50%;
  }

  .edge span {
    position: absolute;
    top: -2px;
    left: 19px;
    padding: 0 5px;
    border-radius: 8px;
    background: var(--scrim);
    color: var(--on-scrim);
    font-size: var(--small);
  }

  .slope {
    cursor: ew-resize;
  }

  figcaption {
    display: flex;
    grid-column: 2;
    justify-content: space-between;
  }
</style>
