<!-- A feature's length, and the ground's altitude along it. -->
<script lang="ts">
  import type { Profile } from '../generated/api';
  import { asLength } from '../parameters';

  /** In metres. A level pad would otherwise show its gravel as mountains. */
  const LEAST_RANGE = 5;

  const { profile, measure }: { profile: Profile; measure: string } = $props();
  const { altitudes, length, steepest_grade } = $derived(profile);
  const [low, high] = $derived([Math.min(...altitudes), Math.max(...altitudes)]);
  const ground = $derived(
    altitudes.map((altitude, step) => [
      (100 * step) / (altitudes.length - 1),
      88 - (76 * (altitude - low)) / Math.max(high - low, LEAST_RANGE),
    ]),
  );
  const range = $derived(
    high - low < 1 ? `Level at ${Math.round(low)} m` : `${Math.round(low)} to ${Math.round(high)} m`,
  );
</script>

<figure data-hint="The ground along it, from its first point to its last, or across it from west to east.">
  <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="Height profile, {range}">
    <polygon points="0,100 {ground.join(' ')} 100,100" />
    <polyline points={ground.join(' ')} />
  </svg>
  <figcaption class="caption">
    <span>{asLength(length)} {measure}</span>
    <span>{range}</span>
    {#if steepest_grade != null}<span>Steepest grade {steepest_grade.toFixed(1)}%</span>{/if}
  </figcaption>
</figure>

<style>
  svg {
    display: block;
    width: 100%;
    height: 54px;
    border-radius: var(--radius);
    background: var(--stone-sunk);
  }

  polygon {
    fill: var(--accent);
    fill-opacity: 0.22;
  }

  polyline {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5px;
    vector-effect: non-scaling-stroke;
  }

  figcaption {
    display: flex;
    flex-wrap: wrap;
    gap: 0 8px;
    justify-content: space-between;
    margin-block: 2px 4px;
  }
</style>
