<!-- A Lab's controls, one section open at a time. -->
<script lang="ts">
  import Brushes from '../controls/Brushes.svelte';
  import Control from '../controls/Control.svelte';
  import SunDome from '../controls/SunDome.svelte';
  import MaterialChart from '../controls/MaterialChart.svelte';
  import { declared, titled } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import type { Lab } from '../state/workspace.svelte';
  import Audit from './Audit.svelte';
  import AltitudeRange from './AltitudeRange.svelte';
  import PlantLayers from './PlantLayers.svelte';
  import { SECTIONS, OF_GENERATOR } from './sections';

  const { lab }: { lab: Lab } = $props();
  const hasWater = $derived(scene.group('water') !== undefined);
  const isFurther = $derived(scene.object(scene.owners('terrain')[0])?.is_fixed === false);
  const source = $derived(scene.state?.source);
</script>

<aside aria-label="{lab} Lab">
  {#if lab === 'Sky'}<div class="dome"><SunDome size={132} /></div>{/if}
  {#if lab === 'Material'}<MaterialChart />{/if}
  {#each SECTIONS[lab] as { title, paths, prefix }, index (title)}
    <details name={title === 'Audit' ? title : 'section'} open={index === 0 || title === 'Audit'}>
      <summary>{title}</summary>
      <div class="controls">
        {#if title === 'Brushes'}
          <Brushes only="land" />
        {:else if title === 'Paint density'}
          <Brushes only="plants" />
        {:else if title === 'Your layers'}
          <PlantLayers />
        {:else if title === 'Audit'}
          <Audit />
        {:else if title === 'Water'}
          <button
            class="button small"
            onclick={() => scene.run(hasWater ? 'water off' : 'water level=shallow')}
          >
            {hasWater ? 'Remove water' : 'Add water'}
          </button>
        {:else if title === 'Land' && source}
          <p class="caption">From {source.name}, {source.columns} × {source.rows} samples</p>
        {/if}
        {#if title === 'Land' && !isFurther}<AltitudeRange />{/if}
        {#each title === 'Water' && !hasWater ? [] : paths as path (path)}
          {#if !(source && OF_GENERATOR.includes(path)) && !(isFurther && path === 'surround.edge')}
            <Control {path} label={titled(declared(path).name.replace(prefix ?? '', ''))} />
          {/if}
        {/each}
      </div>
    </details>
  {/each}
</aside>

<style>
  aside {
    grid-area: side;
    width: 312px;
    padding: 2px 10px;
    overflow: hidden auto;
  }

  .dome {
    padding: 8px 0 14px;
    text-align: center;
  }

  details[open] {
    margin-block: 3px;
    border-radius: var(--radius-large);
    background: var(--stone-raised);
    box-shadow: var(--lifted);
  }

  summary {
    padding: 6px 12px;
    border-radius: var(--radius);
    font: 15px var(--serif);
    cursor: pointer;
  }

  summary::marker {
    color: var(--line);
  }

  summary:hover {
    color: var(--accent);
  }

  .controls {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1px;
    padding: 0 12px 10px;
    overflow-wrap: anywhere;
  }
</style>
