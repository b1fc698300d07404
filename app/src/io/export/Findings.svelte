<!-- What an export says of itself: whether it passed its checks, and what it holds. -->
<script lang="ts">
  import { Check, CircleCheck, CircleX, Info, X } from '@lucide/svelte';
  import type { Manifest } from '../jobs';
  import { capitalised, decimal, fileSize, finding, sentence } from './figures';
  import { mapScale, millimetres, tiling } from './print';

  const { manifest, bytes }: { manifest: Manifest; bytes: number } = $props();

  const failed = $derived(manifest.checks.filter((check) => !check.ok));
  const passed = $derived(manifest.checks.filter((check) => check.ok));
  const all = $derived(['Its check', 'Both checks'][passed.length - 1] ?? `All ${passed.length} checks`);
  const facts = $derived.by(() => {
    const { width, range_m, level_range_m, terrain_triangles, plant_count, settings, print } = manifest;
    const listed = (values: number[], places: number) =>
      values.map((each) => decimal(each, places)).join(' / ');
    return Object.entries({
      Download: fileSize(bytes),
      Size: print && millimetres(print.size_mm),
      Scale: print && mapScale(print),
      Exaggeration: print && decimal(print.exaggeration, 2),
      Tiles: print && tiling(print),
      Includes: print?.included.join(', '),
      Altitudes: width > 0 && !level_range_m && `${decimal(range_m[0], 0)} to ${decimal(range_m[1], 0)} m`,
      'Level 0': level_range_m && `${decimal(level_range_m[0], 2)} m`,
      'Level 65535': level_range_m && `${decimal(level_range_m[1], 2)} m`,
      Terrain: terrain_triangles && `${decimal(terrain_triangles, 0)} triangles`,
      'Plants and rocks': plant_count !== undefined && decimal(plant_count, 0),
      'Landscape scale (exact in README.txt)': settings?.scale && listed(settings.scale, 1),
      'Terrain size (exact in README.txt)': settings?.size && `${listed(settings.size, 0)} m`,
    }).filter(([, value]) => value);
  });
</script>

{#snippet list(checks: Manifest['checks'])}
  <ul class="caption">
    {#each checks as { name, ok, found } (name)}
      <li>
        <span class={ok ? 'passed' : 'failed'}>
          {#if ok}<Check role="img" aria-label="passed" />{:else}<X role="img" aria-label="failed" />{/if}
        </span>
        <b>{capitalised(name)}</b>
        {finding(found)}
      </li>
    {/each}
  </ul>
{/snippet}

<section aria-label="Checks">
  {#if manifest.ok}
    <p class="verdict passed" role="status">
      <CircleCheck />Exported. {all} passed.
    </p>
    <dl>
      {#each facts as [name, value] (name)}
        <div>
          <dt class="caption">{name}</dt>
          <dd>{value}</dd>
        </div>
      {/each}
    </dl>
  {:else}
    <p class="verdict failed" role="alert">
      <CircleX />Nothing was saved: {failed.length} of {manifest.checks.length} checks failed.
    </p>
    {@render list(failed)}
  {/if}
  {#each manifest.warnings as warning (warning)}<p class="note caption"><Info />{sentence(warning)}</p>{/each}
  {#if passed.length > 0}
    <details>
      <summary class="caption">{manifest.ok ? 'What was checked' : 'What passed'}</summary>
      {@render list(passed)}
      {#if manifest.ok}<p class="caption">
          These figures are rounded. The zip’s manifest has them in full.
        </p>{/if}
    </details>
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: 6px;
    padding: 10px 14px;
    border-radius: var(--radius);
    background: var(--stone);
  }

  .verdict,
  .note {
    display: flex;
    gap: 6px;
    overflow-wrap: anywhere;
  }

  .verdict {
    align-items: center;
    font-weight: 650;
  }

  .passed {
    color: var(--passed);
  }

  .failed {
    color: var(--accent);
  }

  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 28px;
  }

  dd {
    font-weight: 550;
    user-select: all;
  }

  summary {
    width: fit-content;
    cursor: pointer;
  }

  ul {
    margin-block: 4px;
    padding: 0;
  }

  li {
    display: grid;
    grid-template-columns: 22px 72px 1fr;
  }

  li span {
    height: 17px;
  }

  b {
    color: var(--ink);
    font-weight: 550;
  }
</style>
