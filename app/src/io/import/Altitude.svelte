<!-- The height and the place under the pointer, and the ways on from an import. -->
<script lang="ts">
  import type { Probe } from '../../generated/api';
  import { scene } from '../../state/scene.svelte';
  import { workspace } from '../../state/workspace.svelte';
  import { importer } from './importer.svelte';

  let drawn = $state<number>();
  let latLon = $state<Probe['lat_lon']>();
  let asked = 0;
  /** The state describes a selected terrain, but the pointer probes the main one. */
  const source = $derived(scene.isFurtherTerrain ? undefined : scene.state?.source);

  /** An import keeps its true altitudes, however much it has been stretched. */
  const real = $derived(drawn === undefined ? undefined : scene.altitudeOf(drawn));

  function metres(height: number): string {
    const digits = scene.land.high - scene.land.low < 200 ? 1 : 0;
    return `${height.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })} m`;
  }

  async function probe({ target, clientX, clientY }: PointerEvent) {
    const turn = ++asked;
    let found: Probe | null = null;
    if (target instanceof Element && target.matches('main > canvas')) {
      const { x, y, width, height } = target.getBoundingClientRect();
      found = await scene.engine.query({
        type: 'probe',
        place: [(clientX - x) / width, (clientY - y) / height],
      });
    }
    if (turn === asked) [drawn, latLon] = [found?.point[1], found?.lat_lon];
  }

  function makeMap() {
    importer.isOpen = false;
    void workspace.enterLab('Map');
  }

  /** As a console line takes it. */
  function degrees([north, east]: [number, number]): string {
    return `${Math.abs(north).toFixed(4)}°${north < 0 ? 'S' : 'N'} ${Math.abs(east).toFixed(4)}°${east < 0 ? 'W' : 'E'}`;
  }
</script>

<svelte:document onpointermove={probe} />

<div>
  {#if drawn !== undefined && real !== undefined}
    <p class="caption" data-testid="altitude">
      Height <b>{metres(real)}</b>{metres(real) === metres(drawn) ? '' : `, drawn at ${metres(drawn)}`}
    </p>
  {/if}
  {#if drawn !== undefined && latLon}<p class="caption" data-testid="lat-lon">{degrees(latLon)}</p>{/if}
  {#if source && !workspace.lab}
    <button
      class="button small"
      data-hint="Add an aerial picture, a track, contours and labels, and set the true sun."
      onclick={makeMap}
    >
      Make a map
    </button>
  {/if}
  {#if importer.attempt && (importer.attempt.found?.name ?? importer.attempt.upload.name) === source?.name}
    <button
      class="button small"
      aria-pressed={importer.isOpen}
      data-hint="See and change how the elevation file was read."
      onclick={() => (importer.isOpen = !importer.isOpen)}
    >
      Import settings
    </button>
  {/if}
</div>

<style>
  div {
    display: flex;
    gap: 10px;
    align-items: center;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }

  b {
    color: var(--ink);
  }
</style>
