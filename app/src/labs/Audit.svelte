<!-- Whether the plants near the camera stand on the ground, and how far apart. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { AuditReport } from '../generated/api';
  import { titled } from '../parameters';
  import { scene } from '../state/scene.svelte';

  type Report = AuditReport & { unseated: number };

  let reports = $state.raw<[string, Report][]>([]);
  let audited = $state.raw<unknown>();
  let isAuditing = $state(true);
  let chosen = $state<string>();
  const shown = $derived(reports.find(([name]) => name === chosen) ?? reports[0]);
  const titleOf = (name: string) => scene.object(Number(name.slice(1)))?.name ?? titled(name);
  const metres = (value?: number | null) => (value == null ? '–' : `${Number(value.toPrecision(3))} m`);

  async function audit() {
    isAuditing = true;
    const { value } = await scene.run('audit near');
    const layers = (value as { layers: Record<string, Report> } | undefined)?.layers ?? {};
    reports = Object.entries(layers).filter(([, { points, missing }]) => points + missing > 0);
    audited = scene.state;
    isAuditing = false;
  }

  onMount(audit);
</script>

<table>
  <thead>
    <tr class="caption"><th>Layer</th><th>Count</th><th>Gap</th><th>Nearest</th><th>Result</th></tr>
  </thead>
  <tbody>
    {#each reports as [name, report] (name)}
      <tr>
        <th>
          <button
            aria-pressed={name === shown?.[0]}
            data-hint="Show how far apart these stand."
            onclick={() => (chosen = name)}
          >
            {titleOf(name)}
          </button>
        </th>
        <td>{report.points.toLocaleString()}</td>
        <td data-hint="The widest gap between an anchor and the ground.">
          {(report.max_distance * 1000).toFixed(2)} mm
        </td>
        <td data-hint="The least distance between two, seen from above.">{metres(report.min_spacing)}</td>
        <td>{report.ok && report.unseated === 0 ? 'Passed' : report.missing > 0 ? 'Too few' : 'Failed'}</td>
      </tr>
    {/each}
  </tbody>
</table>
{#if shown && shown[1].histogram.length > 0}
  {const [name, { histogram, median_spacing: median }] = $derived(shown)}
  <svg
    viewBox="0 0 24 1"
    preserveAspectRatio="none"
    role="img"
    aria-label="{titleOf(name)} by the distance to the nearest neighbour"
  >
    {#each histogram as count, bin (bin)}
      {const height = $derived(count / Math.max(...histogram))}
      <rect x={bin + 0.1} y={1 - height} width="0.8" {height} />
    {/each}
  </svg>
  <p class="caption axis"><span>0</span><span>Median {metres(median)}</span><span>To the nearest</span></p>
{:else if !isAuditing}
  <p class="caption">Nothing grows near the camera.</p>
{/if}
<button
  class="button small"
  disabled={isAuditing}
  data-hint="Check the plants round the camera, and all of your layers."
  onclick={audit}
>
  {isAuditing ? 'Checking…' : audited === scene.state ? 'Check again' : 'Check the changes'}
</button>

<style>
  table {
    font-size: var(--small);
    font-variant-numeric: tabular-nums;
    text-align: right;
    white-space: nowrap;
  }

  th {
    font-weight: 400;
  }

  th:first-child {
    text-align: left;
  }

  th button {
    max-width: 70px;
    min-height: 22px;
    overflow: hidden;
    font-weight: 550;
    text-overflow: ellipsis;
  }

  [aria-pressed='true'] {
    color: var(--accent);
    text-decoration: underline;
  }

  svg {
    width: 100%;
    height: 56px;
    margin-top: 6px;
    border-bottom: 1px solid var(--line);
    fill: var(--accent);
  }

  .axis {
    display: grid;
    grid-template-columns: 18% auto auto;
    margin-bottom: 6px;
  }

  .axis :last-child {
    text-align: right;
  }
</style>
