<!-- What an export says of itself: the numbers to type in, and its checks. -->
<script lang="ts">
  import { Check } from '@lucide/svelte';
  import type { Manifest } from '../jobs';

  const { manifest }: { manifest: Manifest } = $props();
  const numbers = $derived({
    ...(manifest.width > 0 && { samples: `${manifest.width} × ${manifest.height}` }),
    ...(manifest.level_range_m && {
      'level 0': `${manifest.level_range_m[0].toFixed(3)} m`,
      'level 65535': `${manifest.level_range_m[1].toFixed(3)} m`,
    }),
    ...manifest.settings,
  });
</script>

<section aria-label="Checks">
  <dl class="caption">
    {#each Object.entries(numbers).filter(([name]) => name !== 'resolution') as [name, value] (name)}
      <dt>{name.replace('_', ' ')}</dt>
      <dd><b>{[value].flat().join(', ')}</b></dd>
    {/each}
    {#each manifest.checks as { name, found } (name)}
      <dt>{name}<Check aria-label="passed" /></dt>
      <dd>{found}</dd>
    {/each}
  </dl>
  {#each manifest.warnings as warning (warning)}<p class="caption">{warning}</p>{/each}
</section>

<style>
  section {
    padding: 10px 14px;
    border-radius: var(--radius);
    background: var(--stone);
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 1px 12px;
  }

  dt {
    display: flex;
    gap: 6px;
    justify-content: space-between;
    color: var(--accent);
  }

  b {
    color: var(--ink);
    user-select: all;
  }

  p {
    margin-top: 6px;
    padding-left: 8px;
    border-left: 2px solid var(--accent);
  }
</style>
