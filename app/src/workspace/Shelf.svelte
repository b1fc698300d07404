<!-- The tools of the chosen palette. -->
<script lang="ts">
  import Brushes from '../controls/Brushes.svelte';
  import Control from '../controls/Control.svelte';
  import SunDome from '../controls/SunDome.svelte';
  import { declared, titled } from '../parameters';
  import { scene } from '../state/scene.svelte';
  import { workspace, type Lab } from '../state/workspace.svelte';

  const shapes = declared('landform.shape').options;
  const hasWater = $derived(scene.group('water') !== undefined);

  function shape(name: string) {
    const sea = name === 'island' || name === 'coast' ? ['water level=0m'] : [];
    void scene.run(`landform reset ${name}`, ...sea);
  }
</script>

{#snippet door(lab: Lab)}
  <button
    class="key"
    data-hint="Every {lab.toLowerCase()} control, beside the live picture."
    onclick={() => workspace.enterLab(lab)}
  >
    {lab} Lab
  </button>
{/snippet}

<section aria-label="{workspace.palette} palette">
  {#if workspace.palette === 'Create'}
    <div class="shapes">
      {#each shapes as name (name)}
        <button
          class="tile"
          aria-pressed={scene.value('landform.shape') === name}
          data-hint={name === 'none' ? 'Land with no one form.' : `Give the land the form: ${name}.`}
          onclick={() => shape(name)}
        >
          <img src="thumbnails/shape-{name}.jpg" alt="" fetchpriority="low" />
          {name === 'none' ? 'Range' : titled(name)}
        </button>
      {/each}
      <button
        class="tile"
        aria-pressed={hasWater}
        data-hint="Flood the valleys, or drain them."
        onclick={() => scene.run(hasWater ? 'water off' : 'water level=shallow')}
      >
        <img src="thumbnails/shape-water.jpg" alt="" fetchpriority="low" />
        Water
      </button>
    </div>
    <Control path="terrain.height" />
    {#if !scene.state?.source}<Control path="terrain.scale" />{/if}
    <Control path="gullies.amount" label="Gullies" />
    {@render door('Terrain')}
  {:else if workspace.palette === 'Edit'}
    <Brushes />
    <Control path="plants.density" label="Plants" />
    {#if hasWater}<Control path="water.level" label="Water level" />{/if}
    {@render door('Terrain')}
    {@render door('Material')}
  {:else}
    <SunDome size={58} />
    <Control path="sky.sun_elevation" label="Sun" />
    <Control path="sky.cloud_coverage" label="Clouds" />
    <Control path="sky.haze" />
    <Control path="sky.mist" />
    <Control path="sky.fog_density" label="Fog" />
    {@render door('Sky')}
  {/if}
</section>

<style>
  section {
    display: flex;
    grid-area: shelf;
    gap: 16px;
    align-items: center;
    height: 76px;
    padding: 0 12px 6px 4px;
    overflow: auto hidden;
  }

  section > :global(.slider) {
    flex: 1;
    max-width: 190px;
  }

  .shapes {
    display: flex;
  }

  .tile {
    width: 62px;
  }

  img {
    width: 54px;
    height: 40px;
    margin-block: 2px;
    border-radius: var(--radius);
    box-shadow: var(--lifted);
    object-fit: cover;
  }
</style>
