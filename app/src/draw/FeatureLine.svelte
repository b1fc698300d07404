<!-- One feature's line and name. A valley has an arrow, since it matters which end is its mouth. -->
<script lang="ts">
  import type { Outline } from '../generated/api';
  import { scene } from '../state/scene.svelte';
  import type { Press } from './feature-drag.svelte';
  import Line from './Line.svelte';
  import { sketch } from './sketch.svelte';

  const { outline, isNamed, press }: { outline: Outline; isNamed: boolean; press: Press } = $props();
  const { object, line, middle } = $derived(outline);
  const entry = $derived(scene.object(object));
  const d = $derived(sketch.pathOf(line) + (middle ? `M${sketch.inPixels(middle)}m-3,0h6m-3,-3v6` : ''));
  const inView = $derived(
    line.flat().filter((place) => place.every((share) => share > 0.04 && share < 0.96)),
  );
  /** Features meet at their ends and have a handle in their middle, so marks go a third of the way along. */
  const [mark, ahead] = $derived(
    inView
      .slice(Math.floor(inView.length / 3))
      .slice(0, 2)
      .map((place) => sketch.inPixels(place)),
  );
  const label = $derived(middle ? sketch.inPixels(middle) : mark);
</script>

<g class={{ selected: !sketch.tool && object === sketch.drawing?.selected?.object }}>
  <Line {d} kind={entry?.kind} />
  {#if (entry?.kind === 'valley' || entry?.kind === 'river') && mark && ahead}
    {const turn = $derived(Math.atan2(ahead[1] - mark[1], ahead[0] - mark[0]))}
    <g style:translate="{mark[0]}px {mark[1]}px" style:rotate="{turn}rad">
      <Line d="M-6,-5L0,0L-6,5" kind={entry.kind} />
    </g>
  {/if}
  {#if isNamed && label}<text x={label[0] + 11} y={label[1] + 14}>{entry?.name}</text>{/if}
  {#if !entry?.is_locked && !sketch.tool}
    <path
      class="reach"
      {d}
      role="presentation"
      data-hint="{entry?.name}. Click to select it, and drag to move all of it."
      onpointerdown={(event) => press(event, object, { part: 'whole' })}
    />
  {/if}
</g>

<style>
  .selected,
  g:hover {
    --weight: 2.5px;
  }

  @media (pointer: fine) {
    .reach {
      --reach: 16px;
    }
  }
</style>
